"""The past as the table may see it now. The log never changes, so what is taken back is left out here.

Two things are taken back. An undone action that was no part of play, such as a join, an edit or a note, is
gone, with all that was built on it. And until someone acts or is acted on in the open, hiding, masking,
renaming or removing them also holds for the time that they have been in sight.
"""

from bisect import bisect
from collections import defaultdict
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.log.decide import Redone, Undone
from affray.log.entry import Entry
from affray.log.history import History
from affray.log.story import headline
from affray.model.changes import CombatantSet, SheetSet
from affray.model.state import Combatant, Sheet, State
from affray.resolve.parsing import verb_of

Shown = dict[str, Any]

# Commands that arrange a fight rather than play it.
_ARRANGING = frozenset({"open", "bring", "join", "edit", "leave", "rules", "fight", "note"})
# Events that say how someone is, and not that anything was done.
_STATUS = frozenset({"conditions", "effect_started", "effect_tick", "effect_ended"})
# Events of play in which those who are named have done nothing yet.
_NO_ACTS = frozenset({"turn", "question", "answer"})
# Events that anyone in sight has, and whose line begins with the name, so that another can take its place.
_RENAMED = frozenset({"join", "reveal", "turn", "conditions"})


class _Guise(Struct, frozen=True):
    """How the table sees someone who is in sight."""

    name: str
    masked: bool
    is_open: bool


class _Retraction(Struct, frozen=True):
    """From entry `first` on, someone is shown as entry `last` left them: under this guise, or not at all."""

    first: int
    last: int
    guise: _Guise | None


class TablePast:
    """Each entry that is appended to the history must then be given to `advance`."""

    def __init__(self, history: History) -> None:
        self._history = history
        # The last entry that changed how the past reads. What was told before it must not be told again.
        self.retold_at = 0
        self._guises: dict[str, _Guise | None] = {}
        # By combatant, the entries that changed their guise, and those in which they acted (True).
        self._moments: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        self._retractions: dict[str, list[_Retraction]] = {}
        self._arranged: list[int] = []
        self._struck: set[int] = set()
        self._unseen_when_undone: set[int] = set()
        self._redone_at: dict[int, int] = {}
        for entry in history.entries():
            self.advance(entry)

    def advance(self, entry: Entry) -> None:
        guises = self._changed_guises(entry)
        if entry.undoes:
            self._struck.update(entry.undoes)
            if not all(self.events(self._history.entry(seq)) for seq in entry.undoes):
                self._unseen_when_undone.add(entry.undoes[0])
                self.retold_at = entry.seq
        elif entry.redoes:
            self._struck.difference_update(entry.redoes)
            self._redone_at |= dict.fromkeys(entry.redoes, entry.seq)
            if entry.redoes[0] in self._unseen_when_undone:
                self.retold_at = entry.seq
        else:
            self._note_acts(entry)
            for who, (was, now) in guises.items():
                if _conceals(was, now):
                    self._retract(who, entry.seq)
                # The party that a fight opens with is no secret.
                self._moments[who].append((entry.seq, entry.seq == 1 and now is not None and now.is_open))

    def events(self, entry: Entry) -> list[Shown]:
        events, seq = entry.shown(keeper=False), entry.seq
        if seqs := entry.undoes or entry.redoes:
            told = (event for each in seqs for event in self.events(self._history.entry(each)))
            what = headline(told)
            verb = (Undone if entry.undoes else Redone).verb
            return [{**event, "line": f"The Keeper {verb}: {what}"} for event in events] if what else events
        if seq in self._struck:
            return [] if self._shown_for(seq) != seq or self._is_retold(seq) else events
        if not self._retractions:
            return events
        return [retold for event in events if (retold := self._retold(event, seq))]

    def state_at(self, seq: int) -> State:
        """A state to build the table's view from."""
        self._history.check_range(seq, 0)
        seq = self._shown_for(seq)
        state = self._history.state_at(seq)
        for key, who in state.combatants.items():
            if retraction := self._retraction(key, seq):
                SheetSet(key, _sheet_shown(who, retraction.guise)).apply(state)
        if state.pending and self._is_retold(seq):
            state.pending = replace(state.pending, secret=True)
        return state

    def _changed_guises(self, entry: Entry) -> dict[str, tuple[_Guise | None, _Guise | None]]:
        now: dict[str, _Guise | None] = {}
        for change in entry.changes:
            if type(change) is SheetSet:
                now[change.who] = _guise_of(Combatant(change.who, change.sheet))
            elif type(change) is CombatantSet:
                now[change.who] = _guise_of(change.combatant) if change.combatant else None
        changed = {who: (was, guise) for who, guise in now.items() if (was := self._guises.get(who)) != guise}
        self._guises |= now
        return changed

    def _note_acts(self, entry: Entry) -> None:
        played = [(told.type, told.table) for told in entry.events if told.table and told.type not in _STATUS]
        if not played or verb_of(entry.command) in _ARRANGING:
            self._arranged.append(entry.seq)
            return
        acts = (told for kind, told in played if kind not in _NO_ACTS)
        for who in {who for told in acts for who in told.data.get("ids", {}).values()}:
            self._moments[who].append((entry.seq, True))

    def _retract(self, who: str, seq: int) -> None:
        """Take back every guise that someone has had since they last acted, if there is one."""
        first = None
        for moment, acted in reversed(self._moments[who]):
            if moment not in self._struck:
                if acted:
                    break
                first = moment
        if first:
            self._retractions.setdefault(who, []).append(_Retraction(first, seq, self._guises[who]))
            self.retold_at = seq

    def _retraction(self, who: str, seq: int) -> _Retraction | None:
        """The latest that holds for an entry. Whoever has been taken out of sight there stays so."""
        found = None
        for each in self._retractions.get(who, ()):
            # It also covers the time for which it was undone.
            until = self._redone_at.get(each.last, each.last)
            if each.first <= seq <= until and each.last not in self._struck:
                found = each
                if each.guise is None:
                    break
        return found

    def _is_retold(self, seq: int) -> bool:
        return any(self._retraction(who, seq) for who in self._retractions)

    def _retold(self, event: Shown, seq: int) -> Shown | None:
        # A question's text may name anyone.
        if event["type"] == "question" and self._is_retold(seq):
            return None
        for field, who in event.get("ids", {}).items():
            if not (retraction := self._retraction(who, seq)):
                continue
            guise = retraction.guise
            if guise and seq == retraction.last:
                continue
            if guise is None or event["type"] not in _RENAMED:
                return None
            opening = guise.name[0].upper() + guise.name[1:] if guise.masked else guise.name
            line = event["line"] and opening + event["line"][len(event[field]) :]
            event = {**event, field: guise.name, "line": line}
        return event

    def _shown_for(self, seq: int) -> int:
        """The entry itself or, where it rests on an arrangement that was undone, the last that stands."""
        done = self._history.done
        actions = bisect(done, seq, key=itemgetter(-1))
        standing = done[actions - 1][-1] if actions else 1
        since = range(bisect(self._arranged, standing), bisect(self._arranged, seq))
        return standing if any(self._arranged[each] in self._struck for each in since) else seq


def _guise_of(who: Combatant) -> _Guise | None:
    return None if who.sheet.hidden else _Guise(str(who), bool(who.sheet.shown_as), who.is_open)


def _conceals(was: _Guise | None, now: _Guise | None) -> bool:
    if was is None or now is None:
        return was is not None
    unmasked = was.masked and not now.masked
    return (was.name != now.name and not unmasked) or (was.is_open and not now.is_open)


def _sheet_shown(who: Combatant, guise: _Guise | None) -> Sheet:
    if guise is None:
        return replace(who.sheet, hidden=True)
    if guise.is_open and who.is_open:
        return replace(who.sheet, name=guise.name)
    return replace(who.sheet, shown_as=guise.name)
