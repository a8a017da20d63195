"""Fists and blades."""

from affray.api import Rule
from affray_plugins.combat.api import MELEE, Aim
from affray_plugins.melee import exchange, grapple, weapons

RULE = Rule(
    name="melee",
    summary="Martial Arts, paired weapons, parries, dodges and grapples.",
    needs=["d100 game"],
    standard=True,
    keys={"strike": Aim},
    words={"aim": grapple.AIMS},
    tables=[MELEE],
    events=[grapple.Struggled],
    parts=[exchange, grapple, weapons],
)
