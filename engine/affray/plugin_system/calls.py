"""Whom each hook calls. pluggy finds and validates the implementations, and `Fight` calls these lists."""

from collections.abc import Callable, Iterable, Mapping
from inspect import isgeneratorfunction
from types import ModuleType
from typing import Any, get_args, get_type_hints

import pluggy

from affray.declarations.hooks import PROJECT, Hook
from affray.errors import RuleFailure
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.guard import Guard

# A rule's name, and its function of the fight and the subject.
Call = tuple[str, Callable[[Any, Any], Any]]


class Calls(dict[type, tuple[Call, ...]]):
    """By type of subject, whom a hook calls: sorted by rule, so listing order changes nothing."""

    def __init__(self, calls: list[tuple[Any, Call]]) -> None:
        self._all = calls

    def __missing__(self, subject: type) -> tuple[Call, ...]:
        self[subject] = tuple(call for handled, call in self._all if issubclass(subject, handled))
        return self[subject]

    def without(self, rules: frozenset[str]) -> "Calls":
        return Calls([(handled, call) for handled, call in self._all if call[0] not in rules])


def calls_of(
    catalog: Catalog, on: Iterable[str], written: Mapping[str, object]
) -> dict[Hook[Any, Any], Calls]:
    """A rule may implement the hooks of one that is off. They are then never called.

    The `written` rules come after the installed ones, so that a table's own have the last word.
    """
    on = [*on]
    hooks = {hook.name: hook for name in (*catalog.rules, *on) for hook in catalog.rules[name].hooks}
    manager = _Manager(PROJECT)
    manager.add_hookspecs(type("Specs", (), {name: hook.spec for name, hook in hooks.items()}))
    rule_of: dict[str, str] = {}
    for rule in on:
        try:
            for number, part in enumerate(catalog.parts(rule)):
                name = getattr(part, "__name__", f"{number:03}")
                if manager.is_registered(part):
                    raise RuleFailure(rule, f"its part {name} is listed twice, or by another rule")
                manager.register(part, f"{rule} {name}")
                rule_of[f"{rule} {name}"] = rule
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            named = (hook for name, hook in hooks.items() if f"hook {name!r}" in str(error))
            hint = "".join(f"; a `{hook.name}` hook takes `fight` and `{hook.subject}`" for hook in named)
            raise RuleFailure(rule, f"{error}{hint}") from None
    for rule, plugin in written.items():
        manager.register(plugin, f"written: {rule}")
        rule_of[f"written: {rule}"] = rule

    def place_in_line(each: pluggy.HookImpl) -> tuple[bool, str, str, int]:
        rule, line = rule_of[each.plugin_name], each.function.__code__.co_firstlineno
        return rule in written, rule.casefold() if rule in written else rule, each.plugin_name, line

    def calls(hook: Hook[Any, Any]) -> Calls:
        found = sorted(getattr(manager.hook, hook.name).get_hookimpls(), key=place_in_line)
        return Calls([_prepared(catalog, hook, rule_of[each.plugin_name], each) for each in found])

    return {hook: calls(hook) for hook in hooks.values()}


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: Any, name: str) -> pluggy.HookimplOpts | None:
        """A module that only imports a function does not implement its hook a second time."""
        if (
            isinstance(plugin, ModuleType)
            and getattr(vars(plugin).get(name), "__module__", "") != plugin.__name__
        ):
            return None
        return super().parse_hookimpl_opts(plugin, name)


def _prepared(catalog: Catalog, hook: Hook[Any, Any], rule: str, each: pluggy.HookImpl) -> tuple[Any, Call]:
    """The classes of subject that an implementation handles, and its call. One that cannot work fails."""
    function = each.function
    if each.wrapper or each.hookwrapper or each.tryfirst or each.trylast or each.kwargnames:
        raise RuleFailure(rule, f"{function.__name__} must be a plain hook, with no defaults")
    if isgeneratorfunction(function) and hook.gives_one:
        raise RuleFailure(rule, f"{function.__name__} cannot `yield`, since it is a `{hook.name}` hook")
    call = _positional(function, each.argnames, hook.subject)
    if rule in catalog.strangers:
        call = Guard(rule, hook, function, call)
    if catalog.trace:
        call = catalog.trace.noting(hook, rule, function.__name__, call)
    return _handled(hook, function, rule), (rule, call)


def _handled(hook: Hook[Any, Any], function: Callable[..., Any], rule: str) -> Any:
    given = hook.spec.__annotations__.get(hook.subject, object)
    handled = function.__annotations__.get(hook.subject, object)
    place = f"the type of `{hook.subject}` in {function.__name__}"
    try:
        handled = get_type_hints(function)[hook.subject] if isinstance(handled, str) else handled
        # This raises for what cannot be matched against a class, such as `list[Blow]`.
        issubclass(object, handled)
        for kind in get_args(handled) or [handled]:
            if isinstance(given, type) and not (issubclass(given, kind) or issubclass(kind, given)):
                raise RuleFailure(
                    rule, f"{place} must be a kind of {given.__name__}, and {kind.__name__} is not"
                )
    except (NameError, TypeError) as error:
        raise RuleFailure(rule, f"{place} must be a class: {error}") from None
    return handled


def _positional(function: Any, takes: tuple[str, ...], subject: str) -> Any:
    """As with any pluggy hook, an implementation names only the arguments that it wants."""
    if takes == ("fight", subject):
        return function
    if takes == (subject,):
        return lambda _, value: function(value)
    return lambda fight, value: function(*(fight if name == "fight" else value for name in takes))
