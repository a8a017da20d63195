"""A table that plays as fast as it may, whatever befalls its server. Its commands follow from a seed."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from affray.errors import Invalid, Refused
from affray.loading import installed
from tests.faults.checker import Witness, check, stored
from tests.server.serving import PATIENCE, at, until
from tests.server.table import FIRE

# These change the state, so one that is lost or repeated shows in the views as well as in the log.
# The rules refuse some of them, such as raising one who is not dead, and those must leave no trace.
_KEEPERS = (
    {**FIRE, "force": True, "defense": "none"},
    {"do": "strike", "who": "Thug", "target": "Bo", "force": True, "defense": "none"},
    {"do": "reload", "who": "Ada", "force": True},
    {"do": "adjust", "who": "Thug", "hp": 9, "remove": ["dead"]},
    {"do": "adjust", "who": "Bo", "hp": 4, "remove": ["dead"]},
    {"do": "next"},
    {"do": "undo"},
)
_PLAYERS = ({"do": "roll", "expression": "3d6"}, {"do": "check", "skill": "Dodge"})
# Under a player's limit of messages a second.
_PAUSE_SECONDS = 0.01, 0.02
_MOST_COMMANDS = 100_000


class Table:
    """Two Keepers' screens, two seated players and a watcher, dealt out among servers that share a store.

    They play the first server's fight, unless `links` has another. `via` are relays to go through.
    """

    def __init__(self, *servers, seed, links=None, via=None):
        self._servers, self._links, self._via = servers, links or servers[0], via or servers
        self._random, self._stack = Random(seed), AsyncExitStack()
        self.witnesses, self._senders = [], []

    async def __aenter__(self):
        links = self._links
        self.keeper = await self.join(links.keeper)
        self._players = [self.keeper, await self.join(links.keeper)]
        self._players += [await self.join(links.player, seat) for seat in ("Ada", "Bo")]
        await self.join(links.watcher)
        self._play()
        return self

    async def __aexit__(self, *_):
        for sender in self._senders:
            sender.cancel()
        await asyncio.gather(*self._senders, return_exceptions=True)
        await self._stack.aclose()

    async def join(self, link, seat=None, servers=None):
        bases = [server.base for server in servers or self._via]
        first = len(self.witnesses) % len(bases)
        witness = Witness(at(bases.pop(first), link), seat, others=bases)
        self.witnesses.append(witness)
        return await self._stack.enter_async_context(witness)

    @property
    def acked(self):
        return sum(len(witness.acked) for witness in self.witnesses)

    @property
    def refusals(self):
        return Counter(code for witness in self.witnesses for code in witness.refused.values())

    async def progress(self, commands=20):
        """Wait until so many more commands have been acknowledged."""
        goal = self.acked + commands
        await until(lambda: self.acked >= goal or any(sender.done() for sender in self._senders))
        for sender in self._senders:
            if sender.done():
                raise AssertionError("a client has stopped playing") from sender.exception()

    async def random_moment(self):
        """Wait until play is under way, and then for a while."""
        await self.progress(5)
        await asyncio.sleep(self._random.uniform(0, 0.1))

    async def send(self, witness, command):
        id = self._random.randbytes(16).hex()
        try:
            witness.acked[id] = await witness.send(command, id=id)
        except (Invalid, Refused) as problem:
            if problem.code == "unauthorized":
                raise
            witness.refused[id] = problem.code

    @asynccontextmanager
    async def paused(self):
        """With every command answered. Gives the stored history."""
        await self._stop()
        yield await self._history()
        self._play()

    def forget_after(self, seq):
        for witness in self.witnesses:
            witness.forget_after(seq)

    async def check(self, catalog=None):
        """Play on a little, stop, and hold what every client was told against the store."""
        await self.progress()
        await self._stop()
        history = await self._history()
        await until(lambda: all(each.connected and each.seq >= history.seq for each in self.witnesses))
        await asyncio.to_thread(check, history, self.witnesses, catalog or installed())
        assert not self.refusals.keys() & {"internal", "id_reused", "rule_failed"}
        assert not [server.log for server in self._servers if "Traceback" in server.log]

    def _history(self):
        return stored(self._servers[0].data, self._links.fight)

    def _play(self):
        self._playing = True
        self._senders = [
            asyncio.create_task(self._keep_sending(witness, Random(self._random.random())))
            for witness in self._players
        ]

    async def _stop(self):
        self._playing = False
        await asyncio.wait_for(asyncio.gather(*self._senders), PATIENCE)

    async def _keep_sending(self, witness, random):
        for _ in range(_MOST_COMMANDS):
            if not self._playing:
                return
            command = random.choice(_KEEPERS if witness.role == "keeper" else _PLAYERS)
            if witness.seat and command["do"] == "check":
                command = {**command, "who": witness.seat}
            await self.send(witness, command)
            await asyncio.sleep(random.uniform(*_PAUSE_SECONDS))


async def start(server):
    """Start a stopped server again, while its clients go on trying."""
    await asyncio.to_thread(server.start)
