"""The classic percentile game, 5th and 6th edition."""

from affray.api import Rule, Shortcut
from affray_plugins.combat.api import MP, SAN, AidGiven, Sanity, ShockRolled, sanity
from affray_plugins.percentile import characters, checks, distance, exchange, injury

RULE = Rule(
    name="percentile",
    summary="The classic game: d100 under a skill, impales, shock, dying and first aid.",
    role="base game",
    provides=["d100 game", "classic combat"],
    needs=["combat"],
    standard=True,
    public=True,
    options=characters.Options,
    keys={"sheet": characters.Keys},
    commands=[Sanity, checks.Check, injury.FirstAid],
    shortcuts=[Shortcut(checks.Check, "C"), Shortcut(Sanity, "S")],
    events=[checks.ChanceChecked, ShockRolled, AidGiven, injury.Healed],
    counters=[SAN, MP],
    words={"defense": exchange.DEFENSES},
    slot=characters.Status,
    tables=[checks.SKILLS],
    parts=[characters, checks, distance, exchange, injury, sanity],
)
