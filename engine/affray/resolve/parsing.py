"""From a step, as it was sent, to a command that its sender may give."""

from functools import partial
from typing import Any

from affray.declarations.commands import Command, Overrides, Step
from affray.errors import Invalid, Refused
from affray.model.state import Combatant, Rules, State
from affray.names import loose, pick, unknown
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import Reader, convert
from affray.resolve.fight import Fight

_NO_HOUSE_RULES = Rules()


def find(state: State, name: str, keeper: bool = True) -> Combatant:
    """A combatant by id or by name. To a player, only those exist whom the table knows, as it knows them."""
    who = state.combatants.get(name)
    if who and (keeper or not who.sheet.hidden):
        return who
    for who in state.combatants.values():
        if who.sheet.name == name and (keeper or not (who.sheet.hidden or who.sheet.shown_as)):
            return who
    known = {}
    for each in (state.combatants[key] for key in state.turns.order):
        if not each.sheet.hidden:
            known[str(each)] = each
        if keeper:
            known[each.name] = each
    wanted = loose(name)
    for spelling, each in known.items():
        if loose(spelling) == wanted:
            return each
    raise unknown("combatant", name, known)


def verb_of(step: Step) -> str:
    """What a step says to do, in the form that names are compared in."""
    verb = step.get("do") or next((value for key, value in step.items() if loose(key) == "do"), None)
    if not isinstance(verb, str):
        raise Invalid('a command needs "do", with the name of what to do')
    return loose(verb)


def fields_of(step: Step) -> dict[str, Any]:
    """All of a step but its verb."""
    return {key: value for key, value in step.items() if loose(key) != "do"}


def parse_step(fight: Fight, step: Step, seat: str | None = None) -> tuple[Command, Overrides]:
    """Read the Keeper's step or, with a `seat`, a player's. Nothing has been rolled if it is refused."""
    rules, keeper, fight.seat = fight.rules, seat is None, seat
    kind = _command_type(rules, step)
    fields = _gather_sheet(fields_of(step), kind)
    if seat is not None:
        if kind.players == "never":
            raise Refused(f"only the Keeper may {kind.do}", "forbidden")
        # A refusal may quote the sheet, so a player acts only for one that is open.
        if seat not in fight.state.combatants or not fight.state.combatants[seat].is_open:
            raise Refused("your investigator is not yours to play just now; ask the Keeper", "forbidden")
        if "who" in kind.__struct_fields__ and not any(loose(key) == "who" for key in fields):
            fields["who"] = seat
    extras = rules.keys_at(kind.do)
    published = None if keeper else RuleSet.of(rules.catalog, _NO_HOUSE_RULES).rows
    reader = Reader(rules.keys_at, rules.rows, partial(find, fight.state, keeper=keeper), keeper, published)
    fight.keys = reader.tidy(fields, [kind, Overrides, *extras])
    for rule, keys in rules.keys_by_rule(kind.do).items():
        convert(fight.keys, keys)
        given = [key for key in keys.__struct_encode_fields__ if key in fight.keys]
        if given and rule not in rules.rules:
            raise Refused(f"{given[0]} needs the rule {rule}, which is off", "rule_off")
    command = convert(fight.keys, kind)
    if seat is not None:
        _check_seat(fight, command, seat)
    return command, convert(fight.keys, Overrides)


def _gather_sheet(fields: dict[str, Any], kind: type[Command]) -> dict[str, Any]:
    """A command that takes a `sheet` may give that sheet's keys beside its own instead."""
    if "sheet" not in kind.__struct_fields__ or "sheet" in map(loose, fields):
        return fields
    own = {loose(key) for key in (*kind.__struct_fields__, *Overrides.__struct_fields__)}
    sheet = {key: fields.pop(key) for key in list(fields) if loose(key) not in own}
    return {**fields, "sheet": sheet} if sheet else fields


def _command_type(rules: RuleSet, step: Step) -> type[Command]:
    verb = verb_of(step)
    if verb in rules.commands:
        return rules.commands[verb]
    off = {command.do: rule.name for rule in rules.catalog.rules.values() for command in rule.commands}
    name = pick("command", step.get("do", verb), [*off, *(command.do for command in rules.commands.values())])
    raise Refused(f"{name} needs the rule {off[name]}, which is off", "rule_off")


def _check_seat(fight: Fight, command: Command, seat: str) -> None:
    who = getattr(command, "who", [])
    if any(each.id != seat for each in (who if isinstance(who, list) else [who])):
        raise Refused("you can act only for your own seat", "forbidden")
    if command.players == "on_turn" and fight.state.turns.current != seat:
        raise Refused("it is not your turn", "not_your_turn")
