"""Guns: calibers, rates of fire, recoil, shot and mods."""

from affray.api import Rule
from affray_plugins.combat.api import CALIBERS, GUNS, SHOTGUNS
from affray_plugins.firearms import guns, shooting, tactics

RULE = Rule(
    name="firearms",
    summary="Calibers and gauges, rates of fire, recoil, the off hand, mods and balls of shot.",
    needs=["d100 game"],
    standard=True,
    public=True,
    options=guns.Options,
    keys={"weapon": guns.Keys},
    slot=guns.JammedGuns,
    tables=[CALIBERS, SHOTGUNS, GUNS, guns.MODS],
    events=[guns.OddGun],
    parts=[guns, shooting, tactics],
)
