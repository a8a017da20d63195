"""Venom spat at the eyes, which works as pepper spray does. The figures are this project's own."""

from pathlib import Path
from typing import Annotated

from affray.api import Count, DiceText, Fight, Penalty, Positive, Row, Rule, Table, row_of
from affray_plugins.combat.api import Weapon, WeaponEntry, WeaponKind, weapon


class Venom(Row):
    dc: Count
    subdual: DiceText
    feet: Positive
    spits: Positive
    to_hit: Penalty = 0
    saves: Penalty = 0
    ac: Penalty = 0


VENOMS = Table(Path(__file__).with_name("venoms.csv"), Venom, "venom")


class Keys(WeaponKind, frozen=True):
    venom: Annotated[str, row_of("venoms")] | None = None


RULE = Rule(
    name="spitting_cobra",
    summary="A weapon with `venom` spits it at the eyes, as a spray.",
    needs=["pepper_spray"],
    keys={"weapon": Keys},
    tables=[VENOMS],
)


@weapon
def spit(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    name = entry.read(Keys).venom
    if name is None:
        return None
    entry.takes_no(
        "chance", "skill", "damage", "per_round", "btm", "impales", "automatic", "malfunction", being="venom"
    )
    row = fight.table(VENOMS)[name]
    spray = {key: getattr(row, key) for key in ("name", "dc", "subdual", "to_hit", "saves", "ac")}
    return Weapon(
        name=entry.name, use="spray", kind="spray", range=row.feet, capacity=row.spits, keys={"spray": spray}
    )
