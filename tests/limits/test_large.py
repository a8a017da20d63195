"""Large things that are legal work, and small things that would be ruinous are refused."""

import asyncio
import resource
import sys

import pytest

from affray.errors import Invalid
from affray.fight_file.syntax import parse_typed
from affray.server.limits import Limits
from affray.testing import given
from tests.cli import shell
from tests.engine.people import ADA
from tests.server.table import NOTE

DOTS = ".".join("a" * 30_000)


async def test_a_fight_that_is_longer_than_what_may_wait_for_a_client_keeps_its_keeper(server):
    scene = given(ADA)
    for name in ("Ghoul", "Ghast"):
        scene.when("join", sheet={"name": name, "count": 249, "notes": "漢" * 9000})
    keeper = await server.client((await server.load(scene.history)).keeper)
    _, past, seq = await asyncio.gather(keeper.ask("forms"), keeper.ask("state_at", seq=3), keeper.send(NOTE))
    assert (len(past["state"]["order"]), seq) == (499, 4)


async def test_a_watchers_export_keeps_within_the_rate(start_server):
    server, scene = await start_server(limits=Limits(messages_a_second=2)), given(ADA)
    for _ in range(1300):
        scene.when("note", text="Fog.")
    done = await asyncio.to_thread(shell.affray, "export", (await server.load(scene.history)).watcher)
    assert (done.code, done.out.count("\n")) == (0, 1301)


@pytest.mark.parametrize(
    "text",
    [f"{DOTS} = 1", f"[{DOTS}]", f"x = {{ {DOTS} = 1 }}", '"a" . ' * 9000 + "'b' = 1"],
    ids=["key", "table", "inline", "quoted"],
)
def test_a_long_dotted_key_is_refused_before_it_is_parsed(text):
    with pytest.raises(Invalid, match="a dotted key nests data more than 32 deep"):
        parse_typed(f'title = """a ""quoted"" \\""" word"""\n{text}')


def test_dots_in_text_and_comments_are_no_key():
    text = f"""a = "\\"{DOTS}" # {DOTS}\nb = '{DOTS}'\nc = '''\n{DOTS}'''\nd = [{"1.5, " * 20}]"""
    assert parse_typed(text)["c"] == DOTS


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on the size of files")
def test_a_file_that_cannot_be_written_whole_leaves_the_old_one(tmp_path):
    log, out = tmp_path / "alley.jsonl", tmp_path / "out"
    shell.affray("run", shell.ALLEY, "--log", log)
    out.write_text("precious")
    for command in (["run", shell.ALLEY, "--log"], ["export", log, "-o"]):
        done = shell.python(
            "-m",
            "affray_clients",
            *command,
            out,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        )
        assert (done.code, "File too large" in done.err, out.read_text()) == (2, True, "precious")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["alley.jsonl", "out"]
