"""`affray serve`."""

import asyncio
import gc
import logging
import shlex
import shutil
import signal
import sys
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import Annotated

import segno
import typer

from affray.errors import Invalid, located
from affray.names import pick
from affray.server.app import App, serving
from affray.server.process import allow_many_sockets
from affray.server.site import Address
from affray.store.opening import is_url
from affray_clients.cli.data import PORT, CampaignName, Data, store_at
from affray_clients.cli.options import AsJson, Set, With, Without, read_rules_flags, rule_files
from affray_clients.cli.output import complain, one_line, say, say_json
from affray_clients.cli.which_fight import EXAMPLES, Chosen, Wish, apply_flags, choose_fight
from affray_clients.importers.formats import read_characters

log = logging.getLogger("affray")

PAGE = Path(__file__).parent.parent / "web"
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def serve(
    fight: Annotated[
        Path | None, typer.Argument(metavar="FIGHT", help="A fight file, or a saved log.")
    ] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets phones in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")] = PORT,
    data: Data = None,
    campaign: CampaignName = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start again, and leave the stored fight as it is.")
    ] = False,
    empty: Annotated[bool, typer.Option("--empty", help="Start a fight with nobody in it.")] = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Start a fight of this game; `affray rules` lists them."),
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start warehouse, lighthouse or orchard.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address in links, if a proxy is in front.")
    ] = None,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Serve every stored fight, and print a campaign's links.

    FIGHT is put on its table, and goes on if it is unfinished. A campaign with no fights gets an example.
    """
    if sum(map(bool, (fight, empty, example))) > 1:
        raise Invalid("give either a FIGHT or --empty or --example")
    if fight and game:
        raise Invalid("a FIGHT has its own game, which --with changes; give either a FIGHT or --game")
    catalog, flags = read_rules_flags(adding, removing, settings)
    with located("--game"):
        game = game and pick("game", game, catalog.games)
    with located("--example"):
        example = example and pick("example", example, sorted(each.stem for each in EXAMPLES.glob("*.toml")))
    server = serving(
        store_at(data),
        catalog,
        host=host,
        port=port,
        public_url=public_url,
        page=PAGE,
        importer=read_characters,
        lan_command=_lan_command(fight, port, data, campaign, rule_files(adding)),
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    allow_many_sockets()
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(server, Wish(fight, new, empty, flags, campaign, game, example), as_json))


async def _serve(server: AbstractAsyncContextManager[App], wish: Wish, as_json: bool) -> None:
    async with server as app:
        chosen = await choose_fight(app.rooms, wish)
        record, news = chosen.record, chosen.news
        for warning in await apply_flags(app.rooms, record, wish.flags):
            complain(warning)
        stopping = asyncio.Event()
        # Windows has no signal handlers on its loop, and there Ctrl-C cancels this task instead.
        with suppress(NotImplementedError):
            for each in _SIGNALS:
                asyncio.get_running_loop().add_signal_handler(each, stopping.set)
        if as_json:
            if news:
                complain(news)
            say_json({"fight": record.id, **app.address.links(chosen.campaign, record)})
        else:
            _invite(app.address, chosen)
        log.setLevel(logging.INFO)
        log.info("serving at %s, with fights kept in %s", app.address.base, app.rooms.store.database)
        # What has been loaded by now stays for good, and the collector need not pause tables to visit it.
        gc.freeze()
        await stopping.wait()
        # Stopping waits for the store, which may hang. A second signal loses nothing by not waiting.
        for each in _SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        log.info("stopping")


def _invite(address: Address, chosen: Chosen) -> None:
    links = address.links(chosen.campaign, chosen.record)
    say(one_line(chosen.record.title), bold=True)
    say(one_line(f"Campaign: {chosen.campaign}. {chosen.news}".strip()))
    say(f"\n  Keeper    {links['keeper']}\n  Players   {links['player']}\n  Watchers  {links['watcher']}\n")
    # Half blocks make it small enough for a terminal, but not every encoding has them.
    segno.make_qr(links["player"]).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    if address.lan_command:
        say(f"\nThese links work only on this computer. To let phones in, run:\n  {address.lan_command}")
    elif address.loopback:
        say("\nThis computer is on no network, so these links work only on it.")
    say("\nEvery command is saved as it happens. Ctrl-C stops the server.", dim=True)


def _lan_command(
    fight: Path | None, port: int, data: str | None, campaign: str | None, rules: list[Path]
) -> str:
    """Every Keeper is shown this, so it leaves out a database's password."""
    words = [*_program(), "serve", *([str(fight)] if fight else [])]
    words += ["--host", "0.0.0.0", *(["--port", str(port)] if port != PORT else [])]
    words += ["--data", "postgresql://..." if is_url(data) else data] if data else []
    words += [f"--campaign={campaign}"] if campaign else []
    return shlex.join([*words, *(f"--with={rule}" for rule in rules)])


def _program() -> list[str]:
    """How this very copy of Affray is run. The `affray` on the path may be another, or none."""
    script = Path(sys.argv[0])
    if script.stem != "affray":
        return [sys.executable, "-m", "affray_clients"]
    on_path = shutil.which("affray")
    is_this_copy = on_path and Path(on_path).resolve().parent == script.resolve().parent
    return ["affray" if is_this_copy else str(script)]
