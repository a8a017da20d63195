"""The checker finds each kind of breach."""

import pytest

from affray.loading import installed
from affray.log.history import History
from tests.engine.people import ADA, THUG
from tests.faults.checker import Witness, breaches, stored
from tests.server.table import HIT


@pytest.fixture
async def played(server):
    """A history of two hits, and the Keeper who sent them."""
    links = await server.open(ADA, THUG)
    async with Witness(links.keeper) as keeper:
        for id in ("first", "second"):
            keeper.acked[id] = await keeper.send(HIT, id=id)
    return await stored(server.data, links.fight), keeper


def found(lines, keeper):
    return set(breaches(History(lines), [keeper], installed()))


async def test_it_finds_a_lost_command_and_passes_the_whole_log(played):
    history, keeper = played
    assert found(history.lines, keeper) == set()
    assert found(history.lines[:-1], keeper) == {
        "an acknowledged command is not at its seq",
        "a client saw what is not in the log",
        "a client's view is not the log's",
    }


async def test_it_finds_a_command_stored_twice(played):
    history, keeper = played
    again = history.lines[-1].replace(b'"seq":3', b'"seq":4', 1)
    assert "a command is stored twice" in found([*history.lines, again], keeper)


async def test_it_finds_an_entry_that_was_seen_and_then_made_again(played):
    history, keeper = played
    remade = history.lines[-1].replace(history.entry(3).mark.encode(), b"another mark")
    assert found([*history.lines[:-1], remade], keeper) == {"a client saw what is not in the log"}


async def test_it_finds_a_refused_command_that_was_stored(played):
    history, keeper = played
    del keeper.acked["first"]
    keeper.refused["first"] = "storage"
    assert found(history.lines, keeper) == {"a refused command is stored"}
