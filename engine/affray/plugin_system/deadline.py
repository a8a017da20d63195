"""Stops a rule that does not return. Only a server sets limits: elsewhere, Ctrl-C or a debugger will do."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic, thread_time
from traceback import walk_stack
from types import FrameType
from typing import Any

from affray.plugin_system.catalog import Catalog
from affray.plugin_system.guard import module_of, running

# How long one command may take, and how much processor time while no stranger's rule is running.
RULE_SECONDS = ContextVar("rule_seconds", default=inf)
BUSY_SECONDS = ContextVar("busy_seconds", default=inf)
# The rules that have been stopped. They get this little time, so that play goes on around them.
stopped: set[str] = set()
_SECONDS_ONCE_STOPPED = 0.25
_SECONDS_TO_UNWIND = 0.5
_TICK = 0.05


class Overdue(BaseException):
    """Passes any `except Exception` in a rule."""


class _Clock(threading.local):
    running = False
    started = 0.0


_clock = _Clock()


def restart_clock() -> None:
    """Odds and simulations run many commands, and each has the whole time."""
    if _clock.running:
        _clock.started = monotonic()


@contextmanager
def time_limit(catalog: Catalog) -> Iterator[None]:
    """Raises `Overdue` in the code inside, once the clock has run for too long."""
    seconds = RULE_SECONDS.get()
    if seconds == inf or _clock.running:
        yield
        return
    has_alarm = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    with _by_alarm(seconds, catalog) if has_alarm else _by_thread(seconds):
        _clock.running, _clock.started = True, monotonic()
        try:
            yield
        finally:
            _clock.running = False


@contextmanager
def _by_alarm(seconds: float, catalog: Catalog) -> Iterator[None]:
    """A signal also ends a sleep, a read or a regular expression."""
    tracer, raised = sys.gettrace(), -inf
    left, ticked = BUSY_SECONDS.get(), thread_time()

    def tick(_: int, frame: FrameType | None) -> None:
        nonlocal raised, left, ticked
        if not (frame and _clock.running):
            return
        frames = list(walk_stack(frame))
        strangers = catalog.strangers & {each.rule for each in running(reversed(frames), catalog)}
        late = monotonic() - _clock.started > (_SECONDS_ONCE_STOPPED if strangers & stopped else seconds)
        left -= 0 if strangers else thread_time() - ticked
        ticked = thread_time()
        # Affray's own code lets it pass, and a second one would cut short its tidying up.
        if (late or left < 0) and (strangers or monotonic() - raised > _SECONDS_TO_UNWIND):
            if raised > -inf:
                _raise_in_handlers([each for each, _ in frames])
            raised = monotonic()
            raise Overdue

    handler = signal.signal(signal.SIGALRM, tick)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        _clock.running = False
        signal.setitimer(signal.ITIMER_REAL, *timer)
        # A last tick may still be on its way, and by default it would end the process.
        signal.signal(signal.SIGALRM, handler if callable(handler) else signal.SIG_IGN)
        if raised > -inf:
            sys.settrace(tracer)


def _raise_in_handlers(frames: list[FrameType]) -> None:
    """A rule has swallowed the exception with a bare `except`, so it is raised again inside that clause."""

    def again(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            raise Overdue
        return again

    for frame in frames:
        if module_of(frame).startswith("affray."):
            break
        frame.f_trace = again
    sys.settrace(lambda *_: None)


@contextmanager
def _by_thread(seconds: float) -> Iterator[None]:
    """Windows has no alarm, and nor has any thread but the main one. This stops only running Python."""
    thread, clock, done = threading.get_ident(), vars(_clock), threading.Event()

    def watch() -> None:
        while not done.wait(_TICK):
            if clock.get("running") and monotonic() - clock["started"] > seconds:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overdue))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
