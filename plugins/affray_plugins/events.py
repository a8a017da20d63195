"""The events of the standard rules that `combat.api` lacks, for any rule to react to.

Importing one does not switch its rule on, and while that is off the event never comes.
"""

from affray_plugins.ammo.burning import Burned
from affray_plugins.ammo.magazines import Reloaded
from affray_plugins.ammo.sharing import RoundsGiven
from affray_plugins.armor.stopping import ArmorChecked
from affray_plugins.d20.injury import Lingered
from affray_plugins.d20.rolls import DcChecked
from affray_plugins.distance.blasts import Exploded
from affray_plugins.distance.line import Measured, Placed
from affray_plugins.distance.moving import Moved
from affray_plugins.firearms.guns import OddGun
from affray_plugins.gear.fleeing import Fled
from affray_plugins.gear.moving import Dropped, Fallen, Given, Taken
from affray_plugins.gear.resting import MagicReturned, TimePassed
from affray_plugins.madness import PassedOver
from affray_plugins.madness.insanity import IdeaRolled
from affray_plugins.melee.grapple import Struggled
from affray_plugins.pepper_spray.doses import Dosed, Flushed
from affray_plugins.pepper_spray.spraying import Sprayed, Wasted
from affray_plugins.percentile.checks import ChanceChecked
from affray_plugins.powers.casting import Paid, PowerUsed
from affray_plugins.powers.checks import LeftToKeeper
from affray_plugins.powers.conditions import Suffered
from affray_plugins.powers.drains import Drained
from affray_plugins.powers.outcomes import Narrated
from affray_plugins.powers.riders import HeldOn
from affray_plugins.powers.wards import Warded, WardStruck
from affray_plugins.seventh.events import (
    BulletLanded,
    Dived,
    DyingRolled,
    GradedCheck,
    GradedDefense,
    GradedShot,
    GradedStrike,
    OpposedCheck,
    RecoveryRolled,
    StruckBack,
    TookAim,
)
