"""What a command would need to roll, or why it would be refused, without doing it."""

from msgspec import Struct
from msgspec.structs import astuple

from affray.analysis.stand_ins import as_the_table_knows
from affray.declarations.commands import Step
from affray.declarations.events import Event, Signal
from affray.dice.notation import Dice
from affray.dice.rolls import Roll
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.resolve.fight import Fight
from affray.resolve.steps import Interrupt, resolve
from affray.resolve.telling import Told, tell
from affray.views.shapes import NamedTerm


class PreviewTotal(Struct, frozen=True, omit_defaults=True):
    """A number that a roll would be judged by, such as the chance. `who` rolls, if the actor does not."""

    name: str
    value: int
    terms: list[NamedTerm]
    who: str = ""


class _RollReported(Interrupt):
    def __init__(self, told: Told) -> None:
        self.told = told


class _Rehearsal(Fight):
    """Stops at the first event that reports a roll of the actor's. A defender may have rolled before that."""

    def __init__(self, state: State, catalog: Catalog) -> None:
        super().__init__(state, catalog, self._roll, live=True)
        self._actors_rolls: list[Roll] = []

    @property
    def actors(self) -> list[str]:
        named = self.keys.get("who", [])
        return [who.id for who in (named if isinstance(named, list) else [named])]

    def _roll(self, key: str, dice: Dice) -> Roll:
        """The actor rolls the least that the dice can show. Anyone else rolls the most, and so fails."""
        if self.actors and key.split(":")[1] not in self.actors:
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
    fight = _Rehearsal(state, catalog)
    try:
        resolve(fight, step, seat, spare_dice=True)
    except _RollReported as reported:
        told: Told | None = reported.told
    else:
        # The actor has rolled nothing, so the first roll that they forced on someone else will do.
        judged = {kind for fields in fight.rules.figures.values() for kind in fields}
        told = next((each for each in fight.told if each.type in judged and "who" in each.keeper.data), None)
    account = told and (told.keeper if seat is None else told.table)
    data = account.data if account else {}
    by_another = fight.actors and data.get("ids", {}).get("who") not in fight.actors
    who = data.get("who", "") if by_another else ""
    return [PreviewTotal(name, data[name], terms, who) for name, terms in data.get("terms", {}).items()]
