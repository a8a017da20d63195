"""Runs long jobs in worker processes, where they can be stopped and hold up no table."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any, TypeVar
from weakref import WeakSet

from affray.errors import Problem
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import RULE_SECONDS
from affray.plugin_system.freezing import frozen

T = TypeVar("T")
_Worker = subprocess.Popen[bytes]


class Pool:
    """Up to `size` workers, started as they are needed. They get the rules and time limit that hold now."""

    def __init__(self, catalog: Catalog, size: int) -> None:
        self.size, self._catalog, self._rule_seconds = size, frozen(catalog), RULE_SECONDS.get()
        self._threads = ThreadPoolExecutor(size)
        self._jobs: WeakSet[Future[Any]] = WeakSet()
        self._idle: list[_Worker] = []

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Call `function(catalog, *arguments)` in a worker. Cancelling stops it, even once it has begun."""
        job: Future[T] = Future()
        self._jobs.add(job)
        # The catalog comes first: an argument may hold the types of a rule that it loads from a file.
        self._threads.submit(self._run, job, (self._catalog, self._rule_seconds, function, arguments))
        return job

    def close(self) -> None:
        for job in list(self._jobs):
            job.cancel()
        self._threads.shutdown()
        while self._idle:
            _stop(self._idle.pop())

    def _run(self, job: Future[Any], call: object) -> None:
        try:
            if not job.cancelled():
                job.set_result(self._ask(job, call))
        except Exception as error:
            with suppress(InvalidStateError):  # It has been cancelled.
                job.set_exception(error)

    def _ask(self, job: Future[Any], call: object) -> object:
        worker = self._free_worker()
        assert worker.stdin
        assert worker.stdout
        job.add_done_callback(lambda done: worker.kill() if done.cancelled() else None)
        try:
            pickle.dump(call, worker.stdin)
            worker.stdin.flush()
            answer = pickle.load(worker.stdout)
            # Only now, since a future that is marked as running cannot be cancelled.
            if not job.set_running_or_notify_cancel():
                raise CancelledError
        except Exception as error:
            _stop(worker)
            raise RuntimeError("a worker process gave no answer") from error
        self._idle.append(worker)
        if isinstance(answer, Problem):
            raise answer
        return answer

    def _free_worker(self) -> _Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).poll() is not None:
                _stop(worker)
            return worker
        return subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # It imports what this process does, and nothing from the current folder.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Out of the reach of Ctrl-C, on POSIX and on Windows: its parent decides what stops when.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


def _stop(worker: _Worker) -> None:
    worker.kill()
    worker.communicate()


def _work() -> None:
    if sys.platform != "win32":
        os.nice(10)
    Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    # Whatever a rule prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pickle.dump(_next_answer(), answers)
            answers.flush()


def _next_answer() -> object:
    catalog, rule_seconds, function, arguments = pickle.load(sys.stdin.buffer)
    RULE_SECONDS.set(rule_seconds)
    try:
        return function(catalog, *arguments)
    except Problem as problem:
        return problem


def _end_with(parent: int) -> None:
    """A busy worker would not notice that its pipes have closed."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    _work()
