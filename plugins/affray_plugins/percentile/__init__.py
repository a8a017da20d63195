"""The classic percentile game, 5th and 6th edition."""

from affray.api import Rule
from affray_plugins.percentile import attacks, characters, checks, injury

RULE = Rule(
    name="percentile",
    summary="The classic game: d100 under a skill, impales, shock, dying and first aid.",
    role="base game",
    needs=["combat"],
    standard=True,
    public=True,
    options=characters.Options,
    keys={"sheet": characters.Keys},
    commands=[checks.Check, injury.FirstAid],
    slot=characters.Standing,
    tables=[checks.SKILLS],
    events=[checks.ChanceChecked, injury.ShockRolled, injury.AidGiven, injury.Healed],
    parts=[attacks, characters, checks, injury],
)
