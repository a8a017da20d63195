"""A campaign's fights, and which of them the table sees."""

import asyncio
import json

from tests.engine.people import THUG
from tests.server.serving import until
from tests.server.table import HIT, NOTE, ending, prepared, refusal, showing


async def test_the_table_follows_to_the_next_fight_with_its_seats_and_wounds(
    server, links, keeper, ada, watcher
):
    seat = ada.seat
    await keeper.send({"do": "adjust", "who": "Ada", "hp": -3})
    following = await server.client((await keeper.ask("new_fight", title="The cellar", party=True))["link"])
    await showing("The cellar", ada, watcher, await server.client(links.player))
    assert (ada.seat, ada.state["order"], ada.state["combatants"]["Ada"]["hp"]) == (seat, ["Ada", "Bo"], 11)
    assert keeper.state["ended"]
    assert (await server.client(ada.moved)).seat == seat
    invitation = await following.ask("links")
    assert (invitation["player"], invitation["watcher"]) == (links.player, links.watcher)


async def test_going_back_and_starting_the_next_fight_again_takes_the_table_along(server, keeper, ada):
    abandoned = await server.client((await keeper.ask("new_fight", title="Oops", party=True))["link"])
    await abandoned.send({"do": "adjust", "who": "Ada", "hp": -9})
    await showing("Oops", ada)
    await keeper.ask("new_fight", title="The cellar", party=True)
    await showing("The cellar", ada)
    assert ada.state["combatants"]["Ada"]["hp"] == 14
    await ada.send({"do": "roll", "expression": "1d6"})


async def test_no_link_of_the_tables_opens_a_fight_that_is_being_prepared(server, links, keeper):
    wire = await server.wire(links.watcher, notices=True)
    next_week = await prepared(server, keeper, {"name": "Shoggoth"}, title="Secret lair")
    for link in (links.player, links.watcher):
        assert (await server.client(f"/f/{next_week.fight}#{link.partition('#')[2]}")).fight == links.fight
    await wire.reach(await keeper.send(NOTE))
    assert not [word for word in ("Secret", "Shoggoth", next_week.fight) if word in json.dumps(wire.frames)]


async def test_a_fight_that_is_taken_off_the_table_is_seen_no_more(server, links, keeper):
    wire = await server.wire(links.watcher)
    await wire.next()
    await (await prepared(server, keeper)).ask("put_on_table")
    await keeper.send(NOTE)
    assert (await wire.closed(), len(wire.frames)) == (1012, 1)


async def test_the_table_follows_to_a_fork_and_back(server, links, keeper, ada):
    await ada.reach(await keeper.send(HIT))
    fork = await server.client((await keeper.ask("fork", seq=2))["link"])
    await fork.ask("put_on_table")
    await until(lambda: ada.fight == fork.fight)
    await fork.reach(await ada.send({"do": "next"}))
    assert (fork.state["turn"], keeper.state["turn"]) == ("Bo", "Ada")
    listed = {each["id"]: (each["on_table"], each["origin"]) for each in await keeper.ask("fights")}
    assert listed == {links.fight: (False, ""), fork.fight: (True, "a fork of “Untitled fight” at entry 2")}
    await fork.ask("put_on_table", fight=links.fight)
    await until(lambda: ada.fight == links.fight)


async def test_a_command_for_one_fight_is_not_sent_again_to_the_next(start_server, data):
    first, second = await start_server(data), await start_server(data)
    links = await first.open({"name": "Ada", "side": "investigators"})
    keeper, ada = await first.client(links.keeper), await second.client(links.player, "Ada")
    fork = await first.client((await keeper.ask("fork", seq=1))["link"])
    async with second.app.rooms.in_memory[links.fight]._lock:
        late = asyncio.create_task(refusal(ada.send({"do": "roll", "expression": "1d6"})))
        await fork.ask("put_on_table")
    assert (await late).code == "stale"
    assert await fork.send(NOTE) == await keeper.send(NOTE) == 2


async def test_the_party_does_not_walk_away_from_an_open_question(keeper):
    await keeper.send({"do": "strike", "who": "Thug", "target": "Ada", "dice": {"attack": [5]}})
    assert (await refusal(keeper.ask("new_fight", title="Next", party=True))).code == "waiting"
    assert len(await keeper.ask("fights")) == 1


async def test_a_request_for_a_fight_that_is_sent_again_starts_one(server, links, keeper):
    wire = await server.wire(links.keeper)
    for _ in range(2):
        await wire.send(
            {"type": "request", "id": "a", "request": {"ask": "new_fight", "title": "B", "party": True}}
        )
    assert await wire.next("reply") == await wire.next("reply")
    assert len(await keeper.ask("fights")) == 2


async def test_a_keeper_reaches_no_fight_of_another_campaign(server, keeper):
    theirs = await server.open(THUG, title="Theirs")
    assert [each["title"] for each in await keeper.ask("fights")] == ["Untitled fight"]
    assert "no such fight" in str(await refusal(keeper.ask("put_on_table", fight=theirs.fight)))
    await keeper.ask("delete_fight", fight=theirs.fight)
    assert (await server.client(theirs.keeper)).state["title"] == "Theirs"


async def test_deleting_the_fight_on_the_table_shows_no_other_and_keeps_the_party(server, links, keeper, ada):
    assert "only fight" in str(await refusal(keeper.ask("delete_fight", fight=links.fight)))
    next_week = await prepared(server, keeper)
    for _ in range(2):
        await next_week.ask("delete_fight", fight=links.fight)
    assert (await ending(keeper)).code == "deleted"
    assert await (await server.wire(links.watcher)).closed() == 1013
    assert (await server.client(keeper.moved)).fight == next_week.fight
    await next_week.ask("bring_party")
    await showing("Next week", ada)
    assert ada.seat == ada.state["combatants"]["Ada"]["id"]
    assert (
        await server.client(f"/f/{links.fight}#{links.watcher.partition('#')[2]}")
    ).fight == next_week.fight


async def test_rules_that_went_off_with_their_game_come_back_in_the_next_fight(server, keeper):
    before = keeper.state["rules"]
    await keeper.send({"do": "rules", "with": ["d20"]})
    following = await server.client((await keeper.ask("new_fight", title="The cellar", party=True))["link"])
    await following.send({"do": "rules", "with": ["percentile"]})
    assert following.state["rules"] == before
