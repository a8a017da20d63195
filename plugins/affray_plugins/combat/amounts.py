"""An amount that is rolled, as a total, so that its dice can be kept from the table."""

from affray.api import AtLeast, Base, Combatant, Expression, Fight, Total, combine


def roll_amount(
    fight: Fight, label: str, dice: Expression, by: Combatant | None, what: str = "", closed: bool = False
) -> Total:
    """It is never below 0. A player is not asked for dice that are `closed`."""
    rolled = fight.throw(label, dice, roller_of(by, closed), what=what)
    amount = combine([Base(rolled.value, str(dice)), AtLeast(0, "never less")])
    amount.secret = closed
    return amount


def roller_of(who: Combatant | None, closed: bool) -> Combatant | None:
    return None if closed and who and who.is_open else who


def with_dice(amount: Total) -> Total | None:
    """The amount, if there is any arithmetic to show."""
    return amount if f"{amount:terms}" != str(amount.value) else None
