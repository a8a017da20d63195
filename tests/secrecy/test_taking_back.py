"""What the Keeper takes back is gone from all that the table can fetch."""

import json

import pytest

from tests.engine.people import ADA, ARM_SHOT

GHOUL = {"name": "Nyarlathotep", "hp": 7777, "notes": "Is the killer."}
JOIN, UNDO, REDO = {"do": "join", "sheet": GHOUL}, {"do": "undo"}, {"do": "redo"}
BITE = {"do": "strike", "who": "Nyarlathotep", "target": "Ada", "dice": {"attack": [99]}}
SHOT = {"do": "fire", "who": "Ada", "target": "Nyarlathotep", "dice": ARM_SHOT, "defense": "none"}
CHECK = {"do": "check", "who": "Nyarlathotep", "skill": "Listen"}
LEAVE = {"do": "leave", "who": "Nyarlathotep"}


def join(**keys):
    return {"do": "join", "sheet": {**GHOUL, **keys}}


def edit(**keys):
    return {"do": "edit", "who": "Nyarlathotep", "sheet": keys}


@pytest.fixture
async def fetched(start_server):
    """Plays steps, and gives all that a watcher can then get: as it is, and after a restart."""

    async def everything(server, link, first):
        wire = await server.wire(link, after=first.seq, mark=first.mark, notices=True)
        wire.state = first.state
        await wire.next("seats")
        await wire.ask("story")
        await wire.ask("export", format="recap")
        for seq in range(1, wire.seq + 1):
            await wire.ask("state_at", seq=seq)
            await wire.ask("export", format="recap", start=f"{seq}:0")
        return json.dumps([{**frame, "id": ""} for frame in wire.frames])

    async def play(*steps):
        server = await start_server()
        links = await server.open(ADA)
        keeper, first = await server.client(links.keeper), await server.wire(links.watcher)
        await first.next()
        for step in steps:
            await keeper.send(step)
        before = await everything(server, links.watcher, first)
        await server.stop()
        assert await everything(await start_server(), links.watcher, first) == before
        return before

    return play


@pytest.mark.parametrize(
    "steps",
    [
        [JOIN, edit(hidden=True)],
        [JOIN, LEAVE],
        [JOIN, {"do": "next"}, {"do": "adjust", "who": "Nyarlathotep", "add": ["asleep"]}, edit(hidden=True)],
        [JOIN, SHOT, UNDO, edit(hidden=True)],
        [JOIN, {**BITE, "dice": {"attack": [1]}}, {"do": "cancel"}, LEAVE],
        [JOIN, edit(shown_as="a figure"), BITE, edit(shown_as=None), edit(shown_as="a shape")],
        [JOIN, edit(hidden=True), UNDO, REDO],
        [JOIN, LEAVE, UNDO, UNDO, REDO, REDO],
        [join(side="investigators", real_dice="all"), CHECK, {"do": "cancel"}, edit(hidden=True)],
        [JOIN, UNDO],
        [JOIN, UNDO, REDO, UNDO],
        [join(side="investigators"), edit(side="cult"), edit(hidden=True)],
        [join(hidden=True), edit(hidden=False), UNDO],
        [join(hidden=True), edit(hidden=False), BITE, UNDO, UNDO],
        [join(shown_as="a figure"), BITE, edit(shown_as=None), UNDO],
        [{"do": "note", "text": "Nyarlathotep waits."}, UNDO],
        [{"do": "edit", "who": "Ada", "sheet": {"skills": {"Serve Nyarlathotep": 50}}}, UNDO],
    ],
    ids=lambda steps: " ".join(step["do"] for step in steps),
)
async def test_the_name_is_nowhere(fetched, steps):
    assert "Nyarlathotep" not in await fetched(*steps)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (edit(shown_as="a figure"), "A figure joins the fight."),
        (edit(name="Tall man"), "Tall man joins the fight."),
    ],
)
async def test_the_past_is_told_under_the_new_name(fetched, change, line):
    seen = await fetched(JOIN, {"do": "next"}, change, {"do": "next"})
    assert ("Nyarlathotep" in seen, line in seen) == (False, True)


@pytest.mark.parametrize("mend", [UNDO, edit(side="cult")])
async def test_a_sheet_that_was_open_by_mistake_is_closed_for_good(fetched, mend):
    seen = await fetched(JOIN, SHOT, edit(side="investigators"), mend)
    assert ("7777" in seen, "killer" in seen, "at Nyarlathotep" in seen) == (False, False, True)


@pytest.mark.parametrize(
    "steps",
    [
        [JOIN, BITE, edit(hidden=True)],
        [JOIN, SHOT, LEAVE],
        [JOIN, edit(hidden=True), UNDO],
        [JOIN, UNDO, REDO],
    ],
)
async def test_what_was_done_in_the_open_or_put_back_stays(fetched, steps):
    assert "Nyarlathotep joins the fight." in await fetched(*steps)


async def test_a_screen_that_was_watching_is_told_to_read_the_story_again(server):
    links = await server.open(ADA)
    keeper, wire = await server.client(links.keeper), await server.wire(links.watcher)
    await wire.next()
    for step in (JOIN, SHOT, UNDO, LEAVE):
        await wire.reach(await keeper.send(step))
    assert [frame.get("retold") for frame in wire.frames[1:]] == [None, None, None, True]
    assert wire.frames[-1]["events"] == []
