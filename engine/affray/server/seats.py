"""Changes to who may come in: claiming, asking for and freeing seats, and replacing links."""

import logging
import secrets

from msgspec.structs import replace

from affray.errors import Invalid, Refused
from affray.model.state import Combatant
from affray.names import loose
from affray.resolve.parsing import find
from affray.server.peer import Peer
from affray.server.room import Room
from affray.server.rooms import Fields, Rooms
from affray.server.seating import Seating
from affray.store.campaigns import Campaign, Grant, Role, SeatRequest, new_token

log = logging.getLogger("affray.server")


async def claim_seat(rooms: Rooms, room: Room, name: str, token: str, claim: str | None) -> str:
    """The seat's token, which is `token` itself if that holds it already."""
    if (seat := room.audience.seating.seat_of(token)) and seat == find(room.history.state, name, False).id:
        return token
    _players_link(room.campaign, token)
    who = _investigator(room, name)
    seat_token = room.campaign.seat_token(who.id, claim or new_token())

    async def seated(campaign: Campaign) -> Fields:
        grant = replace(_players_link(campaign, token), seat=room.cast.people[who.id])
        taken = _seating(room, campaign).tokens_for(who.id)
        if seat_token in taken:
            return {}
        if any(campaign.fight_of(campaign.grants[each]) == room.id for each in taken):
            raise Refused(f"{who}'s seat is taken; you can ask the Keeper for it", "seat_taken")
        return {"grants": {**campaign.grants, seat_token: grant}}

    await rooms.amend(room.campaign.id, seated)
    log.info("fight %s: a player claimed a seat", room.id)
    return seat_token


async def ask_for_seat(rooms: Rooms, room: Room, peer: Peer, name: str) -> SeatRequest:
    """A seat has one request at a time, the latest. Its token works once the Keeper allows it."""
    link = _players_link(room.campaign, peer.tokens[-1])
    person = room.cast.people[_investigator(room, name).id]
    request = SeatRequest(f"{secrets.randbelow(10_000):04}", new_token(), replace(link, seat=person))

    async def asked(campaign: Campaign) -> Fields:
        _players_link(campaign, peer.tokens[-1])
        others = (each for each in campaign.seat_requests if each.grant.seat != person)
        return {"seat_requests": (*others, request)}

    await rooms.amend(room.campaign.id, asked)
    peer.tokens = [request.token, *(each for each in peer.tokens if each in room.campaign.holders)]
    return request


async def answer_seat_request(rooms: Rooms, room: Room, code: str, allow: bool) -> None:
    """Whoever had the seat loses it."""

    async def answered(campaign: Campaign) -> Fields:
        request = next((each for each in campaign.seat_requests if each.code == code), None)
        if not (request and (person := request.grant.seat)):
            raise Refused("nobody is asking under that code any more", "stale")
        fields: Fields = {"seat_requests": tuple(each for each in campaign.seat_requests if each != request)}
        if allow:
            held = {token for token, holder in campaign.seats.items() if holder.likeness(person)}
            fields["grants"] = {**_without(campaign, held), request.token: request.grant}
        return fields

    await rooms.amend(room.campaign.id, answered)


async def free_seat(rooms: Rooms, room: Room, name: str) -> None:
    async def freed(campaign: Campaign) -> Fields:
        return {"grants": _without(campaign, _tokens_of(room, campaign, name))}

    await rooms.amend(room.campaign.id, freed)
    log.info("fight %s: the Keeper freed a seat", room.id)


async def replace_link(
    rooms: Rooms, room: Room, peer: Peer, role: Role, chosen: str | None, keep: list[str] | None
) -> None:
    """With `keep`, every seat that it does not name is freed, even one that was taken a moment ago."""
    token = chosen or new_token()
    if chosen and (role != "keeper" or room.campaign.holders.get(chosen) not in (None, Grant("keeper"))):
        raise Invalid("a token can be given only for the Keeper's link, and must be new")
    if keep is not None and role != "player":
        raise Invalid("seats go with the players' link, so `keep` is only for that one")

    async def replaced(campaign: Campaign) -> Fields:
        if campaign.tokens[role] == token:
            return {}
        if peer.token not in campaign.holders:
            raise Refused("this link has been replaced", "unauthorized")
        gone = {each for each, grant in campaign.grants.items() if grant.role == role and not grant.seat}
        if keep is not None:
            gone |= campaign.seats.keys() - {
                each for name in keep for each in _tokens_of(room, campaign, name)
            }
        requests = () if role == "player" else campaign.seat_requests
        tokens = {**campaign.tokens, role: token}
        return {"tokens": tokens, "grants": _without(campaign, gone), "seat_requests": requests}

    # The Keeper who replaces their own link stays in, to be given the new one.
    if role == "keeper":
        peer.tokens = [peer.token, token]
    await rooms.amend(room.campaign.id, replaced)
    log.info("fight %s: the Keeper replaced the %s's link", room.id, role)


def seat_names(room: Room) -> list[str]:
    """Every seat that is taken, whether or not its investigator is in this fight."""
    return sorted({person.name for person in room.audience.seating.people.values()}, key=loose)


def _tokens_of(room: Room, campaign: Campaign, name: str) -> set[str]:
    seating = _seating(room, campaign)
    people = {token: seating.here(person) or person for token, person in campaign.seats.items()}
    named = {token for token, person in people.items() if loose(person.name) == loose(name)}
    return named or seating.tokens_for(name) or seating.tokens_for(find(room.history.state, name).id)


def _seating(room: Room, campaign: Campaign) -> Seating:
    return Seating(room.id, campaign, room.cast, room.history.state)


def _without(campaign: Campaign, tokens: set[str]) -> dict[str, Grant]:
    return {token: grant for token, grant in campaign.grants.items() if token not in tokens}


def _players_link(campaign: Campaign, token: str) -> Grant:
    grant = campaign.holders.get(token)
    if not grant or grant.role != "player" or grant.seat:
        raise Refused("only the players' link can claim a seat", "forbidden")
    return grant


def _investigator(room: Room, name: str) -> Combatant:
    who = find(room.history.state, name, keeper=False)
    if not who.is_open:
        raise Refused(f"{who} is the Keeper's to play", "forbidden")
    return who
