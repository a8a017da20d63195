"""Decides the next entry of a log. Answer, cancel, undo and redo are about the log, so they live here."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from affray.builtin.house_rules import ChangeRules, change_rules
from affray.declarations.commands import Command, Step
from affray.declarations.events import Event, Public, Story
from affray.dice.rolls import LoggedRoll
from affray.dice.sources import DiceSource
from affray.errors import Invalid, Refused
from affray.log.entry import FORMAT, Entry
from affray.log.history import History
from affray.log.staleness import check_fresh
from affray.log.story import headline
from affray.model.changes import Change, QuestionSet, changes_between
from affray.model.state import ENGINE, Action, Pending, Sender
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import check_plain
from affray.resolve.fight import Fight
from affray.resolve.parsing import fields_of, verb_of
from affray.resolve.questions import (
    Asked,
    Suspended,
    Withdrawn,
    action_dice,
    known_answer,
    may_cancel,
    still_waiting,
    take_answer,
    with_purpose,
)
from affray.resolve.steps import blaming_rules, resolve
from affray.resolve.telling import Told, tell


class Answer(Command):
    """Answer the open question: a choice, what real dice showed, or "rest" to have the rest rolled."""

    do = "answer"
    players = "any_time"
    question: int | str
    value: int | str


class Cancel(Command):
    """Cancel the open question, and the action that asked it."""

    do = "cancel"
    players = "any_time"


class Undo(Command):
    """Take back the last action."""

    do = "undo"


class Redo(Command):
    """Put back the last action undone, with the same dice."""

    do = "redo"


LOG_COMMANDS: dict[str, type[Command]] = {each.do: each for each in (Answer, Cancel, Undo, Redo)}


class Undone(Event):
    type = "undo"
    verb: ClassVar[str] = "undoes"
    seqs: Public[tuple[int, ...]]
    what: str | None

    def story(self) -> Story:
        return [f"The Keeper {self.verb}", (": {what}", " the last action.")]


class Redone(Undone):
    type = "redo"
    verb = "redoes"


class Submission(Struct, frozen=True):
    """A command and who sent it. `seat` is a player's combatant, and `seen` the last seq that they had."""

    id: str
    command: Step
    by: Sender = "keeper"
    seat: str = ""
    seen: int | None = None
    mark: str = ""
    # Only for resolving an entry again: the ids that it gave out, and whether it put a question aside.
    ids: Sequence[str] = ()
    cancels: bool = False

    @property
    def player(self) -> str | None:
        """The seat, if a player sent it."""
        return self.seat if self.by == "player" else None


class _Outcome(Struct, frozen=True):
    """The fields of an entry that do not come from its submission."""

    changes: tuple[Change, ...] = ()
    events: tuple[Told, ...] = ()
    rolls: tuple[LoggedRoll, ...] = ()
    answers: dict[str, str] = {}
    continues: int = 0
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()


def decide(
    history: History, catalog: Catalog, submission: Submission, dice: DiceSource, spare_dice: bool = False
) -> Entry:
    """The entry that a submission makes. It changes nothing: store the entry, then append it to the log."""
    check_plain(submission.command)
    verb = verb_of(submission.command)
    if submission.seen is not None:
        rules = RuleSet.of(catalog, history.state.rules)
        check_fresh(history, rules, submission.command, submission.seen, submission.player)
    if verb in LOG_COMMANDS:
        outcome = _about_the_log(history, catalog, submission, verb, dice)
    elif history.seq == 0 and verb != "open":
        raise Invalid("a fight begins with `open`")
    else:
        action = Action(history.seq + 1, submission.id, submission.command, submission.by, submission.seat)
        outcome = _run(history, catalog, action, dice, spare_dice, submission.ids)
        outcome = _past_any_question(history, submission, outcome)
    return Entry(
        format=0 if history.seq else FORMAT,
        seq=history.seq + 1,
        id=submission.id,
        by=submission.by,
        seat=submission.seat,
        mark=submission.mark,
        command=submission.command,
        **asdict(outcome),
    )


def _run(
    history: History, catalog: Catalog, action: Action, dice: DiceSource, spare_dice: bool, ids: Sequence[str]
) -> _Outcome:
    state = history.state
    fight = Fight(
        state,
        catalog,
        action_dice(state, action, dice),
        answer=partial(known_answer, action),
        live=action.by != "script",
        id=action.id,
        history=history,
        given_ids=ids,
    )
    changes: Iterable[Change]
    try:
        if _adopts_new_versions(fight, action):
            with blaming_rules(catalog):
                change_rules(fight, ChangeRules())
        # That is told last, since an action is known by its first line.
        adopted, fight.told = fight.told, []
        resolve(fight, action.command, action.seat if action.by == "player" else None, spare_dice)
        changes, events = fight.changes, fight.told + adopted
    except Suspended as suspended:
        question, seq = with_purpose(suspended.question, fight), history.seq + 1
        changes = [
            QuestionSet(Pending(seq, question, replace(action, rolls=tuple(fight.rolls)), fight.secret))
        ]
        who = state.combatants.get(question.who)
        events = [tell(Asked(who, seq, question.text), ENGINE, fight.secret)] if who else []
    return _Outcome(tuple(changes), tuple(events), tuple(fight.rolls), fight.answers)


def _adopts_new_versions(fight: Fight, action: Action) -> bool:
    """A note made while a question is open must change nothing, and a change of rules adopts them itself."""
    rules, pending = fight.rules, fight.state.pending
    if not rules.outdated or rules.faults or verb_of(action.command) == ChangeRules.do:
        return False
    return pending is None or pending.action.seq == action.seq


def _past_any_question(history: History, submission: Submission, outcome: _Outcome) -> _Outcome:
    """While a question is open, whatever would change the fight has to wait."""
    pending = history.state.pending
    if pending is None or not outcome.changes:
        return outcome
    if not submission.cancels:
        raise still_waiting(pending, keeper=submission.by != "player")
    return _closing_question(outcome, Withdrawn(pending.id))


def _about_the_log(
    history: History, catalog: Catalog, submission: Submission, verb: str, dice: DiceSource
) -> _Outcome:
    state, kind = history.state, LOG_COMMANDS[verb]
    if submission.by == "player" and kind.players == "never":
        raise Refused(f"only the Keeper may {kind.do}", "forbidden")
    match RuleSet.of(catalog, state.rules).reader.read(fields_of(submission.command), kind):
        case Answer(question=asked, value=value):
            action, told = take_answer(state, asked, value, submission.player)
            try:
                # The answer may leave the Keeper's dice unused, and is no less right for that.
                outcome = _run(history, catalog, action, dice, spare_dice=True, ids=submission.ids)
            except (Invalid, Refused) as problem:
                if submission.by != "player" or action.by == "player":
                    raise
                # The cause is in the Keeper's command, and may quote it or a closed sheet.
                raise Refused("the action cannot go on with that answer; tell the Keeper") from problem
            secret = state.pending is not None and state.pending.secret
            return replace(_closing_question(outcome, told, secret), continues=action.seq)
        case Cancel() if state.pending:
            if submission.player not in (None, may_cancel(state, state.pending)):
                raise Refused("only the Keeper may cancel this question", "forbidden")
            return _closing_question(_Outcome(), Withdrawn(state.pending.id))
        case Undo() if history.done:
            seqs = history.done[-1]
            return replace(_restore(history, seqs, seqs[0] - 1, Undone), undoes=seqs)
        case Redo() if history.undone:
            seqs = history.undone[-1]
            return replace(_restore(history, seqs, seqs[-1], Redone), redoes=seqs)
    raise Refused(f"there is nothing to {kind.do}")


def _restore(history: History, action: tuple[int, ...], seq: int, event: type[Undone]) -> _Outcome:
    entries = [history.entry(each) for each in action]
    # A note made while a question was open changed nothing, so its undo must not bring the question back.
    changed = any(entry.changes for entry in entries)
    changes = tuple(changes_between(history.state, history.state_at(seq))) if changed else ()
    what = headline(told for entry in entries for told in entry.shown(keeper=True))
    return _Outcome(changes, (tell(event(action, what or None), ENGINE),))


def _closing_question(outcome: _Outcome, event: Event | None, secret: bool = False) -> _Outcome:
    """The outcome, after the open question has been closed with this event."""
    told = [tell(event, ENGINE, secret)] if event else []
    return replace(outcome, changes=(QuestionSet(None), *outcome.changes), events=(*told, *outcome.events))
