"""Resolves a log's commands again, with its dice, under other rules.

The new log has an entry for each of the old, at the same seq. So undo, redo and whatever names a seq
mean the same in both.
"""

from collections.abc import Iterator
from functools import partial
from hashlib import blake2s

from msgspec.structs import replace

from affray.analysis.differences import options_of
from affray.builtin.flags import RulesFlags
from affray.builtin.turns import Next
from affray.declarations.commands import Step
from affray.dice.sources import DiceSource, logged_dice, seeded_dice
from affray.errors import Invalid, Refused, RuleFailure, located
from affray.log.decide import Cancel, decide
from affray.log.entry import Entry
from affray.log.history import History
from affray.log.verify import step_of, submission_of
from affray.model.changes import QuestionSet, RulesSet, fold
from affray.model.state import Question, Rules, State, Turns
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import dotted
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.fight import Fight
from affray.resolve.parsing import verb_of
from affray.resolve.questions import Answered, Withdrawn
from affray.resolve.steps import resolve


class Rerun:
    """Iterating fills `history`, and yields each entry as it was and as it would have been.

    Meanwhile `original` is the state after the first of the two. `skipped` gives reasons by seq.
    """

    def __init__(
        self, logged: History, catalog: Catalog, flags: RulesFlags, throughout: bool = False
    ) -> None:
        """With `throughout`, whatever was switched or set in mid-fight is from the start as it is now."""
        if throughout:
            flags = _holding(flags, catalog, [*_stages(logged)])
        is_plain = all(map(catalog.has, (*flags.adding, *flags.removing)))
        self._flags = flags if is_plain else flags.knowing(catalog, _stages(logged))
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
        step = self._flags.over(
            _as_the_keeper(fight, first), self.catalog, fight.state.rules, self.original.rules
        )
        if verb_of(step) != Next.do:
            resolve(fight, step)
            return
        # Others may be up or down here. Passing turns one for one would put the rounds out of step.
        while _is_behind(fight, self.original.turns):
            resolve(fight, step)


def _stages(logged: History) -> Iterator[Rules]:
    changes = (change for entry in logged.entries() if logged.stands(entry) for change in entry.changes)
    return (change.rules for change in changes if type(change) is RulesSet)


def _holding(flags: RulesFlags, catalog: Catalog, stages: list[Rules]) -> RulesFlags:
    """The flags, with a flag for all that differs from one stage of the rules to another."""
    wanted = flags.onto(stages[-1], catalog)
    on = [{*rules.wanted} for rules in stages]
    switched = sorted(set.union(*on) - set.intersection(*on))
    settings, present = [dotted(rules.options) for rules in stages], options_of(RuleSet.of(catalog, wanted))
    changed = (path for path in present if any(each.get(path) != settings[0].get(path) for each in settings))
    return replace(
        flags,
        adding=[*flags.adding, *(name for name in switched if name in wanted.on)],
        removing=[*flags.removing, *(name for name in switched if name not in wanted.wanted)],
        options={**{path: present[path] for path in changed}, **flags.options},
    )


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
