"""All of `combat` that another rule may import."""

from affray_plugins.combat.acts import DODGE_COST, Act, acts_of, has_attacked, spend_round
from affray_plugins.combat.attack import Fire, Strike, Yards, announce, finish
from affray_plugins.combat.blow import land, wound
from affray_plugins.combat.checks import Checked
from affray_plugins.combat.d20_rolls import (
    D20Keys,
    d20_attack,
    fortitude_of,
    fortitude_save,
    reaches,
    with_bonus,
)
from affray_plugins.combat.events import (
    AttackEnded,
    AttackRolled,
    Damaged,
    Defended,
    Fired,
    HpChanged,
    Landed,
    Mended,
    Missed,
    Struck,
    Wounded,
    hp_change,
)
from affray_plugins.combat.health import INJURY, afflict, after_mending, heal, is_dead, kill, still_open
from affray_plugins.combat.hooks import (
    absorb,
    base_game,
    blows,
    damage_bonus,
    defenses,
    innate,
    judge,
    layers,
    locations,
    misfires,
    placement,
    weapon,
)
from affray_plugins.combat.model import (
    Absorbed,
    Attack,
    BaseGame,
    Blow,
    Defense,
    Hit,
    Intent,
    Layer,
    Location,
    LocationTable,
    Part,
    Shot,
    Verdict,
    Weapon,
    WeaponEntry,
    WeaponKind,
)
from affray_plugins.combat.quantities import (
    ArmorClass,
    AttackChance,
    BluntTrauma,
    Bonus,
    Chance,
    DamageDice,
    DieFace,
    Impact,
    LayerSP,
    Penetration,
    Range,
    RawDamage,
    Shots,
    Trial,
    Wound,
)
from affray_plugins.combat.reach import FEET_A_YARD, band_of
from affray_plugins.combat.renaming import WeaponsRenamed, was_edited
from affray_plugins.combat.sheet import Character, each_once, modifier, parse_bonus
from affray_plugins.combat.skills import names_for, skills_of
from affray_plugins.combat.stance import Readied, Ready
from affray_plugins.combat.tactics import Worth, choose_foe, options_of, worth_of
from affray_plugins.combat.weapons import (
    BANDS,
    GunOpened,
    choose_weapon,
    entries_of,
    in_hands,
    set_load,
    weapon_named,
    weapons_of,
)
