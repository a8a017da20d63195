"""Diving for cover."""

from collections.abc import Iterator

from affray.api import Add, Condition, Fight, Rule, react
from affray_plugins.combat.api import (
    CLASSIC,
    COVER,
    IN_THE_OPEN,
    Chance,
    CoverKeys,
    Defended,
    Defense,
    Shot,
    TookCover,
    acts_of,
    afflict,
    cover,
    cover_of,
    defenses,
    has_attacked,
)

_COST = "costs your attack this round"

RULE = Rule(
    name="cover",
    summary="Dodging bullets and arrows, by how near the cover is.",
    needs=[CLASSIC],
    standard=True,
    public=True,
    keys={"sheet": CoverKeys, "ready": CoverKeys},
    events=[TookCover],
    tables=[COVER],
    parts=[cover],
)


@defenses
def dive(fight: Fight, shot: Shot) -> Iterator[Defense]:
    attack, who = shot.attack, shot.attack.target
    dived = any(act.kind == "dodge" and act.shots for act in acts_of(fight, who))
    if attack.weapon.use == "fire" and not (attack.hits or dived or has_attacked(fight, who)):
        near = cover_of(fight, who)
        chance = fight.total(Chance(who, "dodge", "Dodge", against=shot), Add(near.dodge, "cover", who))
        cost = f"{_COST}, and leaves you prone" if near.key == IN_THE_OPEN else _COST
        yield Defense("dodge", f"Dodge ({near.name})", chance, near.key.startswith("full_"), cost)


@react
def drop_prone(fight: Fight, event: Defended) -> None:
    if event.shot.attack.weapon.use == "fire" and cover_of(fight, event.who).key == IN_THE_OPEN:
        afflict(fight, event.who, [Condition("prone", RULE.name)])
