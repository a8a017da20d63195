"""What every run of a simulation starts from: a state, who fights whom, and the tactics."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.builtin.flags import RulesFlags
from affray.declarations.tactics import TACTICS, Alliances
from affray.declarations.words import DEAD
from affray.dice.sources import seeded_dice
from affray.errors import Invalid, Refused, located
from affray.model.changes import SheetSet
from affray.model.state import PLAYERS_SIDE, Combatant, State
from affray.names import loose, pick, unnumbered
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import check_plain, convert
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules, check_rules, resolve

# The side of those who have none.
KEEPERS_SIDE = "keeper"


class Encounter(Struct, frozen=True, dict=True):
    state: State
    # By a sheet's side, the side that it fights on.
    sides: dict[str, str]
    tactics: dict[str, Any]
    # The investigators who are not dead already.
    party: frozenset[str]

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Whatever has been worked out from the start alone, for every run to share."""
        return {}

    @property
    def teams(self) -> dict[str, list[Combatant]]:
        """By side, with the investigators first."""
        names = sorted({*self.sides.values()}, key=lambda side: (side != PLAYERS_SIDE, side))
        everyone = self.state.combatants.values()
        return {name: [who for who in everyone if self.sides[who.sheet.side] == name] for name in names}

    def in_words(self) -> str:
        return " against ".join(f"{side} ({_counted(team)})" for side, team in self.teams.items())


def encounter(
    state: State, catalog: Catalog, flags: RulesFlags, tactics: Mapping[str, Any], seed: int
) -> Encounter:
    """Under the flags, with everyone in the open and on a side, and no question waiting."""
    fight = Fight(replace(state, ended=False, pending=None), catalog, seeded_dice(str(seed)), telling=False)
    check_rules(fight)
    spellings: dict[str, str] = {}
    for who in fight.combatants:
        side = who.sheet.side or KEEPERS_SIDE
        side = spellings.setdefault(loose(side), side)
        fight.apply(SheetSet(who.id, replace(who.sheet, side=side, hidden=False)))
    if flags:
        resolve(fight, flags.step())
    check_plain(dict(tactics))
    with located(TACTICS), blaming_rules(catalog):
        chosen = fight.rules.reader.checked(dict(tactics), fight.rules.keys_at(TACTICS))
        sides = _sides([*spellings.values()], convert(chosen, Alliances))
    if len({*sides.values()}) < 2:
        advice = "a foe" if PLAYERS_SIDE in sides else f'the party side = "{PLAYERS_SIDE}"'
        raise Invalid(f"a simulation needs two sides; give it {advice}")
    living = (who for who in fight.combatants if fight.conditions(who).isdisjoint(fight.words(DEAD)))
    party = frozenset(who.id for who in living if who.sheet.side == PLAYERS_SIDE)
    with blaming_rules(catalog):
        return Encounter(fight.decoded_state(), sides, chosen, party)


def check_tactics(encounters: Iterable[Encounter], catalog: Catalog) -> None:
    """A switch that no rule reads, under any of the rules compared, would be passed over in silence."""
    unread: list[dict[str, str]] = []
    for each in encounters:
        rules = RuleSet.of(catalog, each.state.rules)
        off = {rule: keys for rule, keys in rules.keys_by_rule(TACTICS).items() if rule not in rules.rules}
        owners = {key: rule for rule, keys in off.items() for key in keys.__struct_encode_fields__}
        unread.append({key: owners[key] for key in each.tactics if key in owners})
    for key, rule in unread[0].items():
        if key in unread[-1]:
            raise Refused(f"the tactic {key} needs the rule {rule}, which is off", "rule_off")


def _sides(sides: list[str], alliances: Alliances) -> dict[str, str]:
    others = [side for side in sides if side != PLAYERS_SIDE]
    allies, apart = (
        {pick("side", name, others) for name in names} for names in (alliances.allies, alliances.apart)
    )
    if both := allies & apart:
        raise Invalid(f"{min(both)} cannot be both an ally and apart")
    if PLAYERS_SIDE not in sides:
        if allies:
            raise Invalid("allies: there are no investigators for them to fight beside")
        return {side: side for side in sides}
    foes = [side for side in others if side not in {*allies, *apart}]
    named = sorted(side for side in foes if side != KEEPERS_SIDE)
    together = " and ".join(named) if len(named) == 1 or KEEPERS_SIDE in apart else KEEPERS_SIDE
    fights_on = dict.fromkeys(foes, together) | {side: side for side in apart}
    return {side: fights_on.get(side, PLAYERS_SIDE) for side in sides}


def _counted(team: list[Combatant]) -> str:
    kinds = Counter(unnumbered(who.name) for who in team)
    names = {unnumbered(who.name): who.name for who in team}
    return ", ".join(f"{kind} x {count}" if count > 1 else names[kind] for kind, count in kinds.items())
