"""Which campaign and fight `affray serve` shows: a stored one that goes on, or a new one."""

import hashlib
import socket
from ast import literal_eval
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from affray.builtin.flags import RulesFlags
from affray.declarations.packs import Pack
from affray.dice.sources import system_dice
from affray.errors import located
from affray.fight_file.script import Script, played, read_script
from affray.log.decide import Submission, decide
from affray.log.files import is_log, read_log
from affray.log.history import History
from affray.log.secret_ids import with_secret_ids
from affray.plugin_system.adopting import forget
from affray.server.fights import first_shown, put_on_table
from affray.server.house_rules import catching_up, keep_changes
from affray.server.messages import AskRoster
from affray.server.room import Room
from affray.server.rooms import Rooms
from affray.server.roster import roster
from affray.store.campaigns import Campaign
from affray.store.records import Record
from affray.store.store import Store
from affray.views.packs import preview_pack
from affray_clients.cli.data import checked_name, named
from affray_clients.cli.output import complain

EXAMPLES = Path(__file__).parent.parent / "examples"
# For the games that have an example of their own.
_OWN_EXAMPLES = dict.fromkeys(("seventh", "seventh_house"), "lighthouse")
# The campaign of a local folder, when none is named.
DEFAULT = "default"


class Wish(Struct, frozen=True):
    """Which fight the owner asked for."""

    file: Path | None
    new: bool
    empty: bool
    flags: RulesFlags
    campaign: str | None
    game: str | None = None
    example: str | None = None


class Chosen(Struct, frozen=True):
    """`news` is what the owner should know, if the fight is not a new one."""

    campaign: Campaign
    record: Record
    news: str = ""


async def choose_fight(rooms: Rooms, wish: Wish) -> Chosen:
    if wish.file:
        return await _from_file(rooms, wish, wish.file)
    afresh = wish.new or wish.empty or wish.game or wish.example
    campaign = None if afresh else await _stored_campaign(rooms.store, wish)
    if campaign and (record := await first_shown(rooms.store, campaign)):
        return Chosen(campaign, record, "Going on with the campaign; --new starts the example again.")
    example = wish.example or _OWN_EXAMPLES.get(wish.game or "", "warehouse")
    script = Script() if wish.empty else read_script(EXAMPLES / f"{example}.toml", rooms.catalog)
    if wish.flags or wish.game not in (None, script.game):
        # The example's first shots may not be possible under other rules.
        script = replace(script, game=wish.game or script.game, step=[])
    return await _begin(rooms, wish, played(script, rooms.catalog, wish.flags))


async def apply_flags(rooms: Rooms, record: Record, flags: RulesFlags) -> list[str]:
    """Bring a stored fight under rules flags, as its Keeper would. Returns what its owner must be told."""
    async with rooms.room(record.id) as room:
        now, view, warnings = room.history.state.rules, room.feed.views.keeper, []
        if room.damage:
            return [f"{view['damage']}; open the Keeper's link to go on from there"]
        wanted = flags.onto(now, rooms.catalog) if flags else now
        if wanted != now:
            if room.history.state.pending:
                warnings.append("a question is open, so the rules stay as they are; change them under Rules")
            else:
                await room.order({**flags.step(), "force": True})
        if flags.packs:
            await _keep_packs(rooms, room, flags.packs)
        unplayable = "the fight can be seen, but not played until the Keeper changes its rules"
        return warnings + [f"{fault}; {unplayable}" for fault in room.feed.views.keeper.get("faults", [])]


async def _keep_packs(rooms: Rooms, room: Room, packs: Sequence[Pack]) -> None:
    """They are the campaign's from now on, and their sheets the roster's."""
    catalog, now = rooms.catalog, room.history.state.rules
    names = [name for name in now.packs if name in (each.name for each in packs)]
    await keep_changes(rooms, room.campaign.id, forget(catalog, now, (), names), now)
    sheets = [sheet for pack in packs for sheet in preview_pack(catalog, now, pack).sheets]
    await roster(rooms, room, AskRoster(add=sheets, replace=False))


def _under_house_rules(rooms: Rooms, campaign: Campaign, history: History) -> History:
    """A fight's own steps are played without them, since those may depend on their dice."""
    state = history.state
    if state.pending:
        return history
    steps, _ = catching_up(
        rooms.catalog, campaign.house_rules, state.rules, state.combatants.values(), overriding=False
    )
    for number, step in enumerate(steps, 1):
        submission = Submission(f"house-rules-{number}", step, "script")
        history.append(decide(history, rooms.catalog, submission, system_dice).encode())
    return history


async def _from_file(rooms: Rooms, wish: Wish, file: Path) -> Chosen:
    read = read_log(file) if is_log(file) else read_script(file, rooms.catalog)
    content = b"".join(read.lines) if isinstance(read, History) else repr(read).encode()
    digest = hashlib.sha256(content).hexdigest()

    def history() -> History:
        with located(str(file)):
            return read if isinstance(read, History) else played(read, rooms.catalog, wish.flags)

    earlier = None if wish.new else await _earlier_fight(rooms.store, wish, file, digest)
    if not earlier or (isinstance(read, History) and earlier.record.digest != digest):
        return await _begin(rooms, wish, history(), digest)
    campaign, record = earlier.campaign, earlier.record
    # Started again in the same way, the server leaves the table where the Keeper has since taken it.
    going = campaign.served == record.id and await rooms.store.record(campaign.table)
    if record.digest != digest and await _is_untouched(rooms, record):
        edited = with_secret_ids(_under_house_rules(rooms, campaign, history()))
        new = record.changed(source=_source_of(file), digest=digest).of(edited)
        if await rooms.store.replace(record, new, edited.lines):
            await rooms.catch_up(record.id)
            return await _shown(rooms, new, f"Nobody had played {file} yet, so it has taken your edits.")
    if (going or record).ended:
        return await _begin(rooms, wish, history(), digest)
    if record.source != _source_of(file):
        await rooms.store.replace(record, record.changed(source=_source_of(file)))
    if going and going.id != record.id:
        return Chosen(campaign, going, f"Going on with the fight on the table; --new starts {file} again.")
    edits = "; --new starts it again" if record.digest == digest else ", without your edits; --new takes them"
    news = f"Going on with the unfinished fight from {file}{edits}."
    return Chosen(campaign, record, news) if going else await _shown(rooms, record, news)


async def _earlier_fight(store: Store, wish: Wish, file: Path, digest: str) -> Chosen | None:
    """Only a file's latest fight counts: one that was left behind by starting again stays behind."""
    campaigns = await store.campaigns()
    if wish.campaign is None:
        # A fight goes on in the unnamed campaign that it began in.
        own = [
            each
            for each in campaigns
            if each.name == "" or (each.name == DEFAULT and not store.database.shared)
        ]
    else:
        own = [each for each in [named(campaigns, wish.campaign)] if each]
    by_id, strict = {each.id: each for each in own}, wish.campaign is None and store.database.shared
    served = {each.served for each in own}
    found = [
        each
        for each in await store.records()
        if each.campaign in by_id
        and (each.source == _source_of(file) if strict else _is_from(each, file, digest))
    ]
    if not found:
        return None
    latest = min(found, key=lambda each: each.campaign != found[0].campaign or each.id not in served)
    return Chosen(await _mended(store, by_id[latest.campaign]), latest)


def _source_of(path: Path | None) -> str:
    """Servers that share a database may each have a different fight at the same path."""
    return ascii(f"{socket.gethostname()}:{path.resolve() if path else ''}")


def _is_from(record: Record, file: Path, digest: str) -> bool:
    """Whether it came from this path on any host, or from the same file before that was moved."""
    if not record.digest:
        return False
    was = Path(literal_eval(record.source).partition(":")[2])
    return was == file.resolve() or (record.digest == digest and not was.exists())


async def _is_untouched(rooms: Rooms, record: Record) -> bool:
    async with rooms.room(record.id) as room:
        return room.cast.untouched and not room.damage


async def _begin(rooms: Rooms, wish: Wish, history: History, digest: str = "") -> Chosen:
    store = rooms.store
    if wish.campaign is not None:
        name = checked_name(wish.campaign)
    else:
        # In a shared database, nothing joins a campaign unless it is named.
        name = "" if store.database.shared else DEFAULT
    while not (campaign := await _stored_campaign(store, wish) if name else None):
        if await store.add_campaign(campaign := Campaign(name=name)):
            break
    if not (wish.file and is_log(wish.file)):
        history = _under_house_rules(rooms, campaign, history)
    record = Record(campaign=campaign.id, source=_source_of(wish.file), digest=digest)
    return await _shown(rooms, await rooms.create(with_secret_ids(history), record))


async def _shown(rooms: Rooms, record: Record, news: str = "") -> Chosen:
    return Chosen(await put_on_table(rooms, record.campaign, record.id, served=record.id), record, news)


async def _stored_campaign(store: Store, wish: Wish) -> Campaign | None:
    campaigns = await store.campaigns()
    unnamed = {each.id: each for each in campaigns if not each.name}
    latest = [each for each in await store.records() if each.campaign in unnamed]
    if wish.campaign is not None:
        campaign = named(campaigns, wish.campaign)
    elif store.database.shared:
        # The latest fight may be another table's, so only this machine's own default counts.
        campaign = next((unnamed[each.campaign] for each in latest if each.source == _source_of(None)), None)
    elif not (campaign := named(campaigns, DEFAULT)) and latest and len(unnamed) == 1:
        # A lone campaign with no name becomes the folder's. Of several, any may be another Keeper's.
        old = await _mended(store, unnamed[latest[0].campaign])
        await store.save_campaign(old, old.changed(name=DEFAULT))
        return await _stored_campaign(store, wish)
    return campaign and await _mended(store, campaign)


async def _mended(store: Store, campaign: Campaign) -> Campaign:
    if not campaign.damaged:
        return campaign
    complain(f"the links and seats of campaign {campaign} were damaged, so it has new ones")
    new = campaign.changed(damaged=False)
    if not await store.add_campaign(new):
        await store.save_campaign(campaign, new)
    return await store.campaign(campaign.id) or new
