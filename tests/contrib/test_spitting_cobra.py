import pytest

from tests.plugins.duel import MISS, act, duel, field, refused, strike, switch

SPIT = {"name": "Spit", "venom": "adult"}


@pytest.mark.parametrize(
    ("venom", "dc", "damage", "penalties", "feet", "spits"),
    [
        ("young", 14, "1d4", [-4, 0, -2], 4, 6),
        ("adult", 18, "1d6", [-6, -2, -2], 8, 12),
        ("monstrous", 24, "2d6", [-8, -4, -4], 20, 20),
    ],
)
def test_each_venom_is_a_spray_with_its_own_figures(venom, dc, damage, penalties, feet, spits):
    scene = duel({**SPIT, "venom": venom}, adding=["spitting_cobra"])
    assert f"reaches only {feet} feet" in refused(scene, "spray", yards=7)
    act(scene, "spray", attack=17, save=1, damage=3).then(
        subdual={"Thug": 3}, conditions={"Thug": ["sprayed"]}
    )
    assert (field(scene, "save", "dc"), f"{damage} = 3" in scene.story()) == ([dc], True)
    assert [points for _, points in scene["Thug"]["panels"]["pepper_spray"][-1]["rows"]] == penalties
    assert scene["Ada"]["panels"]["pepper_spray"][0]["value"] == spits - 1
    strike(scene, who="Thug", target="Ada", attack=MISS).then(chance=[50 + 5 * penalties[0]])


def test_goggles_help_against_venom():
    act(duel(SPIT, thug={"headgear": ["ski_goggles"]}, adding=["spitting_cobra"]), "spray").then(ac=[22])


def test_venom_waits_on_the_sheet_while_the_rule_is_off():
    scene = duel(SPIT)
    assert "none of the rules that are on" in refused(scene, "spray", weapon="Spit")
    assert act(switch(scene, on=["spitting_cobra"]), "spray").events("spray")
