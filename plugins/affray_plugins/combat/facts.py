"""What the `if` of a written rule can ask."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from affray.api import Combatant, Fact, Fight, loose, per_sheet, unnumbered
from affray_plugins.combat.acts import acts_of, deeds_of
from affray_plugins.combat.chances import chance_in
from affray_plugins.combat.characteristics import CHARACTERISTICS, Edition, scores_of
from affray_plugins.combat.checks import Checked
from affray_plugins.combat.cover import cover_of
from affray_plugins.combat.events import ShotEnded, WoundEnded
from affray_plugins.combat.health import game_of
from affray_plugins.combat.model import Attack, Blow, Shot
from affray_plugins.combat.quantities import ExtraDice, Trial
from affray_plugins.combat.reach import is_range_secret
from affray_plugins.combat.sanity import SanityLost
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.skills import names_for

# Traits that count as kinds of weapon.
SORTS = ("shotgun", "automatic", "thrown", "unarmed")
_WHOS, _TARGETS = ("who",), ("target",)
_SKILLS = ("skills", "characteristic", "sheets.skills")
_CRITICAL = "it is an impale or a critical", "it is no impale and no critical"
_SUCCESS = "it is a success", "it is a failure"


def _number(name: str, label: str, read: Callable[..., Any], **more: Any) -> Fact:
    return Fact(name, Combatant, "number", read, f"{{it}}'s {label} is", **more)


def _skill(of: type, read: Callable[[Any], Iterable[str]], about: Sequence[str] = _WHOS) -> Fact:
    def names(fight: Fight, subject: Any) -> frozenset[str]:
        return _answering_to(*read(subject))

    return Fact("skill", of, "word", names, "the skill is", about, suggesting=_SKILLS)


@lru_cache(maxsize=1024)
def _answering_to(*skills: str) -> frozenset[str]:
    names = {name for skill in skills if skill for name in (loose(skill), *names_for(skill))}
    return frozenset(form.format(name) for name in names for form in ("{}", "fighting({})", "firearms({})"))


def _skills_tried(trial: Trial) -> list[str]:
    """A defense also goes by its own name, such as parry."""
    against, weapon = getattr(trial, "against", None), getattr(trial, "weapon", None)
    if trial.shot and not trial.skill:
        weapon = trial.shot.attack.weapon
    arms = weapon.skills if weapon and trial.purpose != "check" else ()
    return [trial.skill, *arms, trial.purpose if against else ""]


@per_sheet
def _tags(fight: Fight, who: Combatant) -> frozenset[str]:
    return frozenset(map(loose, who.read(Character).tags))


@per_sheet
def _scores(fight: Fight, who: Combatant) -> dict[Edition | None, dict[str, int]]:
    return {
        None: scores_of(who, game_of(fight, who).edition),
        7: scores_of(who, 7),
        "classic": scores_of(who, "classic"),
    }


def _score(name: str, fight: Fight, who: Combatant, edition: Edition | None) -> int:
    return _scores(fight, who)[edition][name]


def _percent(amount: int, who: Combatant) -> float | None:
    return 100 * amount / who.max_hp if who.max_hp else None


def _caliber(fight: Fight, attack: Attack) -> list[str] | None:
    row = fight.rules.rows("caliber").get(attack.weapon.keys.get("caliber", ""))
    return row and row.spellings


def _is_critical(landed: Shot | None) -> bool:
    verdict = landed and landed.verdict
    return bool(verdict and (verdict.critical or verdict.level == "critical"))


def _level_of(fight: Fight, event: Checked) -> str:
    return getattr(event, "level", "success" if event.success else "failure")


def _are_secret(fight: Fight, who: Combatant, words: frozenset[str]) -> bool:
    return any(map(fight.state.rules.hides, words))


FACTS = [
    Fact("tags", Combatant, "word", _tags, "{it} has the tag", suggesting=["sheets.tags"]),
    Fact(
        "conditions",
        Combatant,
        "word",
        lambda fight, who: [*fight.conditions(who)],
        "{it} is",
        about=(),
        suggesting=["conditions", "condition"],
        hides=_are_secret,
    ),
    Fact(
        "name",
        Combatant,
        "word",
        lambda _, who: (who.name, unnumbered(who.name)),
        "{it} is called",
        suggesting=["sheets.name"],
    ),
    Fact(
        "side",
        Combatant,
        "word",
        lambda _, who: who.sheet.side,
        "{it} is on the side of",
        suggesting=["sides"],
    ),
    Fact(
        "body", Combatant, "word", lambda _, who: who.read(Character).body, "{it}'s body is", choices=["body"]
    ),
    Fact(
        "cover",
        Combatant,
        "word",
        lambda fight, who: cover_of(fight, who).spellings,
        "{it}'s cover is",
        choices=["cover"],
    ),
    _number("hp", "HP", lambda _, who: who.hp),
    _number("hp_percent", "percentage of HP", lambda _, who: _percent(who.hp, who)),
    _number("san", "SAN", lambda _, who: who.counters.get("san")),
    _number("mp", "MP", lambda _, who: who.counters.get("mp")),
    _number(
        "defenses",
        "count of defenses this round",
        lambda fight, who: len(acts_of(fight, who)) - len(deeds_of(fight, who)),
    ),
    *(_number(name, name, partial(_score, name), takes="edition") for name in CHARACTERISTICS),
    _number("skills", "skill in {name}", chance_in, takes="name", suggesting=_SKILLS),
    Fact(
        "weapon.kind",
        Attack,
        "word",
        lambda _, attack: (attack.weapon.kind, *attack.weapon.traits.intersection(SORTS)),
        "the kind of weapon is",
        (),
        choices=["weapon kind"],
    ),
    Fact(
        "weapon.name",
        Attack,
        "word",
        lambda _, attack: (attack.weapon.name, unnumbered(attack.weapon.name)),
        "the weapon is called",
        _WHOS,
        suggesting=["sheets.weapons"],
    ),
    Fact("weapon.caliber", Attack, "word", _caliber, "the caliber is", _WHOS, choices=["caliber"]),
    Fact(
        "weapon.impales",
        Attack,
        "truth",
        lambda _, attack: attack.weapon.impales,
        ("the weapon can impale", "the weapon cannot impale"),
        _WHOS,
    ),
    Fact(
        "yards",
        Attack,
        "number",
        lambda _, attack: attack.yards,
        "the range in yards is",
        (),
        hides=lambda fight, attack, _: is_range_secret(fight, attack),
    ),
    # A trial's total is the Keeper's anyway, if the sheet with the skill is closed.
    _skill(Trial, _skills_tried, ()),
    _skill(ExtraDice, lambda dice: dice.attack.weapon.skills),
    _skill(ShotEnded, lambda event: event.shot.attack.weapon.skills),
    _skill(Checked, lambda event: [event.skill]),
    Fact(
        "hit",
        ShotEnded,
        "truth",
        lambda _, event: bool(event.landed),
        ("it lands", "it misses or is avoided"),
        (),
    ),
    Fact("critical", ShotEnded, "truth", lambda _, event: _is_critical(event.landed), _CRITICAL, ()),
    Fact("roll", ShotEnded, "number", lambda _, event: event.shot.verdict.roll, "the roll is", _WHOS),
    Fact(
        "level",
        ShotEnded,
        "word",
        lambda _, event: event.shot.verdict.level,
        "its level is",
        _WHOS,
        choices=["level"],
    ),
    Fact("amount", WoundEnded, "number", lambda _, event: event.amount, "the amount of damage is", _TARGETS),
    Fact(
        "amount_percent",
        WoundEnded,
        "number",
        lambda _, event: _percent(event.amount, event.blow.target),
        "the amount, as a percentage of full HP, is",
        _TARGETS,
    ),
    Fact("critical", Blow, "truth", lambda _, blow: _is_critical(blow.shot), _CRITICAL, ()),
    Fact(
        "location",
        Blow,
        "word",
        lambda _, blow: blow.location and (blow.where, blow.part),
        "the location is",
        (),
        choices=["locations", "body part"],
    ),
    Fact(
        "kind",
        Blow,
        "word",
        lambda _, blow: blow.kind,
        "the kind of damage is",
        (),
        suggesting=["damage kind", "other damage kind"],
        hides=lambda _, blow, __: blow.closed,
    ),
    Fact("success", SanityLost, "truth", lambda _, event: event.success, _SUCCESS, _WHOS),
    Fact("amount", SanityLost, "number", lambda _, event: event.amount, "the Sanity lost is", _WHOS),
    Fact("success", Checked, "truth", lambda _, event: event.success, _SUCCESS, ()),
    Fact("roll", Checked, "number", lambda _, event: event.roll, "the roll is", _WHOS),
    Fact("level", Checked, "word", _level_of, "its level is", _WHOS, choices=["level"]),
    Fact("round", None, "number", lambda fight, _: fight.round, "the round is", ()),
]
