import pytest

from affray.loading import installed
from affray.log.files import parse_log
from affray.testing import Scene, given
from tests.cli.shell import ROOT, affray
from tests.plugins.duel import chance_of, field
from tests.seventh.fights import (
    EXTREME,
    KNIFE,
    MISS,
    REGULAR,
    check,
    fight,
    hurt,
    refusal,
    step,
    strike,
    swap,
)

BASE_CHANCES = {
    30: ["First Aid"],
    25: ["Brawl", "Rifle/Shotgun", "Rifle", "Shotgun", "Spot Hidden"],
    20: ["Sword", "Spear", "Handgun", "Throw", "Climb", "Jump", "Listen", "Stealth", "Swim"],
    15: ["Axe", "Bow", "Submachine Gun"],
    10: ["Flail", "Machine Gun", "Track"],
    5: ["Ride"],
}
BOTH_GAMES = pytest.mark.parametrize("game", ["seventh", "percentile"])


def alone(game="seventh", on=(), **sheet):
    return given({"name": "Ada", **sheet}, rules=[game, *on])


def points(scene):
    return tuple(scene["Ada"][key] for key in ("hp", "max_hp", "mp", "san"))


def test_the_game_is_off_unless_asked_for():
    assert "seventh" not in given({"name": "Ada"}).view()["rules"]


@pytest.mark.parametrize("rival", ["percentile", "d20"])
def test_it_takes_the_place_of_another_base_game_and_gives_it_back(rival):
    scene = swap(alone(rival), "seventh")
    assert {"seventh", rival} & set(scene.view()["rules"]) == {"seventh"}
    assert {"seventh", rival} & set(swap(scene, rival).view()["rules"]) == {rival}


@pytest.mark.parametrize(("game", "edition"), [("seventh", 7), ("percentile", "classic"), ("d20", "classic")])
def test_a_sheet_takes_the_scale_of_the_game_that_it_joins(game, edition):
    scene = swap(alone("seventh" if game != "seventh" else "percentile"), game)
    assert scene.when("join", sheet={"name": "Bo"})["Bo"]["sheet"].get("edition", "classic") == edition


def test_a_rules_flag_does_not_change_the_scale_of_a_files_sheets(tmp_path):
    path = tmp_path / "classic.toml"
    path.write_text(
        'combatant = { name = "Ada", dex = 13 }\nstep = { do = "check", who = "Ada", skill = "DEX" }'
    )
    assert "against 65 " in affray("run", path, "--with", "seventh").out


@pytest.mark.parametrize(
    ("game", "edition", "dex", "chance"),
    [("seventh", "classic", 13, 65), ("seventh", 7, 64, 64), ("percentile", 7, 64, 60)],
)
def test_a_game_converts_the_other_scale_and_leaves_the_sheet_alone(game, edition, dex, chance):
    scene = alone(game, edition=edition, dex=dex)
    assert (chance_of(scene, "DEX"), scene["Ada"]["sheet"]["dex"]) == (chance, dex)


@pytest.mark.parametrize(("game", "edition"), [("seventh", 7), ("percentile", "classic")])
async def test_a_sheet_saved_from_a_fight_says_its_scale(server, game, edition):
    keeper = await server.client((await server.open({"name": "Bo"})).keeper)
    await keeper.send({"do": "rules", "with": [game]})
    await keeper.send({"do": "join", "sheet": {"name": "Ada", "dex": 15}})
    (saved,) = (await keeper.ask("roster", save=keeper.state["combatants"]["Ada"]["sheet"]))["sheets"]
    assert saved["edition"] == edition


def test_a_sheet_in_a_log_from_before_the_7th_edition_is_classic():
    scene = Scene(installed())
    scene.history = parse_log((ROOT / "tests/store/format-1/fight.jsonl").read_text(), to=1)
    assert chance_of(swap(scene, "seventh"), "DEX") == 15 * 5


@pytest.mark.parametrize("edition", [6, "seventh-ish"])
def test_an_unknown_edition_is_refused(edition):
    assert "edition" in refusal(alone(), "edit", sheet={"edition": edition})


@pytest.mark.parametrize(("game", "edition"), [("seventh", "classic"), ("percentile", 7)])
def test_what_a_sheet_gives_outright_is_never_converted(game, edition):
    sheet = {"edition": edition, "hp": 17, "san": 43, "mp": 9, "luck": 37, "db": "+1d6"}
    club = {"name": "Cosh", "skill": "Cosh", "damage": "1d8+db"}
    scene = fight(club, ada={**sheet, "skills": {"Cosh": 44}}, game=game)
    assert (points(scene), chance_of(scene, "Luck")) == ((17, 17, 9, 43), 37)
    strike(scene, attack=44, damage=8, bonus=6).then(chance=[44], damage=[14])


@pytest.mark.parametrize(("other", "most"), [("percentile", 13), ("d20", 8)])
def test_swapping_games_in_mid_fight_and_back_loses_no_figure(other, most):
    scene = hurt(alone(con=74, siz=55, dex=64, pow=58, luck=41, str=52, skills={"Listen": 47}), 3, "Ada")
    scene.when("adjust", who="Ada", san=-4, mp=-2)
    sheet = scene["Ada"]["sheet"]
    assert points(scene) == (9, 12, 9, 54)
    assert points(swap(scene, other))[:2] == (most - 3, most)
    assert points(swap(scene, "seventh")) == (9, 12, 9, 54)
    assert scene["Ada"]["sheet"] == sheet
    assert [chance_of(scene, name) for name in ("DEX", "CON", "Luck", "Listen")] == [64, 74, 41, 47]


def test_a_classic_fight_can_visit_the_7th_edition_and_come_home():
    scene = hurt(alone("percentile", con=12, siz=13, pow=14), 3, "Ada")
    assert points(swap(scene, "seventh")) == (9, 12, 14, 70)
    assert points(swap(scene, "percentile")) == (10, 13, 14, 70)


def test_a_spray_reads_a_fifth_of_dex():
    scene = fight({"name": "Can", "spray": "police"}, thug={"dex": 74}, on=["pepper_spray"])
    step(scene, "spray", who="Ada", target="Thug", attack=1).then(ac=[10 + 2 + 7])


@pytest.mark.parametrize("name", ["STR", "CON", "SIZ", "DEX", "INT", "POW", "EDU", "APP"])
def test_a_characteristic_is_checked_at_its_score_or_at_50(name):
    assert (chance_of(alone(**{name.lower(): 63}), name), chance_of(alone(), name)) == (63, 50)


@pytest.mark.parametrize(
    ("sheet", "expected"), [({}, (10, 10, 10, 50)), ({"con": 64, "siz": 65, "pow": 74}, (12, 12, 14, 74))]
)
def test_points_follow_from_characteristics_rounded_down(sheet, expected):
    assert points(alone(**sheet)) == expected


@BOTH_GAMES
@pytest.mark.parametrize(
    ("sheet", "luck"),
    [
        ({"luck": 33, "skills": {"Luck": 44}}, 33),
        ({"skills": {"Luck": 44}}, 44),
        ({"edition": 7, "pow": 65}, 65),
        ({"edition": "classic", "pow": 12}, 60),
    ],
)
def test_luck_is_the_key_then_the_skill_then_pow(game, sheet, luck):
    assert chance_of(alone(game, **sheet), "Luck") == luck


@pytest.mark.parametrize(("attacks", "per_round", "strikes"), [(1, 1, 1), (3, 1, 3), (1, 2, 2), (2, 3, 3)])
def test_strikes_in_a_round_go_up_to_attacks_or_the_weapons_rate(attacks, per_round, strikes):
    scene = fight({**KNIFE, "per_round": per_round}, ada={"attacks": attacks})
    for _ in range(strikes):
        strike(scene, attack=MISS)
    assert "round" in refusal(scene, "strike", target="Thug")
    strike(scene.when("end_round"), attack=MISS).then(chance=[50])


def test_a_second_weapon_brings_no_second_strike():
    scene = strike(fight(KNIFE, {"name": "Claw", "damage": "1d6"}), attack=MISS)
    assert "round" in refusal(scene, "strike", target="Thug", weapon="Claw")


@pytest.mark.parametrize(
    ("hefts", "most", "build"),
    [
        ((2, 64), -2, -2),
        ((65, 84), -1, -1),
        ((85, 124), 0, 0),
        ((125, 164), 4, 1),
        ((165, 204), 6, 2),
        ((205, 284), 12, 3),
        ((285, 364), 18, 4),
        ((365, 444), 24, 5),
    ],
)
def test_damage_bonus_and_build_follow_str_and_siz(hefts, most, build):
    for heft in hefts:
        scene = fight(ada={"str": heft - 1, "siz": 1}, thug={"build": build + 1})
        strike(scene, attack=EXTREME).then(damage=[3 + most])
        strike(scene.when("end_round"), aim="hold", attack=MISS).then(extra_dice=[-1])


@pytest.mark.parametrize(("sheet", "damage", "extra"), [({"db": "+1d6"}, 9, -2), ({"build": 2}, 3, 0)])
def test_a_given_bonus_or_build_leaves_the_other_to_the_table(sheet, damage, extra):
    scene = strike(fight(ada=sheet, thug={"build": 2}), attack=EXTREME).then(damage=[damage])
    strike(scene.when("end_round"), aim="hold", attack=MISS).then(extra_dice=[extra])


@pytest.mark.parametrize(("chance", "skills"), [*BASE_CHANCES.items(), (32, ["Dodge"])])
def test_a_skill_that_is_not_on_the_sheet_has_its_base_chance(chance, skills):
    scene = alone(dex=65)
    assert {skill: chance_of(scene, skill) for skill in skills} == dict.fromkeys(skills, chance)


@BOTH_GAMES
@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("Fighting", "Brawl"),
        ("Punch", "Brawl"),
        ("Fist/Punch", "Brawl"),
        ("Brawl", "Punch"),
        ("Fighting (Brawl)", "Punch"),
        ("Pistol", "Handgun"),
        ("Handgun", "Pistol"),
        ("Firearms (Handgun)", "Handgun"),
        ("Rifle/Shotgun", "Rifle"),
        ("Firearms (Rifle/Shotgun)", "Shotgun"),
        ("Stealth", "Sneak"),
        ("Stealth", "Hide"),
        ("Sneak", "Stealth"),
    ],
)
def test_a_skill_is_found_under_its_other_names(game, written, asked):
    assert chance_of(alone(game, skills={written: 67}), asked) == 67


@BOTH_GAMES
def test_a_specialty_that_the_game_does_not_list_is_found_under_its_bare_name(game):
    assert chance_of(alone(game, skills={"Fighting (Whip)": 67}), "Whip") == 67


@BOTH_GAMES
@pytest.mark.parametrize(("asked", "chance"), [("Punch", 40), ("Brawl", 70)])
def test_the_very_name_comes_first_and_then_the_best_of_the_others(game, asked, chance):
    assert chance_of(alone(game, skills={"Punch": 40, "Fighting": 70, "Fist/Punch": 55}), asked) == chance


@pytest.mark.parametrize(
    ("game", "written", "asked", "base"),
    [
        ("seventh", "Rifle", "Shotgun", 25),
        ("seventh", "Sneak", "Hide", 20),
        ("percentile", "Rifle", "Shotgun", 30),
        ("percentile", "Sneak", "Hide", 10),
    ],
)
def test_two_classic_skills_do_not_stand_in_for_each_other(game, written, asked, base):
    assert chance_of(alone(game, skills={written: 67}), asked) == base


def test_chain_mail_takes_20_from_stealth_and_from_fighting_back():
    scene = fight(ada={"armor": ["Chain mail"], "skills": {"Stealth": 60, "Brawl": 55}}, on=["armor"])
    check(scene, skill="Stealth").then(chance=[40])
    strike(scene, "Thug", "Ada", defense="fight_back", attack=MISS, fight_back=MISS).then(chance=[25, 35])


@pytest.mark.parametrize("on", [[], ["melee"]])
def test_empty_hands_strike_as_unarmed(on):
    scene = strike(fight(ada={"db": "+1d4"}, on=on), attack=REGULAR, damage=3, bonus=4)
    assert field(scene.then(chance=[50], damage=[7]), "strike", "weapon") == ["Unarmed"]


def test_a_fifth_of_an_unarmed_blow_bruises_through_armor():
    scene = fight(ada={"db": "+2d6"}, thug={"natural_armor": 20}, on=["armor"])
    strike(scene, attack=EXTREME).then(damage=[15 // 5])


@pytest.mark.parametrize("on", [[], ["melee"]])
@pytest.mark.parametrize(
    ("weapon", "skills", "chance"),
    [
        ({**KNIFE, "chance": 33, "skill": "Sword"}, {"Knife": 70}, 33),
        ({**KNIFE, "skill": "Sword"}, {"Knife": 70, "Sword": 60}, 60),
        (KNIFE, {"Knife": 70}, 70),
        (KNIFE, {}, 45),
        ("Sabre", {"Sabre": 30, "Sword": 60}, 30),
        ("Sabre", {"Fighting (Sword)": 60}, 60),
        ("Sabre", {}, 20),
        ("Hatchet", {}, 15),
        ("Lance", {}, 20),
        ("Morning Star", {}, 10),
        ("Club", {}, 45),
        ({"name": "Old sword", "damage": "1d8"}, {"Sword": 60}, 45),
    ],
)
def test_a_melee_weapon_finds_its_skill_and_falls_back_on_brawl(on, weapon, skills, chance):
    strike(fight(weapon, ada={"skills": {"Brawl": 45, **skills}}, on=on), attack=MISS).then(chance=[chance])
