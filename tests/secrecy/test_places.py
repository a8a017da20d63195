"""Two fights that differ in where someone hidden is, or in a closed sheet's speed, are one to the table."""

import json

import msgspec
import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.server import room
from affray.server.limits import Limits
from affray.testing import given
from affray.views.recap import recap
from tests.plugins.duel import COLT, act
from tests.secrecy.test_powers import asked, told
from tests.secrecy.test_twins import check_alike
from tests.secrecy.twins import LoadedDice, Sitting

SKILLS = {"Handgun": 60, "Shotgun": 60, "Dodge": 40}
ARMS = [COLT, "Club", {"name": "Can", "spray": "police"}, {"name": "Pump", "caliber": "12 gauge"}]
SHEET = {"edition": "classic", "hp": 400, "skills": SKILLS, "weapons": ARMS}
ADA = {**SHEET, "name": "Ada", "side": "investigators", "dex": 15, "at": 0}
THUG = {**SHEET, "name": "Thug", "dex": 9, "at": 10}
SNIPER = {**SHEET, "name": "Sniper", "dex": 5, "hidden": True}
GAMES = ["percentile", "seventh", "d20"]
NEAR, FAR = 2, 27


def fight(at, game="percentile", ada=(), thug=(), **setup):
    return given({**ADA, **dict(ada)}, {**THUG, **dict(thug)}, {**SNIPER, "at": at}, adding=[game], **setup)


def known(scene):
    return told(scene) + recap(scene.history, keeper=False)


def alike(play, secrets=(NEAR, FAR)):
    first, second = map(play, secrets)
    assert first.story(keeper=False) == second.story(keeper=False)
    assert known(first) == known(second)
    assert first.history.lines != second.history.lines
    return first


@pytest.mark.parametrize(
    "step",
    [
        lambda at: {"do": "move", "who": "Sniper", "to": 30},
        lambda at: {"do": "move", "who": "Sniper", "away_from": "Ada"},
        lambda at: {"do": "place", "who": ["Sniper"], "at": at + 1},
        lambda at: {"do": "place", "who": ["Sniper", "Thug"], "at": 12},
        lambda at: {"do": "place", "who": ["Sniper"]},
        lambda at: {"do": "line_up"},
        lambda at: {"do": "edit", "who": "Sniper", "sheet": {"at": at + 1}},
        lambda at: {"do": "hurt", "at": 20, "radius": 4, "damage": "3/2/1"},
    ],
    ids=["to", "away", "placed", "placed with another", "taken off", "lined up", "edited", "blast"],
)
def test_what_befalls_the_hidden_on_the_line_is_not_told_even_when_undone(step):
    assert "Sniper" not in known(alike(lambda at: fight(at).send(step(at))))
    alike(lambda at: fight(at).send(step(at)).when("undo"))
    alike(lambda at: fight(at).send(step(at)).when("undo").when("redo"))


def test_a_blast_does_not_tell_that_someone_hidden_has_a_place():
    def blast(at):
        return fight(at).when("hurt", at=12, radius=2, damage="3/2/1")

    alike(blast, (12, None))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("who", "target"), [("Ada", "Sniper"), ("Sniper", "Ada")])
@pytest.mark.parametrize("hit", [False, True], ids=["miss", "hit"])
def test_a_shot_at_or_by_the_hidden_does_not_tell_the_range(game, who, target, hit):
    # None of these is an impale, or a hit at one of the ranges only.
    roll = {"percentile": (100, 28), "seventh": (95, 28), "d20": (2, 18)}[game][hit]
    ranges = (8, FAR) if game == "seventh" or hit else (NEAR, FAR)
    alike(lambda at: act(fight(at, game), "fire", who, target, attack=roll), ranges)


def test_a_bonus_die_does_not_tell_that_the_hidden_is_at_point_blank():
    scene = act(fight(NEAR, "seventh"), "fire", "Ada", "Sniper")
    assert "lowest of" in scene.story()
    assert "lowest of" not in scene.story(keeper=False)


def test_shot_does_not_tell_which_band_the_hidden_is_in():
    scene = act(fight(15), "fire", "Ada", "Sniper", weapon="Pump", attack=20, balls=8)
    assert "x 1/2" in scene.story()
    assert "x 1/2" not in scene.story(keeper=False)


@pytest.mark.parametrize("game", ["percentile", "seventh"])
def test_a_call_for_real_dice_does_not_tell_the_range_of_the_hidden(game):
    def shot(at):
        return fight(at, game, ada={"real_dice": "d100"}, live=True).when("fire", who="Ada", target="Sniper")

    assert "question" in alike(shot, (8, FAR)).view(keeper=False)


@pytest.mark.parametrize(
    ("who", "target", "rule"),
    [
        ("Ada", "Sniper", {"change": "attack chance", "add": -1}),
        ("Ada", "Sniper", {"change": "damage", "times": 1}),
        ("Sniper", "Ada", {"change": "attack chance", "add": -1}),
        ("Sniper", "Ada", {"change": "defense chance", "add": 5}),
    ],
    ids=["her chance", "her damage", "his chance", "her dodge"],
)
def test_a_written_rule_that_asks_yards_does_not_tell_the_range_of_the_hidden(who, target, rule):
    def shot(at):
        written = [{"name": "Fog", "if": {"yards": "> 10"}, **rule}]
        scene = fight(at, ada={"cover": "full_half_step"}, written=written)
        dodging = {"defense": "dodge", "dodge": 99} if target == "Ada" else {}
        return act(scene, "fire", who, target, attack=28, **dodging)

    alike(shot, (8, 14))


@pytest.mark.parametrize("game", GAMES)
def test_a_players_previews_odds_and_refusals_tell_of_no_hidden_place_or_closed_speed(game):
    def answers(at, speed):
        scene = fight(at, game, thug={"move": speed})
        steps = [{"do": "move", "to": to} for to in (NEAR, FAR, 99)]
        steps += [{"do": "move", "who": "Thug", "to": 55}]
        for name in ("Thug", "Sniper", "Snipr", scene["Sniper"]["id"]):
            steps += [{"do": "move", key: name} for key in ("toward", "away_from")]
            steps += [{"do": do, "target": name} for do in ("strike", "spray", "first_aid")]
            steps += [{"do": "fire", "target": name, "yards": 1}]
        steps += [{"do": "fire", "target": "Thug"}]
        return msgspec.to_builtins([asked(ask, scene, **step) for step in steps for ask in (preview, odds)])

    assert answers(NEAR, 6) == answers(FAR, 12)


def test_a_closed_sheet_shows_its_place_but_not_its_speed():
    scene = alike(lambda speed: fight(FAR, thug={"move": speed}).when("move", who="Thug", to=5), (6, 12))
    assert scene.view(keeper=False)["combatants"]["Thug"]["marker"]["value"] == 5
    assert scene.story(keeper=False) == "Thug moves 5 yards, from 10 to 5."


def test_a_masked_investigator_is_lined_up_with_the_strangers():
    def line(side):
        return fight(FAR, thug={"side": side, "shown_as": "a figure"}).when("line_up")

    alike(line, ("investigators", "cult"))


def test_whoever_is_hidden_again_loses_their_place_and_moves_unseen():
    def slip_away(to):
        scene = fight(FAR).when("move", who="Thug", to=12).when("edit", who="Thug", sheet={"hidden": True})
        return scene.when("end_round").when("move", who="Thug", to=to)

    scene = alike(slip_away, (4, 40))
    assert [*scene.view(keeper=False)["combatants"]] == ["Ada"]
    assert "from 10 to 12" in known(scene)


def test_a_reveal_shows_where_they_are_but_not_where_they_were():
    def step_out(at):
        return fight(at).when("move", who="Sniper", to=15).when("edit", who="Sniper", sheet={"hidden": False})

    assert alike(step_out).view(keeper=False)["combatants"]["Sniper"]["marker"]["value"] == 15


@pytest.mark.parametrize(
    "step", [{"do": "line_up"}, {"do": "place", "who": ["Thug"], "at": 20}], ids=["lined up", "placed"]
)
def test_someone_who_was_only_placed_can_be_hidden_from_the_past(step):
    scene = fight(FAR).send(step).when("edit", who="Thug", sheet={"hidden": True})
    assert "Thug" not in known(scene)


class PlacedSitting(Sitting):
    """The lurker is elsewhere in each twin, and the foes have other speeds."""

    async def play(self, steps):
        kept, either, chance = self._kept, self._kept.either, self._chance
        lurker, foes = kept.everyone[-1], kept.everyone[2:]
        for foe in foes:
            await self._send(self.keeper, {"do": "edit", "who": foe, "sheet": {"move": either(30, 40)}})
        for _ in range(steps):
            # Within every gun's base range, and past point-blank, so that the same dice are rolled.
            for step in (
                {"do": "line_up", "yards": chance.choice([1, 8])},
                {"do": "place", "who": [lurker], "at": either(-9, -8)},
                {"do": "move", "who": lurker, "to": either(-8, -7), "force": True},
                {"do": "hurt", "at": -10, "radius": 3, "damage": "22/21/20"},
                {"do": "fire", "who": lurker, "target": "Ada", "force": True},
            ):
                await self._send(self.keeper, step)
            for seat in ("Ada", "Bo"):
                await self.table[seat].ask("offers", who=seat)
                for ask in ("toward", "away_from"):
                    step = {"do": "move", ask: chance.choice(["Thug", "Sniper", "Asassin"])}
                    await self.table[seat].ask("preview", command=step)
            await super().play(4)


@pytest.mark.parametrize("game", ["classic", "seventh"])
async def test_the_table_gets_the_same_frames_wherever_the_hidden_are(start_server, monkeypatch, game):
    server, loaded = await start_server(limits=Limits(messages_a_second=10**6)), LoadedDice()
    monkeypatch.setattr(room, "system_dice", loaded)
    sittings = [PlacedSitting(server, twin, 0, loaded, game) for twin in (0, 1)]
    for sitting in sittings:
        await sitting.open()
        await sitting.play(6)
        await sitting.pry()
    check_alike(*sittings)
    kept, heard = json.dumps(sittings[0].keeper.frames), json.dumps(sittings[0].heard())
    assert "8 yd" in heard
    for secret in ("-9 yd", "-8 yd"):
        assert (secret in kept, secret in heard) == (True, False)
