"""The schema and the page's types are those of the structs, and the server sends what they say."""

import json
import re
from typing import get_args

import msgspec
import pytest
from jsonschema import Draft202012Validator

from affray.server import messages
from affray.views.shapes import StateView
from affray_clients.importers.formats import read_characters
from tests.engine.people import ADA, BO, THUG
from tests.engine.random_fights import random_fight
from tests.server.table import FIRE, HIT
from tools import protocol

SCHEMA = protocol.schema()
ASKS = {ask.__struct_config__.tag: ask for ask in get_args(messages.Asks)}


def validator(reference):
    """Stricter than the schema, which leaves room for later keys: one that no struct declares fails."""
    closed = {"additionalProperties": False}
    named = {name: closed | each if "properties" in each else each for name, each in SCHEMA["$defs"].items()}
    return Draft202012Validator({"$ref": f"#/$defs/{reference}", "$defs": named})


def test_the_schema_and_the_pages_types_are_not_stale():
    stale = [path.name for path, text in protocol.files().items() if path.read_text("utf-8") != text]
    assert not stale, "run: make protocol"


async def test_real_frames_and_the_manuals_fit_the_schema_and_a_wrong_one_does_not(server, links):
    wire = await server.wire(links.player, seat="Ada", notices=True)
    await wire.command(**HIT)
    await wire.command("next")
    await wire.ask("story")
    shown = re.findall(r'(?m)^\{"type".*', protocol.SCHEMA.with_name("protocol.md").read_text("utf-8"))
    frames = Draft202012Validator(SCHEMA)
    for frame in (*wire.frames, *map(json.loads, shown)):
        frames.validate(frame)
    assert (len({frame["type"] for frame in wire.frames}), len(shown)) == (6, 6)
    assert not frames.is_valid({"type": "request", "id": "1", "request": {"ask": "fork"}})
    wire.frames[0]["state"]["combatants"]["Ada"]["san"] = "low"
    assert not frames.is_valid(wire.frames[0])


@pytest.mark.parametrize("keeper", [True, False])
def test_the_states_and_events_of_a_random_fight_fit_the_schema(keeper):
    states, events, keys = validator("StateView"), validator("EventView"), set()

    def check(scene):
        state = json.loads(messages.encode(scene.view(keeper)))
        states.validate(state)
        assert msgspec.to_builtins(msgspec.convert(state, StateView)) == state
        keys.update(state)
        for event in scene.events(keeper=keeper):
            events.validate(json.loads(messages.encode(event)))

    for seed in (0, 1):
        random_fight(seed, each=check)
    assert {"question", "turn"} <= keys


async def test_the_reply_to_every_ask_has_the_type_that_it_declares(start_server):
    server = await start_server(importer=read_characters)
    links = await server.open(ADA, BO, THUG)
    keeper, player = await server.client(links.keeper), await server.client(links.player)
    await server.client(links.player, "Ada")
    await keeper.send(HIT)
    asked = set()

    async def ask(name, client=keeper, **keys):
        result = await client.ask(name, **keys)
        validator(f"Replies/properties/{name}").validate(result)
        msgspec.convert(result, ASKS[name].reply)
        asked.add(name)
        return result

    for name in (
        "ping",
        "story",
        "forms",
        "export",
        "links",
        "fights",
        "party",
        "put_on_table",
        "bring_party",
    ):
        await ask(name)
    for name in ("offers", "standing", "orphans"):
        await ask(name, who="Ada")
    await keeper.send({"do": "end_round"})
    for name in ("preview", "odds"):
        await ask(name, command=FIRE)
    await ask("state_at", seq=1)
    await ask("simulate", runs=2, without=["armor"])
    await ask("sweep", runs=2, vary="Ada.hp=9..10")
    await ask("what_if", without=["hit_location"])
    await ask("stop", id="none")
    await ask("import", text="Cultist\nSTR 12 CON 11 SIZ 13 DEX 14 POW 9 HP 12", edition="classic")
    await ask("read_pack", text=(await ask("write_pack", everything=True))["text"])
    await ask("sentence", rule={"name": "Fog", "change": "attack chance", "add": -20})
    await ask("rows", table="armor", text="Oilskin, 1")
    await ask("roster", save=THUG, add=[{"name": "Imp", "wings": 2}])
    await ask("answer_seat", code=(await ask("ask_seat", player, who="Ada"))["code"], allow=False)
    await ask("free_seat", who="Ada")
    await ask("replace_link", role="watcher")
    await ask("fork", seq=1)
    await ask("new_fight", title="Next week")
    await ask("delete_fight", fight=(await keeper.ask("fights"))[0]["id"])
    assert asked == ASKS.keys()
