"""`affray fights`."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict

from affray.errors import Invalid
from affray.loading import installed
from affray.names import loose, unknown
from affray.server.fights import delete, listed
from affray.server.limits import Limits
from affray.server.rooms import Rooms
from affray.server.site import public_base
from affray.store.campaigns import Campaign
from affray.store.opening import open_store
from affray.store.records import Record
from affray.store.store import Store
from affray_clients.cli.data import PORT, CampaignName, Data, checked_name, named, store_at
from affray_clients.cli.options import AsJson
from affray_clients.cli.output import one_line, say, say_json, say_table

Fights = list[tuple[Campaign, list[Record]]]


def fights(
    data: Data = None,
    campaign: CampaignName = None,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The server's address, for the links.")
    ] = f"http://127.0.0.1:{PORT}",
    deleting: Annotated[
        str | None, typer.Option("--delete", metavar="FIGHT", help="Delete the fight with this id or title.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Give the campaign this name.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the campaigns and their fights, with their links. It is safe while servers run."""
    store, base = store_at(data), public_base(public_url)
    found = asyncio.run(_read(store, campaign))
    if deleting is not None:
        record = _one_fight(found, deleting)
        if not yes:
            typer.confirm(
                one_line(f"Delete {record.title!r}, with its {record.seq} entries, for good?"), abort=True
            )
        asyncio.run(_delete(store, record))
        say(one_line(f"Deleted {record.title!r}."))
    elif rename is not None:
        if len(found) != 1:
            raise Invalid("say which campaign to rename, with --campaign")
        asyncio.run(_rename(store, found[0][0], checked_name(rename)))
        say(one_line(f"Campaign {found[0][0].id} is now {checked_name(rename)}."))
    elif as_json:
        say_json([_described(*each, base) for each in found])
    else:
        for each in found:
            _print(_described(*each, base), each[0])


async def _read(data: str | Path, name: str | None) -> Fights:
    async with open_store(data, read_only=True) as store:
        campaigns = await store.campaigns()
        if name is not None:
            if not (campaign := named(campaigns, name)):
                raise unknown("campaign", name, map(str, campaigns))
            campaigns = [campaign]
        return [(each, await store.records(each.id)) for each in campaigns]


def _one_fight(found: Fights, wanted: str) -> Record:
    records = [record for _, records in found for record in records]
    fitting = [each for each in records if loose(wanted) in (each.id, loose(each.title))]
    if not fitting:
        raise unknown("fight", wanted, [name for each in records for name in (each.title, each.id)])
    if len(fitting) > 1:
        raise Invalid(f"several fights have that title; give an id: {', '.join(each.id for each in fitting)}")
    return fitting[0]


async def _delete(data: str | Path, record: Record) -> None:
    async with open_store(data) as store:
        await delete(_rooms(store), record)


async def _rename(data: str | Path, campaign: Campaign, name: str) -> None:
    async def renamed(_: Campaign) -> dict[str, Any]:
        return {"name": name}

    async with open_store(data) as store:
        if (other := named(await store.campaigns(), name)) and other.id != campaign.id:
            raise Invalid(f"another campaign is called {other}; rename that one first")
        await _rooms(store).amend(campaign.id, renamed)


def _rooms(store: Store) -> Rooms:
    return Rooms(store, installed(), Limits())


def _described(campaign: Campaign, records: list[Record], base: str) -> dict[str, Any]:
    fights = [
        {**asdict(each), "link": "" if campaign.damaged else base + each.link}
        for each in listed(campaign, records)
    ]
    links: dict[str, str] = {role: base + campaign.path(token) for role, token in campaign.tokens.items()}
    return {"id": campaign.id, "name": campaign.name, **({} if campaign.damaged else links), "fights": fights}


def _print(described: dict[str, Any], campaign: Campaign) -> None:
    say(one_line(f"Campaign {campaign}"), bold=True)
    if campaign.damaged:
        say(one_line(f"  Its links are damaged. `affray serve --campaign {campaign.id}` makes new ones."))
    else:
        labels = {"keeper": "Keeper", "player": "Players", "watcher": "Watchers"}
        say_table([(label, described[role]) for role, label in labels.items()], indent=2)
    for each in described["fights"]:
        played = datetime.fromtimestamp(each["played"]).strftime("%Y-%m-%d %H:%M")
        facts = ["ended" if each["ended"] else f"round {each['round']}", played, each["origin"]]
        facts = ["on the table", *facts] if each["on_table"] else facts
        say("\n" + one_line(f"  {each['id']}  {each['title']} ({', '.join(filter(None, facts))})"))
        say(f"    {each['link']}")
    say()
