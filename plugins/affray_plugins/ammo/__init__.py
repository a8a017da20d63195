"""Ammunition: what is in each gun, and what it does to armor and flesh."""

from affray.api import Rule
from affray_plugins.ammo import ballistics, burning, editing, loads, magazines, sharing, tactics

RULE = Rule(
    name="ammo",
    summary="Magazines and reloading, thirteen types of ammunition and their mixes, and burning.",
    needs=["d100 game"],
    standard=True,
    public=True,
    keys={"weapon": magazines.Keys, "clear": magazines.NewLoad, "now": editing.Guns, "give": sharing.Rounds},
    commands=[magazines.Reload],
    slot=magazines.Magazines,
    tables=[loads.PLAIN_LOADS, loads.AMMO],
    facts=[loads.LOADED],
    effects=[burning.BURNING],
    events=[burning.Burned, magazines.Reloaded, sharing.RoundsGiven],
    parts=[ballistics, burning, editing, magazines, sharing, tactics],
)
