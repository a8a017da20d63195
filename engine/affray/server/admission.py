"""A client's hello: whether its token lets it in, and to which fight."""

import asyncio

from affray.errors import Invalid, Refused
from affray.server.fights import first_shown, on_table
from affray.server.frames import read_frame
from affray.server.messages import Close, Hello, Moved
from affray.server.peer import Peer
from affray.server.room import Interrupted, Room
from affray.server.rooms import Rooms
from affray.server.seats import claim_seat
from affray.store.campaigns import Campaign
from affray.store.store import Store

_NO_SUCH_LINK = "this link opens no fight here; ask the Keeper for a new one"


async def hear_hello(peer: Peer) -> Hello:
    seconds = peer.limits.hello_seconds
    try:
        async with asyncio.timeout(seconds):
            hello = read_frame(await peer.receive())
    except TimeoutError:
        # A phone that slept, or a slow line, is welcome to try again.
        peer.dismiss(Close.TRY_LATER, f"no hello came within {seconds:g} seconds")
        raise Interrupted from None
    if not isinstance(hello, Hello):
        raise Invalid("the first frame must be a hello", "bad_frame")
    return hello


async def find_fight(peer: Peer, hello: Hello, place: str, store: Store) -> str:
    """The fight that a link to `place` opens. A bad token loads nothing, and learns nothing."""
    campaign = await store.campaign(place)
    if not campaign:
        raise Refused(_NO_SUCH_LINK, "unauthorized")
    peer.tokens, peer.notices = _usable(campaign, hello), hello.notices
    grants = [campaign.holders[each] for each in peer.tokens if each in campaign.holders]
    if not grants:
        raise Refused(_NO_SUCH_LINK, "unauthorized")
    peer.role = grants[0].role
    if not peer.is_keeper:
        if not (fight := grants[0].fight or await on_table(store, campaign)):
            raise Refused("the Keeper has put no fight on the table", "wait")
        return fight
    if place == campaign.id:
        if record := await first_shown(store, campaign):
            return record.id
        raise Refused("this campaign has no fights; `affray serve` starts one", "deleted")
    if not await store.record(place):
        if peer.notices:
            peer.tell(Moved(campaign.path(hello.token)))
        raise Refused("that fight has been deleted", "deleted")
    return place


async def admit(peer: Peer, hello: Hello, rooms: Rooms, room: Room) -> None:
    most, claimed = peer.limits.connections_per_fight, ""
    if not peer.is_keeper and len(room.audience.table) >= most:
        raise Refused(f"this fight is at its limit of {most} connections", "wait")
    if hello.seat and not peer.is_keeper:
        claimed = await claim_seat(rooms, room, hello.seat, hello.token, hello.claim)
        peer.tokens = [claimed, hello.token]
    seating = room.audience.seating
    if not any(token in seating.campaign.holders for token in peer.tokens):
        raise Refused(_NO_SUCH_LINK, "unauthorized")
    token = hello.token if peer.is_keeper else seating.best(peer.tokens)
    if room.closed or not token:
        raise Interrupted
    peer.token, peer.seat = token, seating.seat_of(token)
    if peer.is_keeper:
        peer.message_bytes = peer.limits.keeper_frame_bytes
    room.audience.enter(peer, hello, room.feed, "" if claimed == hello.token else claimed)


def _usable(campaign: Campaign, hello: Hello) -> list[str]:
    """A client's seats count with the players' link, and with any link that has been replaced."""
    link = campaign.holders.get(hello.token)
    if hello.seat or (link and (link.role != "player" or link.seat)):
        return [hello.token]
    # One that has only been asked for may yet be allowed.
    held = {**campaign.grants, **{each.token: each.grant for each in campaign.seat_requests}}
    seats = [each for each in hello.seats if each in held and held[each].seat]
    return [*(each for each in seats if not link or held[each].fight == link.fight), hello.token]
