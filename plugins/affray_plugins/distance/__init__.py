"""The fight as a line, on which everyone may have a place."""

from affray.api import TACTICS, Rule, Shortcut
from affray_plugins.distance import blasts, line, moving, tactics

RULE = Rule(
    name="distance",
    summary="Places on a line, which give ranges, reach and blasts, and moving along it.",
    needs=["base game"],
    standard=True,
    public=True,
    keys={"sheet": line.Keys, "hurt": blasts.Keys, TACTICS: tactics.Tactics},
    idle_without=["at"],
    commands=[line.LineUp, line.Place, moving.Move],
    shortcuts=[Shortcut(line.LineUp, "L"), Shortcut(line.Place, place="strip")],
    events=[line.Placed, line.Measured, moving.Moved, blasts.Exploded],
    slot=line.Position,
    parts=[blasts, line, moving, tactics],
)
