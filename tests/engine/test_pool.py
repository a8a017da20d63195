"""The worker processes that the server and simulations share."""

import os
import time
from contextlib import closing

import psutil
import pytest

from affray.errors import Refused
from affray.loading import installed
from affray.pool import Pool
from tests.server.serving import PATIENCE, until


@pytest.fixture
def pool():
    with closing(Pool(installed(), 1)) as pool:
        yield pool


def process_id(_):
    print("a rule's chatter")
    return os.getpid()


def fail(_, error):
    raise error


def hang(_, sign):
    sign.touch()
    time.sleep(10 * PATIENCE)


def test_a_worker_outlives_a_refusal_and_what_it_prints_goes_to_standard_error(pool, capfd):
    worker = pool.submit(process_id).result()
    with pytest.raises(Refused, match="not now"):
        pool.submit(fail, Refused("not now")).result()
    assert pool.submit(process_id).result() == worker != os.getpid()
    assert capfd.readouterr() == ("", "a rule's chatter\n" * 2)


def test_a_worker_that_crashes_says_why_and_is_replaced(pool, capfd):
    with pytest.raises(RuntimeError, match="no answer"):
        pool.submit(fail, KeyError("a bug")).result(PATIENCE)
    assert "KeyError: 'a bug'" in capfd.readouterr().err
    assert pool.submit(process_id).result()


@pytest.mark.skipif(os.name != "posix", reason="needs waitid")
def test_a_worker_that_dies_while_idle_costs_no_job(pool):
    worker = pool.submit(process_id).result()
    psutil.Process(worker).kill()
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert pool.submit(process_id).result() != worker


async def test_cancelling_or_closing_ends_a_job_that_has_begun(pool, tmp_path):
    for sign, stop in ((tmp_path / "1", lambda job: job.cancel()), (tmp_path / "2", lambda _: pool.close())):
        worker = psutil.Process(pool.submit(process_id).result())
        job = pool.submit(hang, sign)
        await until(sign.exists)
        stop(job)
        await until(lambda gone=worker: not gone.is_running())
        assert job.cancelled()
