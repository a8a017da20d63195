"""Has the rules draw a combatant's panels, and notes what each reads, to draw it again only if that changes.

What is read goes by name: a field of the combatant, or the rule whose slot it is.
"""

import logging
from collections.abc import Set
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from affray.declarations.panels import Badges, Widget
from affray.errors import PLUGIN_ERRORS, RuleFailure
from affray.model.state import Combatant, State
from affray.plugin_system.calls import Call
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import Overdue
from affray.resolve import hooks
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules

S = TypeVar("S", bound=Struct)

_WIDGETS = msgspec.json.Decoder(list[Widget])
_attribute = object.__getattribute__


class PanelFight(Fight):
    """A stranger's panel may read anything in any way, and a standard one may call a stranger's hook.

    So the notes are `trusted` only while no stranger is on. Otherwise any change has every panel drawn.
    """

    def __init__(self, state: State, catalog: Catalog) -> None:
        super().__init__(state, catalog, telling=False)
        self.trusted = catalog.strangers.isdisjoint(self.rules.rules)

    def slot(self, who: Combatant, slot: type[S]) -> S:
        if type(who) is _Noted:
            who.noted.add(self.rules.slots[slot])
            who = self.state.combatants[who.id]
        return super().slot(who, slot)


class _Noted(Combatant, frozen=True, kw_only=True):
    noted: set[str]

    def __getattribute__(self, name: str) -> Any:
        _attribute(self, "noted").add(name)
        return _attribute(self, name)


class _Panel(Struct):
    call: Call
    widgets: list[Any] = []
    failed: bool = False
    read: set[str] = set()

    def draw(self, fight: PanelFight, who: Combatant) -> None:
        """A panel that fails says so in its place: it must not keep the fight off the screen."""
        rule, hook = self.call
        self.read, self.failed = set(), False
        try:
            if fight.trusted:
                widgets = list(hook(fight, _Noted(*astuple(who), noted=self.read)) or ())
            elif rule in fight.rules.stuck_panels:
                raise RuleFailure(rule)
            else:
                with blaming_rules(fight.rules.catalog):
                    widgets = list(hook(fight, who) or ())
            self.widgets = _checked(msgspec.json.encode(widgets)) if widgets else []
        except PLUGIN_ERRORS as error:
            _report(rule, str(error))
            if isinstance(error.__cause__, Overdue):
                fight.rules.stuck_panels.add(rule)
            self.widgets, self.failed = [msgspec.to_builtins(Badges(rule, ["this panel failed"]))], True


class Panels:
    """One combatant's, under one set of rules."""

    def __init__(self, fight: PanelFight) -> None:
        self._panels = [_Panel(call) for call in fight.rules.calls[hooks.panel][Combatant]]
        # All that any of them read when it was last drawn.
        self._read: set[str] = set()

    def outdated(self, fight: PanelFight, changed: Set[str]) -> bool:
        return not (fight.trusted and self._read.isdisjoint(changed))

    def draw(
        self, fight: PanelFight, who: Combatant, changed: Set[str] | None = None
    ) -> dict[str, list[Any]]:
        """The widgets by rule. Given what has `changed`, those that read none of it are kept."""
        fight.state.combatants[who.id] = who = copy(who)
        widgets: dict[str, list[Any]] = {}
        self._read = set()
        for panel in self._panels:
            if changed is None or not (fight.trusted and panel.read.isdisjoint(changed)):
                panel.draw(fight, who)
            self._read |= panel.read
            if panel.widgets:
                rule = panel.call[0]
                follows = rule in widgets and not panel.failed
                widgets[rule] = widgets[rule] + panel.widgets if follows else panel.widgets
        return widgets


@lru_cache(maxsize=256)
def _report(rule: str, cause: str) -> None:
    """Once, though every card meets it again."""
    logging.getLogger("affray.server").warning("a panel of %s failed: %s", rule, cause)


@lru_cache(maxsize=4096)
def _checked(encoded: bytes) -> list[Any]:
    _WIDGETS.decode(encoded)
    widgets: list[Any] = msgspec.json.decode(encoded)
    return widgets
