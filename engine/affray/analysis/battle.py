"""One fight, played to its end by the tactics that the rules offer."""

from operator import attrgetter

from msgspec import Struct

from affray.builtin.turns import Next
from affray.declarations.commands import Command
from affray.declarations.words import ABSENT, ATTACKS, FATAL
from affray.dice.sources import seeded_dice
from affray.errors import Refused
from affray.model.changes import fold
from affray.model.state import Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.resolve import hooks
from affray.resolve.fight import Fight, take_advice
from affray.resolve.steps import carry_out

ROUND_LIMIT = 50
# Ends the turn of someone whose tactics never run out.
_ACTIONS_A_TURN = 12

_NEXT = Next()
_score = attrgetter("score")


class Ending(Struct, frozen=True, gc=False):
    """`standing` has one side for a win, more for a stalemate, and none if everyone fell."""

    standing: frozenset[str]
    rounds: int
    attacks: int
    down: list[str]
    killed: list[str]


class Battle(Fight):
    """Carries out command after command on one state, where a live fight copies it for each."""

    def __init__(self, state: State, catalog: Catalog, seed: str) -> None:
        super().__init__(state, catalog, answer=take_advice, telling=False, live=True)
        self._start, self._seed = state, seed
        self._attacks, self._attack_events = 0, self.words(ATTACKS)

    def fight_out(self) -> Ending:
        first = last = self.round
        while self._is_contested() and (turns := self.state.turns).round - first < ROUND_LIMIT:
            last, who = turns.round, turns.current
            if who and self.can_act(self.state.combatants[who]):
                self._take_turn(who)
            self._begin(f"{last}/{who}")
            self._carry_out(_NEXT)
        able = {who.id: who.sheet.side for who in self.combatants if not self.is_down(who)}
        out = [(who.id, self.conditions(who)) for who in self.combatants if who.id not in able]
        down = [who for who, held in out if held.isdisjoint(self.words(ABSENT))]
        killed = [who for who, held in out if not held.isdisjoint(self.words(FATAL))]
        return Ending(frozenset(able.values()), last - first + 1, self._attacks, down, killed)

    def _is_contested(self) -> bool:
        side = None
        for who in self.state.combatants.values():
            if who.sheet.side != side and not self.is_down(who):
                if side is not None:
                    return True
                side = who.sheet.side
        return False

    def _take_turn(self, who: str) -> None:
        for action in range(_ACTIONS_A_TURN):
            if not self._act(who, f"{self.round}/{who}/{action}"):
                return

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
        self.id, self.dice = name, seeded_dice(f"{self._seed}/{name}")
        self._repeats.clear()

    def _carry_out(self, command: Command) -> None:
        self.events.clear()
        carry_out(self, command)
        for event in self.events:
            if event.type in self._attack_events:
                self._attacks += 1

    def _take_back(self, kept: int) -> None:
        """A refused command leaves no trace. Few rules change anything first, so this can be slow."""
        del self.changes[kept:]
        self.state = self._start.copy()
        fold(self.state, self.changes)
