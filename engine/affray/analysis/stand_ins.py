"""A fight rebuilt from what the table can see. Nothing worked out from it can betray a secret."""

from msgspec.structs import replace

from affray.declarations.events import Doubled, Outfitted
from affray.dice.sources import seeded_dice
from affray.model.state import ENGINE, Combatant, Condition, Rules, Sheet, State, without_keepers_part
from affray.plugin_system.catalog import Catalog
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules


def as_the_table_knows(state: State, catalog: Catalog) -> State:
    """The hidden are gone, and anyone else whose sheet is closed is a newcomer with a blank one."""
    seen = {key: _outward(state, who) for key, who in state.combatants.items() if not who.sheet.hidden}
    turns = replace(
        state.turns,
        order=tuple(key for key in state.turns.order if key in seen),
        played=(),
        waiting=tuple(key for key in state.turns.waiting[:1] if key in seen),
    )
    known = State(state.title, state.ended, _less_secrets(state.rules), seen, turns)
    fight = Fight(known, catalog, seeded_dice("stand-ins"), telling=False)
    with blaming_rules(catalog):
        for who in fight.combatants:
            if not who.is_open:
                fight.emit(Outfitted(who, state.rules.installed))
                fight.emit(Doubled(who, state.combatants[who.id]))
    return fight.state


def _less_secrets(rules: Rules) -> Rules:
    secret = {name for name, text in rules.written.items() if text.get("secret")}
    return (
        replace(rules, on={name: each for name, each in rules.on.items() if name not in secret})
        if secret
        else rules
    )


def _outward(state: State, who: Combatant) -> Combatant:
    held = tuple(Condition(name, ENGINE) for name in sorted(who.conditions_in_sight(state.rules)))
    if not who.is_open:
        return Combatant(who.id, Sheet(str(who)), conditions=held)
    # What an implicit rule keeps is what the combatant has been seen to do.
    shown = {name for name, rule in state.rules.on.items() if rule.public or rule.implicit}
    hides = state.rules.hides
    effects = tuple(each for each in who.effects if each.rule in shown and not hides(each.name))
    conditions = tuple(each for each in who.conditions if each.rule in shown and not hides(each.name))
    covered = state.conditions(replace(who, effects=effects, conditions=conditions))
    return replace(
        who,
        sheet=replace(who.sheet, keys=without_keepers_part(who.sheet.keys)),
        conditions=(*conditions, *(each for each in held if each.name not in covered)),
        effects=effects,
        slots={rule: slot for rule, slot in who.slots.items() if rule in shown},
    )
