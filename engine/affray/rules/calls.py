"""Whom each hook calls. pluggy registers and validates the functions, and the lists are kept here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import isgeneratorfunction
from itertools import islice
from types import ModuleType
from typing import Any, get_args, get_type_hints

import pluggy
from msgspec.structs import replace

from affray import limits
from affray.errors import RuleFailure
from affray.play.commands import Command
from affray.play.events import Signal
from affray.rules.catalog import OWN_RULES
from affray.rules.hooks import PROJECT, Hook, terms
from affray.rules.terms import Looked, Term
from affray.rules.watching import watching

# A rule's name, and its function of the fight and the subject.
Call = tuple[str, Callable[[Any, Any], Any]]

# The engine's hooks can name these subjects only in quotes.
_QUOTED = {"Command": Command, "Signal": Signal}


class Calls(dict[type, tuple[Call, ...]]):
    """By type of subject, whom a hook calls: sorted by rule, so listing order changes nothing."""

    def __init__(self, hook: Hook[Any, Any], implementations: Iterable[pluggy.HookImpl]) -> None:
        self._all = [_prepared(hook, each) for each in sorted(implementations, key=_place_in_line)]

    def __missing__(self, subject: type) -> tuple[Call, ...]:
        self[subject] = tuple(call for handled, call in self._all if issubclass(subject, handled))
        return self[subject]


def calls_of(
    hooks: Sequence[Hook[Any, Any]], modules: Mapping[str, Iterable[ModuleType]]
) -> dict[Hook[Any, Any], Calls]:
    """`modules` holds, by rule, those that implement hooks."""
    manager = _Manager(PROJECT)
    manager.add_hookspecs(type("Specs", (), {hook.name: hook.spec for hook in hooks}))
    for rule, parts in modules.items():
        try:
            for module in parts:
                if manager.is_registered(module):
                    raise RuleFailure(rule, f"its part {module.__name__} is listed twice, or by another rule")
                manager.register(module, f"{rule}:{module.__name__}")
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            named = (hook for hook in hooks if f"hook {hook.name!r}" in str(error))
            hint = "".join(f"; a `{hook.name}` hook takes `fight` and `{hook.subject}`" for hook in named)
            raise RuleFailure(rule, f"{error}{hint}") from None
    return {hook: Calls(hook, getattr(manager.hook, hook.name).get_hookimpls()) for hook in hooks}


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: Any, name: str) -> pluggy.HookimplOpts | None:
        """A function counts in the module that defines it, and not again in one that imports it."""
        options = super().parse_hookimpl_opts(plugin, name)
        return options if options and getattr(plugin, name).__module__ == plugin.__name__ else None


def _place_in_line(implementation: pluggy.HookImpl) -> tuple[list[str], int]:
    return implementation.plugin_name.split(":"), implementation.function.__code__.co_firstlineno


def _prepared(hook: Hook[Any, Any], each: pluggy.HookImpl) -> tuple[Any, Call]:
    """The classes of subject that an implementation handles, and its call. One that cannot work fails."""
    rule, function = each.plugin_name.partition(":")[0], each.function
    if each.wrapper or each.hookwrapper or each.tryfirst or each.trylast or each.kwargnames:
        raise RuleFailure(rule, f"{function.__name__} must be a plain hook, with no defaults")
    yields = isgeneratorfunction(function)
    if yields and hook.gives_one:
        raise RuleFailure(rule, f"{function.__name__} cannot `yield`, since it is a `{hook.name}` hook")
    call = _positional(function, each.argnames, hook.subject)
    # Affray's own rules are type-checked and tested for leaks, and some are called too often to pay for this.
    if hook.gives_many and not function.__module__.startswith(OWN_RULES):
        call = _giving_many(call, rule, function.__name__)
        if hook is terms:
            call = _keeping_secrets(call)
    return _handled(hook, function, rule), (rule, call)


def _handled(hook: Hook[Any, Any], function: Callable[..., Any], rule: str) -> Any:
    given = hook.spec.__annotations__.get(hook.subject, object)
    given = _QUOTED.get(given, given)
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


def _giving_many(call: Callable[[Any, Any], Any], rule: str, name: str) -> Any:
    """A lone answer would fail in whichever rule had asked, or if it is text, be taken letter by letter."""

    def checked(fight: Any, subject: Any) -> list[Any]:
        answers = call(fight, subject) or ()
        if type(answers) is str or not hasattr(answers, "__iter__"):
            raise RuleFailure(rule, f"{name} must `yield` its answer, or return a list")
        given = list(islice(answers, limits.ANSWERS + 1))
        if len(given) > limits.ANSWERS:
            raise RuleFailure(rule, f"{name} is over the limit of {limits.ANSWERS:,} answers")
        return given

    return checked


def _keeping_secrets(call: Callable[[Any, Any], list[Any]]) -> Any:
    """A rule's terms are about any closed sheet that it has read, whether or not it says so."""

    def watched(fight: Any, quantity: Any) -> list[Any]:
        if not fight.telling:
            return call(fight, quantity)
        with watching(fight.state.combatants.values()) as seen:
            given = call(fight, quantity)
        if not seen:
            return given
        closed = next(iter(seen.values()))
        marked = [replace(each, about=closed) if isinstance(each, Term) else each for each in given]
        return [*marked, Looked(0, "", closed)]

    return watched
