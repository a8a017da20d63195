"""Fists and blades."""

from affray.api import Rule
from affray_plugins.melee import exchange, grapple, tactics, weapons

RULE = Rule(
    name="melee",
    summary="Hand weapons, Martial Arts, paired weapons, parries, dodges and grapples.",
    needs=["percentile"],
    standard=True,
    keys={"strike": grapple.Aim},
    commands=[grapple.Escape],
    tables=[weapons.MELEE],
    events=[grapple.Struggled],
    parts=[exchange, grapple, tactics, weapons],
)
