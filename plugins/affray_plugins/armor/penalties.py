"""Which rolls armor hampers."""

from collections.abc import Iterator

from affray.api import Add, Fight, Term, loose, terms
from affray_plugins.armor.pieces import Options, outfit_of
from affray_plugins.combat.api import Chance, Trial

_NIMBLE = frozenset(
    map(loose, ("Dodge", "Throw", "Climb", "Jump", "Swim", "Sneak", "Hide", "Stealth", "Ride", "DEX"))
)
_ALERT = frozenset(map(loose, ("Spot Hidden", "Listen", "Track")))


@terms
def hamper(fight: Fight, quantity: Trial) -> Iterator[Term]:
    who = quantity.who
    outfit = outfit_of(fight, who)
    if not (outfit.dex or outfit.per):
        return
    defends_with_a_weapon = isinstance(quantity, Chance) and quantity.weapon and quantity.purpose != "check"
    if quantity.purpose in ("attack", "parry") or defends_with_a_weapon:
        penalty = outfit.dex if fight.options(Options).hampers_attacks else 0
    elif loose(quantity.skill) in _NIMBLE:
        penalty = outfit.dex
    else:
        penalty = outfit.per if loose(quantity.skill) in _ALERT else 0
    yield Add(quantity.percent(penalty), "armor", who)
