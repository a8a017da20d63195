"""Who is on a connection, and how fast they may send."""

from time import monotonic

from msgspec import Struct

from affray.errors import Refused
from affray.server.connection import Connection, text_frame
from affray.server.messages import encode
from affray.store.campaigns import Role

_BURST_SECONDS = 2


def framed(message: Struct) -> bytes:
    """A message as it goes on the wire. With no compression, that is the same for every client."""
    return text_frame(encode(message))


class Peer(Connection):
    role: Role = "watcher"
    # The tokens that it came with, its link's last, and the one that it holds its place by.
    tokens: list[str]
    token = seat = ""
    # The address of its page, if it is a browser.
    origin = ""
    notices, last_notice = False, b""
    _spent_until = 0.0

    @property
    def is_keeper(self) -> bool:
        return self.role == "keeper"

    def acting_seat(self) -> str | None:
        """The seat that the client acts from, which for the Keeper is none. Anyone else needs one."""
        if not (self.is_keeper or self.seat):
            raise Refused("take a seat first", "forbidden")
        return self.seat or None

    def tell(self, message: Struct) -> None:
        self.push_answer(framed(message))

    def spend(self) -> None:
        """Count one message against the client's rate, or refuse it."""
        rate = self.limits.keeper_messages_a_second if self.is_keeper else self.limits.messages_a_second
        now = monotonic()
        if self._spent_until > now + _BURST_SECONDS:
            raise Refused(f"that is over the limit of {rate} messages a second; slow down", "too_fast")
        self._spent_until = max(self._spent_until, now) + 1 / rate
