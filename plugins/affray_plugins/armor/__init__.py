"""Armor: what it stops, what is felt through it, and how it hampers."""

from affray.api import Rule
from affray_plugins.armor import penalties, pieces, stopping

RULE = Rule(
    name="armor",
    summary="Stopping power by location, layers, trauma plates, blunt trauma, and penalties.",
    needs=["base game"],
    standard=True,
    public=True,
    options=pieces.Options,
    keys={"sheet": pieces.Keys},
    words={"initials": ["sp", "per"], "unfolded rule": ["armor"]},
    slot=pieces.Protection,
    tables=[pieces.ARMOR],
    events=[stopping.ArmorChecked],
    parts=[penalties, pieces, stopping],
)
