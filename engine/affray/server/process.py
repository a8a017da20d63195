"""Settings of the whole process that a server needs."""

import gc
import sys
from contextlib import suppress


def allow_many_sockets() -> None:
    """The usual soft limit of 256 or 1,024 open files is below a convention's audience."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2**15 if hard == resource.RLIM_INFINITY else min(hard, 2**15)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def collect_garbage_rarely() -> None:
    """Logs are many small objects with no cycles, which the collector would go through again and again."""
    gc.set_threshold(20_000)
