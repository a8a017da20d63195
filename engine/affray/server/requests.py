"""Answers requests, each with only what its role may see."""

from functools import lru_cache
from hashlib import blake2s
from typing import Any

import msgspec
from msgspec.structs import replace

from affray.analysis.preview import preview
from affray.builtin.flags import RulesFlags
from affray.declarations.packs import Pack
from affray.errors import Invalid, Refused
from affray.fight_file.spreadsheet import pasted_rows
from affray.plugin_system.adopting import read_pack
from affray.plugin_system.choosing import dotted
from affray.plugin_system.packing import packed
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import check_plain
from affray.resolve.parsing import find
from affray.resolve.steps import blaming_rules
from affray.server import fights, jobs, paging, replies, seats
from affray.server import messages as wire
from affray.server.party import described
from affray.server.peer import Peer
from affray.server.room import Room
from affray.server.rooms import Rooms
from affray.server.roster import roster
from affray.server.site import Address
from affray.views.forms import forms, offers, orphans, standing
from affray.views.sentences import sentence_of
from affray.views.state import Views

# These go to a worker, and their sender's other frames are answered meanwhile.
SLOW = (
    wire.AskOdds,
    wire.AskExport,
    wire.AskSimulate,
    wire.AskSweep,
    wire.AskWhatIf,
    wire.AskImport,
    wire.AskReadPack,
    wire.AskWritePack,
)


class Requests:
    address: Address

    def __init__(self, rooms: Rooms, importer: jobs.Importer | None) -> None:
        self.rooms, self._importer = rooms, importer
        # Nobody's odds wait behind a simulation.
        self._quick = jobs.Queue(rooms.catalog, rooms.limits)
        self._long = jobs.Queue(rooms.catalog, rooms.limits)

    async def close(self) -> None:
        await self._quick.close()
        await self._long.close()

    async def answer(self, request: wire.Request, room: Room, peer: Peer) -> Any:
        """The ask's `reply`, which may be encoded already."""
        ask, keeper, catalog = request.request, peer.is_keeper, self.rooms.catalog
        if isinstance(ask, wire.KeeperAsk) and not keeper:
            raise Refused("only the Keeper may ask that", "forbidden")
        await room.attend(peer, refresh=isinstance(ask, wire.KeeperAsk) or self.rooms.store.database.shared)
        history, state = room.history, room.history.state
        match ask:
            case wire.AskStory():
                return paging.story_page(room.feed, keeper, ask.before, ask.limit)
            case wire.AskStateAt():
                then = (history if keeper else room.feed.past).state_at(ask.seq)
                return replies.PastState(ask.seq, Views(then, catalog).of(keeper))
            case wire.AskForms():
                return _forms(RuleSet.of(catalog, state.rules), keeper)
            case wire.AskOffers():
                who = find(state, ask.who, keeper)
                if peer.acting_seat() not in (None, who.id) or not (keeper or who.is_open):
                    raise Refused("you can act only for your own seat", "forbidden")
                return offers(state, catalog, who, keeper)
            case wire.AskPreview():
                check_plain(ask.command)
                return replies.Preview(preview(state, catalog, ask.command, peer.acting_seat()))
            case wire.AskOdds():
                check_plain([ask.command, ask.rules])
                if ask.rules and not keeper:
                    raise Refused("only the Keeper may try other rules", "forbidden")
                return await self._quick.run(
                    room.id, jobs.work_out_odds, state.copy(), ask.command, peer.acting_seat(), ask.rules
                )
            case wire.AskExport():
                return await self._export(ask, room, keeper)
            case wire.AskSeat():
                asked = await seats.ask_for_seat(self.rooms, room, peer, ask.who)
                return replies.SeatTicket(asked.code, asked.token)
        return await self._answer_keeper(request, room, peer)

    async def _answer_keeper(self, request: wire.Request, room: Room, peer: Peer) -> Any:
        ask, rooms, limits = request.request, self.rooms, self.rooms.limits
        # A job that watches the clock stops in time to say what it has.
        seconds = limits.job_seconds / 3
        rules = RuleSet.of(rooms.catalog, room.history.state.rules)
        match ask:
            case wire.AskSimulate() | wire.AskSweep():
                if ask.runs > limits.simulation_runs:
                    most = f"the server makes up to {limits.simulation_runs} runs"
                    raise Refused(f"{most}; `affray simulate` makes more", "limit")
                check_plain(ask.tactics)
                state = room.history.state_at(ask.seq) if ask.seq else room.history.state.copy()
                return await self._long.run(
                    room.id, jobs.run_simulation, state, ask, _flags(ask, rules), seconds
                )
            case wire.AskWhatIf():
                arguments = room.history.lines[:], _flags(ask, rules), seconds, ask.throughout
                return await self._long.run(room.id, jobs.run_what_if, *arguments)
            case wire.AskImport() if self._importer:
                file = (ask.text, ask.filename, ask.edition)
                return await self._quick.run(room.id, jobs.read_import, self._importer, *file)
            case wire.AskReadPack():
                return await self._quick.run(room.id, jobs.preview_file, rules.chosen, ask.text, ask.filename)
            case wire.AskWritePack():
                return await self._quick.run(room.id, jobs.write_pack, room.history.state.copy(), ask)
            case wire.AskSentence():
                check_plain([ask.rule, ask.tables])
                with blaming_rules(rooms.catalog):
                    return replies.Sentence(sentence_of(rules, ask.rule, ask.tables))
            case wire.AskRows():
                with blaming_rules(rooms.catalog):
                    return pasted_rows(rules, ask.table, ask.text, ask.key)
            case wire.AskStanding():
                return standing(room.history.state, rooms.catalog, find(room.history.state, ask.who))
            case wire.AskOrphans():
                return orphans(room.history.state, rooms.catalog, find(room.history.state, ask.who))
            case wire.AskLinks():
                return self._invitation(room, peer)
            case wire.AskReplaceLink():
                await seats.replace_link(rooms, room, peer, ask.role, ask.token, ask.keep)
                return self._invitation(room, peer)
            case wire.AskFreeSeat():
                await seats.free_seat(rooms, room, ask.who)
                return replies.Nothing()
            case wire.AskAnswerSeat():
                await seats.answer_seat_request(rooms, room, ask.code, ask.allow)
                return replies.Nothing()
            case wire.AskRoster():
                return await roster(rooms, room, ask)
            case wire.CampaignAsk():
                return await self._answer_about_fights(request, room)
        raise Invalid("this server was started without an importer")

    async def _answer_about_fights(self, request: wire.Request, room: Room) -> Any:
        ask, rooms, campaign = request.request, self.rooms, room.campaign
        match ask:
            case wire.AskNewFight(party=True):
                record = await fights.start_next(rooms, room, _fight_id(room, request), ask)
            case wire.AskNewFight():
                record = await fights.prepare(rooms, room, _fight_id(room, request), ask)
            case wire.AskFork():
                record = await fights.fork(rooms, room, _fight_id(room, request), ask.seq)
            case wire.AskParty():
                if ask.retire is not None:
                    await fights.retire(rooms, room, ask.retire)
                return [described(each, room) for each in await fights.party_for(rooms, room, ask.next_fight)]
            case wire.AskBringParty():
                await fights.bring_party(rooms, room, ask.who)
                return replies.Nothing()
            case wire.AskPutOnTable():
                record = await fights.own_fight(rooms, campaign, ask.fight or room.id)
                await fights.put_on_table(rooms, campaign.id, record.id)
                return replies.Nothing()
            case wire.AskDeleteFight():
                records = await rooms.store.records(campaign.id)
                if [each.id for each in records] == [ask.fight]:
                    raise Refused("that is the campaign's only fight; start another first")
                # Sent again, it finds the fight gone.
                for record in records:
                    if record.id == ask.fight:
                        await fights.delete(rooms, record)
                return replies.Nothing()
            case _:
                return fights.listed(campaign, await rooms.store.records(campaign.id))
        return replies.FightLink(record.path(campaign.tokens["keeper"]))

    def _invitation(self, room: Room, peer: Peer) -> replies.Invitation:
        invitation = self.address.seen_from(peer.origin).invitation(room.campaign, room.record)
        return replies.Invitation(**invitation, seats=seats.seat_names(room))

    async def _export(self, ask: wire.AskExport, room: Room, keeper: bool) -> replies.ExportPage:
        if not keeper and (ask.format == "log" or ask.audience == "keeper"):
            raise Refused("that export holds the Keeper's secrets; ask for the table's recap", "forbidden")
        end, offset = paging.read_cursor(ask.start, room.history)
        if ask.format == "log":
            if ask.audience == "table":
                raise Invalid("a log holds the Keeper's secrets; for the table, export a recap")
            return paging.log_page(room.history, end, offset)
        keeper = keeper and ask.audience != "table"
        if end < room.feed.past.retold_at and not keeper:
            raise Refused("the story has changed since this export began; start it again", "stale")
        written_at, text = room.recaps.get(keeper, (0, ""))
        if written_at != end:
            written = await self._quick.run(room.id, jobs.write_recap, room.history.lines[:end], keeper)
            text = msgspec.json.decode(written, type=str)
            room.recaps[keeper] = end, text
        return paging.text_page(text, end, offset)


@lru_cache(maxsize=64)
def _forms(rules: RuleSet, keeper: bool) -> msgspec.Raw:
    return msgspec.Raw(wire.encode(forms(rules, keeper)))


def _fight_id(room: Room, request: wire.Request) -> str:
    """A request that is sent again names the same fight, and so does not start a second."""
    return blake2s(wire.encode([room.record.campaign, room.id, request]), digest_size=6).hexdigest()


def _flags(ask: wire.AskSimulate | wire.AskSweep | wire.AskWhatIf, rules: RuleSet) -> RulesFlags:
    """A what-if begins before the rows that a pack names were written, so it brings them along."""
    check_plain([ask.set, ask.packs])
    packs = [read_pack(rules.catalog, each) for each in ask.packs]
    rows = [replace(packed(rules, Pack(rule=pack.rule)), rule=[]) for pack in packs]
    return RulesFlags(ask.adding, ask.without, dotted(ask.set), [*rows, *packs])
