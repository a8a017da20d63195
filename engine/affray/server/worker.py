"""A worker process: it reads pickled jobs from its server, and ends when the server does."""

import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from threading import Thread

import msgspec

from affray.errors import Problem
from affray.log.history import History
from affray.plugin_system.deadline import RULE_SECONDS

LENGTH_BYTES = 8


def work() -> None:
    # Ctrl-C reaches the whole process group, and it is the server that decides what stops when.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    RULE_SECONDS.set(float(sys.argv[1]))
    Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    # Whatever a rule prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            answer = pickle.dumps(_next_job())
            answers.write(len(answer).to_bytes(LENGTH_BYTES) + answer)
            answers.flush()


def _end_with(server: int) -> None:
    """A busy worker would not notice that its pipes have closed."""
    while os.getppid() == server:
        time.sleep(0.2)
    os._exit(1)


def _next_job() -> bytes | Problem:
    function, catalog, arguments, entries = pickle.load(sys.stdin.buffer)
    lines: list[bytes] = []
    while len(lines) < entries:
        lines += pickle.load(sys.stdin.buffer)
    try:
        return msgspec.json.encode(function(catalog, History(lines), *arguments))
    except Problem as problem:
        return problem


if __name__ == "__main__":
    work()
