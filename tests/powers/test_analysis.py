import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.analysis.simulation import simulate
from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.errors import Refused
from tests.powers.scenes import (
    ONE,
    both_games,
    cast,
    end,
    fangs,
    fight,
    mark,
    spell,
    strike,
)

BITE = {"do": "strike", "who": "Thing", "target": "Ada"}
HEX = {"do": "use", "who": "Thing", "power": "Hex", "targets": ["Ada"]}
DUEL_OF_WILLS = {"check": "POW", "against": "POW", "failure": [{"add": "paralyzed", "rounds": 2}]}
AXE = {"weapons": [{"name": "Axe", "chance": 99, "damage": "100"}]}


def odds_of(scene, step):
    return odds(scene.history.state, scene.catalog, step)


def test_the_odds_of_a_bite_include_its_venom():
    """Half hit, half of those get through the hide, and CON 10 fails against 14 seven times in ten."""
    venom = {"check": "CON", "against": 14, "failure": [{"damage": "1d2+3"}, {"add": "sick"}]}
    result = odds_of(fight(ada={"natural_armor": 1}, thing=fangs(damage="1d2", on_wound=[venom])), BITE)
    assert (result.exact, result.hit) == (True, 0.5)
    assert result.damage == pytest.approx({"0": 0.75, "1": 0.075, "5": 0.0875, "6": 0.0875})
    assert result.conditions == pytest.approx({"sick": 0.175})


def test_under_seventh_the_venom_is_an_opposed_roll():
    """At 50 each, Ada wins with a success of at least the venom's level."""
    wins = 0.01 * 1 + 0.09 * 0.99 + 0.15 * 0.90 + 0.25 * 0.75
    venom = {"check": "CON", "against": 10, "failure": [{"damage": 4}]}
    result = odds_of(fight("seventh", thing=fangs(damage="1", on_wound=[venom])), BITE)
    assert result.exact
    assert result.damage == pytest.approx({"0": 0.5, "1": 0.5 * wins, "5": 0.5 * (1 - wins)})


@both_games
def test_a_hit_that_only_holds_is_a_hit(game):
    result = odds_of(fight(game, thing=fangs(holds=[ONE])), BITE)
    assert (result.hit, result.mean_damage, result.conditions) == (0.5, 0, {"held": 0.5})


def test_the_odds_of_a_spell_are_of_what_it_leaves():
    result = odds_of(fight(thing={"pow": 14, **spell(DUEL_OF_WILLS, cost={"mp": "1d4"})}), HEX)
    assert result.conditions == pytest.approx({"paralyzed": 0.7})


def test_the_odds_chart_a_drain():
    result = odds_of(fight(thing=fangs(on_hit=[{"drain": "STR", "by": "1d2"}])), BITE)
    assert "Drained" in [chart.title for chart in result.charts]


@pytest.mark.parametrize(("game", "chance"), [("percentile", 40), ("seventh", 60)])
@pytest.mark.parametrize("cost", [2, "1d4"])
def test_the_keepers_preview_of_a_power_shows_the_targets_chance(game, chance, cost):
    scene = fight(game, ada={"pow": 12}, thing={"pow": 14, **spell(DUEL_OF_WILLS, cost={"mp": cost})})
    total = preview(scene.history.state, scene.catalog, HEX)[0]
    assert (total.name, total.value, total.who) == ("chance", chance, "Ada")


def test_a_preview_says_that_the_magic_points_do_not_reach():
    scene = fight(thing=spell(ONE, cost={"mp": 11}))
    with pytest.raises(Refused, match="11"):
        preview(scene.history.state, scene.catalog, HEX)


@both_games
@pytest.mark.parametrize(
    ("outcome", "was", "would"),
    [
        ({"drain": "san", "by": 3}, "50 SAN", "47 SAN"),
        ({"drain": "mp", "by": 3}, "10 MP", "7 MP"),
        ({"ward": 3}, "0 Ward", "3 Ward"),
        ({"drain": "STR", "by": 3}, "", "STR -3"),
    ],
)
def test_a_what_if_shows_a_difference_that_is_not_in_hit_points(game, outcome, was, would):
    thing = fangs(damage="1", on_wound=[{"heal": 1}, outcome])
    scene = strike(fight(game, ada={"natural_armor": 1}, thing=thing))
    result = what_if(scene.history, scene.catalog, RulesFlags(removing=["armor"]))
    (row,) = [each for each in result.combatants if each.differs]
    assert (result.parts_at, row.name, row.other.hp) == (2, "Ada", 40)
    assert was in row.original.text
    assert would in row.other.text
    assert would not in row.original.text


@both_games
def test_a_what_if_without_the_rule_skips_its_commands_and_with_it_changes_nothing(game):
    scene = end(cast(fight(game, thing=spell({"damage": "1d6"}, DUEL_OF_WILLS, cost={"mp": "1d4"}))))
    assert what_if(scene.history, scene.catalog, NO_FLAGS).parts_at is None
    assert what_if(scene.history, scene.catalog, RulesFlags(removing=["powers"])).skipped == 1


@both_games
@pytest.mark.parametrize("name", ["stunned", "paralyzed", "surprised"])
def test_a_simulated_fight_does_not_end_because_a_side_is_stunned(game, name):
    scene = fight(game, ada={"hp": 5}, thing={"hp": 5000, **AXE}).when("leave", who="Bo")
    result = simulate(mark(scene, name, "Thing", rounds=2).history.state, scene.catalog, 10)
    assert {fate.name: fate.killed.value for fate in result.combatants}["Thing"] == 0
    assert result.wins.get("investigators", 0) == 0
    assert result.rounds.value >= 3


@both_games
def test_a_simulated_fight_has_its_holds(game):
    thing = {"hp": 5000, **fangs(chance=99, holds=[{"damage": 100}]), "str": 40}
    scene = fight(game, thing=thing).when("leave", who="Bo")
    result = simulate(scene.history.state, scene.catalog, 10)
    assert (result.wins.get("investigators", 0), result.stalemate) == (0, 0)
