"""Links, seats, and what each lets its holder see."""

import json

import pytest

from tests.engine.people import ADA, ARM_SHOT, THUG
from tests.server.serving import until
from tests.server.table import FIRE, NOTE, ending, refusal


async def test_a_wrong_token_learns_nothing_and_loads_nothing(server, links):
    theirs = await server.open(THUG)
    answers = []
    for link in (
        f"/f/{links.fight}#{theirs.keeper.split('#')[1]}",
        f"/f/{links.fight}#é",
        "/f/nosuchfight#x",
    ):
        wire = await server.wire(link)
        answers.append((await wire.closed(), wire.frames))
    assert (
        answers
        == [
            (
                4401,
                [
                    {
                        "type": "refused",
                        "id": "",
                        "code": "unauthorized",
                        "message": answers[0][1][0]["message"],
                    }
                ],
            )
        ]
        * 3
    )
    assert not server.app.rooms.in_memory


async def test_the_first_frame_must_be_a_hello(server, links):
    wire = await server.wire(links.keeper, greet=False)
    assert (await wire.command(**NOTE))["code"] == "bad_frame"
    assert await wire.closed() == 4400


async def test_a_seat_is_its_claimants_alone_and_their_token_holds_it(server, links, keeper, ada):
    assert (await refusal(server.client(links.player, "ada"))).code == "seat_taken"
    assert (await server.client(ada.link)).seat == ada.seat == ada.state["combatants"]["Ada"]["id"]
    await until(lambda: keeper.seats == [ada.seat])


@pytest.mark.parametrize(("role", "name"), [("player", "Thug"), ("watcher", "Ada")])
async def test_only_players_claim_seats_and_only_investigators(server, links, role, name):
    assert (await refusal(server.client(getattr(links, role), name))).code == "forbidden"


async def test_a_seats_token_does_not_claim_a_second_seat(server, ada):
    assert (await refusal(server.client(ada.link, "Bo"))).code == "forbidden"
    assert (await server.client(ada.link, "Ada")).seat == ada.seat


async def test_a_freed_seat_closes_its_socket_and_can_be_claimed_again(server, links, keeper, ada):
    await keeper.ask("free_seat", who="Ada")
    assert (await ending(ada)).code == "unauthorized"
    assert (await refusal(server.client(ada.link))).code == "unauthorized"
    assert (await server.client(links.player, "Ada")).link != ada.link


async def test_a_replaced_players_link_shuts_out_all_who_have_no_seat(server, links, keeper, ada, watcher):
    stranger = await server.client(links.player)
    new = await keeper.ask("replace_link", role="player")
    assert (await ending(stranger)).code == "unauthorized"
    assert (await server.client(new["player"])).role == "player"
    await watcher.reach(await ada.send(FIRE))


async def test_a_replaced_keepers_link_reaches_none_of_their_fights(server, links, keeper):
    fork = (await keeper.ask("fork", seq=1))["link"]
    thieves = [await server.client(link) for link in (links.keeper, fork)]
    new = await keeper.ask("replace_link", role="keeper")
    assert [(await ending(thief)).code for thief in thieves] == ["unauthorized"] * 2
    assert await keeper.send(NOTE) == 2
    assert keeper.link == new["keeper"]
    assert [(await server.client(each["link"])).role for each in await keeper.ask("fights")] == ["keeper"] * 2


async def test_the_table_is_not_told_that_a_hidden_investigators_seat_is_taken(keeper, ada, watcher):
    await until(lambda: watcher.seats == [ada.seat])
    await keeper.send({"do": "edit", "who": "Ada", "sheet": {"hidden": True}})
    await until(lambda: watcher.seats == [])
    assert keeper.seats == [ada.seat]


async def everything(wire, *commands):
    """All that a player can get: updates, refusals, the story, the past and exports."""
    for command in commands:
        await wire.command(**command)
        await wire.ask("preview", command=command)
    for seq in range(1, wire.seq + 1):
        await wire.ask("state_at", seq=seq)
    await wire.ask("story")
    assert "text" in (await wire.ask("export", format="recap"))["result"]
    assert (await wire.ask("export", format="log"))["code"] == "forbidden"
    assert (await wire.ask("export", format="recap", audience="keeper"))["code"] == "forbidden"
    return json.dumps(wire.frames)


async def test_a_ghoul_known_as_a_figure_keeps_its_name_and_hp_from_players(server):
    links = await server.open(ADA, {"name": "Ghoul", "shown_as": "a figure", "hp": 987654})
    keeper, wire = (
        await server.client(links.keeper),
        await server.wire(links.player, seat="Ada", notices=True),
    )
    await wire.next()
    await keeper.send({**FIRE, "target": "Ghoul", "dice": ARM_SHOT})
    assert keeper.state["combatants"]["Ghoul"]["hp"] == 987647
    await wire.ask("odds", command={**FIRE, "target": "a figure"})
    frames = await everything(wire, {**FIRE, "target": "Ghou"}, {**FIRE, "target": "a figure"})
    assert "fires Colt at a figure" in frames
    assert "ghoul" not in frames.lower()
    assert "9876" not in frames


async def test_a_hidden_sniper_is_known_only_by_what_his_shot_does(server):
    sniper = {**ADA, "name": "Sniper", "side": "cult", "hidden": True, "dex": 18, "real_dice": "all"}
    sniper["weapons"] = [{"name": "Mauser", "caliber": ".45 ACP"}]
    links = await server.open(ADA, sniper)
    keeper, wire = (
        await server.client(links.keeper),
        await server.wire(links.player, seat="Ada", notices=True),
    )
    await wire.next()
    assert (keeper.state["turn"], wire.state["order"], wire.state.get("turn")) == ("Sniper", ["Ada"], None)
    shot = {"do": "fire", "who": "Sniper", "target": "Ada", "defense": "none"}
    await wire.reach(await keeper.send(shot))
    assert wire.state["question"] == {"id": 2}
    await keeper.send({"do": "cancel"})
    await wire.reach(await keeper.send({**shot, "dice": ARM_SHOT}))
    assert "Someone fires" in " ".join(event["line"] for event in wire.frames[-1]["events"])
    assert wire.state["combatants"]["Ada"]["hp"] == 7
    frames = await everything(wire, {**FIRE, "target": "Snipe"})
    for secret in ("Sniper", "Mauser", keeper.state["combatants"]["Sniper"]["id"]):
        assert secret not in frames


def token(link):
    return link.partition("#")[2]


async def test_replacing_the_players_link_frees_every_seat_that_is_not_kept(server, links, keeper, ada):
    stranger = await server.client(links.player, "Bo")
    new = await keeper.ask("replace_link", role="player", keep=["ada"])
    assert (new["seats"], (await ending(stranger)).code) == (["Ada"], "unauthorized")
    await ada.send(FIRE)
    for link in (new["player"], links.player):
        wire = await server.wire(link, seats=[token(stranger.link), token(ada.link)])
        assert (await wire.next())["seat"] == ada.seat


async def test_seats_that_a_browser_holds_count_only_with_a_players_link(server, links, ada):
    for role in ("keeper", "watcher"):
        snapshot = await (await server.wire(getattr(links, role), seats=[token(ada.link)])).next()
        assert (snapshot["role"], snapshot.get("seat")) == (role, None)
    assert (await (await server.wire(links.player, seats=[token(links.keeper)])).next())["role"] == "player"


async def test_a_seat_that_is_asked_for_moves_once_the_keeper_allows_that_very_request(
    server, links, keeper, ada
):
    rival, phone = [await server.wire(links.player, notices=True) for _ in range(2)]
    overtaken, asked = [(await each.ask("ask_seat", who="Ada"))["result"] for each in (rival, phone)]
    assert (await refusal(server.client(f"/f/{links.fight}#{asked['token']}"))).code == "unauthorized"
    if overtaken["code"] != asked["code"]:
        assert (await refusal(keeper.ask("answer_seat", code=overtaken["code"], allow=True))).code == "stale"
    notice = await (await server.wire(links.keeper, notices=True)).next("seats")
    assert notice["asked"] == [{"name": "Ada", "code": asked["code"]}]
    await keeper.ask("answer_seat", code=asked["code"], allow=True)
    assert (await ending(ada)).code == "unauthorized"
    assert [(await each.command(**FIRE))["type"] for each in (rival, phone)] == ["refused", "ack"]


async def test_a_refused_request_leaves_the_seat_where_it_was(server, links, keeper, ada, watcher):
    assert (await refusal(watcher.ask("ask_seat", who="Ada"))).code == "forbidden"
    asked = await (await server.client(links.player)).ask("ask_seat", who="Ada")
    await keeper.ask("answer_seat", code=asked["code"], allow=False)
    await ada.send(FIRE)
    assert "seat" not in await (await server.wire(links.player, seats=[asked["token"]])).next()
