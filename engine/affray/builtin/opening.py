"""Opening a fight, renaming it, and ending it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from affray.builtin.house_rules import ChangeRules
from affray.builtin.party import Carried, carry_over
from affray.builtin.roster import SheetData, enlist
from affray.builtin.turns import sort_turns
from affray.declarations.commands import Command, Step
from affray.declarations.events import Aside, Event, Public, Story
from affray.declarations.packs import Rows
from affray.errors import Invalid, Refused, located
from affray.model.changes import FightSet
from affray.model.fields import Name
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.adopting import rules_of_game
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose, dotted
from affray.plugin_system.validation import convert
from affray.resolve.fight import Fight
from affray.resolve.hooks import objections, perform


class Kept(Struct, frozen=True):
    """House rules that are carried over whole, as `Rules` has them."""

    tables: Rows = {}
    written: dict[str, dict[str, Any]] = {}
    packs: dict[str, dict[str, Any]] = {}


class Open(Command):
    """The first entry of every log. `party` is combatants carried over whole from another fight.

    With a `game`, the `rules` and `options` are on top of that game's. With `kept`, they are all there is.
    """

    do = "open"
    title: Name = "Untitled fight"
    game: Name | None = None
    rules: list[Name] | None = None
    dormant: list[Name] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    tables: Rows = field(default_factory=dict)
    rule: list[dict[str, Any]] = field(default_factory=list)
    kept: Any = None
    combatants: list[SheetData] = field(default_factory=list)
    party: list[Carried] = field(default_factory=list)

    def chosen(self, catalog: Catalog) -> Rules:
        start = Rules(dormant=tuple(self.dormant), **asdict(convert(self.kept or {}, Kept)))
        if self.kept is not None:
            return choose(catalog, start, self.rules or (), (), dotted(self.options))
        start = rules_of_game(catalog, self.game) if self.game else start
        names = catalog.standard if self.rules is None and not self.game else self.rules or []
        return ChangeRules(names, set=self.options, tables=self.tables, rule=self.rule).chosen(catalog, start)


def choosing_just(rules: Rules, opening: Step) -> Step:
    """An opening, with keys that choose just these rules in place of its own."""
    chosen = {"rules": rules.names, "dormant": [*rules.dormant], "options": rules.options}
    kept = {key: each for key in Kept.__struct_fields__ if (each := getattr(rules, key))}
    replaced = ("game", "tables", "rule", "kept", *chosen)
    others = {key: each for key, each in opening.items() if loose(key) not in replaced}
    return others | chosen | {"kept": kept}


class ChangeFight(Command):
    """Rename the fight, end it, or reopen it."""

    do = "fight"
    title: Name | None = None
    ended: bool | None = None


class Opened(Event):
    type = "opened"
    title: Public[str]
    rules: Public[list[str]]
    listed: Aside[list[str]]

    def story(self) -> Story:
        return ["{title}. Round 1."]

    def for_table(self) -> Event:
        return Opened(self.title, self.listed, self.listed)


class FightChanged(Event):
    type = "fight"
    title: Public[str]
    change: Public[str]

    def story(self) -> Story:
        return ["The fight is {change}", " {title}." if self.change == "renamed" else "."]


@perform
def open_fight(fight: Fight, command: Open) -> None:
    if fight.state.title:
        raise Refused("the fight is open already")
    fight.apply(FightSet(command.title, ended=False))
    fight.set_rules(command.chosen(fight.rules.catalog))
    fight.emit(Opened(command.title, fight.state.rules.names, fight.state.rules.listed))
    carry_over(fight, command.party)
    for number, sheet in enumerate(command.combatants, 1):
        named = {loose(key): value for key, value in sheet.items()}
        with located(f"combatant {str(named.get('name', number))[:80]}"):
            if named.get("count", 1) == 1 and loose(str(named.get("name"))) in fight.state.used_names:
                raise Invalid("two combatants have this name; rename one, or use count")
            enlist(fight, sheet)
    sort_turns(fight)


@perform
def change_fight(fight: Fight, command: ChangeFight) -> None:
    title, ended = fight.state.title, fight.state.ended
    fight.apply(FightSet(command.title or title, ended if command.ended is None else command.ended))
    if fight.state.title != title:
        fight.emit(FightChanged(fight.state.title, "renamed"))
    if fight.state.ended != ended:
        fight.emit(FightChanged(fight.state.title, "reopened" if ended else "over"))


@objections
def fight_is_over(fight: Fight, intent: Command) -> Iterator[str]:
    if fight.state.ended and not isinstance(intent, ChangeFight):
        yield "the fight is over; the Keeper can reopen it"
