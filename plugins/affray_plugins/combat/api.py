"""All of `combat` that another rule may import."""

from affray.api import damage_bonus
from affray_plugins.combat import cover, first_aid, sanity
from affray_plugins.combat.acts import (
    Act,
    acts_of,
    deeds_of,
    has_attacked,
    spend_round,
    strikes_allowed,
    why_unable,
)
from affray_plugins.combat.amounts import roll_amount, roller_of, with_dice
from affray_plugins.combat.arms.guns import (
    CALIBERS,
    GUNS,
    SHOTGUNS,
    Caliber,
    Concealment,
    Gauge,
    Make,
    kinds_for,
    needs_a_caliber,
    plain_gun,
)
from affray_plugins.combat.arms.melee import MELEE, Melee, plain_hand_weapon, row_of_weapon, unarmed_attacks
from affray_plugins.combat.arms.missiles import MISSILES, plain_missile
from affray_plugins.combat.attack import Aim, Fire, Strike, Yards, offer_attack
from affray_plugins.combat.attempts import (
    Attempt,
    D100Attempt,
    at_chance,
    grade,
    graded,
    make_attempt,
    revise,
)
from affray_plugins.combat.blow import land, wound
from affray_plugins.combat.chances import chance_in, starting_chance
from affray_plugins.combat.characteristics import (
    CHARACTERISTICS,
    Edition,
    OwnScale,
    edition_of,
    rescaled,
    scores_of,
    shift_score,
)
from affray_plugins.combat.checks import (
    NAMED_ROLLS,
    Check,
    Checked,
    CheckEnded,
    ShockRolled,
    attempts_of,
    weapon_skills,
)
from affray_plugins.combat.conditions import WHOLE_TURNS, impose, lift
from affray_plugins.combat.corrections import Corrected
from affray_plugins.combat.cover import COVER, IN_THE_OPEN, CoverKeys, TookCover, cover_of
from affray_plugins.combat.d20_rolls import (
    D20Attempt,
    D20Keys,
    Saved,
    d20_attack,
    fortitude_of,
    fortitude_save,
    modifier,
    with_bonus,
)
from affray_plugins.combat.defense import can_defend, choose_defense, count_defense, try_defense
from affray_plugins.combat.events import (
    Aftermath,
    AttackEnded,
    AttackRolled,
    BallLocated,
    Damaged,
    DamageRolled,
    Defended,
    Fired,
    HitEnded,
    HpChanged,
    Landed,
    Located,
    Mended,
    Missed,
    Recounted,
    Regained,
    Rested,
    ShotEnded,
    Struck,
    Wounded,
    WoundEnded,
    WoundFigured,
)
from affray_plugins.combat.first_aid import AidGiven, FirstAid, Healed, Patient, treat, try_first_aid
from affray_plugins.combat.health import (
    INJURY,
    MP,
    SAN,
    afflict,
    after_mending,
    feels_pain,
    game_of,
    heal,
    is_dead,
    kill,
    most_magic,
    regain,
    still_open,
)
from affray_plugins.combat.holds import HELD, HOLDS, Escape, break_far_holds, let_go
from affray_plugins.combat.hooks import (
    absorb,
    adapt,
    approach,
    as_missile,
    base_chances,
    base_game,
    blows,
    caught,
    defenseless,
    defenses,
    exchange,
    exhausted,
    gap,
    hand_over,
    innate,
    intercept,
    judge,
    layers,
    locations,
    misfires,
    placement,
    ranges,
    shown_damage,
    struggle,
    undergo,
    unfeeling,
    unshaken,
    weapon,
)
from affray_plugins.combat.jams import Cleared, ClearingBegan, Malfunctioned
from affray_plugins.combat.keeper import (
    Adjust,
    Adjusted,
    Adjusting,
    Change,
    Harmed,
    Hurt,
    SanityGain,
    move_counter,
    roll_change,
)
from affray_plugins.combat.luck import LUCK, luck_of
from affray_plugins.combat.model import (
    CLASSIC,
    MANEUVERS,
    Absorbed,
    Approach,
    Attack,
    BaseGame,
    Blow,
    ByWeapon,
    Defense,
    ForOneFight,
    Gift,
    Hit,
    Intent,
    Jams,
    Layer,
    Location,
    LocationTable,
    Opponent,
    Ordeal,
    Pair,
    Part,
    Shot,
    Verdict,
    Weapon,
    WeaponEntry,
    WeaponKind,
    Wielded,
)
from affray_plugins.combat.ordeals import (
    OPPOSED_SKILLS,
    SCORES,
    attempt_for,
    check_against,
    face,
    opponent,
    potency,
    score_of,
)
from affray_plugins.combat.quantities import (
    PERCENT_A_POINT,
    ArmorClass,
    AttackChance,
    BluntTrauma,
    Bonus,
    Chance,
    DamageDice,
    DieFace,
    ExtraDice,
    FullDice,
    Impact,
    LayerSP,
    Penetration,
    Range,
    RawDamage,
    Shots,
    Strikes,
    Trial,
    Wound,
)
from affray_plugins.combat.reach import (
    ARMS_REACH,
    FEET_A_YARD,
    band_of,
    gap_between,
    is_range_secret,
    range_to,
    reach_of,
    touch,
)
from affray_plugins.combat.renaming import WeaponsRenamed, riders_in, was_edited
from affray_plugins.combat.rolled import TableRolled, roll_on
from affray_plugins.combat.sanity import (
    SHAKING_LOSS,
    Sanity,
    SanityLoss,
    SanityLost,
    SanityRolled,
    roll_sanity,
)
from affray_plugins.combat.sheet import (
    RIDER,
    Character,
    DamageKind,
    GunAction,
    Loss,
    SkillName,
    WeaponName,
    each_once,
    keys_in,
    parse_bonus,
    parse_damage,
    parse_loss,
)
from affray_plugins.combat.shots import announce, finish, goes_on, roll_shot, settle, shots_of, would_misfire
from affray_plugins.combat.skills import names_for, skills_of
from affray_plugins.combat.stance import Disarmed, Readied, Ready, disarm
from affray_plugins.combat.tactics import choose_foe, worth_of
from affray_plugins.combat.tending import tend_the_dying
from affray_plugins.combat.weapon_state import WeaponState, set_state, state_of
from affray_plugins.combat.weapons import (
    GunOpened,
    choose_weapon,
    entries_of,
    in_hands,
    rank_of,
    set_load,
    weapon_named,
    weapons_of,
)
from affray_plugins.combat.worth import (
    PlannedShots,
    Worth,
    WorthAgainst,
    best_option,
    is_finishing,
    options_against,
    options_of,
)
