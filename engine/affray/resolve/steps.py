"""Resolves one command through the hooks. Every way of running a fight comes through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from affray.declarations.commands import Command, Step, secret_fields
from affray.declarations.events import Performed
from affray.dice.sources import ScriptedDice
from affray.errors import PLUGIN_ERRORS, Problem, Refused, RuleFailure
from affray.model.state import ENGINE
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import Overdue, restart_clock, stopped, time_limit
from affray.plugin_system.guard import running
from affray.resolve import hooks
from affray.resolve.fight import Fight
from affray.resolve.parsing import parse_step, verb_of


class Interrupt(BaseException):
    """Stops a command on purpose, past any `except Exception` in a rule."""


def resolve(fight: Fight, step: Step, seat: str | None = None, spare_dice: bool = False) -> None:
    """Carry a step out on `fight`. Dice that it gives and nothing uses are an error, unless `spare_dice`."""
    if fight.rules.faults and verb_of(step) != "rules":
        check_rules(fight, keeper=seat is None)
    with blaming_rules(fight.rules.catalog):
        command, overrides = parse_step(fight, step, seat)
        fight.forced = overrides.force
        script = ScriptedDice(overrides.dice, fight.dice) if overrides.dice else None
        if script:
            fight.dice, fight.dice_for_show = script, script.for_show
        carry_out(fight, command)
        if script and not spare_dice:
            script.check_all_used()


def check_rules(fight: Fight, keeper: bool = True) -> None:
    """Refuse to go on without the very rules that the fight was using."""
    if fight.rules.faults:
        cause = "; ".join(fight.rules.faults) if keeper else "the server lacks a rule that the fight uses"
        raise Refused(f"{cause}: install it, or have the Keeper change the rules", "rules_mismatch")


def carry_out(fight: Fight, command: Command) -> None:
    restart_clock()
    fight.work.tests, fight.work.blamed = 0, False
    secrets = secret_fields(type(command))
    fight.secret = bool(secrets) and any(getattr(command, name) for name in secrets)
    fight.hear_objections(command)
    if not fight.delegate(hooks.perform, command):
        raise RuleFailure(
            fight.rules.authors.get(type(command), ENGINE), f"{command.do} has no `perform` hook"
        )
    fight.emit(Performed(command))


@contextmanager
def blaming_rules(catalog: Catalog) -> Iterator[None]:
    """Turn any exception, or running out of time, into a failure of the innermost rule that was running."""
    try:
        with time_limit(catalog):
            yield
    except Problem:
        raise
    except Overdue as error:
        raise _overdue(error, catalog) from error
    except PLUGIN_ERRORS as error:
        raise _failure(error, catalog) from error


def _failure(error: BaseException, catalog: Catalog) -> RuleFailure:
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], type):
        cause = f"{error.args[0].__name__} is not the `slot` or the `options` of any RULE that is on"
    rules = list(running(walk_tb(error.__traceback__), catalog))
    # An implicit rule is a library to the others, and fails on what they hand it.
    suspects = [each for each in rules if not catalog.is_implicit(each.rule)] or rules
    if not suspects:
        return RuleFailure(ENGINE, cause)
    return RuleFailure(suspects[-1].rule, f"{cause} ({suspects[-1].place})")


def _overdue(error: Overdue, catalog: Catalog) -> Problem:
    """Affray's own rules always return, so with no other running, it is the command that is too big."""
    rules = running(walk_tb(error.__traceback__), catalog)
    suspects = [each for each in rules if each.rule in catalog.strangers]
    if not suspects:
        return Refused("that is over the limit of time for one command; do it in parts", "limit")
    last = suspects[-1]
    stopped.add(last.rule)
    return RuleFailure(last.rule, f"it did not return in time, and was stopped ({last.place})")
