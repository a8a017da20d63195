"""The manifest of `combat`, which is on whenever a base game is."""

from pathlib import Path
from typing import get_args

from affray.api import TACTICS, Figure, Rule, Shortcut
from affray_plugins.combat import (
    acts,
    attack,
    corrections,
    events,
    facts,
    first_aid,
    health,
    holds,
    jams,
    keeper,
    luck,
    occasions,
    reach,
    renaming,
    rolled,
    scores,
    stance,
    tactics,
    weapons,
    worth,
)
from affray_plugins.combat.arms import everyday, guns, melee, missiles
from affray_plugins.combat.characteristics import CHARACTERISTICS
from affray_plugins.combat.checks import Checked, CheckEnded, ShockRolled
from affray_plugins.combat.d20_rolls import Saved
from affray_plugins.combat.hooks import COMBAT_HOOKS
from affray_plugins.combat.model import Part
from affray_plugins.combat.ordeals import SCORES
from affray_plugins.combat.sanity import SanityRolled
from affray_plugins.combat.sheet import ORDERS, Character, WeaponKeys

_ATTACKS = [events.Fired, events.Struck]

RULE = Rule(
    name=health.COMBAT,
    summary="What every game has: weapons, the path of a blow, health, and the Keeper's commands.",
    implicit=True,
    needs=["base game"],
    keys={"sheet": Character, "weapon": WeaponKeys, "now": keeper.Points, TACTICS: tactics.Tactics},
    commands=[
        attack.Fire,
        attack.Strike,
        stance.Ready,
        keeper.Hurt,
        keeper.Adjust,
        corrections.Correct,
        jams.Clear,
        holds.Escape,
        rolled.RollOnTable,
    ],
    shortcuts=[
        Shortcut(keeper.Hurt, "H"),
        Shortcut(stance.Ready),
        Shortcut(keeper.Adjust, place="dossier"),
        Shortcut(rolled.RollOnTable, place="row"),
    ],
    events=[
        *_ATTACKS,
        events.Defended,
        events.Missed,
        events.Landed,
        events.Located,
        events.BallLocated,
        events.DamageRolled,
        events.WoundFigured,
        events.Damaged,
        events.Aftermath,
        keeper.Harmed,
        keeper.Adjusted,
        corrections.Corrected,
        stance.Readied,
        stance.Disarmed,
        events.Regained,
        CheckEnded,
        rolled.TableRolled,
        jams.Malfunctioned,
        jams.ClearingBegan,
        jams.Cleared,
        first_aid.AidGiven,
        first_aid.Healed,
        ShockRolled,
        Saved,
        SanityRolled,
    ],
    figures=[
        Figure("chance", [*_ATTACKS, events.Defended, Checked], unit="%"),
        Figure("ac", _ATTACKS),
        Figure("damage", [events.Damaged], field="amount"),
    ],
    words={
        "defense": ORDERS,
        "characteristic": [*CHARACTERISTICS],
        "score": SCORES,
        "damage kind": ["firearms", "missiles", "melee", "fire", "impale"],
        # These are only suggested, since a word that is like one of them need be no slip.
        "other damage kind": ["poison", "magic", "cold", "acid"],
        "weapon kind": ["firearms", "missiles", "melee", "spray", *facts.SORTS],
        "body": ["humanoid", "other"],
        "body part": get_args(Part),
        "level": ["failure", "success", "impale", "critical"],
        "tag": ["night vision", "cursed"],
        "initials": [*CHARACTERISTICS, "db", "san", "mp", "btm"],
        "condition": ["prone", "stunned", "unconscious", "dead", "away"],
        "fatal condition": ["dead", "dying"],
        "dead condition": [health.DEAD.name],
        "absent condition": ["away"],
        "not simulated": ["surrender", "surprise"],
        "tallied figure": [tactics.SANITY_LOST, tactics.AMMUNITION_SPENT],
        "attack event": [each.type for each in _ATTACKS],
        "hit event": [events.Landed.type, events.Damaged.type],
    },
    slot=acts.Memory,
    tables=[
        guns.CALIBERS,
        guns.SHOTGUNS,
        guns.GUNS,
        melee.MELEE,
        missiles.MISSILES,
        everyday.EVERYDAY,
        rolled.ROLLED,
    ],
    numbers=occasions.NUMBERS,
    triggers=occasions.TRIGGERS,
    facts=facts.FACTS,
    packs=sorted(Path(__file__).parent.with_name("packs").glob("*.toml")),
    hooks=COMBAT_HOOKS,
    parts=[
        acts,
        attack,
        corrections,
        everyday,
        health,
        holds,
        jams,
        keeper,
        luck,
        melee,
        reach,
        renaming,
        rolled,
        scores,
        stance,
        tactics,
        weapons,
        worth,
    ],
)
