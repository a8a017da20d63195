"""What every store promises. Each test runs against SQLite and against PostgreSQL."""

import asyncio
import sqlite3
from contextlib import aclosing

import pytest

from affray.errors import Invalid
from affray.store.campaigns import Campaign
from affray.store.database import InDoubt, StoreFailure
from affray.store.opening import open_store
from affray.store.records import Record
from affray.store.schema import FORMAT
from affray.store.store import PAGE
from tests.store.databases import execute

OURS = Campaign()


@pytest.fixture
async def store(data):
    async with open_store(data) as opened:
        yield opened


@pytest.fixture
async def other(store, data):
    """The same store, as another server has it."""
    async with open_store(data) as opened:
        yield opened


async def begun(store, lines=(b"one",), **fields):
    await store.add_campaign(OURS)
    record = Record(seq=len(lines), **{"campaign": OURS.id, **fields})
    await store.create(record, lines)
    return record


async def append(store, record, line):
    new = record.changed(seq=record.seq + 1)
    return new if await store.append(record, new, line, OURS) else None


async def test_a_fight_is_there_for_the_next_server(data):
    async with open_store(data) as store:
        record = await append(store, await begun(store, title="Pier 9"), b"two")
    async with open_store(data) as store:
        assert await store.record(record.id) == record
        assert await store.lines(record) == [b"one", b"two"]
        assert await store.record("nosuchfight") is None


async def test_any_bytes_and_any_title_come_back_as_they_went_in(store):
    lines = [bytes(range(256)), rb'{"text":"\u0000"}', "Æsop ☠ %s ?".encode()]
    record = await begun(store, lines, title="\x00'; DROP TABLE affray_fights; --")
    assert await store.lines(record) == lines
    assert await store.record(record.id) == record


async def test_a_long_log_is_read_in_order_a_page_at_a_time(store):
    lines = [b"%d" % number for number in range(2 * PAGE + 1)]
    record = await begun(store, lines)
    pages = [page async for page in store.pages(record.id, 1, record.seq)]
    assert pages == [lines[:PAGE], lines[PAGE:-1], lines[-1:]]
    assert [page async for page in store.pages(record.id, 3, 4)] == [lines[2:4]]


async def test_of_writes_that_race_exactly_one_is_stored(store, other):
    record = await begun(store)
    lines = [b"a", b"b", b"c", b"d"]
    outcomes = await asyncio.gather(*map(append, [store, other] * 2, [record] * 4, lines))
    ((winner, line),) = [(new, line) for new, line in zip(outcomes, lines, strict=True) if new]
    assert await other.record(record.id) == winner
    assert await other.lines(winner) == [b"one", line]


async def test_of_two_tries_at_starting_one_fight_both_get_the_one_that_is_stored(store, other):
    tries = {b"a": Record(id="same", campaign="a", seq=2), b"b": Record(id="same", campaign="a", seq=2)}
    first, second = await asyncio.gather(
        store.create(tries[b"a"], [b"a", b"two"]), other.create(tries[b"b"], [b"b", b"two"])
    )
    opening, _ = await store.lines(first)
    assert first == second == tries[opening] == await store.record("same")


async def test_stamps_are_read_for_more_fights_than_a_statement_has_parameters(store):
    record = await begun(store)
    assert await store.stamps([*map(str, range(2**16)), record.id]) == {record.id: record.stamp}


async def test_a_write_that_loses_does_not_spoil_those_committed_with_it(store):
    stale, fresh = await begun(store), await begun(store)
    await append(store, stale, b"first")
    lost, won = await asyncio.gather(append(store, stale, b"second"), append(store, fresh, b"two"))
    assert lost is None
    assert await store.lines(won) == [b"one", b"two"]


async def test_two_servers_writing_many_fights_in_opposite_orders_both_get_through(store, other):
    records = [await begun(store) for _ in range(20)]
    writes = [append(store, each, b"a") for each in records] + [
        append(other, each, b"b") for each in records[::-1]
    ]
    assert sorted(new.id for new in await asyncio.gather(*writes) if new) == sorted(
        each.id for each in records
    )


async def test_no_entry_is_stored_by_a_server_that_has_missed_a_change_of_tokens(store, other):
    record = await begun(store)
    assert await other.save_campaign(OURS, OURS.changed(tokens=Campaign().tokens))
    assert not await store.save_campaign(OURS, OURS.changed(name="Late"))
    assert await append(store, record, b"two") is None


async def test_no_entry_is_stored_on_a_history_that_a_restore_has_replaced(store):
    backup = await begun(store)
    seen = await append(store, backup, b"lost")
    restored = backup.changed()
    assert await store.replace(seen, restored, [b"one"])
    rewritten = await append(store, restored, b"other")
    assert await append(store, seen, b"three") is None
    assert await store.lines(rewritten) == [b"one", b"other"]


async def test_fights_are_listed_by_campaign_with_the_latest_first(store):
    old = await begun(store, campaign="a", source="x", touched=1)
    new = await begun(store, campaign="a", source="y", touched=3)
    theirs = await begun(store, campaign="b", source="x", touched=2)
    assert await store.records() == [new, theirs, old]
    assert await store.records("a") == [new, old]
    assert await store.stamps([old.id, "gone"]) == {old.id: old.stamp}


async def test_each_keeper_has_a_roster_of_their_own(store):
    await store.keep_sheets("a", {"rex": {"name": "Rex", "hp": 5}})
    await store.keep_sheets("a", {"rex": {"name": "Rex", "hp": 7}})
    await store.keep_sheets("b", {"rex": {"name": "Rex"}})
    await store.drop_sheet("b", "rex")
    assert (await store.roster("a"), await store.roster("b")) == ({"rex": {"name": "Rex", "hp": 7}}, {})


async def test_hints_keep_coming_with_nothing_written(store):
    async with aclosing(store.database.hints()) as hints:
        assert await anext(hints) == {}


async def test_postgresql_tells_other_servers_of_a_commit(postgres_url):
    async with open_store(postgres_url) as store, open_store(postgres_url) as other:
        record = await begun(store)
        async with aclosing(other.database.hints()) as hints, asyncio.timeout(60):
            await anext(hints)
            record = await append(store, record, b"two")
            assert await anext(hint async for hint in hints if hint) == {record.id: record.stamp}


async def test_a_store_in_a_newer_format_is_refused_by_name(store, data):
    execute(data, f"UPDATE affray_format SET version = {FORMAT + 1}")
    with pytest.raises(Invalid, match=f"is in format {FORMAT + 1}, and this Affray reads up to {FORMAT}"):
        async with open_store(data):
            pass


async def test_servers_that_start_together_on_an_empty_store_all_open_it(data):
    async def start():
        async with open_store(data) as store:
            return await store.records()

    assert await asyncio.gather(*(start() for _ in range(4))) == [[]] * 4


@pytest.mark.parametrize(
    ("code", "outcome"), [(sqlite3.SQLITE_FULL, StoreFailure), (sqlite3.SQLITE_IOERR_FSYNC, InDoubt)]
)
async def test_sqlite_refuses_a_commit_that_it_could_not_write_and_doubts_one_that_it_could_not_sync(
    tmp_path, monkeypatch, code, outcome
):
    from affray.store.sqlite import _SQLiteLink

    change, error = _SQLiteLink.change, sqlite3.OperationalError("the disk failed")
    error.sqlite_errorcode = code

    def fail_the_commit(link, statement, *values):
        if statement == "COMMIT":
            raise error
        return change(link, statement, *values)

    async with open_store(tmp_path) as store:
        record = await begun(store)
        monkeypatch.setattr(_SQLiteLink, "change", fail_the_commit)
        monkeypatch.setattr("affray.store.threads._DOUBT_SECONDS", 0)
        with pytest.raises(outcome):
            await append(store, record, b"two")


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_commit_whose_answer_is_lost_leaves_its_entry_there_once(postgres_url, monkeypatch, arrived):
    from affray.store.postgres import _PostgresLink

    change = _PostgresLink.change

    def lose_the_commit(link, statement, *values):
        if statement == "COMMIT":
            monkeypatch.undo()
            if arrived:
                change(link, statement)
            link.close()
        return change(link, statement, *values)

    async with open_store(postgres_url) as store:
        record = await begun(store)
        monkeypatch.setattr(_PostgresLink, "change", lose_the_commit)
        # A write that arrived finds its own stamp in the way, and its server then finds the entry.
        assert (await append(store, record, b"two") is None) == arrived
        assert await store.lines(await store.record(record.id)) == [b"one", b"two"]
