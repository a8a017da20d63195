import pytest

from affray.loading import installed
from affray.plugin_system.adopting import rules_of_game
from tests.packs.scenes import acted, all_games, armed, attack, fright
from tests.plugins.duel import dice, switch
from tests.powers.scenes import STICK, both_games, end, fight, has, hurt, mark, refusal, verified

PACKS = [
    *("Always a bruise", "Badly hurt", "Bleeding", "Darkness", "Frayed nerves", "Hard pressed"),
    *("Helpless target", "Knocked down", "Mishaps", "Second wind", "Silver", "Stunning blow"),
]
PERSON = {"body": "humanoid"}
PIKE = {**STICK, "name": "Pike", "impales": True}
HEAD, ARM = 1, 2
EVERY_GAME = {"armor", "creatures", "distance", "gear", "powers"}
HOUSE = {"ammo", "firearms", "hit_location", "madness", "melee", "missiles", "pepper_spray"}


@pytest.mark.parametrize(
    ("game", "names", "dormant", "options"),
    [
        ("classic", {"percentile", "cover", *HOUSE}, set(), {}),
        ("seventh", {"seventh", "ammo", "madness"}, set(), {"armor": {"blunt_trauma": False}}),
        ("seventh_house", {"seventh", *HOUSE}, {"cover"}, {}),
        (
            "d20",
            {"d20", "hit_location", "pepper_spray"},
            {"ammo", "cover", "firearms", "madness", "melee", "missiles"},
            {},
        ),
    ],
)
def test_each_game_has_just_its_own_rules(game, names, dormant, options):
    rules = rules_of_game(installed(), game)
    assert ({*rules.names}, {*rules.dormant}, rules.options) == (names | EVERY_GAME, dormant, options)
    assert rules.written == rules.packs == rules.tables == {}


@all_games
def test_all_twelve_packs_play_together_and_the_log_verifies(game):
    scene = switch(fight(game, thing=PERSON), on=PACKS)
    assert sorted(scene.history.state.rules.packs) == sorted(installed().packs) == PACKS
    verified(end(attack(fright(scene, "3/3"), "fire")))


@all_games
@pytest.mark.parametrize(("do", "armor", "lost"), [("fire", 9, 1), ("fire", 1, 3), ("strike", 9, 0)])
def test_always_a_bruise_is_for_bullets(game, do, armor, lost):
    attack(fight(game, on=["Always a bruise"], thing={"natural_armor": armor}), do, damage=4).then(
        damage=[lost]
    )


@both_games
@pytest.mark.parametrize(("lost", "chance"), [(19, 50), (20, 30)])
def test_badly_hurt_starts_at_half(game, lost, chance):
    attack(fight(game, on=["Badly hurt"]).when("adjust", who="Ada", hp=-lost)).then(chance=[chance])


@all_games
@pytest.mark.parametrize(
    ("weapon", "damage", "bleeds"), [(PIKE, 4, True), (PIKE, 3, False), (STICK, 6, False)]
)
def test_bleeding_follows_a_deep_wound_from_a_point(game, weapon, damage, bleeds):
    scene = attack(fight(game, on=["Bleeding"], ada=armed(weapon), thing=PERSON), location=ARM, damage=damage)
    end(scene, 2).then(hp={"Thing": 40 - damage - 2 * bleeds})


@both_games
def test_first_aid_ends_bleeding(game):
    scene = attack(fight(game, on=["Bleeding"], ada=armed(PIKE), thing=PERSON), location=ARM, damage=4)
    has(scene, "bleeding", who="Thing").when("first_aid", who="Bo", target="Thing", dice=dice(check=20))
    has(end(scene).then(damage=[]), who="Thing")


@both_games
@pytest.mark.parametrize(("tags", "chance"), [([], 25), (["night vision"], 50)])
def test_darkness_halves_the_chance_of_those_who_need_light(game, tags, chance):
    attack(fight(game, on=["Darkness"], ada={"tags": tags})).then(chance=[chance])


@both_games
def test_frayed_nerves_cost_ten_for_a_while(game):
    scene = has(fright(fight(game, on=["Frayed nerves"]), "0/2"))
    attack(fright(scene, "0/3", rounds=2)).then(chance=[40])
    attack(end(scene)).then(chance=[40])
    attack(end(scene)).then(chance=[50])


@both_games
def test_hard_pressed_spares_each_rounds_first_defense(game):
    scene, keys = fight(game, on=["Hard pressed"], thing={"skills": {"Dodge": 60}}), {"defense": "dodge"}
    attack(scene, keys=keys).then(chance=[50, 60])
    attack(scene, keys=keys, who="Bo").then(chance=[50, 40])
    attack(end(scene), keys=keys).then(chance=[50, 60])


@all_games
@pytest.mark.parametrize(
    ("state", "do", "lost"),
    [
        ("asleep", "strike", 6),
        ("paralyzed", "strike", 6),
        ("unconscious", "strike", 6),
        ("stunned", "strike", 3),
        ("asleep", "fire", 3),
    ],
)
def test_a_helpless_target_takes_double_in_melee(game, state, do, lost):
    attack(mark(fight(game, on=["Helpless target"]), state, "Thing"), do, damage=3).then(damage=[lost])


@both_games
@pytest.mark.parametrize(
    ("damage", "shown", "after"), [(5, {"check": 71}, ["prone"]), (5, {"check": 70}, []), (4, {}, [])]
)
def test_a_third_of_the_maximum_knocks_down_whoever_fails_dex(game, damage, shown, after):
    scene = fight(game, on=["Knocked down"], thing={**PERSON, "hp": 15})
    assert len(acted(attack(scene, location=ARM, damage=damage, **shown))) == len(shown)
    has(scene, *after, who="Thing")


@both_games
@pytest.mark.parametrize(
    ("row", "hp", "after"), [(2, 40, []), (3, 40, ["prone"]), (5, 39, []), (6, 40, ["blinded"])]
)
def test_a_mishap_befalls_the_attacker(game, row, hp, after):
    scene = attack(fight(game, on=["Mishaps"]), attack=98, table=row)
    scene.then(hp={"Ada": hp, "Thing": 40}, conditions={"Ada": after, "Thing": []})


@both_games
def test_a_mishap_can_cost_the_weapon(game):
    scene = attack(fight(game, on=["Mishaps"], ada=armed("Club", **PERSON)), attack=99, table=4)
    assert "Club" in refusal(end(scene), "strike", who="Ada", target="Thing", weapon="Club")


@both_games
@pytest.mark.parametrize(("roll", "modifier"), [(97, 0), (98, 49)])
def test_neither_a_lesser_miss_nor_a_hit_is_a_mishap(game, roll, modifier):
    assert acted(attack(fight(game, on=["Mishaps"]), keys={"modifier": modifier}, attack=roll)) == []


@all_games
def test_second_wind_is_for_a_badly_hurt_investigator(game):
    scene = (
        fight(game, on=["Second wind"])
        .when("adjust", who=["Ada", "Thing"], hp=-20)
        .when("adjust", who="Bo", hp=-19)
    )
    for who in ("Thing", "Bo"):
        assert "Second wind" in refusal(scene, "use", who=who, power="Second wind")
    scene.when("use", who="Ada", power="Second wind", dice=dice(heal=3)).then(hp={"Ada": 23}, mp={"Ada": 7})


@all_games
@pytest.mark.parametrize(
    ("name", "tags", "lost"),
    [
        ("Silver knife", ["cursed"], 8),
        ("Silver cane", ["cursed"], 8),
        ("Stick", ["cursed"], 1),
        ("Silver knife", [], 4),
    ],
)
def test_only_silver_bites_the_cursed(game, name, tags, lost):
    scene = fight(game, on=["Silver"], ada=armed({**STICK, "name": name}), thing={"tags": tags})
    attack(scene, damage=4).then(damage=[lost])
    hurt(scene, 5, "Thing").then(damage=[1 if tags else 5])


@both_games
def test_a_stunning_blow_costs_one_turn(game):
    scene = switch(switch(fight(game, thing=PERSON), off=["hit_location"]), on=["Stunning blow"])
    has(attack(scene, location=HEAD, damage=1, check=51), "stunned", who="Thing")
    has(end(scene), who="Thing")


@pytest.mark.parametrize(
    ("weapon", "location", "stuns"),
    [
        ("Club", HEAD, True),
        ("Club", ARM, False),
        ("Dagger", HEAD, False),
        (PIKE, HEAD, False),
        ("Sabre", HEAD, True),
    ],
)
def test_only_a_blow_to_the_head_that_cannot_impale_can_stun(weapon, location, stuns):
    scene = fight(on=["Stunning blow"], ada=armed(weapon), thing=PERSON)
    assert acted(attack(scene, keys={"modifier": 40}, location=location)) == ["Stunning blow"] * stuns
