"""DamagedLog frames and damaged logs each get a clear answer, and the server stays up."""

import asyncio
import json
import random
import subprocess
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from affray.errors import Invalid, Problem
from affray.loading import installed
from affray.log.entry import decode_entry
from affray.log.files import export_lines, parse_log
from affray.log.history import History
from affray.server.feed import Feed
from affray.store.records import Record
from affray.testing import Scene
from affray.views.past import TablePast
from affray.views.recap import recap
from tests.engine.random_fights import SHEETS, random_fight, random_step
from tests.limits.mangling import SEEDS, mangled, spliced
from tests.server.serving import AFFRAY, PATIENCE, Wire

REQUESTS = [
    {"ask": "story", "before": 9, "limit": 2},
    {"ask": "state_at", "seq": 1},
    {"ask": "offers", "who": "Ada"},
    {"ask": "export", "format": "log", "audience": "keeper", "start": "1:0"},
    {"ask": "roster", "save": SHEETS[0]},
    {"ask": "roster", "remove": "Ada"},
    {"ask": "fork", "seq": 1},
    {"ask": "party", "next_fight": True},
    {"ask": "orphans", "who": "Ada"},
    {"ask": "ask_seat", "who": "Bo"},
    {"ask": "new_fight", "title": "Next", "party": False},
]
RARE_STEPS = [
    {"do": "rules", "set": {"armor.layering": "best"}, "tables": {"cover": [{"name": "Wall", "dodge": 1}]}},
    {"do": "ready", "who": "Ada", "hands": ["Colt"], "cover": "none", "stand": True},
    {"do": "roll", "expression": "1d6", "dice": {"roll": [3]}},
    {"do": "adjust", "who": "Bo", "add": ["burning"], "remove": [], "rounds": 2},
    *({"do": "join", "sheet": sheet} for sheet in SHEETS),
    *({"do": "edit", "who": "Thug", "sheet": sheet} for sheet in SHEETS[:2]),
]


def damaged_frame(chance, keeper):
    scene = SimpleNamespace(view=lambda: keeper.state, history=keeper)
    step = chance.choice([random_step(scene, chance), chance.choice(RARE_STEPS)])
    request = chance.choice([{"ask": "preview", "command": step}, chance.choice(REQUESTS)])
    id = str(chance.random())
    frame = chance.choice(
        [
            {"type": "request", "id": id, "request": request},
            *[{"type": "command", "id": id, "command": step}] * 3,
        ]
    )
    if chance.random() < 0.15:
        return spliced(chance, json.dumps(frame).encode())
    return json.dumps(mangled(chance, frame) if chance.random() < 0.8 else frame)


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_damaged_frame_is_answered_and_no_rule_fails(capped, seed):
    chance, codes = random.Random(seed), set()
    async with Wire(capped.keeper) as keeper, Wire(capped.player, seat="Ada") as ada:
        await keeper.next()
        await ada.next()
        for _ in range(800):
            wire, frame = chance.choice([*[keeper] * 7, ada]), damaged_frame(chance, keeper)
            await wire.send(frame)
            answer = await wire.next("ack", "reply", "refused")
            assert answer.get("code") not in ("internal", "rule_failed"), (frame, answer)
            codes.add(answer.get("code", answer["type"]))
    assert codes >= {"ack", "reply", "bad_frame", "invalid", "forbidden"}


@pytest.mark.parametrize("seed", SEEDS)
async def test_damaged_handshakes_and_hellos_leave_the_server_up(capped, seed):
    chance, link = random.Random(seed), urlsplit(capped.player)
    handshake = (
        f"GET {link.path} HTTP/1.1\r\nHost: {link.netloc}\r\nOrigin: {capped.base}\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    ).encode()
    hello = {"type": "hello", "token": link.fragment, "seat": "Ada", "after": 1, "mark": "", "notices": True}
    for _ in range(60):
        reader, writer = await asyncio.open_connection(link.hostname, link.port)
        writer.write(chance.choice([spliced(chance, handshake), handshake + chance.randbytes(40)]))
        writer.write_eof()
        with suppress(ConnectionError):
            await reader.read()
        writer.close()
        async with Wire(capped.player, greet=False) as wire:
            await wire.send(json.dumps(mangled(chance, hello)))
            await wire.next()
    async with Wire(capped.keeper) as keeper:
        assert (await keeper.command("next"))["type"] == "ack"


@cache
def whole_log(seed):
    return list(export_lines(random_fight(seed, steps=25).history.lines))


def damaged_log(chance, lines):
    lines, number = [*lines], chance.choice([0, chance.randrange(len(lines))])
    if chance.random() < 0.15:
        lines[number] = spliced(chance, lines[number])
    else:
        entry = json.loads(lines[number])
        part = chance.choice([key for key in ("changes", "changes", "events", "") if entry.get(key)] + [""])
        entry = {**entry, part: mangled(chance, entry[part])} if part else mangled(chance, entry)
        lines[number] = json.dumps(entry).encode() + b"\n"
    return b"".join(lines).decode(errors="surrogateescape")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_log_is_refused_in_one_line_or_can_be_served(seed):
    chance, refused = random.Random(seed), 0
    for _ in range(100):
        try:
            history = parse_log(damaged_log(chance, whole_log(seed)))
        except Invalid as problem:
            assert "\n" not in str(problem)  # noqa: PT017
            refused += 1
            continue
        opened = History(history.lines[:1])
        feed = Feed(Record(campaign=""), opened, TablePast(opened), installed())
        for line in history.lines[1:]:
            opened.append(line)
            feed.advance(decode_entry(line))
        recap(history, keeper=True)
        recap(history, keeper=False)
        scene = Scene(installed(), live=True)
        scene.history = history
        for step in ("undo", "next", "end_round"):
            with suppress(Problem):
                scene.when(step)
    assert 0 < refused < 100


def test_serve_refuses_a_damaged_log_in_one_line(tmp_path):
    path = tmp_path / "fight.jsonl"
    path.write_bytes(b"".join(whole_log(0)).replace(b'"order":["', b'"order":["x', 1))
    command = [*AFFRAY, "serve", str(path), "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert (done.returncode != 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert "entry 1" in done.stderr
