"""One Keeper's campaign: its links and seats, the fight that is on the table, and the party."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, field

from affray.log.cast import Person
from affray.model.state import Combatant, Rules
from affray.store.records import Stamped

Role = Literal["keeper", "player", "watcher"]
ROLES: tuple[Role, ...] = ("keeper", "player", "watcher")

_TOKEN_BYTES = 18


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


# What its Keeper has made in any fight, by "written", "packs" or "rows", and then by name. None is for
# something that has been taken back, so that it does not return from an older fight.
HouseRules = dict[str, dict[str, dict[str, Any] | None]]


def updated(house: HouseRules, changes: HouseRules) -> HouseRules:
    return {part: house.get(part, {}) | changes.get(part, {}) for part in house | changes}


class Grant(Struct, frozen=True, omit_defaults=True):
    """What a token lets its holder be."""

    role: Role
    seat: Person | None = None
    # A token from store format 1 was one fight's. It opens that fight until the table next changes or,
    # if the table had already left it behind, for good.
    fight: str = ""
    left_behind: bool = False


class SeatRequest(Struct, frozen=True):
    """A player asks for a seat that is taken. The `code` shows on their screen and on the Keeper's."""

    code: str
    token: str
    grant: Grant


class Campaign(Stamped, frozen=True, kw_only=True, dict=True):
    name: str = ""
    # The three links.
    tokens: dict[Role, str] = field(default_factory=lambda: {role: new_token() for role in ROLES})
    # Every other token: the seats', and those from store format 1.
    grants: dict[str, Grant] = {}
    seat_requests: tuple[SeatRequest, ...] = ()
    # The fight that phones and the display show, if any.
    table: str = ""
    # The fight of the file that `affray serve` was last given.
    served: str = ""
    house_rules: HouseRules = {}
    # What was stored could not be read, so these links are new, and work once they are saved.
    damaged: bool = False

    def __str__(self) -> str:
        return self.name or self.id

    @cached_property
    def holders(self) -> dict[str, Grant]:
        """By every token that works. A look-up compares keyed hashes, so its time tells nothing of them."""
        return {**self.grants, **{token: Grant(role) for role, token in self.tokens.items()}}

    @property
    def seats(self) -> dict[str, Person]:
        return {token: grant.seat for token, grant in self.grants.items() if grant.seat}

    def fight_of(self, grant: Grant) -> str:
        """The one fight that a player or a watcher may see."""
        return grant.fight or self.table

    def seat_token(self, seat: str, claim: str) -> str:
        """The same claim makes the same token, so a player who never got it can ask again."""
        digest = hmac.digest(claim.encode(), f"{self.id} {seat}".encode(), "sha256")
        return urlsafe_b64encode(digest[:_TOKEN_BYTES]).decode()


class Member(Struct, frozen=True):
    """One of the party, as the `fight` that they were last in left them."""

    person: Person
    combatant: Combatant
    rules: Rules
    fight: str
    # When that fight was last played, or 0 if it has not been.
    played: float
    retired: bool = False
    # By fight, the seq at which they had last been played there when the party took note of it.
    seen: dict[str, int] = {}
