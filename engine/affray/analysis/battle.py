"""One fight, played to its end by the tactics that the rules offer."""

from collections import Counter
from collections.abc import Callable, Hashable
from hashlib import blake2s
from operator import attrgetter
from typing import TypeVar

import msgspec
from msgspec import Struct

from affray.analysis.encounter import Encounter
from affray.builtin.turns import Next
from affray.declarations.commands import Command
from affray.declarations.tactics import BattleBegan
from affray.declarations.words import ABSENT, ATTACKS, DEAD, FATAL
from affray.dice.notation import Dice
from affray.dice.rolls import Roll
from affray.dice.sources import seeded_dice, spread_dice
from affray.dice.tens import with_tens
from affray.errors import Refused
from affray.model.changes import fold
from affray.model.state import PLAYERS_SIDE, Combatant, State, Turns
from affray.plugin_system.catalog import Catalog
from affray.resolve import hooks
from affray.resolve.fight import Fight, take_advice
from affray.resolve.steps import carry_out

S = TypeVar("S", bound=Struct)

ROUND_LIMIT = 50
# How long a party that has won may go on tending its dying.
_AFTERMATH_ROUNDS = 10
# Ends the turn of someone whose tactics never run out.
_ACTIONS_A_TURN = 50
_TRIALS = 10

_score = attrgetter("score")


class Ending(Struct, frozen=True, gc=False):
    """`standing` has one side for a win, more for a stalemate, and none if everyone fell."""

    standing: frozenset[str]
    rounds: int
    attacks: int
    down: set[str]
    killed: set[str]
    fled: set[str]
    # By label and combatant.
    tallies: Counter[tuple[str, str]]


class Battle(Fight):
    """The fight that tactics are handed. It carries out command after command on one state."""

    __slots__ = ("_attack_events", "_attacks", "_encounter", "_seed", "_sides", "_tallies")

    def __init__(self, encounter: Encounter, catalog: Catalog, seed: str) -> None:
        super().__init__(encounter.state, catalog, answer=take_advice, telling=False, live=True)
        self._encounter, self._seed, self._sides = encounter, seed, encounter.sides
        self._attacks, self._attack_events = 0, self.words(ATTACKS)
        self._tallies: Counter[tuple[str, str]] = Counter()

    # For tactics

    def side_of(self, who: Combatant) -> str:
        side = who.sheet.side
        return self._sides.get(side, side)

    def friends_of(self, who: Combatant) -> list[Combatant]:
        """Their whole side, with themselves and those who are down."""
        side = self.side_of(who)
        return [each for each in self.state.combatants.values() if self.side_of(each) == side]

    def will_act(self, who: Combatant) -> bool:
        """Whether they can act, and have nothing on their mind that keeps them from it."""
        return self.can_act(who) and not self.each(hooks.distractions, who)

    def tactics(self, keys: type[S]) -> S:
        """A rule's switches, as the Keeper has set them."""
        memo = self._encounter.memo
        found: S | None = memo.get(keys)
        if found is None:
            found = memo[keys] = msgspec.convert(self._encounter.tactics, keys)
        return found

    def tally(self, who: Combatant, label: str, amount: int) -> None:
        """Add to a figure of the result. Its label is a word of the list `tallied figure`."""
        self._tallies[label, who.id] += amount

    def mean_of(
        self, work: Callable[..., float], who: Combatant, target: Combatant, *arguments: Hashable
    ) -> float:
        """What `work(fight, who, target, *arguments)` comes to, over dice from low to high.

        It gets copies of the two as they began, so all runs and all of their kind share the answer.
        """
        pair = self._first_of_kind(who), self._first_of_kind(target)
        key, memo = (work, pair[0].id, pair[1].id, arguments), self._encounter.memo
        if key not in memo:
            two = {each.id: each for each in pair}
            state = State(rules=self.state.rules, combatants=two, turns=Turns(order=(*two,)))
            trials = (
                Fight(state, self.rules.catalog, spread_dice(number, _TRIALS), telling=False)
                for number in range(_TRIALS)
            )
            results = (
                work(fight, *(fight.state.combatants[each.id] for each in pair), *arguments)
                for fight in trials
            )
            memo[key] = sum(results) / _TRIALS
        found: float = memo[key]
        return found

    def _first_of_kind(self, who: Combatant) -> Combatant:
        memo = self._encounter.memo
        if Combatant not in memo:
            firsts: dict[bytes, Combatant] = {}
            memo[Combatant] = {
                key: firsts.setdefault(_likeness(each), each)
                for key, each in self._encounter.state.combatants.items()
            }
        first: Combatant = memo[Combatant].get(who.id, who)
        return first

    # Fighting

    def fight_out(self) -> Ending:
        self._begin("start")
        self.emit(BattleBegan())
        first = last = self.round
        while self._is_contested() and self.round - first < ROUND_LIMIT:
            last = self.round
            self._play_turn()
        standing = frozenset(self.side_of(who) for who in self.combatants if not self.is_down(who))
        out = {who.id for who in self.combatants if self.is_down(who)}
        while standing == {PLAYERS_SIDE} and self._is_worth_staying(last):
            self._play_turn()
        killed, fled = self._having(FATAL), self._having(ABSENT)
        down = (out - fled) | killed
        return Ending(standing, last - first + 1, self._attacks, down, killed, fled, self._tallies)

    def _is_contested(self) -> bool:
        for who in self.state.combatants.values():
            if not self.is_down(who):
                return bool(self.foes_of(who))
        return False

    def _is_worth_staying(self, won_in: int) -> bool:
        dying = (self.state.combatants[key] for key in self._having(FATAL) - self._having(DEAD))
        has_dying = any(who.sheet.side == PLAYERS_SIDE for who in dying)
        return has_dying and self.round - won_in < _AFTERMATH_ROUNDS and not self._is_contested()

    def _having(self, words: str) -> set[str]:
        """Those with a condition of this list."""
        names = self.words(words)
        return {
            key for key, who in self.state.combatants.items() if not self.conditions(who).isdisjoint(names)
        }

    def _play_turn(self) -> None:
        turns = self.state.turns
        who = turns.current
        if who and self.will_act(self.state.combatants[who]):
            for action in range(_ACTIONS_A_TURN):
                if not self._act(who, f"{turns.round}/{who}/{action}"):
                    break
        self._begin(f"{turns.round}/{who}")
        self._end_turn()

    def _act(self, key: str, name: str, refused: int = 0) -> bool:
        """Carry out the best plan that the rules allow, if there is one, and say whether to go on."""
        self._begin(name)
        who: Combatant | None = self.state.combatants.get(key)
        plans = self.each(hooks.tactics, who) if who else []
        plans.sort(key=_score, reverse=True)
        made = len(self.changes)
        for number in range(refused, len(plans)):
            try:
                self._carry_out(plans[number].command)
            except Refused:
                if len(self.changes) > made:
                    self._take_back(made)
                    return self._act(key, name, number + 1)
            else:
                return not plans[number].ends_turn
        return False

    def _begin(self, name: str) -> None:
        """Dice follow from the round, the actor and the action, so two sets of rules get the same ones."""
        self.id = name
        self._repeats.clear()

    def roll(
        self, label: str, dice: Dice, by: Combatant | None = None, at: str = "", **purpose: object
    ) -> Roll:
        """Nobody is asked for real dice, and nothing is logged."""
        stem = f"{self._seed}/{self.id}/{label}:{by.id if by else ''}:{at}:"
        number = self._repeats[stem] = self._repeats.get(stem, 0) + 1
        if dice.count > 1:
            return seeded_dice(stem)(str(number), dice)
        # Most rolls are of one die, and this is quicker. Another hash would change every seed's figures.
        drawn = int.from_bytes(blake2s(f"{stem}{number}".encode()).digest())
        if not dice.tens:
            return Roll(dice, 1 + drawn % dice.sides)
        return with_tens(
            dice, 1 + drawn % 100, [drawn // 10 ** (2 + each) % 10 for each in range(abs(dice.tens))]
        )

    def _carry_out(self, command: Command) -> None:
        self.events.clear()
        carry_out(self, command)
        for event in self.events:
            if event.type in self._attack_events:
                self._attacks += 1

    def _end_turn(self) -> None:
        self._carry_out(Next())

    def _take_back(self, kept: int) -> None:
        """A refused command leaves no trace. Few rules change anything first, so this can be slow."""
        del self.changes[kept:]
        self.state = self._encounter.state.copy()
        fold(self.state, self.changes)


def _likeness(who: Combatant) -> bytes:
    return msgspec.json.encode([who.sheet.side, who.sheet.keys, who.counters, who.conditions, who.effects])
