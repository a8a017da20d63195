"""The manifest of `combat`, which is on whenever a base game is."""

from affray.api import Rule
from affray_plugins.combat import (
    acts,
    attack,
    corrections,
    health,
    keeper,
    reach,
    renaming,
    sanity,
    stance,
    tactics,
    weapons,
)
from affray_plugins.combat.hooks import COMBAT_HOOKS
from affray_plugins.combat.sheet import Character, WeaponKeys

RULE = Rule(
    name=health.COMBAT,
    summary="Attacks, the path of a blow, and the Keeper's commands that every game has.",
    implicit=True,
    needs=["base game"],
    keys={"sheet": Character, "weapon": WeaponKeys, "now": keeper.Points},
    commands=[
        attack.Fire,
        attack.Strike,
        stance.Ready,
        sanity.Sanity,
        keeper.Hurt,
        keeper.Adjust,
        corrections.Correct,
    ],
    slot=acts.Record,
    hooks=COMBAT_HOOKS,
    parts=[
        acts,
        attack,
        corrections,
        health,
        keeper,
        reach,
        renaming,
        sanity,
        stance,
        tactics,
        weapons,
    ],
)
