"""The d20 game, in place of the percentile one."""

from pathlib import Path

from affray.api import Rule, Shortcut
from affray_plugins.combat.api import MP, SAN, Sanity, sanity
from affray_plugins.d20 import injury, rolls

RULE = Rule(
    name="d20",
    summary="The d20 game: attacks against AC, saves, and dying at -10.",
    role="base game",
    needs=["combat"],
    public=True,
    options=injury.Options,
    keys={"sheet": rolls.Keys},
    commands=[Sanity, rolls.Check],
    shortcuts=[Shortcut(rolls.Check, "C"), Shortcut(Sanity, "S")],
    counters=[SAN, MP],
    words={"initials": ["ac", "dc"], "edition": ["classic"]},
    slot=rolls.Place,
    events=[injury.Lingered, rolls.DcChecked],
    games=[Path(__file__).with_name("d20.toml")],
    parts=[injury, rolls, sanity],
)
