"""`affray rules` for a pack."""

from pathlib import Path

import typer

from affray.declarations.packs import Pack
from affray.errors import Invalid, located
from affray.fight_file.packs import load_pack, pack_text
from affray.model.state import Rules
from affray.names import loose, unknown
from affray.plugin_system.adopting import read_pack, rules_of_game
from affray.plugin_system.catalog import Catalog
from affray.views.packs import PackPreview, handout, preview_pack
from affray_clients.cli.options import is_pack_file
from affray_clients.cli.output import one_line, printable, say, say_json


def show_pack(name: str | None, catalog: Catalog, as_handout: bool, as_toml: bool, as_json: bool) -> None:
    if not name:
        raise Invalid("say which pack: its name, or ./pack.toml")
    pack = _found(name, catalog)
    with located(name if is_pack_file(name) else ""):
        rules, preview = _in_the_first_game_that_fits(catalog, pack)
    if as_json:
        say_json(preview)
    elif as_handout or as_toml:
        typer.echo(
            printable(handout(catalog, rules, pack) if as_handout else pack_text(pack)).encode(), nl=False
        )
    else:
        say(one_line(preview.name), bold=True)
        if preview.about:
            say(one_line(preview.about))
        say()
        for each in preview.provisions:
            say(one_line(f"{each.name}: {each.text}"))
            for detail in each.details:
                say(f"  {one_line(detail)}")


def _found(name: str, catalog: Catalog) -> Pack:
    if is_pack_file(name):
        return load_pack(Path(name).expanduser(), catalog)
    shipped = {**catalog.games, **catalog.packs}
    for known, data in shipped.items():
        if loose(known) == loose(name):
            return read_pack(catalog, data)
    if catalog.has(name):
        raise Invalid(f"{name} is a rule in Python, not a pack")
    raise unknown("rule", name, [*catalog.listed, *shipped])


def _in_the_first_game_that_fits(catalog: Catalog, pack: Pack) -> tuple[Rules, PackPreview]:
    problems = []
    for game in sorted(catalog.games, key=lambda game: catalog.games[game].get("edition") != pack.edition):
        try:
            rules = rules_of_game(catalog, game)
            return rules, preview_pack(catalog, rules, pack)
        except Invalid as problem:
            problems.append(problem)
    raise problems[0]
