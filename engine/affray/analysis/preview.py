"""What a command would need to roll, or why it would be refused, without doing it."""

from msgspec import Struct
from msgspec.structs import astuple

from affray.analysis.stand_ins import as_the_table_knows
from affray.declarations.commands import Step
from affray.declarations.events import Event, Signal
from affray.dice.notation import Dice
from affray.dice.rolls import Roll
from affray.model.state import Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.resolve.fight import Fight
from affray.resolve.steps import Interrupt, resolve
from affray.resolve.telling import Told, tell
from affray.views.shapes import NamedTerm


class PreviewTotal(Struct, frozen=True):
    """A number that a roll would be judged by, such as the chance."""

    name: str
    value: int
    terms: list[NamedTerm]


class _RollReported(Interrupt):
    def __init__(self, told: Told) -> None:
        self.told = told


class _Rehearsal(Fight):
    """Stops at the first event that reports a roll of the actor's. A defender may have rolled before that."""

    def __init__(self, state: State, catalog: Catalog) -> None:
        super().__init__(state, catalog, self._roll, live=True)
        self._actors_rolls: list[Roll] = []

    def _roll(self, key: str, dice: Dice) -> Roll:
        """The actor rolls the least that the dice can show. Anyone else rolls the most, and so fails."""
        named = self.keys.get("who", [])
        actors: list[Combatant] = named if isinstance(named, list) else [named]
        if actors and not any(who.id == key.split(":")[1] for who in actors):
            return Roll(dice, dice.faces[-1])
        self._actors_rolls.append(Roll(dice, dice.count))
        return self._actors_rolls[-1]

    def emit(self, event: Signal, logged: bool = True) -> None:
        if isinstance(event, Event) and any(
            each is roll for each in astuple(event) for roll in self._actors_rolls
        ):
            raise _RollReported(tell(event, self.author(event), self.secret))
        super().emit(event, logged)


def preview(state: State, catalog: Catalog, step: Step, seat: str | None = None) -> list[PreviewTotal]:
    """The totals that the sender may see, such as the chance, each with its terms. It raises a refusal."""
    totals = _rehearse(state, catalog, step, seat)
    if seat is None or totals:
        return totals
    # That nothing would be rolled may itself be a secret of the target's.
    return _rehearse(as_the_table_knows(state, catalog), catalog, step, seat)


def _rehearse(state: State, catalog: Catalog, step: Step, seat: str | None) -> list[PreviewTotal]:
    try:
        resolve(_Rehearsal(state, catalog), step, seat, spare_dice=True)
    except _RollReported as reported:
        if account := reported.told.keeper if seat is None else reported.told.table:
            terms = account.data.get("terms", {})
            return [PreviewTotal(name, account.data[name], terms[name]) for name in terms]
    return []
