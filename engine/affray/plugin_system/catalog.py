"""The rules that are installed. Being here does nothing: a rule acts only in a fight that names it."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from affray.declarations.manifest import Plugin, Rule
from affray.errors import Invalid
from affray.model.state import ENGINE
from affray.names import loose, pick
from affray.plugin_system.tracing import Trace

_STANDARD = ("affray.", "affray_plugins.")
_SHIPPED = (*_STANDARD, "affray_contrib.")

# A pack as its file has it.
Shipped = dict[str, Any]


class Catalog:
    """Plugins by rule name. `broken` says why others did not load, for whoever names them.

    With a `trace`, every call of a hook is noted there.
    """

    def __init__(
        self, plugins: Iterable[Plugin], broken: Mapping[str, str] = {}, trace: Trace | None = None
    ) -> None:
        self.plugins, self.trace = {manifest_of(each).name: each for each in plugins}, trace
        self.rules = {name: self.plugins[name].RULE for name in sorted(self.plugins)}
        self.broken = {name: why for name, why in broken.items() if name not in self.rules}
        # The rules that are not Affray's standard ones, and of which less is taken on trust.
        self.strangers = frozenset(name for name in self.rules if not self._is_from(name, _STANDARD))
        self.owner = cache(self._owner)

    def __getitem__(self, name: str) -> Rule:
        found = pick("rule", name, self.listed)
        if found in self.broken:
            raise Invalid(f"the rule {found} is installed but does not load: {self.broken[found]}")
        return self.rules[found]

    @property
    def listed(self) -> list[str]:
        """The names that can be switched."""
        return [*(name for name, rule in self.rules.items() if not rule.implicit), *self.broken]

    def has(self, name: str) -> bool:
        return loose(name) in map(loose, self.listed)

    @property
    def standard(self) -> list[str]:
        return [name for name, rule in self.rules.items() if rule.standard and name not in self.strangers]

    @cached_property
    def games(self) -> dict[str, Shipped]:
        """By the name of its file, each game's pack. That of the standard rules is first."""
        rules = sorted(self.rules.values(), key=lambda rule: (rule.name in self.strangers, not rule.standard))
        return {path.stem: pack for path, pack in _shipped(path for rule in rules for path in rule.games)}

    @cached_property
    def packs(self) -> dict[str, Shipped]:
        """The other packs that the rules ship, by name."""
        found = _shipped(path for rule in self.rules.values() for path in rule.packs)
        return {pack.get("name", path.stem): {"name": path.stem, **pack} for path, pack in found}

    def is_implicit(self, name: str) -> bool:
        return name in self.rules and self.rules[name].implicit

    def is_upgrade(self, name: str, version: str) -> bool:
        """Whether a rule comes with Affray, and has had a new version since this one."""
        if name not in self.rules or not self._is_from(name, _SHIPPED):
            return False
        # Their versions are whole numbers, and one that is ahead is a later Affray's.
        return not version.isdecimal() or int(version[:9]) < int(self.rules[name].version)

    def plus(self, *plugins: Plugin) -> "Catalog":
        """With these rules too, each in place of any that has its name."""
        if any(manifest_of(each).name == ENGINE for each in plugins):
            raise Invalid(f"a rule cannot be called {ENGINE}")
        return Catalog([*self.plugins.values(), *plugins], self.broken)

    def traced(self, trace: Trace) -> "Catalog":
        return Catalog(self.plugins.values(), self.broken, trace)

    def parts(self, name: str) -> tuple[object, ...]:
        """All that holds a rule's hook implementations."""
        return self.plugins[name], *self.rules[name].parts

    def _is_from(self, name: str, packages: tuple[str, ...]) -> bool:
        plugin: object = self.plugins[name]
        return isinstance(plugin, ModuleType) and plugin.__name__.startswith(packages)

    def _owner(self, module: str) -> str | None:
        """The rule that a module, by its name, belongs to: the one rule that is written in its package."""
        homes = {name: each for name, each in self.plugins.items() if isinstance(each, ModuleType)}
        for name, home in homes.items():
            if f"{module}.".startswith(f"{home.__name__}."):
                return name
        housed = [name for name, home in homes.items() if module.startswith(f"{home.__package__}.")]
        return housed[0] if len(housed) == 1 else None


def manifest_of(plugin: object) -> Rule:
    rule = getattr(plugin, "RULE", None)
    if not isinstance(rule, Rule):
        raise Invalid("a rule needs `RULE = Rule(name=..., summary=...)`")
    return rule


def _shipped(paths: Iterable[Path]) -> Iterator[tuple[Path, Shipped]]:
    """The first file of each name. One that cannot be read spoils only itself."""
    seen = set()
    for path in paths:
        with suppress(OSError, ValueError):
            if path.stem not in seen:
                yield path, tomllib.loads(path.read_text("utf-8-sig"))
                seen.add(path.stem)
