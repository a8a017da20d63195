"""Carrying combatants over from other fights, with all their state."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from affray.builtin.house_rules import ChangeRules, change_rules
from affray.builtin.roster import Joined, check_room, names_in_use, new_id
from affray.builtin.turns import sort_turns
from affray.declarations.commands import Command
from affray.declarations.events import CarriedOver, Outfitted
from affray.errors import Refused, located
from affray.model.changes import CombatantSet, NameUsed
from affray.model.state import Combatant
from affray.names import loose
from affray.plugin_system.validation import convert
from affray.resolve.fight import Fight
from affray.resolve.hooks import perform

# The fields of a `Combatant`, and those of `_Origin`.
Carried = dict[str, Any]


class Bring(Command):
    """Bring the party in, each in place of any investigator of that name, with the table rows they need."""

    do = "bring"
    party: list[Carried]
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)


class _Origin(Struct):
    # Those that were on in the fight that they come from, if they are not this one's.
    rules: list[str] | None = None
    # The id of the one here whose place they take.
    replaces: str = ""


@perform
def bring(fight: Fight, command: Bring) -> None:
    if command.tables:
        change_rules(fight, ChangeRules(tables=command.tables))
    for who in carry_over(fight, command.party):
        fight.emit(Joined(who))
    sort_turns(fight)


def carry_over(fight: Fight, party: list[Carried]) -> list[Combatant]:
    """The caller sorts the turns."""
    return [_carry(fight, convert(each, Combatant), convert(each, _Origin)) for each in party]


def _carry(fight: Fight, carried: Combatant, origin: _Origin) -> Combatant:
    state, sheet = fight.state, carried.sheet
    if origin.replaces in state.combatants:
        fight.apply(CombatantSet(origin.replaces, None))
        carried = replace(carried, id=origin.replaces)
    elif carried.id in state.combatants:
        carried = replace(carried, id=new_id(fight, sheet))
    with located(carried.name):
        fight.rules.reader.sparing().checked(sheet.plain(), fight.rules.keys_at("sheet"))
    check_room(fight, sheet.keys)
    for name in filter(None, (sheet.name, sheet.shown_as)):
        if loose(name) in names_in_use(fight):
            raise Refused(f"someone else here is called {name}; rename them first")
        fight.apply(NameUsed(loose(name), True))
    fight.apply(CombatantSet(carried.id, carried))
    who = state.combatants[carried.id]
    fight.emit(CarriedOver(who))
    fresh = () if origin.rules is None else state.rules.installed.difference(origin.rules)
    fight.emit(Outfitted(who, frozenset(fresh), who.sheet))
    return who
