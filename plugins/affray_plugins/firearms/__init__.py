"""Guns: calibers, rates of fire, recoil, shot, mods and malfunctions."""

from affray.api import Rule
from affray_plugins.combat.api import CALIBERS, GUNS, SHOTGUNS
from affray_plugins.firearms import guns, jams, shooting, tactics

RULE = Rule(
    name="firearms",
    summary="Calibers and gauges, rates of fire, recoil, the off hand, mods and malfunctions.",
    needs=["d100 game"],
    standard=True,
    public=True,
    options=guns.Options,
    keys={"weapon": guns.Keys},
    commands=[jams.Clear],
    slot=jams.Jams,
    tables=[CALIBERS, SHOTGUNS, GUNS, guns.MODS],
    events=[guns.OddGun, jams.Malfunctioned, jams.ClearingBegan, jams.Cleared],
    parts=[guns, jams, shooting, tactics],
)
