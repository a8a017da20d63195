"""Resolves a log's commands again, with its dice, under other rules.

The new log has an entry for each of the old, at the same seq. So undo, redo and whatever names a seq
mean the same in both.
"""

from collections.abc import Iterator
from functools import partial
from hashlib import blake2s

from msgspec.structs import replace

from affray.builtin.flags import RulesFlags
from affray.builtin.house_rules import ChangeRules, switch_to
from affray.builtin.turns import Next
from affray.declarations.commands import Step
from affray.declarations.events import Performed
from affray.dice.sources import DiceSource, logged_dice, seeded_dice
from affray.errors import Invalid, Refused, RuleFailure, located
from affray.log.decide import Cancel, decide
from affray.log.entry import Entry
from affray.log.history import History
from affray.log.verify import step_of, submission_of
from affray.model.changes import QuestionSet, RulesSet, fold
from affray.model.state import Question, State, Turns
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.resolve.fight import Fight
from affray.resolve.parsing import verb_of
from affray.resolve.questions import Answered, Withdrawn
from affray.resolve.steps import blaming_rules, resolve


class Rerun:
    """Iterating fills `history`, and yields each entry as it was and as it would have been.

    Meanwhile `original` is the state after the first of the two. `skipped` gives reasons by seq.
    """

    def __init__(
        self, logged: History, catalog: Catalog, flags: RulesFlags, throughout: bool = False
    ) -> None:
        """With `throughout`, the rules that the log ends with hold from the start, under the flags."""
        flags = replace(flags, fixed=logged.state.rules) if throughout else flags
        changes = (change for entry in logged.entries() if logged.stands(entry) for change in entry.changes)
        stages = (change.rules for change in changes if type(change) is RulesSet)
        is_plain = all(map(catalog.has, (*flags.adding, *flags.removing)))
        self._flags = flags if is_plain else flags.knowing(catalog, stages)
        self._logged, self.catalog = logged, catalog
        self.history, self.original = History(), State()
        self.skipped: dict[int, str] = {}

    def __iter__(self) -> Iterator[tuple[Entry, Entry]]:
        # Of the log so far, so that playing on does not change what would have been.
        digest = blake2s()
        for line, entry in zip(self._logged.lines, self._logged.entries(), strict=True):
            digest.update(line.strip())
            played = Fight(self.original, self.catalog, telling=False, history=self._logged)
            fold(self.original, entry.changes)
            other = self._again(entry, played, logged_dice(entry.rolls, seeded_dice(digest.hexdigest())))
            self.history.append(other.encode())
            yield entry, other

    def _again(self, entry: Entry, played: Fight, dice: DiceSource) -> Entry:
        if entry.undoes or entry.redoes:
            return decide(self.history, self.catalog, submission_of(entry), dice)
        questions = [change for change in entry.changes if isinstance(change, QuestionSet)]
        # An action happens only at the entry that finishes it, which has all of its rolls and answers.
        if (questions and questions[-1].pending) or verb_of(entry.command) == Cancel.do:
            return entry
        first = self._logged.entry(entry.continues) if entry.continues else entry
        fight = Fight(
            self.history.state,
            self.catalog,
            dice,
            answer=partial(_answer, entry),
            live=first.by != "script",
            id=first.id,
            history=self.history,
            given_ids=submission_of(entry).ids,
        )
        fight.played = played
        prelude = tuple(told for told in entry.events if told.type in (Answered.type, Withdrawn.type))
        try:
            self._resolve(fight, first)
        except RuleFailure:
            with located(f"entry {entry.seq}"):
                raise
        except (Invalid, Refused) as problem:
            if entry.seq == 1:
                raise
            self.skipped[entry.seq] = str(problem)
            return replace(entry, rolls=(), answers={}, changes=tuple(questions), events=prelude)
        return replace(
            entry,
            rolls=tuple(fight.rolls),
            answers=fight.answers,
            changes=(*questions, *fight.changes),
            events=(*prelude, *fight.told),
        )

    def _resolve(self, fight: Fight, first: Entry) -> None:
        step = _as_the_keeper(fight, first)
        if self._flags and verb_of(step) == ChangeRules.do:
            # The command itself may make no sense from the rules as the flags have left them.
            with blaming_rules(self.catalog):
                switch_to(fight, self._flags.onto(self.original.rules, self.catalog))
                fight.emit(Performed(ChangeRules()))
            return
        step = self._flags.over(step, self.catalog, fight.state.rules, self.original.rules)
        if verb_of(step) != Next.do:
            resolve(fight, step)
            return
        # Others may be up or down here. Passing turns one for one would put the rounds out of step.
        while _is_behind(fight, self.original.turns):
            resolve(fight, step)


def _as_the_keeper(fight: Fight, entry: Entry) -> Step:
    """The sender's right to the command was settled at the table, and its dice are in the log by key."""
    step = {key: value for key, value in step_of(entry).items() if loose(key) != "dice"}
    if entry.by == "player" and "who" not in map(loose, step):
        kind = fight.rules.commands.get(verb_of(step))
        if kind and "who" in kind.__struct_fields__:
            step["who"] = entry.seat
    return step


def _answer(entry: Entry, question: Question) -> str:
    given = entry.answers.get(question.key, question.default)
    return given if any(choice.value == given for choice in question.choices) else question.default


def _is_behind(fight: Fight, goal: Turns) -> bool:
    turns, everyone = fight.state.turns, fight.state.combatants
    if turns.round != goal.round:
        return turns.round < goal.round
    # The last who can act keeps the turn, so that the round does not end early.
    return turns.current not in goal.waiting and any(
        fight.can_act(everyone[who]) for who in turns.waiting[1:]
    )
