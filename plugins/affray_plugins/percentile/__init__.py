"""The classic percentile game, 5th and 6th edition."""

from pathlib import Path

from affray.api import Rule, Shortcut
from affray_plugins.combat.api import CLASSIC, MP, SAN, Check, FirstAid, Sanity, first_aid, sanity
from affray_plugins.percentile import characters, checks, distance, exchange, injury

RULE = Rule(
    name="percentile",
    summary="The classic game: d100 under a skill, impales, shock, dying and first aid.",
    role="base game",
    provides=["d100 game", CLASSIC],
    needs=["combat"],
    standard=True,
    public=True,
    options=characters.Options,
    keys={"sheet": characters.Keys},
    commands=[Sanity, Check, FirstAid],
    shortcuts=[Shortcut(Check, "C"), Shortcut(Sanity, "S")],
    events=[checks.ChanceChecked],
    counters=[SAN, MP],
    words={"defense": exchange.DEFENSES, "edition": ["classic"]},
    slot=characters.Status,
    tables=[checks.SKILLS],
    games=[Path(__file__).with_name("classic.toml")],
    parts=[characters, checks, distance, exchange, first_aid, injury, sanity],
)
