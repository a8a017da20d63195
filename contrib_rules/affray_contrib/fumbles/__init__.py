"""An attack roll of 100 goes badly for the attacker. The table is this project's own."""

from pathlib import Path

from affray.api import (
    Combatant,
    Condition,
    Dice,
    DiceText,
    Effect,
    Event,
    Fight,
    Name,
    Public,
    Rounds,
    Row,
    Rule,
    Story,
    Table,
    edit_sheet,
    loose,
    parse,
    react,
    start_effect,
)
from affray_plugins.combat.api import AttackEnded, Blow, Character, afflict, is_dead, wound


class Fumble(Row):
    condition: Name | None = None
    # How long the condition lasts. With none, it lasts until it is lifted.
    rounds: Rounds | None = None
    damage: DiceText | None = None
    drops: bool = False


FUMBLES = Table(Path(__file__).with_name("fumbles.csv"), Fumble, "fumble", needed=True)

RULE = Rule(
    name="fumbles",
    summary="An attack roll of 100 calls for a roll on a table of mishaps.",
    needs=["d100 game"],
    public=True,
    tables=[FUMBLES],
)


class Fumbled(Event):
    type = "fumble"
    who: Public[Combatant]
    mishap: Public[str]

    def story(self) -> Story:
        return ["{who} fumbles. {mishap}."]


@react
def fumble(fight: Fight, event: AttackEnded) -> None:
    attack, who = event.attack, event.attack.who
    if all(verdict.roll.at_most(99) for verdict in attack.verdicts) or is_dead(who):
        return
    rows = list(fight.table(FUMBLES))
    row = rows[fight.roll("fumble", Dice(1, len(rows)), who).value - 1]
    fight.emit(Fumbled(who, row.name))
    if row.drops:
        hands = who.read(Character).hands
        edit_sheet(
            fight, who, {"hands": [held for held in hands if loose(held) != loose(attack.weapon.name)]}
        )
    if row.damage:
        wound(fight, [Blow(who, parse(row.damage), "hurt", label="mishap", located=False, armored=False)])
    if row.condition and row.rounds:
        start_effect(fight, who, Effect(row.condition, RULE.name, row.rounds, (row.condition,)), stacks=True)
    elif row.condition:
        afflict(fight, who, [Condition(row.condition, RULE.name)])
