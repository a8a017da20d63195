"""One client's conversation: its hello, then its commands and requests, each answered once."""

import asyncio
import logging
import time
from contextlib import nullcontext, suppress

from affray.errors import Invalid, Problem, Refused, RuleFailure
from affray.server.admission import admit, find_fight, hear_hello
from affray.server.connection import Gone
from affray.server.frames import id_in, read_frame
from affray.server.house_rules import is_inherited, keep_changes
from affray.server.limits import KIB
from affray.server.messages import (
    Ack,
    AskImport,
    AskPing,
    AskReadPack,
    AskStop,
    Close,
    CommandFrame,
    FromClient,
    Hello,
    Refusal,
    Reply,
    Request,
)
from affray.server.peer import Peer
from affray.server.requests import SLOW, Requests
from affray.server.room import Interrupted, Room
from affray.store.database import InDoubt, StoreFailure

log = logging.getLogger("affray.server")

_SLOW_SECONDS = 0.02
_RELOAD = Close.RESTART, "the fight must be loaded again"
_NO_STORE = Close.TRY_LATER, "the server cannot reach its store"


class Session:
    __slots__ = ("_fight", "_jobs", "_peer", "_requests", "_room")
    _room: Room

    def __init__(self, peer: Peer, fight: str, requests: Requests) -> None:
        self._peer, self._fight, self._requests = peer, fight, requests
        self._jobs: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        peer, rooms = self._peer, self._requests.rooms
        try:
            hello = await hear_hello(peer)
            self._fight = await find_fight(peer, hello, self._fight, rooms.store)
            try:
                self._room = await rooms.hold(self._fight)
                await admit(peer, hello, rooms, self._room)
                await self._converse()
            finally:
                rooms.release(self._fight)
        except Gone:
            pass
        except Interrupted:
            peer.dismiss(*_RELOAD)
        except (StoreFailure, InDoubt) as failure:
            log.error("fight %s: cannot let a client in: %s", self._fight, failure)
            peer.dismiss(*_NO_STORE)
        except Problem as problem:
            address = peer.transport.get_extra_info("peername")
            log.info("fight %s: refused a hello from %s (%s)", self._fight, address, problem.code)
            if problem.code == "wait":
                peer.dismiss(Close.TRY_LATER, str(problem))
            else:
                peer.tell(self._refusal("", problem))
                peer.dismiss(Close.REVOKED if problem.code == "unauthorized" else Close.REFUSED)

    async def _converse(self) -> None:
        peer = self._peer
        try:
            while not peer.dismissed:
                data = await peer.receive()
                async with nullcontext() if peer.is_keeper else self._room.audience.locks[peer.seat]:
                    started = time.thread_time()
                    await self._take(data)
                    # After each frame the other tables get a turn, and after a slow one, as long as it took.
                    spent = time.thread_time() - started
                    await asyncio.sleep(spent if spent > _SLOW_SECONDS else 0)
                # A client that does not read its answers is not read from.
                await peer.drain()
        finally:
            self._room.audience.leave(peer)
            for job in self._jobs:
                job.cancel()
            for job in self._jobs:
                with suppress(asyncio.CancelledError):
                    await job

    async def _take(self, data: bytes) -> None:
        try:
            self._peer.spend()
            if len(data) > (most := self._peer.limits.table_command_bytes) and not self._peer.is_keeper:
                raise Refused(f"that is over the limit of {most // KIB} KiB", "limit")
            message = read_frame(data)
            if len(data) > (most := self._peer.limits.command_bytes) and not _holds_a_file(message):
                raise Refused(f"that is over the limit of {most // KIB} KiB", "limit")
            match message:
                case Request() if self._peer.transport.is_closing() and not self._peer.is_keeper:
                    # It would change nothing, and its sender has gone.
                    pass
                case Request(request=AskPing()):
                    self._peer.tell(Reply(message.id, {}))
                case Request() if isinstance(message.request, SLOW):
                    self._jobs = [job for job in self._jobs if not job.done()]
                    if len(self._jobs) >= (most := self._peer.limits.jobs_per_client):
                        raise Refused(f"wait for one of your {most} long requests to end", "busy")
                    self._jobs.append(asyncio.create_task(self._answer(message), name=message.id))
                case Request(request=AskStop(id=stopped)) if self._peer.is_keeper:
                    await self._stop(stopped)
                    self._peer.tell(Reply(message.id, {}))
                case CommandFrame() | Request():
                    await self._answer(message)
                case Hello():
                    raise Invalid("a connection has one hello; to claim a seat, connect again", "bad_frame")
        except Problem as problem:
            self._peer.tell(self._refusal(id_in(data), problem))

    async def _stop(self, id: str) -> None:
        for job in self._jobs:
            if job.get_name() == id and job.cancel():
                await asyncio.wait([job])
                self._peer.tell(Refusal(id, "stopped", "that request was stopped"))

    async def _answer(self, message: CommandFrame | Request) -> None:
        peer = self._peer
        try:
            peer.tell(await self._outcome(message))
        except Interrupted:
            peer.dismiss(*_RELOAD)
        except InDoubt as doubt:
            # Neither an ack nor a refusal would be known to be true. The client asks again, with the same id.
            log.error("fight %s: lost the store with a write in doubt: %s", self._fight, doubt)
            peer.dismiss(*_NO_STORE)
        except Problem as problem:
            peer.tell(self._refusal(message.id, problem))
        except Exception:
            log.exception("fight %s: failed to answer a %s", self._fight, peer.role)
            peer.tell(Refusal(message.id, "internal", "the server failed at this; its log says why"))

    async def _outcome(self, message: CommandFrame | Request) -> Ack | Reply:
        peer = self._peer
        if isinstance(message, Request):
            return Reply(message.id, await self._requests.answer(message, self._room, peer))
        if peer.role == "watcher":
            raise Refused("a watcher's link is for watching only", "forbidden")
        peer.acting_seat()
        before = self._room.history.state.rules
        seq = await self._room.submit(message, peer)
        history = self._room.history
        if (now := history.state.rules) is not before and not is_inherited(history, seq):
            await keep_changes(self._requests.rooms, self._room.campaign.id, before, now)
        return Ack(message.id, seq)

    def _refusal(self, id: str, problem: Problem) -> Refusal:
        """A failure's cause may quote anything, so it is for the Keeper and the log alone."""
        message = str(problem)
        if isinstance(problem, RuleFailure):
            log.error("fight %s: %r", self._fight, message, exc_info=problem.__cause__)
            message = message if self._peer.is_keeper else str(RuleFailure(problem.rule))
        elif isinstance(problem, StoreFailure):
            log.error("fight %s: %s", self._fight, message)
            message = "the server cannot use its store, so nothing was changed; its log says why"
        return Refusal(id, problem.code, message)


def _holds_a_file(message: FromClient) -> bool:
    return isinstance(message, Request) and isinstance(message.request, AskImport | AskReadPack)
