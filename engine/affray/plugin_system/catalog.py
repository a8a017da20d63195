"""The rules that are installed. Being here does nothing: a rule acts only in a fight that names it."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import ModuleType

from affray.declarations.manifest import Game, Plugin, Rule
from affray.errors import Invalid
from affray.model.state import ENGINE
from affray.names import pick
from affray.plugin_system.tracing import Trace

_STANDARD = ("affray.", "affray_plugins.")
_SHIPPED = (*_STANDARD, "affray_contrib.")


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
        listed = (each for each, rule in self.rules.items() if not rule.implicit)
        found = pick("rule", name, [*listed, *self.broken])
        if found in self.broken:
            raise Invalid(f"the rule {found} is installed but does not load: {self.broken[found]}")
        return self.rules[found]

    @property
    def standard(self) -> list[str]:
        return [name for name, rule in self.rules.items() if rule.standard and name not in self.strangers]

    @property
    def games(self) -> dict[str, tuple[Game, Rule]]:
        """By name, each with its rule. That of the standard rules is first."""
        found = [(game, rule) for rule in self.rules.values() for game in rule.games]
        found.sort(key=lambda each: (each[1].name in self.strangers, not each[1].standard, each[0].label))
        return {game.name: next(each for each in found if each[0].name == game.name) for game, _ in found}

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
