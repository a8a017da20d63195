"""`--vary`: one simulation for each value of a number on a sheet."""

import json
from contextlib import closing

import pytest
from msgspec.structs import asdict

from affray.analysis.simulation import Simulator
from affray.analysis.sweep import Variation, sweep
from affray.errors import Invalid
from affray.testing import given
from tests.analysis.battles import COLT, HERO, POST, about, own, simulated
from tests.analysis.terminal import affray

ADA = {
    "name": "Ada",
    "side": "investigators",
    "hp": 14,
    "dex": 15,
    "skills": {"Handgun": 50},
    "weapons": [COLT],
}
GHOUL = {"name": "Ghoul", "hp": 13, "weapons": [own("Claw", chance=40)]}
CRYPT = """
[[combatant]]
name = "Ada"
side = "investigators"
at = 0
hp = 14
skills = { Handgun = 50 }
weapons = [{ name = "Colt", caliber = ".45 ACP" }]

[[combatant]]
name = "Ghoul"
count = 2
at = 30
san_loss = "0/1d6"
ward = "1d4"
weapons = [{ name = "Claw", chance = 40, damage = "1d6" }]
powers = [{ name = "Curse", cost = { mp = 6 }, then = [{ damage = "1d4" }] }]
"""


def swept(scene, text, runs=10, only=None, **how):
    with closing(Simulator(scene.catalog, runs, **how)) as simulator:
        return sweep(simulator, Variation(text, scene.history.state), only)


def figures(point):
    return {key: value for key, value in asdict(point).items() if key != "value"}


@pytest.fixture
def simulate(tmp_path, capsys):
    (tmp_path / "crypt.toml").write_text(CRYPT)
    return lambda *args: affray(capsys, "simulate", tmp_path / "crypt.toml", *args)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Ghoul.hp=1..3", [1, 2, 3]),
        ("Ghoul.hp=10..22:5", [10, 15, 20]),
        ("Ghoul.hp=3..1", [1, 2, 3]),
        ("Ghoul.hp=40..10:20", [20, 40]),
        ("ghoul . at = 20, -5, 20", [-5, 20]),
        ("Ghoul.hp=7", [7]),
        ("Ghoul.at=0..100", [*range(101)]),
    ],
)
def test_values_are_a_span_or_a_list(text, values):
    assert Variation(text, given(ADA, GHOUL).history.state).values == values


@pytest.mark.parametrize(
    ("text", "ada", "ghoul"),
    [
        ("Ghoul.hp=60", {}, {"hp": 60}),
        ("Ghoul.natural_armor=4", {}, {"natural_armor": 4}),
        ("Ghoul.dex=18", {}, {"dex": 18}),
        ("Ghoul.at=90", {}, {"at": 90}),
        ("Ghoul.weapons.claw.chance=90", {}, {"weapons": [own("Claw", chance=90)]}),
        ("Ada.skills.Handgun=5", {"skills": {"Handgun": 5}}, {}),
        ("Ada.weapons.Colt.loaded=1", {"weapons": [{**COLT, "loaded": 1}]}, {}),
        ("Ada.san=5", {"san": 5}, {}),
        ("Ada.pow=3", {"pow": 3}, {}),
        ("Ada.pow=18", {"pow": 18}, {}),
        ("Ada.skills.Cthulhu Mythos=90", {"skills": {"Handgun": 50, "Cthulhu Mythos": 90}}, {}),
    ],
)
def test_a_point_is_the_fight_with_that_sheet_on_the_same_dice(text, ada, ghoul):
    def scene(ada, ghoul):
        return given({**ADA, "at": 0, **ada}, {**GHOUL, "at": 10, "hp": 20, "san_loss": "0/1d6", **ghoul})

    [point] = swept(scene({}, {}), text, 20).sweep
    assert figures(point) == figures(simulated(scene(ada, ghoul), 20))
    assert figures(point) != figures(simulated(scene({}, {}), 20))


def test_a_number_that_nothing_reads_gives_the_same_figures_at_every_point():
    low, high = swept(given(ADA, GHOUL), "Ada.skills.Swim=10,90").sweep
    assert (low.value, high.value, figures(low)) == (10, 90, figures(high))


@pytest.mark.parametrize(("text", "noted"), [("Ada.skills.Swim=10,50,90", True), ("Ghoul.hp=1,50,90", False)])
@pytest.mark.parametrize("only", [None, 2])
def test_the_last_point_says_if_the_number_counts_for_nothing(text, noted, only):
    notes = swept(given(ADA, GHOUL), text, 3, only).sweep[-1].notes
    assert any("counts for nothing" in each for each in notes) == noted


def test_sanity_that_was_lost_stays_lost_and_a_gun_that_holds_more_starts_full():
    scene = given(ADA, GHOUL).when("adjust", who="Ada", san=-7)

    def ada(text, value):
        with closing(Simulator(scene.catalog)) as simulator:
            state = Variation(f"Ada.{text}={value}", scene.history.state).state_at(value, simulator)
        return next(who for who in state.combatants.values() if who.name == "Ada")

    assert ada("pow", 16).counters["san"] == 80 - 7
    assert ada("weapons.Colt.capacity", 20).slots["ammo"]["guns"]["Colt"]["loaded"] == 20


def test_a_count_agrees_with_the_exact_chances():
    """Any hit is the last, and Ada goes first."""
    ada = {**ADA, "weapons": [own("Axe", "100", 80)], "defense": "none"}
    scene = given(ada, {**GHOUL, "weapons": [own("Claw", "100", 30)]})
    exact = 1
    for point in swept(scene, "Ghoul.count=1..3", 300).sweep:
        exact *= 0.8 * 0.7 ** (point.value - 1) / (1 - 0.2 * 0.7**point.value)
        assert point.wins["investigators"] == about(exact, 300)


def test_the_last_go_first_and_newcomers_are_fresh_and_stand_where_the_last_does():
    gunner = {**POST, "move": 8, "weapons": [{**COLT, "spare": 0}], "count": 2, "at": 5}
    scene = given({**HERO, "at": 0, "move": 0}, gunner).when("place", who="Post 2", at=9000)
    scene.when("adjust", who="Post 2", add=["dead"])
    one, three = swept(scene, "Post.count=1,3", 1).sweep
    assert (one.sides["posts"], three.sides["posts"]) == (["Post 1"], ["Post 1", "Post 2", "Post 3"])
    fates = [(each.killed.value, each.costs["Ammunition spent"].value) for each in three.combatants[1:]]
    assert fates == [(0, 8), (1, 0), (0, 0)]


@pytest.mark.parametrize(("who", "spent"), [("Post", [2, 2]), ("Post 2", [8, 2])])
def test_a_kind_is_all_of_them_and_a_numbered_name_is_one(who, spent):
    scene = given(HERO, {**POST, "count": 2, "weapons": [{**COLT, "spare": 0}]})
    [point] = swept(scene, f"{who}.weapons.Colt.loaded=2", 1).sweep
    assert [each.costs["Ammunition spent"].value for each in point.combatants[1:]] == spent


def test_names_may_have_dots_and_the_state_is_left_alone():
    scene = given({**ADA, "name": "Dr. Ada", "weapons": [{**COLT, "name": "Colt .45"}]}, GHOUL)
    before = scene.view()
    [point] = swept(scene, "Dr. Ada.weapons.Colt .45.loaded=0", 1).sweep
    assert point.value == 0
    assert scene.view() == before


def test_one_point_can_be_asked_for_and_a_sweep_that_is_cut_short_ends_there():
    scene = given(ADA, GHOUL)
    whole, one = (swept(scene, "Ghoul.count=1..3", only=only) for only in (None, 2))
    assert (one.values, one.sweep) == ([1, 2, 3], whole.sweep[2:])
    with pytest.raises(Invalid, match="just 3 points"):
        swept(scene, "Ghoul.count=1..3", only=3)
    stopped = swept(scene, "Ghoul.count=1..3", seconds=-1)
    assert [(each.value, each.complete) for each in stopped.sweep] == [(1, False)]


def test_the_command_lists_each_value_with_the_usual_figures(simulate):
    command = "--vary", "ghoul.count=1..3", "--runs", 5
    result, plain = (
        json.loads(simulate(*command, "--json")[1]),
        json.loads(simulate("--runs", 5, "--json")[1]),
    )
    assert [(each["value"], len(each["sides"]["keeper"])) for each in result["sweep"]] == [
        (1, 1),
        (2, 2),
        (3, 3),
    ]
    assert result["sweep"][1] == {**plain, "value": 2}
    code, out, _ = simulate(*command)
    rows = out.partition("\nGhoul.count")[2].splitlines()[1:4]
    assert (code, [row.split()[0] for row in rows]) == (0, ["1", "2", "3"])


def test_a_seed_gives_one_sweep_whatever_the_jobs_with_places_powers_switches_and_flags(simulate):
    command = "--vary", "Ghoul.count=3,5", "--runs", 70, "--without", "hit_location", "--json"
    switches = "--tactic", "back_off=true", "--tactic", "foes_flee_at=50"
    alone, shared = (simulate(*command, *switches, "--seed", 5, "--jobs", jobs) for jobs in (1, 2))
    assert alone == shared
    assert all(each["baseline"]["runs"] == 70 for each in json.loads(alone[1])["sweep"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ghoul", "write it like"),
        ("Ghoul=1..3", "write it like"),
        ("Ghoul.=1..3", "write it like"),
        ("Ghoul.hp=", "cannot read '' as whole numbers"),
        ("Ghoul.hp=1.5", "cannot read '1.5' as whole numbers"),
        ("Ghoul.hp=1..", "cannot read '1..' as whole numbers"),
        ("Ghoul.hp=1..5:0", "the step cannot be 0"),
        ("Ghoul.hp=1..102", "102 points, over the limit of 101"),
        ("Ghol.hp=1..3", "unknown combatant 'Ghol'; did you mean 'Ghoul'?"),
        ("Ghoul.hpp=1..3", "unknown key 'hpp'; did you mean 'hp'?"),
        ("Ghoul.hp=0..3", "Ghoul.hp = 0: "),
        ("Ghoul.name=1..3", "expected text"),
        ("Ghoul.weapons.Fang.chance=1..3", "unknown item 'Fang'"),
        ("Ghoul.count=-1..1", "a count is from 0 to"),
        ("Ghoul.count=1,9999", "a count is from 0 to"),
        ("Ghoul.count=0..1", "Ghoul.count = 0: a simulation needs two sides"),
    ],
)
def test_a_bad_sweep_is_refused_in_a_line(simulate, text, message):
    code, out, errors = simulate("--vary", text, "--runs", 1)
    assert (code != 0, out, errors.count("\n")) == (True, "", 1)
    assert message in errors


def test_the_command_says_when_a_number_counts_for_nothing_and_takes_only_one(simulate):
    assert "counts for nothing" in simulate("--runs", 3, "--vary", "Ghoul.skills.Latin=10,90")[1]
    assert "counts for nothing" not in simulate("--runs", 3, "--vary", "Ghoul.count=1,4")[1]
    assert "give it once" in simulate("--vary", "Ghoul.count=1,2", "--vary", "Ghoul.hp=1,2")[2]


def test_the_command_takes_a_tactic_as_people_type_it(simulate):
    typed = "--tactic", "Foes flee at = 50%", "--tactic", "back_off=Yes"
    tactics = json.loads(simulate("--runs", 1, "--json", *typed)[1])["tactics"]
    assert (tactics["foes_flee_at"], tactics["back_off"]) == (50, True)
