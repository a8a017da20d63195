"""How long a spear or a crossbow takes to make ready again."""

from msgspec.structs import replace

from affray.api import Fight, Rule
from affray_plugins.combat.api import MISSILES, Weapon, WeaponEntry, plain_missile, weapon

RULE = Rule(
    name="missiles",
    summary="Spears and crossbows shoot only every other round.",
    needs=["d100 game"],
    standard=True,
    tables=[MISSILES],
)


@weapon
def missile(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    plain = plain_missile(fight, entry)
    return plain and replace(plain, rounds_per_shot=fight.table(MISSILES)[entry.row].rounds_per_shot)
