"""The party, from one fight to the next."""

import pytest

from affray.fight_file.script import Script, played
from affray.loading import installed
from affray.log.files import parse_log
from affray.log.verify import verify
from affray.store.records import Record
from tests.engine.people import ADA, BO, THUG
from tests.server.table import FIRE, HIT, prepared, refusal, showing

WOUND = {"do": "adjust", "who": "Ada", "hp": -3}


async def following(server, keeper, **keys):
    return await server.client((await keeper.ask("new_fight", title="Next", party=True, **keys))["link"])


async def from_file(server, keeper, *sheets):
    """A fight file's fight in this campaign. Its ids follow from each sheet's place, as in every other."""
    rooms = server.app.rooms
    campaign = await rooms.store.campaign(keeper.fight)
    history = played(Script("Filed", combatant=list(sheets)), installed())
    record = await rooms.create(history, Record(campaign=campaign.id))
    return await server.client(record.path(campaign.tokens["keeper"]))


def figures(client, name="Ada"):
    card = client.state["combatants"][name]
    return card["hp"], card["san"], card["state"]["ammo"]["guns"]["Colt"]["loaded"]


async def test_the_party_comes_into_a_prepared_fight_as_it_stands_by_then(server, keeper, ada):
    next_week = await prepared(server, keeper, THUG)
    for command in (HIT, WOUND, {"do": "edit", "who": "Ada", "now": {"san": 31}}):
        await keeper.send(command)
    await next_week.ask("bring_party")
    await showing("Next week", ada)
    assert figures(ada) == figures(keeper) == (11, 31, 7)
    assert (ada.state["order"], keeper.state["ended"]) == (["Ada", "Bo", "Thug"], True)
    await ada.send(FIRE)
    verify(parse_log(await next_week.export()), installed())


async def test_bringing_the_party_again_undoes_nothing(server, keeper):
    next_week = await prepared(server, keeper)
    await next_week.ask("bring_party")
    seq = await next_week.send(WOUND)
    await next_week.ask("bring_party")
    assert (next_week.seq, next_week.state["combatants"]["Ada"]["hp"]) == (seq, 11)


async def test_a_party_whose_coming_is_undone_can_be_brought_again(server, keeper):
    await keeper.send(WOUND)
    next_week = await prepared(server, keeper)
    await next_week.ask("bring_party")
    await next_week.send({"do": "undo"})
    await next_week.ask("bring_party")
    assert next_week.state["combatants"]["Ada"]["hp"] == 11


@pytest.mark.parametrize("flight", [{"do": "leave"}, {"do": "adjust", "add": ["away"]}], ids=["left", "away"])
async def test_someone_who_fled_is_back_in_the_next_fight(server, keeper, ada, flight):
    await keeper.send(WOUND)
    await keeper.send({**flight, "who": "Ada"})
    await following(server, keeper)
    await showing("Next", ada)
    card = ada.state["combatants"]["Ada"]
    assert (card["id"], card["hp"], card["conditions"]) == (ada.seat, 11, [])


async def test_someone_who_sits_fights_out_keeps_their_wounds_and_their_seat(server, keeper, ada):
    await keeper.send(WOUND)
    third = await following(server, await following(server, keeper, who=["bo"]), who=["Bo"])
    assert (third.state["order"], (await third.ask("links"))["seats"]) == (["Bo"], ["Ada"])
    await third.ask("bring_party")
    await showing("Next", ada)
    await ada.reach(third.seq)
    await ada.send({"do": "roll", "expression": "1d6"})
    assert third.state["combatants"]["Ada"]["hp"] == 11


async def test_neither_an_undone_join_nor_a_turncoat_nor_the_retired_come_along(server, keeper):
    await keeper.send({"do": "join", "sheet": {**BO, "name": "Slip"}})
    await keeper.send({"do": "undo"})
    await keeper.send({"do": "join", "sheet": {**BO, "name": "Cleo"}})
    await keeper.send({"do": "edit", "who": "Bo", "sheet": {"side": "cult"}})
    await keeper.send(WOUND)
    assert [each["name"] for each in await keeper.ask("party", retire="ada")] == ["Cleo"]
    assert (await following(server, await following(server, keeper))).state["order"] == ["Cleo"]


async def test_a_files_fresh_sheet_gives_way_and_its_ids_move_no_seat(server):
    links = await server.load(played(Script(combatant=[ADA, BO]), installed()))
    keeper, ada = await server.client(links.keeper), await server.client(links.player, "Ada")
    await keeper.send(WOUND)
    filed = await from_file(server, keeper, {**BO, "name": "Cleo"}, THUG, ADA)
    assert filed.state["combatants"]["Cleo"]["id"] == ada.seat
    await filed.send({"do": "edit", "who": "Ada", "sheet": {"notes": "Next week"}})
    await filed.ask("put_on_table")
    await showing("Filed", ada)
    assert (ada.seat, figures(ada)[0]) == (filed.state["combatants"]["Ada"]["id"], 14)
    assert [each["name"] for each in await filed.ask("party") if each["replaces"]] == ["Ada"]
    await filed.ask("bring_party")
    assert (sorted(filed.state["order"]), figures(filed)[0]) == (["Ada", "Bo", "Cleo", "Thug"], 11)


async def test_a_seat_and_a_place_in_the_party_follow_a_new_name(server, links, keeper, ada):
    second = await following(server, keeper)
    await second.send({"do": "edit", "who": "Ada", "sheet": {"name": "Adele"}})
    third = await following(server, second)
    assert third.state["order"] == ["Adele", "Bo"]
    assert (await server.client(ada.link)).seat == third.state["combatants"]["Adele"]["id"]
    await third.ask("put_on_table", fight=links.fight)
    assert (await server.client(ada.link)).seat == keeper.state["combatants"]["Ada"]["id"]


async def test_the_party_brings_the_rows_that_its_gear_needs_and_meets_rules_that_are_new_to_it(
    server, keeper
):
    next_week = await prepared(server, keeper)
    row = {"name": "Ray", "damage": "2d6"}
    await keeper.send({"do": "rules", "without": ["ammo"], "tables": {"calibers": [row]}})
    await keeper.send(
        {"do": "join", "sheet": {**BO, "name": "Cleo", "weapons": [{"name": "Colt", "caliber": "Ray"}]}}
    )
    await next_week.ask("bring_party")
    assert figures(next_week, "Cleo")[2] > 0


async def test_the_next_fight_has_the_same_rules_and_no_hold_from_the_last(server):
    keeper = await server.client((await server.open(ADA, THUG, options={"armor.layering": "best"})).keeper)
    grapple = {"do": "strike", "who": "Thug", "target": "Ada", "weapon": "Grapple", "defense": "none"}
    await keeper.send({**grapple, "dice": {"attack": [20]}})
    assert keeper.state["combatants"]["Ada"]["conditions"] == ["held"]
    state = (await following(server, keeper)).state
    assert (state["options"], state["combatants"]["Ada"]["conditions"]) == (
        {"armor": {"layering": "best"}},
        [],
    )


async def test_a_foe_who_has_an_investigators_name_is_named_and_nothing_moves(server, keeper):
    next_week = await prepared(server, keeper, {"name": "bo"})
    assert "called Bo; rename" in str(await refusal(next_week.ask("bring_party")))
    assert [
        each["title"] for each in await keeper.ask("fights") if each["on_table"] and not each["ended"]
    ] == ["Untitled fight"]


@pytest.mark.parametrize(
    ("step", "hp"),
    [
        ({"do": "fight", "title": "The first evening"}, 6),
        ({"do": "edit", "who": "Ada", "sheet": {"notes": "Met the thug."}}, 6),
        (WOUND, 8),
    ],
    ids=["renamed", "annotated", "played"],
)
async def test_only_play_takes_the_party_back_to_an_earlier_fight(server, keeper, step, hp):
    await keeper.send(WOUND)
    second = await following(server, keeper)
    await second.send({**WOUND, "hp": -5})
    await keeper.ask("put_on_table")
    await keeper.send({"do": "fight", "ended": False})
    await keeper.send(step)
    await second.ask("put_on_table")
    third = await prepared(server, second)
    await third.ask("bring_party")
    assert figures(third)[0] == hp


async def test_a_party_that_has_just_come_is_not_brought_again(server, keeper):
    await keeper.send(WOUND)
    second = await following(server, keeper)
    await second.ask("bring_party")
    third = await prepared(server, second)
    await third.ask("bring_party")
    await third.ask("bring_party")
    assert [each["here"] for each in await third.ask("party")] == [True, True]
    # The second has opened and ended, and the third has opened and had the party brought.
    assert (second.seq, third.seq) == (2, 2)
