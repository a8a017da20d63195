"""One entry of the log: a command, its dice, and all that followed. Entries never change."""

from typing import Any

import msgspec
from msgspec import Struct

from affray.dice.rolls import LoggedRoll
from affray.model.changes import Change, CombatantSet
from affray.model.state import Combatant, Sender
from affray.resolve.telling import Told

FORMAT = 1


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    # Only on the first entry.
    format: int = 0
    seq: int
    id: str
    by: Sender
    seat: str = ""
    # Tells this entry from one that another history has at the same seq.
    mark: str = ""
    command: dict[str, Any]
    # The seq of the entry whose action this one goes on with.
    continues: int = 0
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()
    rolls: tuple[LoggedRoll, ...] = ()
    answers: dict[str, str] = {}
    changes: tuple[Change, ...] = ()
    events: tuple[Told, ...] = ()

    def encode(self) -> bytes:
        return _ENCODER.encode(self)

    @property
    def newcomers(self) -> list[Combatant]:
        """Those who joined by this entry's command, in order, but for a party that was carried over."""
        joined = (change.combatant for change in self.changes if type(change) is CombatantSet)
        return [who for who in joined if who and not who.counters]

    def shown(self, keeper: bool) -> list[dict[str, Any]]:
        """The events as the Keeper, or the table, gets them."""
        return [event for told in self.events if (event := told.shown(keeper))]

    @property
    def secrets(self) -> list[int]:
        """The places among its events of those whose line the table was not told."""
        return [index for index, told in enumerate(self.events) if told.is_secret]


_ENCODER = msgspec.json.Encoder()
decode_entry = msgspec.json.Decoder(Entry).decode
