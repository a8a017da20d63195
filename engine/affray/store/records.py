"""What a store knows of a fight besides its log."""

import random
import secrets
import time
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from affray.log.history import History

_stamps = random.Random()


def new_id() -> str:
    return secrets.token_hex(6)


def new_stamp() -> str:
    """It need not be secret, and each command takes two, so it is spared the system call."""
    return _stamps.getrandbits(48).to_bytes(6).hex()


class Stamped(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    # New with each write. It is random, so that a restored backup cannot come round to an old one.
    stamp: str = field(default_factory=new_stamp)

    def changed(self, **fields: Any) -> Self:
        return replace(self, stamp=new_stamp(), **fields)

    def path(self, token: str) -> str:
        """A link, less the server's address."""
        return f"/f/{self.id}#{token}"


class Record(Stamped, frozen=True, kw_only=True):
    campaign: str
    # Names the file that the fight came from, and what that file held.
    source: str = ""
    digest: str = ""
    # The fight that this one is a fork of, and at which entry, if that is known.
    original: str = ""
    forked_at: int = 0
    # It is what a restore replaced in its original.
    set_aside: bool = False
    seq: int = 0
    size: int = 0
    title: str = ""
    ended: bool = False
    round: int = 1
    # When its last entry was made.
    touched: float = field(default_factory=time.time)

    def of(self, history: History) -> Self:
        """The record of this log."""
        state, size = history.state, sum(map(len, history.lines))
        return replace(
            self, seq=history.seq, size=size, title=state.title, ended=state.ended, round=state.turns.round
        )
