"""Reads a store in format 1, where each fight had links and seats of its own, as campaigns."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from affray.log.cast import Cast, Person
from affray.log.entry import Entry
from affray.store.campaigns import Campaign, Grant, Role
from affray.store.database import Link
from affray.store.records import Record
from affray.store.rows import SELECT_ENTRIES, SELECT_FIGHTS, decoded, read_record

_PAGE = 200


class _Access(Struct, frozen=True):
    tokens: dict[Role, str] = {}
    # Each claimed combatant's id, and its player's token.
    seats: dict[str, str] = {}
    # The fight that the table went on to.
    sequel: str = ""


class _Fight(Struct, frozen=True):
    record: Record
    access: _Access

    @property
    def left_behind(self) -> bool:
        return self.record.ended and bool(self.access.sequel)


def read(link: Link) -> tuple[list[Campaign], list[Record]]:
    """It writes nothing. The records come with the latest played first."""
    by_campaign: defaultdict[str, list[_Fight]] = defaultdict(list)
    for row in link.run(f"{SELECT_FIGHTS} ORDER BY touched DESC"):
        record = read_record(row)
        by_campaign[record.campaign].append(_Fight(record, decoded(row[4], _Access) or _Access()))
    campaigns = [_campaign(link, id, fights) for id, fights in by_campaign.items()]
    records = [record for fights in by_campaign.values() for record in _records(link, fights)]
    return campaigns, sorted(records, key=lambda each: -each.touched)


def _campaign(link: Link, id: str, fights: list[_Fight]) -> Campaign:
    """No token comes to show a fight that it did not, since the latest may be one that is being prepared."""
    fights = sorted(
        fights, key=lambda each: (each.left_behind, not each.access.seats, not each.record.source)
    )
    table = next((each for each in fights if each.access.tokens), fights[0])
    grants: dict[str, Grant] = {}
    for fight in reversed(fights):
        own = {} if fight is table else {"fight": fight.record.id, "left_behind": fight.left_behind}
        for role, token in fight.access.tokens.items():
            grants[token] = Grant(role) if role == "keeper" else replace(Grant(role), **own)
        people = _people(link, fight.record) if fight.access.seats else {}
        for who, token in fight.access.seats.items():
            grants[token] = replace(Grant("player", people.get(who, Person(who, who, frozenset()))), **own)
    tokens = Campaign().tokens | table.access.tokens
    return Campaign(
        id=id,
        tokens=tokens,
        grants={token: grant for token, grant in grants.items() if token not in tokens.values()},
        table=table.record.id,
        served=table.record.id,
    )


def _people(link: Link, record: Record) -> dict[str, Person]:
    cast = Cast()
    for first in range(1, record.seq + 1, _PAGE):
        for (line,) in link.run(SELECT_ENTRIES, record.id, first, first + _PAGE - 1):
            if entry := decoded(line, Entry):
                cast.advance(entry)
    return cast.people


def _records(link: Link, fights: list[_Fight]) -> list[Record]:
    """A fork has its original's opening, and no source. A fight that was left behind gives up its own."""
    ids = [each.record.id for each in fights]
    openings = {id: hash(tuple(link.run(SELECT_ENTRIES, id, 1, 1))) for id in ids}
    originals = {openings[each.record.id]: each.record.id for each in fights if each.record.source}
    records = []
    for fight in fights:
        record = fight.record
        if not record.source:
            record = replace(record, original=originals.get(openings[record.id], ""))
        records.append(replace(record, source="", digest="") if fight.left_behind else record)
    return records
