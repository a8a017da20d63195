"""A rule need not be a module, and one that is off breaks nothing."""

from typing import Annotated

import pytest
from msgspec import Struct

from affray.analysis.simulation import simulate
from affray.api import (
    KEEPER_ONLY,
    Add,
    Combatant,
    Command,
    Effect,
    EffectTick,
    Event,
    Public,
    RoundStarted,
    Row,
    Rule,
    Secret,
    Table,
    effects_of,
    end_effect,
    perform,
    react,
    start_effect,
    terms,
)
from affray.errors import Invalid
from affray.loading import installed
from affray.plugin_system.ruleset import RuleSet
from affray.testing import Scene, given
from affray.views.forms import forms
from affray_plugins.combat.api import AttackChance, Character, Missed
from tests.engine.people import ADA, ARM_SHOT, THUG

MISS = {"do": "fire", "who": "Ada", "target": "Thug", "dice": {"attack": [99]}}


class Omen(Event):
    type = "omen"
    seen: Public[list[Combatant]]

    def story(self):
        return ["An omen for {seen}."]


class Sign(Row):
    change: int


class Weather:
    """Rules that share all their code."""

    def __init__(self, name, change, by_size=False):
        self.by_size, self.signs = (
            by_size,
            Table(f"{name} signs", Sign, "sign", rows=[{"name": "now", "change": change}]),
        )
        self.RULE = Rule(name=name, summary="", tables=[self.signs], events=[Omen])

    @terms
    def hamper(self, fight, quantity: AttackChance):
        size = quantity.attack.target.read(Character).siz if self.by_size else 1
        yield Add(-60 // fight.table(self.signs)["now"].change * size, self.RULE.name)

    @react
    def foretell(self, fight, event: Missed):
        fight.emit(Omen(fight.combatants))


class Bare:
    def __init__(self, **declared):
        self.RULE = Rule(name="bare", summary="", **declared)


def test_two_objects_of_one_class_are_two_rules():
    scene = given(ADA, THUG, adding=[Weather("Thick fog", 6), Weather("rain", 12)]).send(MISS)
    assert scene.events("fire")[0]["terms"]["chance"][1:] == [
        ["Thick fog -10", "Thick fog"],
        ["rain -5", "rain"],
    ]
    assert [event["rule"] for event in scene.events("omen")] == ["Thick fog", "rain"]
    scene.when("rules", without="thick_fog", tables={"rain signs": [{"name": "now", "change": 3}]})
    scene.when("end_round").send(MISS).then(chance=[30])


def test_the_object_that_fails_is_the_one_that_is_named():
    scene = given(ADA, THUG, adding=[Weather("fog", 6), Weather("hail", 0), Weather("rain", 6)])
    assert "the rule hail failed: ZeroDivisionError" in scene.refuses(**MISS)


def test_an_object_keeps_secrets_without_trying():
    others = {"name": "Priest", "shown_as": "a figure"}, {"name": "Lurker", "hidden": True}
    scene = given(ADA, THUG, *others, adding=[Weather("fog", 60, by_size=True)]).send(MISS)
    assert "chance" not in scene.events("fire", keeper=False)[0]
    assert sorted(scene.events("omen", keeper=False)[0]["seen"]) == ["Ada", "Thug", "a figure", "someone"]


def test_an_object_goes_to_worker_processes():
    scene = given(ADA, THUG, adding=[Weather("fog", 2)])
    here, there = (simulate(scene.history.state, scene.catalog, 130, jobs=jobs) for jobs in (1, 2))
    assert here == there


class Greedy(Struct):
    """Each of these is another's key too, but for `charm`, which is required."""

    charm: int
    dex: str = ""
    ready: int = 0
    yards: str = ""
    caliber: int = 0


class Blade(Row):
    edge: int


def test_a_rule_that_is_off_breaks_no_key_and_no_table(tmp_path):
    tables = [
        Table("skills", Blade, "skill", rows=[{"name": "Listen", "edge": 1}]),
        Table("blades", Blade, "blade", group="weapon", rows=[{"name": "Rapier", "edge": 1}]),
        Table(tmp_path / "lost.csv", Row, "thing", group="weapon"),
    ]
    catalog = installed().plus(Bare(keys=dict.fromkeys(("sheet", "weapon", "fire"), Greedy), tables=tables))
    scene = Scene(catalog).when("open", combatants=[{**ADA, "ready": True}, {**THUG, "charm": 3}])
    scene.when("fire", who="Ada", target="Thug", yards=10, dice=ARM_SHOT).then(damage=[7])
    scene.when("check", who="Ada", skill="Listen").then(chance=[25])
    assert "lost" not in forms(RuleSet.of(catalog, scene.history.state.rules), keeper=True).tables
    assert "charm: expected a whole number" in scene.refuses("edit", who="Ada", sheet={"charm": "lots"})


def test_a_sheet_that_does_not_fit_a_rule_is_named_when_the_rule_goes_on():
    class Needy(Struct):
        charm: int

    scene = Scene(installed().plus(Bare(keys={"sheet": Needy}))).when("open", combatants=[ADA])
    assert "Ada: missing key `charm`" in scene.refuses("rules", **{"with": "bare"})


def test_rivals_may_each_have_a_table_of_one_name():
    theirs = Table("locations", Blade, "location", rows=[{"name": "all over", "edge": 1}])
    own_row = {"locations": [{"name": "head", "multiplier": 5}]}
    scene = Scene(installed().plus(Bare(role="location table", tables=[theirs])))
    scene.when("open", combatants=[ADA, THUG], tables=own_row)
    scene.when("rules", **{"with": "bare"}, tables={"locations": [{"name": "nowhere", "edge": 2}]})
    rows = RuleSet.of(scene.catalog, scene.history.state.rules).rows("locations")
    assert [row.name for row in rows] == ["all over", "nowhere"]
    scene.when("rules", **{"with": "hit_location"})
    scene.when("fire", who="Ada", target="Thug", dice={**ARM_SHOT, "location": [1]}).then(damage=[35])


class Curse(Command):
    do = "curse"
    who: Combatant
    quietly: Annotated[Secret, KEEPER_ONLY] = False


class Curses:
    RULE = Rule(name="curses", summary="", commands=[Curse], public=True)

    @perform
    def curse(self, fight, command: Curse):
        for earlier in effects_of(command.who, "curse"):
            return end_effect(fight, command.who, earlier)
        return start_effect(fight, command.who, Effect("curse", "curses", conditions=("cursed",)))

    @react
    def wither(self, fight, event: EffectTick):
        fight.set_counter(event.target, "san", event.target.counters["san"] - 1)


def test_an_endless_effect_ticks_until_it_is_ended():
    scene = given(ADA, adding=[Curses()]).when("curse", who="Ada")
    assert scene.story() == "Ada is cursed."
    scene.when("end_round", rounds=20).then(san={"Ada": 30}, conditions={"Ada": ["cursed"]})
    scene.when("curse", who="Ada").when("end_round").then(san={"Ada": 30}, conditions={"Ada": []})


def test_a_command_is_secret_by_the_type_of_a_field_and_not_by_its_name():
    class Whisper(Command):
        do = "whisper"
        secret: bool = False

    assert given(ADA, adding=[Curses()]).when("curse", who="Ada", quietly=True).events(keeper=False) == []
    with pytest.raises(TypeError, match="give it the type `Secret`"):
        Bare(commands=[Whisper])


def test_two_rules_cannot_keep_their_slots_in_one_class():
    class Tally(Struct):
        count: int = 0

    first, second = Bare(slot=Tally), Bare()
    second.RULE = Rule(name="other", summary="", slot=Tally)
    with pytest.raises(Invalid, match="bare and other both use Tally; give each a subclass"):
        given(ADA, adding=[first, second])


def test_a_slip_in_the_name_of_a_list_of_words_is_named():
    with pytest.raises(TypeError, match="did you mean 'fatal condition'"):
        Bare(words={"fatal conditions": ["drowned"]})


def test_a_rule_sees_every_round_start_though_only_the_last_is_logged():
    rounds = []

    class Clock(Bare):
        @react
        def tick(self, event: RoundStarted):
            rounds.append(event.round)

    scene = given(ADA, adding=[Clock()]).when("end_round", rounds=3)
    assert (rounds, len(scene.events("round"))) == ([2, 3, 4], 1)
