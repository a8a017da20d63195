"""Commands on the wire: who may send them, and that each acts once."""

import sys

import pytest

from affray.loading import installed, load_file
from tests.engine.people import ADA, THUG
from tests.server.table import FIRE, HIT, NOTE, refusal


async def test_a_plain_client_gets_a_snapshot_then_the_update_and_then_its_ack(server, links, ada):
    wire = await server.wire(links.keeper)
    await wire.command(**HIT)
    snapshot, update, ack = wire.frames
    assert (snapshot["type"], snapshot["role"], snapshot["seq"]) == ("snapshot", "keeper", 1)
    assert update["patch"]["combatants"]["Thug"]["hp"] == 23
    assert (update["seq"], ack["type"], ack["seq"]) == (2, "ack", 2)


async def test_a_command_sent_again_gets_the_same_ack_and_does_nothing(keeper):
    first = await keeper.send(HIT, id="once")
    await keeper.send(NOTE)
    assert await keeper.send(HIT, id="once") == first
    assert (keeper.seq, keeper.state["combatants"]["Thug"]["hp"]) == (3, 23)


async def test_an_id_is_refused_for_another_command_or_another_sender(keeper, ada):
    roll = {"do": "roll", "expression": "1d6"}
    await keeper.send(roll, id="once")
    assert (await refusal(keeper.send(NOTE, id="once"))).code == "id_reused"
    assert (await refusal(ada.send(roll, id="once"))).code == "id_reused"


async def test_a_next_that_play_has_overtaken_is_stale_unless_it_is_the_one_that_acted(keeper):
    assert await keeper.send({"do": "next"}, id="first", seen=1) == 2
    assert (await refusal(keeper.send({"do": "next"}, seen=1))).code == "stale"
    assert await keeper.send({"do": "next"}, id="first", seen=1) == 2


@pytest.mark.parametrize(
    "command", [HIT, {**FIRE, "modifier": 50}, {**FIRE, "who": "Bo"}, {"do": "undo"}, NOTE]
)
async def test_a_player_acts_only_for_their_seat_and_gives_no_dice(ada, command):
    assert (await refusal(ada.send(command))).code == "forbidden"
    assert await ada.send(FIRE) == 2


@pytest.mark.parametrize("role", ["watcher", "player"])
async def test_nobody_without_a_seat_sends_commands(server, links, role):
    client = await server.client(getattr(links, role))
    assert (await refusal(client.send({"do": "roll", "expression": "1d6"}))).code == "forbidden"


@pytest.mark.parametrize(
    ("frame", "id", "words"),
    [
        ("{not json", "", "JSON is malformed"),
        ("[1]", "", "Expected `object`"),
        (b'{"type": "\xff"}', "", "bad frame"),
        ('{"type": "command", "id": "a", "command": {"x": ' + "[" * 50_000, "", "nested too deep"),
        ({"type": "comand", "id": "a"}, "a", "did you mean 'command'?"),
        ({"type": "command", "id": "a", "comand": {}}, "a", "did you mean 'command'?"),
        ({"type": "command", "command": {}}, "", "missing required field `id`"),
        ({"type": "request", "id": "a", "request": {"ask": "storey"}}, "a", "did you mean 'story'?"),
        ({"type": "command", "id": "a", "command": {**FIRE, "target": "Thugg"}}, "a", "did you mean 'Thug'?"),
        ({"type": "hello", "token": "x"}, "", "one hello"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_broken_frame_gets_one_refusal_and_changes_nothing(server, links, frame, id, words):
    wire = await server.wire(links.keeper)
    await wire.send(frame)
    refused = await wire.next("refused")
    assert (refused["id"], words in refused["message"]) == (id, True), refused
    assert (await wire.command(**NOTE))["seq"] == 2


@pytest.fixture
def jinx(tmp_path):
    (tmp_path / "jinx.py").write_text(
        "from affray.api import *\n"
        "from affray_plugins.combat.api import *\n"
        "RULE = Rule(name='jinx', summary='For tests.')\n"
        "@terms\n"
        "def fail(quantity): raise ValueError('the thug has 30 HP')\n"
    )
    yield installed().plus(load_file(tmp_path / "jinx.py"))
    del sys.modules["affray_file_jinx"]


async def test_why_a_rule_failed_is_for_the_keeper_and_the_log_alone(start_server, jinx, caplog):
    server = await start_server(catalog=jinx)
    links = await server.open(ADA, THUG)
    keeper, ada = await server.client(links.keeper), await server.client(links.player, "Ada")
    await keeper.send({"do": "rules", "with": ["jinx"]})
    for attempt in (ada.send(FIRE), ada.ask("preview", command=FIRE), ada.ask("odds", command=FIRE)):
        assert str(await refusal(attempt)) == "the rule jinx failed"
    assert "30 HP" in caplog.text
    assert "30 HP" in str(await refusal(keeper.send(FIRE)))


async def test_a_server_without_one_of_a_fights_rules_shows_it_and_says_why_it_cannot_play(
    start_server, jinx
):
    first, second = await start_server(catalog=jinx), await start_server()
    links = await first.open(ADA, THUG, rules=["percentile", "firearms", "jinx"])
    keeper = await second.client(links.keeper)
    refused = await refusal(keeper.send(FIRE))
    assert (refused.code, "jinx" in str(refused)) == ("rules_mismatch", True)
    await keeper.send({"do": "rules", "without": ["jinx"]})
    assert await keeper.send(FIRE) == 3
