"""Fixtures for every test that needs a server, a database or a rule of its own."""

import gc
import os
import sys
import uuid
from contextlib import AsyncExitStack

import pytest

from affray.loading import load_file
from affray.server.process import collect_garbage_rarely
from tests.server.postgres import Cluster, programs
from tests.server.serving import LocalServer, ServerProcess


def pytest_collection_finish():
    """The collector would otherwise spend a tenth of the run going through the tests themselves."""
    gc.freeze()
    collect_garbage_rarely()


@pytest.fixture(autouse=True)
def _no_real_store(monkeypatch, tmp_path_factory):
    """No test may reach the fights of whoever runs it."""
    monkeypatch.setenv("AFFRAY_DATA", str(tmp_path_factory.getbasetemp() / uuid.uuid4().hex))


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server of this run's own."""
    if not programs():
        reason = "PostgreSQL is not installed (apt install postgresql)"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with Cluster(fsync=False) as running:
        yield running


@pytest.fixture
def postgres_url(cluster):
    """The address of an empty database."""
    return cluster.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def data(request, tmp_path):
    """An empty store of each kind, as `--data` takes it."""
    return str(tmp_path / "data") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
async def start_server(tmp_path):
    """`await start_server(data=…, limits=…)` starts a server on the test's own event loop."""
    async with AsyncExitStack() as stack:

        async def start(data=tmp_path / "data", **options):
            return await stack.enter_async_context(LocalServer(data, **options))

        yield start


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
def serve(tmp_path):
    """`serve(*arguments, data=…)` runs `affray serve` as a real process, until the test ends."""
    processes = []

    def start(*arguments, data=tmp_path / "data", **options):
        processes.append(ServerProcess(arguments, data, tmp_path / f"server-{len(processes)}.log", **options))
        return processes[-1].start()

    yield start
    for process in processes:
        process.kill()


PREAMBLE = """
from msgspec import Struct
from affray.api import *
from affray_plugins.combat.api import *
class Luck(Struct):
    left: int = 0
class Jinx(Event):
    type = "jinx"
    level: int
RULE = Rule(name="jinx", summary="For tests.", slot=Luck)
"""


@pytest.fixture
def rule(tmp_path):
    """`rule(source)` is the module of a one-file rule called jinx, with these hooks."""

    def load(source):
        path = tmp_path / "jinx.py"
        path.write_text(PREAMBLE + source)
        return load_file(path)

    yield load
    sys.modules.pop("affray_file_jinx", None)
