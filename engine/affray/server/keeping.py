"""What a Keeper does outside the log: links, seats, further fights and the roster."""

import logging
from functools import partial
from typing import Any

from affray.commands.opening import sequel
from affray.dice.sources import system_dice
from affray.errors import Invalid, Refused
from affray.log.actions import Request, decide
from affray.log.history import History
from affray.names import loose, pick
from affray.play.commands import Step
from affray.play.parsing import find
from affray.play.questions import still_waiting
from affray.play.resolve import blaming_rules
from affray.rules.catalog import Catalog
from affray.rules.reading import check_plain
from affray.rules.ruleset import RuleSet
from affray.server.hall import Hall
from affray.server.limits import KIB
from affray.server.messages import encode
from affray.server.peer import Peer
from affray.server.room import Room
from affray.store.records import Record, Role, new_id, new_token

log = logging.getLogger("affray.server")


def opened(opening: Step, catalog: Catalog) -> History:
    """The history of a fight that has only just opened."""
    return History([decide(History(), catalog, Request(new_id(), opening), system_dice).encode()])


async def free_seat(room: Room, peer: Peer, name: str) -> None:
    seat = name if name in room.record.seats else find(room.history.state, name).id
    await room.amend(
        lambda now: {"seats": {who: token for who, token in now.seats.items() if who != seat}}, peer
    )
    log.info("fight %s: the Keeper freed a seat", room.id)


async def replace_link(hall: Hall, room: Room, peer: Peer, role: Role, chosen: str | None) -> None:
    """A token goes wherever it works. Any Keeper's link lists all that Keeper's fights, so those all go."""
    leaked, token = room.record.tokens[role], chosen or new_token()
    if chosen and (role != "keeper" or room.record.admits(chosen) not in (None, ("keeper", ""))):
        raise Invalid("a token can be given only for the Keeper's link, and must be new")

    def replaced(fresh: str, record: Record) -> dict[str, Any]:
        if role == "keeper" or record.tokens[role] == leaked:
            return {"tokens": {**record.tokens, role: fresh}}
        return {}

    for record in await hall.store.records(room.record.campaign):
        if record.id != room.id:
            await hall.amend(record, partial(replaced, new_token() if role == "keeper" else token))
    await room.amend(partial(replaced, token), peer)
    log.info("fight %s: the Keeper replaced the %s's link", room.id, role)


async def list_fights(hall: Hall, room: Room) -> list[dict[str, Any]]:
    return [
        {"id": each.id, "title": each.title, "ended": each.ended, "round": each.round, "link": _link(each)}
        for each in await hall.store.records(room.record.campaign)
    ]


async def start_next(hall: Hall, room: Room, id: str, title: str, party: bool) -> str:
    """With the party, this fight ends and the table follows. Without, the new one has links of its own."""
    if party and (pending := room.history.state.pending):
        raise still_waiting(pending, keeper=True)
    now, opening = room.record, sequel(room.history.state, title)
    history = opened(opening if party else {**opening, "party": []}, hall.catalog)
    if not party:
        return _link(await hall.create(history.lines, history.state, id=id, campaign=now.campaign))
    record = await hall.create(
        history.lines,
        history.state,
        id=id,
        campaign=now.campaign,
        source=now.source,
        digest=now.digest,
        tokens={**now.tokens, "keeper": new_token()},
        seats={seat: token for seat, token in now.seats.items() if seat in history.state.combatants},
    )
    await room.amend(lambda _: {"sequel": record.id})
    if not room.history.state.ended:
        await room.order({"do": "fight", "ended": True})
    return _link(record)


async def fork(hall: Hall, room: Room, id: str, seq: int) -> str:
    history, campaign = room.history, room.record.campaign
    history.entry(seq)
    return _link(await hall.create(history.lines[:seq], history.state_at(seq), id=id, campaign=campaign))


async def roster(
    hall: Hall, room: Room, save: dict[str, Any] | None, remove: str | None
) -> list[dict[str, Any]]:
    store, campaign = hall.store, room.record.campaign
    sheets = await store.roster(campaign)
    if remove is not None:
        name = loose(pick("sheet", remove, [sheet["name"] for sheet in sheets.values()]))
        await store.drop_sheet(campaign, name)
        del sheets[name]
    if save is not None:
        check_plain(save)
        rules = RuleSet.of(hall.catalog, room.history.state.rules)
        with blaming_rules(hall.catalog):
            sheet = rules.reader.checked(save, rules.keys_at("sheet"))
        name = loose(sheet["name"])
        sheets[name] = sheet
        if len(encode(sheets)) > (most := hall.limits.roster_bytes):
            raise Refused(f"the roster is at its limit of {most // KIB} KiB; remove a sheet", "limit")
        await store.keep_sheet(campaign, name, sheet)
    return [sheets[name] for name in sorted(sheets)]


def _link(record: Record) -> str:
    return record.path(record.tokens["keeper"])
