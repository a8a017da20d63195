"""Writes that fail, backups that are restored, and logs that are cut."""

import asyncio
import resource
import subprocess
import sys

import pytest

from affray.errors import Invalid
from affray.log.files import parse_log
from affray.store.opening import open_store
from tests.faults.checker import stored
from tests.faults.table import Table, start
from tests.server.serving import AFFRAY, PATIENCE, until
from tests.server.table import NOTE

pytestmark = pytest.mark.long

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")


async def affray(*arguments, first=""):
    command = [*AFFRAY[:-1], first + AFFRAY[-1], *map(str, arguments)]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, timeout=PATIENCE)


def leave_room(server, size):
    """From now on, the server's writes to a file fail past this size."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def refuses_and_still_shows_the_fight(table, server):
    goal = table.refusals["storage"] + 10
    await until(lambda: table.refusals["storage"] >= goal)
    assert (await table.join(server.watcher)).state["title"] == "Pier 9"


@linux_only
async def test_sqlite_with_no_room_refuses_commands_and_recovers_by_itself_or_after_a_kill(host):
    server = await host()
    wal = server.data / "affray.sqlite3-wal"
    async with Table(server, seed=5) as table:
        await table.progress()
        # This falls inside a page, so the last write is torn.
        leave_room(server, min(wal.stat().st_size + 10_001, 1_000_001))
        await refuses_and_still_shows_the_fight(table, server)
        leave_room(server, resource.RLIM_INFINITY)
        await table.progress()
        leave_room(server, 2**15)
        await refuses_and_still_shows_the_fight(table, server)
        server.kill()
        await start(server)
        await table.check()


@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"], ids=["at a write", "at COMMIT"])
async def test_postgresql_with_no_room_refuses_commands_and_recovers(host, cluster, postgres_url, when):
    server = await host(data=postgres_url)
    fill = f"""
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON affray_entries
            DEFERRABLE INITIALLY {when} FOR EACH ROW EXECUTE FUNCTION no_room()"""
    async with Table(server, seed=6) as table:
        await table.random_moment()
        await asyncio.to_thread(cluster.execute, fill, postgres_url)
        await refuses_and_still_shows_the_fight(table, server)
        await asyncio.to_thread(cluster.execute, "DROP FUNCTION no_room CASCADE", postgres_url)
        await table.check()


async def test_a_restore_takes_back_clients_who_had_seen_further(host, data, tmp_path):
    server, backup = await host(data=data), tmp_path / "backup"
    async with Table(server, seed=7) as table:
        await table.random_moment()
        assert (await affray("backup", backup, "--data", data)).returncode == 0
        kept = (await stored(backup, server.fight)).seq

        await table.progress()
        async with table.paused():
            await until(lambda: all(each.seq > kept for each in table.witnesses))
            assert (await affray("restore", backup, "--data", data)).returncode == 0
            await until(lambda: all(each.seq == kept for each in table.witnesses))
            table.forget_after(kept)

        # This time they are away, and come back to a history as long as theirs that is not theirs.
        await table.progress()
        async with table.paused() as lost:
            await until(lambda: all(each.seq == lost.seq for each in table.witnesses))
            server.kill()
            assert (await affray("restore", backup, "--data", data)).returncode == 0
            table.forget_after(kept)
            elsewhere = await host(data=data)
            keeper = await table.join(server.keeper, servers=[elsewhere])
            for _ in range(lost.seq - kept):
                await table.send(keeper, NOTE)
            assert keeper.seq == lost.seq
            await start(server)
        await table.check()


async def test_a_backup_that_runs_out_of_room_leaves_nothing_that_looks_like_one(host, tmp_path):
    server, backup = await host(), tmp_path / "backup"
    async with Table(server, seed=8) as table:
        for _ in range(40):
            await table.send(table.keeper, {"do": "note", "text": "Fog. " * 2000})
        limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2**17, 2**17)); "
        failed = await affray("backup", backup, "--data", server.data, first=limit)
        assert (failed.returncode != 0, failed.stderr.count("\n"), list(backup.iterdir())) == (True, 1, [])
        assert (await affray("backup", backup, "--data", server.data)).stdout == "Fights backed up: 1.\n"
        await table.check()


async def test_an_exported_log_cut_at_a_lines_end_is_not_taken_for_a_shorter_fight(host, data, tmp_path):
    server, file = await host(data=data), tmp_path / "cut.jsonl"
    async with Table(server, seed=9) as table:
        await table.random_moment()
        lines = (await table.keeper.export()).splitlines(keepends=True)
        await table.check()
    for whole in range(1, len(lines)):
        with pytest.raises(Invalid, match=f"cut off: it has {whole} of its {len(lines)} entries"):
            parse_log("".join(lines[:whole]))
    file.write_text("".join(lines[:-1]), "utf-8")
    served = await affray("serve", file, "--port", "0", "--data", data)
    assert (served.returncode, served.stdout) == (2, "")
    assert f"affray replay --to {len(lines) - 1}" in served.stderr
    assert (await affray("replay", file, "--to", len(lines) - 1)).returncode == 0
    async with open_store(data) as store:
        assert [record.id for record in await store.records()] == [server.fight]
