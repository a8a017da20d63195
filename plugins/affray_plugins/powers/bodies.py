"""What a sheet's own keys do, round by round and at its last hit point, and how a dossier words them."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import (
    Combatant,
    Editing,
    Fight,
    Invalid,
    Joining,
    Outcomes,
    Outfitted,
    RoundEnding,
    Rows,
    Widget,
    bring_about,
    in_words,
    located,
    loose,
    panel,
    react,
    unnumbered,
)
from affray_plugins.combat.api import Character, HpChanged, is_dead, keys_in, kill, unfeeling
from affray_plugins.powers.casting import cost_in_words
from affray_plugins.powers.checks import refuse_unknown_scores
from affray_plugins.powers.riders import riders_of, tighten_holds
from affray_plugins.powers.sheet import POWERS, Keys, Memory, sheets_cause


@react
def end_the_round(fight: Fight, event: RoundEnding) -> None:
    everyone = fight.combatants
    for who in everyone:
        if fight.slot(who, Memory).grips:
            tighten_holds(fight, who)
    for who in everyone:
        if "each_round" in who.sheet.keys and not is_dead(who):
            bring_about(fight, who.read(Keys).each_round, who, replace(sheets_cause(who), recurring=True))


@unfeeling
def feels_nothing(who: Combatant) -> bool | None:
    return who.read(Keys).unfeeling or None


@react
def die_at_zero(fight: Fight, event: HpChanged) -> None:
    who = event.who
    if who.hp <= 0 and who.read(Keys).unfeeling and not (event.new_game or is_dead(who)):
        kill(fight, who)


@react
def judge_anew(fight: Fight, event: Outfitted) -> None:
    who = event.who
    was = event.before and POWERS not in event.fresh and event.before.keys.get("unfeeling")
    if event.before and who.read(Keys).unfeeling != bool(was):
        fight.emit(HpChanged(who))


@react
def check_what_is_written(fight: Fight, event: Joining | Editing) -> None:
    """Only as it is written, so that a sheet outlasts a change of game."""
    keys = event.who.sheet.keys if isinstance(event, Joining) else event.changes
    who = Combatant(
        "", replace(event.who.sheet, keys={key: each for key, each in keys.items() if each is not None})
    )
    for place, outcomes in _written_on(who, secrets=True):
        with located(place):
            refuse_unknown_scores(fight, outcomes)
    names = [loose(power.name) for power in who.read(Keys).powers]
    if len(set(names)) < len(names):
        raise Invalid("powers: two have the same name; give each its own")
    for keys in map(keys_in, who.read(Character).weapons):
        if keys.keys() & {"on_wound", "on_hit", "holds", "damage", "caliber"} == {"on_wound"}:
            with located(f"weapon {keys['name']}: `on_wound` needs `damage`, or a row of a table"):
                fight.rules.rows("weapon")[unnumbered(keys["name"])]


@panel
def what_it_does(fight: Fight, who: Combatant) -> Iterator[Widget]:
    """An open sheet's panel is the table's too."""
    rows = [
        (place, in_words(fight, outcomes)) for place, outcomes in _written_on(who, secrets=not who.is_open)
    ]
    if who.read(Keys).unfeeling:
        rows.append(("Unfeeling", "acts to the last hit point"))
    if rows:
        yield Rows("Powers", [*rows])


def _written_on(who: Combatant, secrets: bool) -> Iterator[tuple[str, Outcomes]]:
    """A sheet's lists of outcomes, each with when it happens."""
    keys = who.read(Keys)
    for power in keys.powers:
        yield f"{power.name} ({cost_in_words(power)})", power.then
    for entry in map(keys_in, who.read(Character).weapons):
        (shown, _), (keepers, _) = riders_of(who, entry)
        for riders in (shown, keepers) if secrets else (shown,):
            lists = {"on a hit": riders.on_hit, "on a wound": riders.on_wound, "holding on": riders.holds}
            yield from ((f"{entry['name']}, {when}", each) for when, each in lists.items() if each)
    if keys.each_round:
        yield "Each round", keys.each_round
