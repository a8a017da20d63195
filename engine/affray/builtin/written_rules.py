"""What written rules have the engine do for them."""

from collections.abc import Iterator

from affray.declarations.events import RuleActed
from affray.declarations.outcomes import Cause
from affray.declarations.packs import Written
from affray.model.state import Combatant
from affray.resolve.fight import Fight
from affray.resolve.hooks import react
from affray.resolve.outcomes import bring_about


@react
def carry_out_outcomes(fight: Fight, event: RuleActed) -> None:
    bring_about(fight, event.then, event.target, event.cause)


def powers_given(fight: Fight, who: Combatant) -> Iterator[tuple[Written, Cause]]:
    """The written rules that give someone a power just now. A player gets none that is the Keeper's."""
    for rule in fight.rules.powers:
        holds, closed = rule.judge(fight, who)
        if holds and not (closed and fight.seat):
            yield rule.text, rule.cause(who, bool(closed) or not who.is_open)
