"""What every dossier has: the characteristics, the damage bonus and the weapons."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from affray.api import Add, Combatant, Expression, Fight, Rows, Scores, Times, Widget, damage_bonus, panel
from affray_plugins.combat import hooks
from affray_plugins.combat.characteristics import scores_of
from affray_plugins.combat.health import game_of
from affray_plugins.combat.model import Weapon, Wielded
from affray_plugins.combat.reach import reach_of
from affray_plugins.combat.weapons import in_each_mode, per_arsenal, rank_of, weapons_of


@panel
def characteristics(fight: Fight, who: Combatant) -> Iterator[Widget]:
    edition = game_of(fight, who).edition
    now, whole = scores_of(who, edition), scores_of(who, edition, shifted=False)
    scores = [
        (name, score if score == whole[name] else f"{score}/{whole[name]}") for name, score in now.items()
    ]
    yield Scores("Characteristics", [*scores, ("DB", str(fight.one(damage_bonus, who) or 0))])


@panel
def weapons(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if rows := _carried(fight, who):
        yield Rows("Weapons", [*rows])


@per_arsenal
def _carried(fight: Fight, who: Combatant) -> list[tuple[str, str]]:
    carried = (arm for arm in weapons_of(fight, who) if rank_of(fight, who, arm) is not None)
    return [(arm.name, _described(fight, who, arm)) for arm in carried]


def _described(fight: Fight, who: Combatant, weapon: Weapon) -> str:
    modes = in_each_mode(fight, who, weapon).items()
    parts = [
        f"{weapon.chance}%" if weapon.chance is not None else "",
        *(f"{mode} {damage_in_words(fight, who, arm)}".strip() for mode, arm in modes),
        f"{reach_of(fight, who, weapon, weapon.range)} yd" if weapon.range and weapon.use == "fire" else "",
        *weapon.notes,
        f"a shot every {weapon.rounds_per_shot} rounds" if weapon.rounds_per_shot > 1 else "",
    ]
    return ", ".join(filter(None, parts))


def damage_in_words(fight: Fight, who: Combatant, weapon: Weapon) -> str:
    """What an ordinary hit does before armor, with the wielder's damage bonus."""
    if "harmless" in weapon.traits or weapon.use == "spray":
        return ""
    bonus = fight.one(damage_bonus, who) or Expression()
    shown = fight.each(hooks.shown_damage, Wielded(who, weapon))
    added = sum(int(term.value) for term in shown if isinstance(term, Add))
    bands = (replace(each, flat=each.flat + added) for each in weapon.band_damage or [weapon.damage])
    words = "/".join(_with_bonus(each, bonus) for each in bands)
    if (factor := prod(term.value for term in shown if isinstance(term, Times))) != 1:
        words = f"({words}) x {factor}"
    return f"{weapon.balls} balls of {words}" if weapon.balls else words


def _with_bonus(damage: Expression, bonus: Expression) -> str:
    own, share = replace(damage, bonus_share=0), damage.bonus_share
    if not share or bonus == Expression():
        return str(own)
    if share != 1:
        return f"{own} + {share} of {bonus}"
    return str(Expression(own.dice + bonus.dice, own.flat + bonus.flat))
