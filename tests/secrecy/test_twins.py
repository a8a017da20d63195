"""If two fights differ only in secrets, then nobody at the table can tell them apart."""

import json

import pytest

from affray.declarations.outcomes import Cause
from affray.model.state import Combatant
from affray.plugin_system.written import WrittenRule
from affray.server import room
from affray.server.limits import Limits
from tests.secrecy.twins import LoadedDice, Sitting


@pytest.fixture
async def twins(start_server, monkeypatch):
    server, dice = await start_server(limits=Limits(messages_a_second=10**6)), LoadedDice()
    monkeypatch.setattr(room, "system_dice", dice)

    async def play(seed, steps, game="classic", written=False):
        sittings = [Sitting(server, twin, seed, dice, game, written) for twin in (0, 1)]
        for sitting in sittings:
            await sitting.open()
            await sitting.play(steps)
            await sitting.pry()
        return sittings

    return play


def check_alike(first, second):
    for (name, ours), theirs in zip(first.heard().items(), second.heard().values(), strict=True):
        for one, other in zip(ours, theirs, strict=True):
            # As text, since the order of keys could tell too.
            assert json.dumps(one).split(", ") == json.dumps(other).split(", "), f"{name} can tell"


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", ["classic", "seventh"])
async def test_the_table_gets_the_same_frames_whatever_the_secrets(twins, game, seed):
    first, second = await twins(seed, 70, game)
    check_alike(first, second)
    assert first.keeper.state != second.keeper.state
    heard = json.dumps(first.heard()["Ada"])
    for path in (
        "Someone",
        "a figure is hurt",
        "did you mean",
        '"choices"',
        '"chance"',
        "stand_in",
        "## Round",
        "Ada rolls Sanity",
        "a figure uses a power on Ada",
        "Someone uses a power on Bo",
        "Bo makes a check. Failure.",
        "Ada is drained of",
        "Thug holds on to Ada",
        "Ada picks up Kris",
        "Bo is drained of",
        "a figure makes a check. Failure.",
        "A day passes",
    ):
        assert path.lower() in heard.lower()
    kept = json.dumps(first.keeper.frames)
    for secret in (
        "Wither",
        "The ward stops",
        "Thug is drained",
        "Ada is still hexed",
        '"on_hit": [{',
        "seen before",
    ):
        assert (secret in kept, secret in heard) == (True, False), secret
    if game == "classic":
        assert ["is certain" in json.dumps(each.keeper.frames) for each in (first, second)] == [False, True]


async def test_a_leak_would_be_seen(twins, monkeypatch):
    monkeypatch.setattr(Combatant, "health", property(lambda who: str(who.hp // 10_000)))
    with pytest.raises(AssertionError, match="Ada can tell"):
        check_alike(*await twins(0, steps=0))


@pytest.mark.parametrize("game", ["classic", pytest.param("seventh", marks=pytest.mark.long)])
async def test_the_table_gets_the_same_frames_whatever_the_secret_rules(twins, game):
    first, second = await twins(2, 50, game, written=True)
    check_alike(first, second)
    kept, heard = json.dumps(first.keeper.frames), json.dumps(first.heard())
    assert "Limber off" in heard
    for secret in ("Doom 1 rewritten", "Tide off", "A bell tolls", "Omens", "Ravens"):
        assert (secret in kept, secret in heard) == (True, False), secret


@pytest.mark.parametrize(
    ("method", "careless"),
    [("_closed", lambda *_: None), ("cause", lambda _, who, closed: Cause(who=who, closed=closed))],
    ids=["closed facts", "secret causes"],
)
async def test_a_leak_from_a_written_rule_would_be_seen(twins, monkeypatch, method, careless):
    monkeypatch.setattr(WrittenRule, method, careless)
    with pytest.raises(AssertionError, match="Ada can tell"):
        check_alike(*await twins(0, steps=0, written=True))
