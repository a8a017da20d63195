"""A rule whose author gave secrets no thought gives none away."""

import pytest

from affray.analysis.preview import preview
from affray.testing import given
from tests.engine.people import ADA, BO

FIRE = {"do": "fire", "who": "Ada", "dice": {"attack": [99]}}


def terms(body):
    return f"@terms\ndef f(fight, quantity: AttackChance):\n    target = quantity.attack.target\n    {body}"


@pytest.mark.parametrize(
    "body",
    [
        'yield Add(-target.read(Character).siz, "bulk")',
        'yield Add(-target.read(Character).siz, "bulk", about=quantity.who)',
        'yield Add(-target.hp, "vigor")',
        'yield Add(-target.counters["max_hp"], "vigor")',
        'yield Add(-target.sheet.keys.get("siz", 10), "bulk")',
        'yield Add(-max(each.hp for each in fight.combatants), "dread")',
        'return [Add(5, "big")] if target.read(Character).siz > 15 else []',
        'yield Add(-fight.total(Chance(target, "dodge", "CON")).value // 5, "stout")',
    ],
)
def test_terms_that_come_of_a_closed_sheet_are_the_keepers(rule, body):
    def heard(size):
        ghoul = {"name": "Ghoul", "siz": size, "con": size, "hp": size + 10}
        scene = given({**ADA, "real_dice": "d100"}, ghoul, adding=[rule(terms(body))], live=True)
        step = {"do": "fire", "target": "Ghoul"}
        totals = preview(scene.history.state, scene.catalog, step, scene["Ada"]["id"])
        question = scene.when(**step, player="Ada").view(keeper=False)["question"]
        scene.when("answer", player="Ada", question=2, value=99)
        return (totals, question, scene.events(keeper=False)), scene.events("fire")[0]["chance"]

    (small, chance), (large, other_chance) = heard(9), heard(17)
    assert small == large
    assert chance != other_chance


@pytest.mark.parametrize(
    ("body", "target"),
    [
        ('yield Add(-10, "jinx")', "Ghoul"),
        ('yield Add(-quantity.who.read(Character).siz, "jinx")', "Ghoul"),
        ('yield Add(-target.read(Character).siz, "jinx")', "Bo"),
        ('return [Add(-10, "jinx")] if str(target) and not fight.conditions(target) else []', "Ghoul"),
        ('return [Add(-10, "jinx")] if fight.can_act(target) and target.health == "unhurt" else []', "Ghoul"),
        ('with openly():\n        yield Add(-target.read(Character).siz, "jinx")', "Ghoul"),
    ],
)
def test_terms_that_come_of_what_the_table_knows_are_told(rule, body, target):
    scene = given(ADA, BO, {"name": "Ghoul"}, adding=[rule(terms(body))]).when(**FIRE, target=target)
    assert "99 against 40 (Handgun 50, jinx -10)" in scene.story(keeper=False)


CHANT = """
class Chant(Event):
    type = "chant"
    who: Public[list[Combatant]]
    power: OfWho[int]
    ranks: Public[{shape}]
    def story(self): return ["{{who}} chant", " with {{power}}", " as {{ranks}}", "."]
@react
def f(fight, event: RoundEnded):
    who = fight.combatants[-1]
    fight.emit(Chant([who], 17, {value}))
"""


@pytest.mark.parametrize(
    ("shape", "value"),
    [
        ("list[tuple[Combatant, int]]", "[(who, 1)]"),
        ("dict[str, Combatant]", "{'first': who}"),
        ("object", "Intent(who, '')"),
    ],
)
@pytest.mark.parametrize(
    ("sheet", "line"),
    [({}, ["Priest chant."]), ({"side": "investigators"}, ["Priest chant with 17."]), ({"hidden": True}, [])],
)
def test_combatants_inside_a_field_give_no_sheet_away(rule, shape, value, sheet, line):
    chant = rule(CHANT.format(shape=shape, value=value))
    told = given({"name": "Priest", **sheet}, adding=[chant]).when("end_round").events("chant", keeper=False)
    assert [event["line"] for event in told] == line
    assert not any("ranks" in event for event in told)
