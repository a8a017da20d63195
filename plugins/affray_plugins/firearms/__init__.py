"""Guns: calibers, rates of fire, recoil, shot, mods and malfunctions."""

from affray.api import Rule
from affray_plugins.firearms import guns, jams, shooting, tactics

RULE = Rule(
    name="firearms",
    summary="Calibers and gauges, rates of fire, recoil, the off hand, mods and malfunctions.",
    needs=["percentile"],
    standard=True,
    public=True,
    options=guns.Options,
    keys={"weapon": guns.Keys},
    commands=[jams.Clear],
    slot=jams.Jams,
    tables=[guns.CALIBERS, guns.SHOTGUNS, guns.GUNS, guns.MODS],
    events=[guns.OddGun, jams.Malfunctioned, jams.ClearingBegan, jams.Cleared],
    parts=[guns, jams, shooting, tactics],
)
