import pytest

from tests.seventh.fights import GUN, KNIFE, MISS, fight, fire, hurt, refusal, step, strike


def order(scene):
    return scene.when("end_round").view()["order"]


def test_turns_go_by_the_whole_dex_and_ties_by_the_lower_roll():
    scene = fight(ada={"dex": 61}, thug={"dex": 64})
    for name, roll in ("Unlucky", 80), ("Lucky", 20):
        step(scene, "join", sheet={"name": name, "dex": 62}, initiative=roll)
    scene.when("join", sheet={"name": "Classic", "edition": "classic", "dex": 13})
    assert order(scene) == ["Classic", "Thug", "Lucky", "Unlucky", "Ada"]


@pytest.mark.parametrize(
    ("weapon", "rival", "first"), [(GUN, 79, "Ada"), (GUN, 81, "Thug"), (KNIFE, 31, "Thug")]
)
def test_a_ready_gun_is_worth_50_dex_round_after_round(weapon, rival, first):
    scene = fight(weapon, ada={"dex": 30, "ready": True}, thug={"dex": rival})
    assert [scene.view()["order"][0], order(scene)[0], order(scene)[0]] == [first] * 3


@pytest.mark.parametrize(
    ("do", "fields"),
    [("edit", {"sheet": {"ready": None}}), ("ready", {"hands": ["Knife"]}), ("ready", {"hands": []})],
)
def test_the_50_goes_with_the_key_or_with_the_gun(do, fields):
    scene = fight(GUN, KNIFE, ada={"dex": 30, "ready": True, "hands": ["Gun"]})
    assert order(scene) == ["Ada", "Thug"]
    assert order(scene.when(do, who="Ada", **fields)) == ["Thug", "Ada"]


@pytest.mark.parametrize("do", ["strike", "first_aid", "take_aim"])
def test_a_round_has_one_deed(do):
    scene = fire(hurt(fight(GUN), 2), attack=MISS)
    assert "round" in refusal(scene, do, target="Thug")


@pytest.mark.parametrize("defense", ["dodge", "fight_back"])
def test_defending_is_free_before_and_after_ones_own_attack(defense):
    scene = fight(thug={"attacks": 4})
    for blow in range(4):
        if blow == 2:
            strike(scene, attack=MISS).then(chance=[50])
        assert strike(scene, "Thug", "Ada", defense=defense, attack=MISS, **{defense: MISS}).events("defense")
