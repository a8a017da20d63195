"""Monsters and magic: outcomes, and the weapons, powers and conditions that have them."""

from affray.api import COST, TACTICS, Counter, Figure, Rule, Shortcut
from affray_plugins.combat.api import CHARACTERISTICS, HOLDS, RIDER, WHOLE_TURNS
from affray_plugins.powers import (
    bodies,
    casting,
    checks,
    conditions,
    drains,
    outcomes,
    riders,
    sheet,
    tactics,
    wards,
)

RULE = Rule(
    name=sheet.POWERS,
    summary="Spells, venom, crushing holds, drains, wards, regeneration, and conditions that count.",
    provides=[HOLDS, WHOLE_TURNS],
    needs=["base game"],
    standard=True,
    public=True,
    keys={
        "sheet": sheet.Keys,
        "weapon": riders.Riders,
        RIDER: riders.Riders,
        "adjust": drains.Restored,
        COST: sheet.Cost,
        TACTICS: tactics.Tactics,
    },
    # All that has outcomes, or is a condition of its table.
    idle_without=[
        *sheet.Keys.__struct_fields__,
        *("on_hit", "on_wound", "holds", "then", "shifts", "conditions", tactics.DOMINATED),
        *(name for row in conditions.CONDITIONS.rows for name in row.spellings),
    ],
    commands=[casting.Use, outcomes.Apply],
    outcomes=[
        outcomes.Damage,
        outcomes.Heal,
        drains.Drain,
        wards.Ward,
        outcomes.AddCondition,
        outcomes.RemoveCondition,
        outcomes.SanityRoll,
        checks.CallForCheck,
        outcomes.RollOn,
        outcomes.Drop,
        outcomes.Note,
    ],
    shortcuts=[Shortcut(outcomes.Apply, "O")],
    events=[
        casting.PowerUsed,
        casting.Paid,
        checks.LeftToKeeper,
        conditions.Suffered,
        drains.Drained,
        outcomes.Narrated,
        riders.HeldOn,
        wards.Warded,
        wards.WardStruck,
    ],
    figures=[Figure("drained", [drains.Drained], field="amount")],
    counters=[Counter(wards.WARD, "Ward", on_card=True)],
    words={"score to drain": [*CHARACTERISTICS, "MP", "SAN", "Luck"], "charted figure": ["drained"]},
    slot=sheet.Memory,
    tables=[conditions.CONDITIONS],
    parts=[bodies, casting, checks, conditions, drains, outcomes, riders, tactics, wards],
)
