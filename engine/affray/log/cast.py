"""Everyone who has been in a fight, and how one of them is known again in another."""

from msgspec import Struct

from affray.log.entry import Entry
from affray.model.changes import CombatantSet, SheetSet
from affray.model.state import PLAYERS_SIDE, Sheet, State
from affray.names import loose
from affray.resolve.parsing import verb_of

_SETTING_UP = frozenset({"join", "edit", "leave", "rules"})


class Person(Struct, frozen=True):
    """An id alone will not do: fight files give out the same ids, and a sheet typed twice gets two."""

    id: str
    name: str
    # Every name that they have had, in its loose form.
    names: frozenset[str]

    def likeness(self, other: "Person") -> int:
        """How sure it is that the two are one, from 0 for not at all."""
        if self.names.isdisjoint(other.names):
            return 0
        ours, theirs = loose(self.name), loose(other.name)
        if self.id == other.id:
            return 3
        return 2 if ours == theirs else int(ours in other.names or theirs in self.names)

    def become(self, later: "Person") -> "Person":
        return Person(later.id, later.name, self.names | later.names)


class Cast:
    """Each entry that is appended to the history must be given to `advance`."""

    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        # Those who have been on the players' side.
        self.investigators: set[str] = set()
        # The seq at which each was carried over from another fight, or was last changed by play.
        self.played: dict[str, int] = {}
        # The seq and the id of each who left.
        self.departures: list[tuple[int, str]] = []
        # Whether it is all as a fight file made it.
        self.untouched = True
        # The last entry that changed who is there, or anyone's sheet.
        self.changed_at = 0

    def advance(self, entry: Entry) -> None:
        own = entry.by != "script"
        self.untouched &= not own
        in_play = own and not (entry.undoes or entry.redoes) and verb_of(entry.command) not in _SETTING_UP
        for change in entry.changes:
            if in_play and (who := getattr(change, "who", None)):
                self.played[who] = entry.seq
            sheet: Sheet | None
            if type(change) is SheetSet:
                sheet = change.sheet
            elif type(change) is CombatantSet:
                sheet = change.combatant.sheet if change.combatant else None
                if not (sheet or entry.undoes or entry.redoes):
                    self.departures.append((entry.seq, change.who))
            else:
                continue
            self.changed_at = entry.seq
            if sheet:
                now = Person(change.who, sheet.name, frozenset({loose(sheet.name)}))
                self.people[now.id] = self.people.get(now.id, now).become(now)
                if sheet.side == PLAYERS_SIDE:
                    self.investigators.add(now.id)

    def find(self, person: Person, state: State) -> Person | None:
        """The investigator here who is this person. One who is present goes before one who has left."""
        ranked = [
            (key in state.combatants, likeness, key)
            for key in self.investigators
            if (likeness := person.likeness(self.people[key]))
        ]
        return self.people[max(ranked)[-1]] if ranked else None
