"""Arguments that several commands share.

A command takes `adding: With = None, removing: Without = None, settings: Set = None`,
and hands them to `read_rules_flags`.
"""

from itertools import combinations
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from affray.builtin.flags import RulesFlags
from affray.declarations.packs import Pack
from affray.errors import Invalid, located
from affray.fight_file.packs import load_pack
from affray.fight_file.syntax import parse_toml
from affray.loading import installed, load_file
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.validation import check_plain

With = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="RULE", help="Switch a rule on, by name or as ./rule.py, or adopt ./pack.toml."
    ),
]
Without = Annotated[list[str] | None, typer.Option("--without", metavar="RULE", help="Switch a rule off.")]
Set = Annotated[
    list[str] | None, typer.Option("--set", metavar="RULE.OPTION=VALUE", help="Set an option of a rule.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
FightFile = Annotated[Path, typer.Argument(metavar="FIGHT", help="A fight file, in TOML or JSON.")]


def rule_files(adding: list[str] | None) -> list[Path]:
    """The one-file rules among the values of `--with`, which another process must load for itself."""
    return [Path(each).expanduser() for each in adding or () if _is_file(each)]


def read_rules_flags(
    adding: list[str] | None, removing: list[str] | None = None, settings: list[str] | None = None
) -> tuple[Catalog, RulesFlags]:
    """The installed rules with any that `--with` loads from files, and the change that the flags ask for."""
    catalog, names = load_rules(adding or [])
    packs = _load_packs([Path(each).expanduser() for each in adding or () if is_pack_file(each)], catalog)
    flags = RulesFlags(names, removing or [], dict(map(read_setting, settings or ())), packs)
    # Checked here, a mistake is blamed on its flag and not on the fight.
    with located("--with"):
        # Any other name may be that of a rule which the fight itself has.
        for name in filter(catalog.has, names):
            catalog[name]
    with located("--set"):
        if flags.options:
            choose(catalog, Rules(), options=flags.options)
    return catalog, flags


def load_rules(given: list[str]) -> tuple[Catalog, list[str]]:
    """A catalog that has these rules, which are names or files, and the names of them all."""
    modules = _load_files(rule_files(given))
    names = [each for each in given if not (_is_file(each) or is_pack_file(each))]
    names += [module.RULE.name for module in modules]
    return installed().plus(*modules) if modules else installed(), names


def _load_files(paths: list[Path]) -> list[ModuleType]:
    """A file's name is its module's, and the second module or rule of a name would replace the first."""
    modules = [load_file(path) for path in paths]
    for (path, module), (other_path, other) in combinations(zip(paths, modules, strict=True), 2):
        alike = module.__name__ == other.__name__ or module.RULE.name == other.RULE.name
        if alike and not path.samefile(other_path):
            raise Invalid(f"{path} and {other_path} must differ in the names of both file and rule")
    return modules


def _load_packs(paths: list[Path], catalog: Catalog) -> list[Pack]:
    """The second pack or rule of a name would replace the first."""
    packs = [load_pack(path, catalog) for path in paths]
    for (path, pack), (other_path, other) in combinations(zip(paths, packs, strict=True), 2):
        shared_rules = {*map(loose, pack.names)} & {*map(loose, other.names)}
        alike = shared_rules or loose(pack.name or "") == loose(other.name or "")
        if alike and not path.samefile(other_path):
            raise Invalid(f"{path} and {other_path} must differ in the names of the packs and of their rules")
    return packs


def is_pack_file(rule: str) -> bool:
    return rule.lower().endswith((".toml", ".json"))


def _is_file(rule: str) -> bool:
    return rule.lower().endswith(".py")


def read_setting(text: str, flag: str = "--set", form: str = "RULE.OPTION=VALUE") -> tuple[str, Any]:
    """The value is read as in a fight file, but text needs no quotes."""
    path, equals, value = (part.strip() for part in text.partition("="))
    if not equals or not value:
        raise Invalid(f"{flag} {text}: write it as {form}")
    try:
        typed = parse_toml(f"value = {value.lower() if value.lower() in ('true', 'false') else value}")
    except (ValueError, RecursionError):
        return path, value
    check_plain(typed)
    return path, typed["value"]
