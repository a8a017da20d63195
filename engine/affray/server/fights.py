"""A campaign's fights: starting them, putting one on the table, bringing the party, and deleting."""

import logging
import time

from msgspec.structs import replace

from affray.builtin.opening import Open, choosing_just
from affray.builtin.party import Bring
from affray.declarations.commands import Step
from affray.errors import Invalid
from affray.log.history import History
from affray.model.state import PLAYERS_SIDE, Rules
from affray.names import pick
from affray.plugin_system.adopting import forget, rules_of_game
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.questions import still_waiting
from affray.server.house_rules import catching_up
from affray.server.messages import AskNewFight
from affray.server.party import carried, is_here, merged, rows_for
from affray.server.replies import FightSummary
from affray.server.room import Room, opened
from affray.server.rooms import Fields, Rooms
from affray.store.campaigns import Campaign, Grant, Member
from affray.store.records import Record
from affray.store.store import Store

log = logging.getLogger("affray.server")


def listed(campaign: Campaign, records: list[Record]) -> list[FightSummary]:
    titles = {each.id: each.title for each in records}
    return [
        FightSummary(
            id=each.id,
            title=each.title,
            ended=each.ended,
            round=each.round,
            link=each.path(campaign.tokens["keeper"]),
            on_table=each.id == campaign.table,
            played=each.touched,
            origin=_origin(each, titles),
        )
        for each in records
    ]


async def start_next(rooms: Rooms, room: Room, id: str, ask: AskNewFight) -> Record:
    """A fight with the party. This one ends, and the table follows."""
    _check_settled(room)
    party = _chosen(await party_for(rooms, room, next_fight=True), ask.who)
    history = opened(_opening(ask, room, party, rooms.catalog), rooms.catalog)
    record = await rooms.create(history, Record(id=id, campaign=room.campaign.id))
    await put_on_table(rooms, room.campaign.id, record.id, with_party=True)
    await _end(room)
    return record


async def prepare(rooms: Rooms, room: Room, id: str, ask: AskNewFight) -> Record:
    history = opened(_opening(ask, room, [], rooms.catalog), rooms.catalog)
    return await rooms.create(history, Record(id=id, campaign=room.campaign.id))


async def fork(rooms: Rooms, room: Room, id: str, seq: int) -> Record:
    room.history.check_range(seq, 1)
    record = Record(id=id, campaign=room.campaign.id, original=room.id, forked_at=seq)
    return await rooms.create(History(room.history.lines[:seq]), record)


async def bring_party(rooms: Rooms, room: Room, who: list[str] | None) -> None:
    """Into this fight, which goes on the table. The one that was there ends."""
    campaign = room.campaign
    async with rooms.room(await on_table(rooms.store, campaign) or room.id) as table:
        _check_settled(table)
        party = [each for each in _chosen(await party_for(rooms, room), who) if not is_here(each, room)]
        if party:
            state = room.history.state
            everyone = [*state.combatants.values(), *(each.combatant for each in party)]
            for step in catching_up(rooms.catalog, campaign.house_rules, state.rules, everyone)[0]:
                await room.order(step)
            rows = rows_for(party, room.history.state.rules, rooms.catalog)
            step = {"do": Bring.do, "party": [carried(each, room) for each in party], "tables": rows}
            await room.order(step)
        await put_on_table(rooms, campaign.id, room.id, with_party=True)
        if table.id != room.id:
            await _end(table)


async def party_for(rooms: Rooms, room: Room, next_fight: bool = False) -> list[Member]:
    """Those who could be brought into this fight or, as it leaves them, into the next."""
    party = await _gathered(rooms, room.campaign)
    return [
        each for each in (merged(party, room, overriding=True) if next_fight else party) if not each.retired
    ]


async def retire(rooms: Rooms, room: Room, name: str) -> None:
    """They are remembered as retired, or the fights that they are in would bring them back."""

    async def retired(campaign: Campaign) -> Fields:
        party = merged(await _gathered(rooms, campaign), room)
        gone = pick("investigator", name, [each.person.name for each in party])
        now = {"retired": True, "played": time.time()}
        return {"party": [replace(each, **now) if each.person.name == gone else each for each in party]}

    await rooms.amend(room.campaign.id, retired)


async def put_on_table(
    rooms: Rooms, campaign: str, fight: str, with_party: bool = False, **more: str
) -> Campaign:
    """The party and the seats take note of the fight that they leave."""

    async def moved(now: Campaign) -> Fields:
        if now.table == fight and not with_party and not any(map(_follows_from_now, now.grants.values())):
            return {**more}
        party, grants = await rooms.store.party(now.id), now.grants
        if await on_table(rooms.store, now):
            async with rooms.room(now.table) as left:
                party = merged(party, left)
                grants = {token: _as_known_in(left, grant) for token, grant in grants.items()}
        if with_party:
            async with rooms.room(fight) as room:
                party = merged(party, room)
        grants = {
            token: replace(each, fight="") if _follows_from_now(each) else each
            for token, each in grants.items()
        }
        return {"table": fight, "grants": grants, "seat_requests": (), "party": party, **more}

    return await rooms.amend(campaign, moved)


async def on_table(store: Store, campaign: Campaign) -> str:
    """The fight that is on the table, unless there is none or it has been lost."""
    return campaign.table if await store.record(campaign.table) else ""


async def first_shown(store: Store, campaign: Campaign) -> Record | None:
    """The fight to show its Keeper: the one on the table, or else the latest."""
    records = await store.records(campaign.id)
    return min(records, key=lambda each: each.id != campaign.table, default=None)


async def own_fight(rooms: Rooms, campaign: Campaign, fight: str) -> Record:
    record = await rooms.store.record(fight)
    if not record or record.campaign != campaign.id:
        raise Invalid("this campaign has no such fight")
    return record


async def delete(rooms: Rooms, record: Record) -> None:
    """If it is on the table, no other takes its place, since the players may not be meant to see it."""

    async def unlinked(now: Campaign) -> Fields:
        grants = {token: grant for token, grant in now.grants.items() if grant.fight != record.id}
        cleared = {"table": "", "party": await _gathered(rooms, now)} if now.table == record.id else {}
        return {"grants": grants, **cleared}

    await rooms.amend(record.campaign, unlinked)
    await rooms.store.delete(record)
    await rooms.catch_up(record.id)
    log.info("fight %s: deleted", record.id)


async def _gathered(rooms: Rooms, campaign: Campaign) -> list[Member]:
    party = await rooms.store.party(campaign.id)
    if not await on_table(rooms.store, campaign):
        return party
    async with rooms.room(campaign.table) as table:
        return merged(party, table)


def _chosen(party: list[Member], who: list[str] | None) -> list[Member]:
    if who is None:
        return [each for each in party if each.combatant.sheet.side == PLAYERS_SIDE]
    names = {pick("investigator", name, [each.person.name for each in party]) for name in who}
    return [each for each in party if each.person.name in names]


def _opening(ask: AskNewFight, room: Room, party: list[Member], catalog: Catalog) -> Step:
    """Under the same rules, less any that is no longer installed, or under a game's. Then the campaign's."""
    rules = room.history.state.rules
    in_force = RuleSet.of(catalog, rules)
    if ask.game:
        # Its packs are about to be adopted anew, and their rows must not pass for the Keeper's own.
        packs = [name for name in rules.packs if room.campaign.house_rules.get("packs", {}).get(name)]
        rules = _in_game(catalog, ask.game, replace(rules, tables=forget(catalog, rules, (), packs).tables))
    missing = [name for name in rules.names if name not in (*catalog.rules, *in_force.written)]
    options = {name: each for name, each in rules.options.items() if name in catalog.rules}
    tables = {name: rows for name, rows in rules.tables.items() if name in in_force.tables}
    rules = choose(catalog, replace(rules, options=options, tables=tables), removing=missing)
    _, rules = catching_up(catalog, room.campaign.house_rules, rules, (each.combatant for each in party))
    rules = choose(catalog, rules, tables=rows_for(party, rules, catalog))
    return choosing_just(
        rules, {"do": Open.do, "title": ask.title, "party": [carried(each) for each in party]}
    )


def _in_game(catalog: Catalog, name: str, now: Rules) -> Rules:
    """With the same house rules. The campaign's packs are adopted again, so that their switches hold."""
    game = rules_of_game(catalog, name)
    wanted = [name for name in now.wanted if name in now.written]
    written = game.written | now.written
    return replace(game, tables=game.tables | now.tables, written=written, dormant=(*game.dormant, *wanted))


def _check_settled(room: Room) -> None:
    if (pending := room.history.state.pending) and _can_be_played(room):
        raise still_waiting(pending, keeper=True)


async def _end(room: Room) -> None:
    if not room.history.state.ended and _can_be_played(room):
        await room.order({"do": "fight", "ended": True})


def _can_be_played(room: Room) -> bool:
    return not (room.damage or "faults" in room.feed.views.keeper)


def _follows_from_now(grant: Grant) -> bool:
    return bool(grant.fight) and not grant.left_behind


def _as_known_in(room: Room, grant: Grant) -> Grant:
    """So that a seat follows its investigator through a change of name."""
    if grant.seat and (person := room.audience.seating.here(grant.seat)):
        return replace(grant, seat=grant.seat.become(person))
    return grant


def _origin(record: Record, titles: dict[str, str]) -> str:
    if record.set_aside:
        return "as it was before a restore"
    if not record.original:
        return ""
    original = f"“{titles[record.original]}”" if record.original in titles else "a deleted fight"
    return f"a fork of {original}" + (f" at entry {record.forked_at}" if record.forked_at else "")
