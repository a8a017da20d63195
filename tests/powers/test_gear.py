"""Weapons that change hands, fleeing, and the buttons for these."""

import msgspec
import pytest

from affray.resolve.parsing import find
from affray.testing import Scene, given
from affray.views.forms import offers
from tests.plugins.duel import dice, field, switch

COLT = {"name": "Colt", "caliber": ".45 ACP", "spare": 9, "malfunction": 95}
CLAW = {"name": "Claw", "chance": 50, "damage": "1d6"}
SKILLS = {"Handgun": 50, "Throw": 60, "Brawl": 50, "Grapple": 50}
RULES = ("gear", "powers", "firearms", "ammo", "melee", "missiles", "creatures")
HIT, MISS, JAM = 45, 90, 97


@pytest.fixture(params=["percentile", "seventh"])
def game(request):
    return request.param


@pytest.fixture
def fight(game):
    def start(*weapons, ada=(), bo=(), thug=(), without=()):
        person = {"side": "investigators", "edition": "classic", "skills": SKILLS, "hp": 40}
        return given(
            {**person, "name": "Ada", "dex": 16, "weapons": [*weapons], **dict(ada)},
            {**person, "name": "Bo", "dex": 12, **dict(bo)},
            {**person, "name": "Thug", "dex": 8, "side": "mob", **dict(thug)},
            rules=[game, *(each for each in RULES if each not in without)],
        )

    return start


def carried(scene, who="Ada"):
    weapons = scene[who]["sheet"].get("weapons", [])
    return [each if isinstance(each, str) else each["name"] for each in weapons]


def rounds(scene, who, gun="Colt"):
    magazine = scene[who]["state"]["ammo"]["guns"][gun]
    return magazine["loaded"], magazine.get("spare")


def buttons(scene, who="Ada", keeper=True):
    state = scene.history.state
    return {each["label"]: each for each in offers(state, scene.catalog, find(state, who), keeper)}


def press(scene, label, who="Ada", **fields):
    offer = buttons(scene, who)[label]
    return scene.send({**({} if offer.get("place") else {"who": who}), **offer["command"], **fields})


def shoot(scene, roll=MISS, who="Ada", **fields):
    return scene.when("fire", who=who, target="Thug", dice=dice(attack=roll), **fields).when("end_round")


def throw(scene, weapon, roll=MISS, yards=None, **shown):
    step = {"who": "Ada", "target": "Thug", "weapon": weapon, "yards": yards}
    return scene.when("fire", **step, dice=dice(attack=roll, **shown))


def give(scene, weapon="Colt", who="Ada", target="Bo", **fields):
    return scene.when("give", who=who, target=target, weapon=weapon, **fields)


def drop(scene, weapon="Colt", who="Ada"):
    return scene.when("drop", who=who, weapon=weapon)


def take(scene, weapon="Colt", who="Bo"):
    return scene.when("take", who=who, weapon=weapon)


def by_the_ground(scene):
    return take(drop(scene))


def cannot_fire(scene, who, **fields):
    return scene.refuses("fire", who=who, target="Thug", **fields)


def next_fight(scene, *names):
    party = [msgspec.json.decode(msgspec.json.encode(find(scene.history.state, each))) for each in names]
    sequel = Scene(scene.catalog).when("open", rules=scene.view()["rules"], party=party)
    return sequel.when("join", sheet={"name": "Thug"})


@pytest.mark.parametrize("move", [give, by_the_ground])
def test_a_gun_moves_with_its_load_jam_and_spare_rounds(fight, move):
    scene = move(shoot(shoot(fight(COLT)), JAM))
    assert (carried(scene), carried(scene, "Bo"), rounds(scene, "Bo")) == ([], ["Colt"], (6, 9))
    assert "jam" in cannot_fire(scene.when("end_round"), "Bo")


@pytest.mark.parametrize("rule", ["ammo", "firearms", "gear"])
def test_a_jammed_gun_that_moves_while_a_rule_is_off_is_as_it_was_when_that_is_back(fight, rule):
    scene = shoot(shoot(fight(COLT)), JAM)
    if rule == "gear":
        take(switch(switch(drop(scene), off=[rule]), on=[rule]))
    else:
        switch(give(switch(scene, off=[rule])), on=[rule])
    assert rounds(scene, "Bo") == (6, 9)
    assert "jam" in cannot_fire(scene.when("end_round"), "Bo")


def test_a_new_gun_of_the_same_name_has_nothing_of_the_one_given_away(fight):
    scene = give(shoot(fight(COLT), JAM)).when("edit", who="Ada", weapons=[COLT]).when("end_round")
    assert rounds(shoot(scene), "Ada") == (7, 9)


def test_two_guns_of_one_name_stay_two_guns(fight):
    scene = give(shoot(fight(COLT, bo={"weapons": [{**COLT, "spare": 2}]}), JAM)).when("end_round")
    assert carried(scene, "Bo") == ["Colt", "Colt 2"]
    assert (rounds(scene, "Bo"), rounds(scene, "Bo", "Colt 2")) == ((8, 2), (7, 9))
    assert "jam" in cannot_fire(shoot(scene, who="Bo", weapon="Colt"), "Bo", weapon="Colt 2")


def test_of_two_dropped_guns_of_one_name_each_picks_up_their_own(fight):
    scene = drop(drop(shoot(fight(COLT, bo={"weapons": [COLT]}))), who="Bo")
    take(take(scene), who="Ada")
    assert (rounds(scene, "Ada"), rounds(scene, "Bo")) == ((7, 9), (8, 9))


def test_one_of_a_pair_of_daggers_goes_and_the_other_stays_in_hand(fight):
    scene = drop(fight("Dagger", "Dagger", ada={"hands": ["Dagger", "Dagger"]}), "Dagger")
    assert (carried(scene), scene["Ada"]["sheet"]["hands"]) == (["Dagger"], ["Dagger"])
    assert carried(take(scene, "Dagger", "Ada")) == ["Dagger", "Dagger"]
    assert "nothing has been dropped" in scene.refuses("take", who="Bo", weapon="Dagger")


def test_a_tables_weapon_with_keys_of_its_own_still_works_beside_its_namesake(fight):
    scene = give(
        fight({"name": "Dagger", "on_hit": [{"add": "marked"}]}, bo={"weapons": ["Dagger"]}), "Dagger"
    )
    step = {"who": "Bo", "target": "Thug", "weapon": "Dagger 2", "defense": "none"}
    scene.when("strike", **step, dice=dice(attack=20)).then(conditions={"Thug": ["marked"]})


def test_a_chance_on_a_gun_is_its_owners_and_is_there_when_it_comes_back(fight):
    scene = give(fight({**COLT, "chance": 80}))
    scene.when("fire", who="Bo", target="Thug", dice=dice(attack=MISS)).then(chance=[50]).when("end_round")
    give(scene, who="Bo", target="Ada").when("fire", who="Ada", target="Thug").then(chance=[80])


def test_a_can_of_spray_is_no_fuller_for_changing_hands():
    can = {"name": "Can", "spray": "military"}
    scene = given({"name": "Ada", "weapons": [can]}, {"name": "Bo"}, {"name": "Thug"})
    used = scene.when("spray", who="Ada", target="Thug")["Ada"]["state"]["pepper_spray"]["used"]
    assert give(scene.when("end_round"), "Can")["Bo"]["state"]["pepper_spray"]["used"] == used != {}


def test_spare_hands_over_only_cartridges_for_a_gun_of_that_caliber(fight):
    guns = [{"name": "Luger", "caliber": "9mm", "spare": 1}, {**COLT, "name": "Auto", "spare": 2}]
    scene = give(fight(COLT, bo={"weapons": guns}), spare=4)
    assert (rounds(scene, "Ada"), rounds(scene, "Bo", "Auto")) == ((8, 5), (8, 6))
    assert (carried(scene), rounds(scene, "Bo", "Luger")[1]) == (["Colt"], 1)


def test_a_caliber_is_the_same_however_it_is_spelt(fight):
    scene = give(fight(COLT, bo={"weapons": [{**COLT, "caliber": ".45 acp"}]}), spare=4)
    assert rounds(scene, "Bo") == (8, 13)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"weapon": "Colt", "spare": 10}, "only 9 spare"),
        ({"weapon": "Colt", "spare": 1}, "no gun of that caliber"),
        ({"weapon": "Club", "spare": 1}, "no rounds"),
        ({"weapon": "Colt", "target": "Ada"}, "already"),
        ({"weapon": "Clot"}, "Colt"),
    ],
)
def test_a_gift_that_cannot_be_made_is_refused(fight, keys, why):
    scene = fight(COLT, "Club", bo={"weapons": [{"name": "Luger", "caliber": "9mm"}]})
    assert why in scene.refuses("give", **{"who": "Ada", "target": "Bo", **keys})


def test_with_ammo_off_spare_does_not_give_the_gun_away(fight):
    scene = fight(COLT, bo={"weapons": [COLT]}, without=["ammo"])
    assert "ammo" in scene.refuses("give", who="Ada", target="Bo", weapon="Colt", spare=2)


@pytest.mark.parametrize("weapon", [CLAW, {**CLAW, "name": "Claws"}, {"name": "Bite"}])
@pytest.mark.parametrize("step", [{"do": "drop"}, {"do": "give", "target": "Bo"}])
def test_a_claw_does_not_move(fight, weapon, step):
    assert "is part of Ada" in fight(weapon).refuses(**step, who="Ada", weapon=weapon["name"])


def test_what_a_beast_has_is_part_of_it_unless_it_is_in_hand(fight):
    arms = {**CLAW, "name": "Trample"}, {**CLAW, "name": "Trident"}
    scene = drop(fight(*arms, ada={"body": "other", "hands": ["Trident"]}), "Trident")
    assert "is part of Ada" in scene.refuses("drop", who="Ada", weapon="Trample")


@pytest.mark.parametrize("name", ["Claw Hammer", "Fighting Knife", "Knife (fighting)", "Sword Cane"])
def test_a_tool_that_is_named_like_a_limb_moves(fight, name):
    assert carried(give(fight({**CLAW, "name": name}), name), "Bo") == [name]


def test_dropping_is_free_before_or_after_the_deed_and_out_of_turn(fight):
    scene = drop(fight(COLT, "Club", bo={"weapons": ["Axe"]}), "Club").when("fire", who="Ada", target="Thug")
    drop(scene).when("drop", "Bo", weapon="Axe")
    assert (carried(scene), carried(scene, "Bo")) == ([], [])


def test_giving_is_the_givers_deed_and_not_the_takers(fight):
    scene = give(fight(COLT, {**COLT, "name": "Other"}))
    assert "has spent this round" in cannot_fire(scene, "Ada")
    scene.when("fire", who="Bo", target="Thug")
    assert "has spent this round" in scene.refuses("give", who="Bo", target="Ada", weapon="Colt")


def test_taking_is_a_deed_and_puts_the_weapon_in_hand(fight):
    scene = by_the_ground(fight(COLT))
    assert "has spent this round" in cannot_fire(scene, "Bo")
    assert scene["Bo"]["sheet"]["hands"] == ["Colt"]


def test_a_player_gives_and_takes_only_on_their_turn(fight):
    scene = drop(fight(COLT, bo={"weapons": ["Club"]}))
    assert "turn" in scene.refuses("take", "Bo", weapon="Colt")
    assert "turn" in scene.refuses("give", "Bo", target="Ada", weapon="Club")
    assert carried(scene.when("take", "Ada", weapon="colt")) == ["Colt"]


@pytest.mark.parametrize("hands", [{}, {"hands": ["Club"]}])
def test_a_disarmed_weapon_is_dropped(hands):
    ada = {"name": "Ada", "skills": SKILLS}
    scene = given(ada, {"name": "Thug", "weapons": ["Club", "Axe"], **hands}, rules=["seventh", "gear"])
    scene.when("strike", who="Ada", target="Thug", aim="disarm", defense="none", dice=dice(attack=HIT))
    assert carried(scene, "Thug") == ["Axe"]
    assert carried(take(scene.when("end_round"), "Club", "Ada")) == ["Club"]


@pytest.mark.parametrize(("without", "left"), [([], ["Club"]), (["gear"], ["Club", "Colt"])])
def test_the_outcome_drop_empties_the_main_hand_and_only_with_gear_the_sheet(fight, without, left):
    scene = fight("Club", COLT, ada={"hands": ["Colt", "Club"]}, without=without)
    scene.when("apply", targets=["Ada"], then=[{"drop": True}])
    assert (carried(scene), scene["Ada"]["sheet"]["hands"]) == (left, ["Club"])


def test_renaming_a_gun_changes_nothing_else(fight):
    scene = shoot(shoot(fight(COLT, ada={"hands": ["Colt"]})), JAM)
    scene.when("edit", who="Ada", weapons=[{**COLT, "name": "Betsy"}])
    assert (rounds(scene, "Ada", "Betsy"), scene["Ada"]["sheet"]["hands"]) == ((6, 9), ["Betsy"])
    assert "jam" in cannot_fire(scene, "Ada")
    assert rounds(give(scene, "Betsy"), "Bo", "Betsy") == (6, 9)


def test_what_was_dropped_stays_when_the_dropper_leaves(fight):
    scene = drop(shoot(fight(COLT))).when("leave", who="Ada")
    assert rounds(take(scene), "Bo") == (7, 9)


def test_what_a_hidden_foe_dropped_stays_when_it_leaves(fight):
    scene = drop(fight(thug={"hidden": True, "weapons": [COLT]}), who="Thug").when("leave", who="Thug")
    assert carried(take(scene), "Bo") == ["Colt"]


def test_the_dead_can_be_robbed(fight):
    scene = fight(thug={"weapons": [COLT]}).when("adjust", who="Thug", add=["dead"])
    assert rounds(take(press(scene, "Drop Colt", "Thug")), "Bo") == (8, 9)


def test_the_party_walks_on_with_what_it_took_and_its_own_dropped_weapons_and_no_others(fight):
    scene = shoot(fight(COLT, thug={"weapons": ["Axe", "Club"]}), JAM)
    take(drop(drop(drop(scene), "Axe", "Thug"), "Club", "Thug"), "Axe").when("leave", who="Thug")
    scene = next_fight(scene, "Ada", "Bo")
    assert (carried(scene), carried(scene, "Bo"), rounds(scene, "Ada")) == (["Colt"], ["Axe"], (7, 9))
    assert "jam" in cannot_fire(scene, "Ada")
    assert "nothing has been dropped" in scene.refuses("take", who="Bo", weapon="Club")


def test_a_weapon_that_a_friend_picked_up_is_in_the_next_fight_once(fight):
    scene = next_fight(by_the_ground(fight(COLT)), "Ada", "Bo")
    assert (carried(scene), carried(scene, "Bo")) == ([], ["Colt"])


@pytest.mark.parametrize("roll", [HIT, MISS])
def test_a_thrown_weapon_goes_by_throw_and_is_dropped_hit_or_miss(fight, roll):
    scene = throw(fight("Hatchet", "Club"), "Hatchet", roll).then(chance=[60])
    assert (carried(scene), scene["Thug"]["hp"] < 40) == (["Club"], roll == HIT)
    assert carried(take(scene, "Hatchet"), "Bo") == ["Hatchet"]


def test_a_thrown_weapon_has_half_the_damage_bonus(fight):
    scene = fight("Hatchet", ada={"db": "+1d6"})
    throw(scene, "Hatchet", HIT, damage=3, bonus=4).then(damage=[3 + 1 + 2])


@pytest.mark.parametrize("sheet", [{"str": 13}, {"edition": 7, "str": 65, "dex": 80}])
@pytest.mark.parametrize(("yards", "chance"), [(13, 60), (14, 30)])
def test_the_base_range_of_a_throw_is_str_yards_on_the_classic_scale(fight, sheet, yards, chance):
    throw(fight("Club", ada=sheet), "Club", yards=yards).then(chance=[chance])


def test_a_thrown_weapon_is_a_missile_to_what_resists_those(fight):
    throw(fight("Club", thug={"resists": {"missiles": "immune"}}), "Club", HIT).then(hp={"Thug": 40})


def test_a_sheets_own_weapon_is_thrown_if_it_says_so_and_keeps_its_outcomes(fight):
    dart = {"name": "Dart", "damage": "1d3+db", "thrown": True, "on_wound": [{"add": "drowsy"}]}
    scene = throw(fight(dart, ada={"db": "+1d6"}), "Dart", HIT, damage=2, bonus=4)
    assert carried(scene.then(chance=[60], damage=[4], conditions={"Thug": ["drowsy"]})) == []


@pytest.mark.parametrize("weapon", [{"name": "Staff"}, {"name": "Punch"}, {**CLAW, "name": "Cosh"}])
def test_nothing_else_is_thrown(fight, weapon):
    assert weapon["name"] in cannot_fire(fight(weapon), "Ada", weapon=weapon["name"])


def test_a_fire_that_names_no_weapon_throws_none(fight):
    scene = fight("Dagger", COLT, ada={"hands": ["Dagger"]}).when("fire", who="Ada", target="Thug")
    assert field(scene, "fire", "weapon") == ["Colt"]
    assert "Ada" in cannot_fire(fight("Dagger"), "Ada")


def test_a_pair_of_daggers_is_thrown_one_a_round(fight):
    scene = throw(fight("Dagger", "Dagger"), "Dagger")
    assert "round" in cannot_fire(scene, "Ada", weapon="Dagger")
    throw(scene.when("end_round"), "Dagger")
    assert carried(take(take(scene, "Dagger"), "Dagger", "Thug"), "Thug") == ["Dagger"]


def test_a_weapon_is_thrown_under_the_bare_game_too(fight):
    scene = fight({"name": "Dart", "damage": "1d3", "thrown": True}, without=RULES[1:])
    assert carried(throw(scene, "Dart", HIT, damage=2).then(chance=[60], damage=[2])) == []


def test_with_gear_off_nothing_moves_is_thrown_or_is_offered(fight):
    scene = fight("Club", without=["gear"])
    for do, keys in (("drop", {}), ("take", {}), ("give", {"target": "Bo"})):
        assert "gear" in scene.refuses(do, who="Ada", weapon="Club", **keys)
    assert "Club" in cannot_fire(scene, "Ada", weapon="Club")
    assert buttons(switch(fight("Club", without=["gear"]), on=["gear"])).keys() - buttons(scene) == {
        "Drop Club",
        "Throw Club",
        "Flee",
    }


def test_the_buttons_drop_pick_up_and_throw(fight):
    scene = press(fight("Club", "Staff", CLAW, ada={"hands": ["Staff"]}), "Drop Staff")
    assert "Pick up Staff" in buttons(scene, "Bo", keeper=False)
    press(press(scene, "Pick up Staff", "Bo"), "Throw Club", target="Thug")
    assert (carried(scene), carried(scene, "Bo")) == (["Claw"], ["Staff"])
    moving = [each for each in buttons(scene) if each.startswith(("Drop", "Pick", "Throw"))]
    assert (moving, "Throw Staff" in buttons(scene, "Bo")) == (["Pick up Club"], False)


@pytest.mark.parametrize("sheet", [{"body": "other"}, {"hp": 1}])
def test_beasts_and_the_fallen_are_offered_nothing_to_pick_up(fight, sheet):
    scene = drop(fight(COLT, bo=sheet)).when("hurt", targets=["Bo"], damage="1")
    assert ["Pick up Colt" in buttons(scene, who) for who in ("Ada", "Bo")] == [True, False]


def test_a_guns_button_counts_the_shots_that_are_left(fight, game):
    scene = fight({"name": "Gun", "skill": "Handgun", "damage": "1d3", "range": 15, "per_round": 3}, "Club")
    left = [buttons(scene)["Gun"]["left"]]
    while left[-1]:
        left.append(buttons(press(scene, "Gun", target="Thug"))["Gun"]["left"])
    # In the 7th edition, a round's shots are declared at once.
    assert left == {"percentile": [3, 2, 1, 0], "seventh": [3, 0]}[game]
    assert buttons(scene)["Club"]["left"] == 0
    assert buttons(scene.when("end_round"))["Gun"]["left"] == 3


def test_a_beasts_attacks_are_counted_across_its_weapons():
    beast = {"name": "Beast", "attacks": 2, "weapons": [CLAW, {**CLAW, "name": "Maw"}]}
    scene, left = given(beast, {"name": "Thug", "hp": 90}, rules=["seventh"]), []
    for label in ("Claw", "Maw"):
        left.append(buttons(scene, "Beast")["Maw"]["left"])
        press(scene, label, "Beast", target="Thug", defense="none")
    assert (left, buttons(scene, "Beast")["Claw"]["left"]) == ([2, 1], 0)


def test_a_single_attack_is_not_counted_until_it_is_spent(fight):
    scene = fight("Club")
    assert "left" not in buttons(scene)["Club"]
    assert buttons(press(scene, "Club", target="Thug", defense="none"))["Club"]["left"] == 0


def test_one_button_surprises_a_whole_side_for_a_turn(fight):
    scene = fight(COLT, thug={"weapons": ["Club"]})
    assert "Surprise the investigators" not in buttons(scene, keeper=False)
    press(scene, "Surprise the investigators")
    scene.then(conditions={"Ada": ["surprised"], "Bo": ["surprised"], "Thug": []})
    assert (scene.view()["turn"], "Surprise the investigators" in buttons(scene)) == ("Thug", False)
    assert "surprised" in cannot_fire(scene, "Ada")
    scene.when("end_round").then(conditions={"Ada": [], "Bo": []})
    press(scene, "Surprise this side", "Thug").then(conditions={"Ada": [], "Thug": ["surprised"]})


def test_surprise_is_not_offered_without_powers(fight):
    assert buttons(fight(), "Thug").keys() - buttons(fight(without=["powers"]), "Thug") == {
        "Surprise this side"
    }


def test_whoever_flees_is_away_and_has_no_turn_until_brought_back(fight):
    scene = fight(COLT).when("flee", "Ada").then(conditions={"Ada": ["away"]})
    assert scene.story(keeper=False).startswith("Ada flees.")
    assert (scene.when("end_round").view()["turn"], "Flee" in buttons(scene)) == ("Bo", False)
    assert "is away" in scene.refuses("strike", who="Ada", target="Thug")
    assert "Bring back" not in buttons(scene, keeper=False)
    assert press(scene, "Bring back").when("end_round").view()["turn"] == "Ada"


def test_fleeing_is_a_deed_on_ones_own_turn(fight):
    scene = fight(COLT).when("fire", who="Ada", target="Thug")
    assert "has spent this round" in scene.refuses("flee", who="Ada")
    assert "turn" in scene.refuses("flee", "Bo")


@pytest.mark.parametrize("state", ["held", "unconscious", "stunned"])
def test_the_held_and_the_helpless_cannot_flee(fight, state):
    assert f"is {state}" in fight().when("adjust", who="Ada", add=[state]).refuses("flee", who="Ada")


def test_whoever_flees_lets_go(fight):
    scene = fight({**CLAW, "holds": [{"damage": 1}]})
    scene.when("strike", who="Ada", target="Thug", defense="none", dice=dice(attack=HIT))
    press(scene.then(conditions={"Thug": ["held"]}).when("end_round"), "Flee").then(conditions={"Thug": []})


def test_whoever_fled_is_there_for_the_next_fight(fight):
    next_fight(fight().when("flee", who="Ada"), "Ada").then(conditions={"Ada": []})


@pytest.mark.parametrize(
    ("skills", "chances"),
    [({"Kris": 35}, {"percentile": 35, "seventh": 35}), ({"Brawl": 45}, {"percentile": 20, "seventh": 45})],
)
def test_a_foes_own_weapon_neither_lends_nor_shows_its_chance(fight, game, skills, chances):
    kris = {"name": "Kris", "chance": 85, "damage": "1d6"}
    scene = fight(bo={"skills": skills}, thug={"weapons": [kris]})
    take(drop(scene, "Kris", "Thug"), "Kris").when("end_round")
    assert scene.view(False)["combatants"]["Bo"]["sheet"]["weapons"][0].get("chance") != 85
    blow = {"weapon": "Kris", "defense": "none", "dice": dice(attack=MISS)}
    scene.when("strike", who="Bo", target="Thug", **blow).then(chance=[chances[game]]).when("end_round")
    give(scene, "Kris", "Bo", "Thug").when("strike", who="Thug", target="Bo", **blow).then(chance=[85])
