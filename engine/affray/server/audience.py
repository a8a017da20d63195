"""The clients who follow one fight, and what they are told besides its updates."""

import asyncio
from collections import defaultdict

from affray.server.feed import Feed, Frames
from affray.server.messages import Close, Hello, Moved, Snapshot
from affray.server.peer import Peer, framed
from affray.server.seating import Seating


class Audience:
    seating: Seating

    def __init__(self) -> None:
        self.keepers: set[Peer] = set()
        self.table: set[Peer] = set()
        # By seat, or for all who have none: their frames are taken one at a time, however many they are.
        self.locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # By whether it is the Keeper's, and by seat.
        self._notices: dict[tuple[bool, str], bytes] = {}

    def enter(self, peer: Peer, hello: Hello, feed: Feed, seat_token: str) -> None:
        """Bring a client up to date and add it, with no wait between the two."""
        keeper, fight, campaign = peer.is_keeper, self.seating.fight, self.seating.campaign.id
        missed = None if seat_token else feed.missed(hello.after, hello.mark, keeper)
        if missed is None:
            state, seq = feed.views.of(keeper), feed.history.seq
            peer.tell(Snapshot(seq, feed.mark, fight, campaign, peer.role, state, peer.seat, seat_token))
        elif missed:
            peer.push(missed)
        (self.keepers if keeper else self.table).add(peer)
        self._notify(peer)

    def leave(self, peer: Peer) -> None:
        self.keepers.discard(peer)
        self.table.discard(peer)

    def show(self, frames: Frames) -> None:
        for peers, frame in ((self.keepers, frames.keeper), (self.table, frames.table)):
            for peer in peers:
                peer.push(frame)

    def dismiss(self, reason: str) -> None:
        for peer in (*self.keepers, *self.table):
            self._turn_out(peer, Close.RESTART, reason)

    def review(self, seating: Seating) -> None:
        """After a change of links, seats, investigators or the table: who may stay, and as whom."""
        self.seating, self._notices = seating, {}
        campaign = seating.campaign
        for peer in (*self.keepers, *self.table):
            if peer.is_keeper and campaign.tokens["keeper"] in peer.tokens:
                peer.token = campaign.tokens["keeper"]
            if peer.token not in campaign.holders:
                self._turn_out(peer, Close.REVOKED, "the Keeper has freed this seat or replaced this link")
            elif token := peer.token if peer.is_keeper else seating.best(peer.tokens):
                peer.token, peer.seat = token, seating.seat_of(token)
                self._notify(peer)
            else:
                if peer.notices:
                    peer.tell(Moved(campaign.path(peer.token)))
                self._turn_out(peer, Close.RESTART, "another fight is on the table")

    def _notify(self, peer: Peer) -> None:
        if not peer.notices:
            return
        if (key := (peer.is_keeper, peer.seat)) not in self._notices:
            self._notices[key] = framed(self.seating.notice(*key))
        if self._notices[key] != peer.last_notice:
            peer.last_notice = self._notices[key]
            peer.push(peer.last_notice)

    def _turn_out(self, peer: Peer, code: Close, reason: str) -> None:
        self.leave(peer)
        peer.dismiss(code, reason)
