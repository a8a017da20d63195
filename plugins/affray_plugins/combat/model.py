"""The facts that travel with an attack. Rules learn of each other only through these."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeVar, get_args

import msgspec
from msgspec import Struct

from affray.api import Combatant, Dice, Expression, Fight, Invalid, Roll, Total
from affray_plugins.combat.characteristics import Edition

S = TypeVar("S", bound=Struct)

# The yards that shot holds to, at each of its three strengths.
BANDS = (10, 20, 50)

# The capability of a game that has parries, pairs and Martial Arts, and fewer malfunctions.
CLASSIC = "classic combat"
# That of a game that has holds and escapes of its own.
MANEUVERS = "maneuvers"

Use = Literal["fire", "strike", "spray"]
_USES = get_args(Use)
# What armor covers.
Part = Literal["head", "chest", "abdomen", "arms", "legs"]


class ByWeapon(Struct, frozen=True):
    """Subclass this for a slot that follows weapons when they are renamed or change hands.

    Each field in `by_weapon` is a dict by a weapon's name, or a tuple of names.
    """

    by_weapon: ClassVar[tuple[str, ...]] = ()


class Jams(ByWeapon, frozen=True, omit_defaults=True):
    """Subclass this for the slot of a rule whose weapons jam."""

    by_weapon: ClassVar[tuple[str, ...]] = ("jammed",)
    jammed: tuple[str, ...] = ()


class ForOneFight(Struct, frozen=True):
    """Subclass this for a slot that a party leaves behind, even while its rule is off."""

    def carried_over(self) -> Struct:
        return type(self)()


class WeaponKind(Struct, frozen=True):
    """Subclass this for weapon keys that make a new kind of weapon, and do not just add to any."""


class WeaponEntry(Struct, frozen=True):
    """A line of a sheet's `weapons`, for the rule that knows it to make a weapon of."""

    who: Combatant
    name: str
    keys: dict[str, Any]
    mode: str | None
    load: tuple[str, ...]
    # Whether it has no key of a `WeaponKind`.
    is_plain: bool
    # The name to look for in the tables, which is Dagger for "Dagger 2".
    row: str
    # It does no damage, and works through its riders alone.
    harmless: bool

    @property
    def names_a_row(self) -> bool:
        return self.is_plain and "damage" not in self.keys and not self.harmless

    def read(self, keys: type[S]) -> S:
        return msgspec.convert(self.keys, keys)

    def takes_no(self, *keys: str, being: str) -> None:
        """Refuse keys that would do nothing on this kind of weapon."""
        if given := [key for key in keys if key in self.keys]:
            raise Invalid(f"{given[0]} does not apply to {being}")


class Weapon(Struct, frozen=True, kw_only=True):
    name: str
    use: Use
    # "firearms", "missiles", "melee" or "spray": a combatant keeps to one kind in a round.
    kind: str
    # The first of these on the sheet is its skill. `chance` overrides them, and `base_chance` stands in.
    skills: tuple[str, ...] = ()
    chance: int | None = None
    base_chance: int | None = None
    damage: Expression = Expression()
    # How many balls hit, each for the `damage`, if it is loaded with shot.
    balls: Expression | None = None
    btm: int = 10
    impales: bool = False
    range: int | None = None
    # Yards that each band holds to. A weapon with bands has no range factors, and no reach past the last.
    bands: tuple[int, ...] = ()
    band_damage: tuple[Expression, ...] = ()
    per_round: int | None = None
    rounds_per_shot: int = 1
    capacity: int | None = None
    recoil: int = 0
    # A d100 of this or more fires nothing. It then `jams` if it has a rule's slot to keep that in.
    malfunction: int | None = None
    jams: type[Jams] | None = None
    modes: tuple[str, ...] = ()
    load: tuple[str, ...] = ()
    # The standard ones: gun, shotgun, shot, automatic, point_blank, own, thrown, unarmed, one_handed,
    # two_handed, harmless, and plain, for a table's weapon that no house rule has made its own.
    traits: frozenset[str] = frozenset()
    # What a dossier says of it, after its damage and range.
    notes: tuple[str, ...] = ()
    # The keys of its entry on the sheet.
    keys: dict[str, Any] = {}
    # Whatever the rule that made it wants to find again.
    details: Any = None

    def __post_init__(self) -> None:
        if not isinstance(self.damage, Expression):
            raise TypeError(f"a Weapon's `damage` must be parsed, as in parse({self.damage!r})")
        if self.use not in _USES:
            raise TypeError(f"a Weapon's `use` is one of {_USES}, not {self.use!r}")


class Wielded(Struct, frozen=True):
    who: Combatant
    weapon: Weapon


class Intent(Struct):
    """What a combatant means to spend the round on. Anything but an attack is done once."""

    who: Combatant
    kind: str


class Attack(Intent):
    target: Combatant
    weapon: Weapon
    yards: float | None = None
    modifier: int = 0
    defense: str | None = None
    shots: int = 1
    # Whether it is the command's own, to which the command's keys apply, and not a blow in return.
    commanded: bool = False
    # What a strike is meant to do, if not the usual damage. It is a word of the list `aim`.
    aim: str = ""
    # Whatever the base game wants to find again.
    details: Any = None
    # Kept up as it goes on: the rounds that are gone, those that left the weapon, and the rolls that hit.
    spent: int = 0
    fired: int = 0
    hits: int = 0
    verdicts: list["Verdict"] = []
    # The latest roll, until `ShotEnded` has told of it, and the same as it landed, if it did.
    latest: "Shot | None" = None
    landed: "Shot | None" = None

    def in_words(self, fight: Fight) -> str:
        """For someone with real dice. In odds and simulations there is nobody to read it."""
        return str(self) if fight.telling else ""

    def __str__(self) -> str:
        return f"the attack on {self.target} with {self.weapon.name}"


class Verdict(Struct):
    """What came of a roll. `hit` is any success. A d100 has its `chance`, and a d20 its `bonus` and `ac`."""

    roll: Roll
    hit: bool
    critical: bool = False
    chance: Total | None = None
    bonus: Total | None = None
    ac: Total | None = None
    # Whether a critical repeats the dice alone, and not the number that is added to them.
    dice_only: bool = False
    # The game's own word for a result that is more than a plain success or failure, such as "impale".
    degree: str = ""

    @property
    def level(self) -> str:
        return self.degree or ("critical" if self.critical else "success" if self.hit else "failure")


class Shot(Struct):
    """One attack roll: a bullet, a blast, an arrow or a swing. `number` counts from 1."""

    attack: Attack
    number: int = 1
    verdict: Verdict | None = None
    misfired: bool = False

    @property
    def hit(self) -> bool:
        return self.verdict is not None and self.verdict.hit

    @property
    def at(self) -> str:
        return str(self.number)


class Defense(Struct):
    """Its `name` is a word of the list `defense`."""

    name: str
    label: str
    chance: Total
    # Whether a success also avoids the later shots of the attack.
    lasts: bool = False
    # What trying it costs, in a few words.
    cost: str = ""
    # What else should be known before it is chosen.
    detail: str = ""
    # The orders that pick it, besides its name.
    orders: tuple[str, ...] = ("best",)
    # Whether it may be worth its cost to a simulated combatant who has no order.
    advised: bool = True


class Location(Struct, frozen=True):
    name: str
    part: Part
    up_to: int


class LocationTable(Struct, frozen=True):
    dice: Dice
    locations: Sequence[Location]


class Layer(Struct, frozen=True):
    """`proof_against` names weapons whose own factor does not apply to it."""

    name: str
    sp: int
    hard: bool
    proof_against: tuple[str, ...] = ()


class Absorbed(Struct, frozen=True):
    sp: int = 0
    stopped: int = 0
    blunt: int = 0


class Blow(Struct):
    """One blow, bullet, ball or burn, on its way from the dice to the hit points."""

    target: Combatant
    damage: Expression
    # A weapon's kind, any other word such as "fire", or else "hurt".
    kind: str
    shot: Shot | None = None
    btm: int = 0
    # Which of a blast's balls it is, if it is one.
    ball: int = 0
    label: str = "damage"
    located: bool = True
    armored: bool = True
    # Filled in on the way.
    location: Location | None = None
    layers: Sequence[Layer] = ()
    raw: int = 0
    absorbed: Absorbed = Absorbed()
    # Whoever has caused it without an attack.
    by: Combatant | None = None
    # Its dice are the Keeper's, whoever has caused it.
    closed: bool = False
    # It is only tried, to weigh a weapon, so what would soon be used up should not stop it.
    trial: bool = False

    @property
    def who(self) -> Combatant | None:
        return self.shot.attack.who if self.shot else self.by

    @property
    def weapon(self) -> Weapon | None:
        return self.shot.attack.weapon if self.shot else None

    @property
    def critical(self) -> bool:
        return bool(self.shot and self.shot.verdict and self.shot.verdict.critical)

    @property
    def part(self) -> str:
        """With no location, a blow meets the chest's armor."""
        return self.location.part if self.location else "chest"

    @property
    def where(self) -> str | None:
        return self.location.name if self.location else None

    @property
    def at(self) -> str:
        return f"{self.shot.number}.{self.ball}" if self.shot else ""


class Hit(Struct, frozen=True):
    """The blows that one hit delivers, and the arithmetic if their number was rolled."""

    blows: Sequence[Blow]
    count: Total | None = None


class Opponent(Struct, frozen=True):
    """What a check is against. Its `score` is on the 7th edition's scale, and is None for a skill."""

    name: str
    score: int | None
    who: Combatant | None = None


class Ordeal(Struct, kw_only=True):
    """One person's check, which an outcome calls for or which is against something."""

    who: Combatant
    skill: str
    times: int | None = None
    modifier: int = 0
    difficulty: str = "regular"
    against: Opponent | None = None
    # The table learns only how it ended.
    closed: bool = False

    @property
    def what(self) -> str:
        """For someone with real dice."""
        return "a check" if self.closed else self.skill


class Pair(Struct, frozen=True, gc=False):
    who: Combatant
    target: Combatant


class Approach(Struct, frozen=True, gc=False):
    """A simulated combatant wants to be `within` so many yards of a target, for a plan of this `score`."""

    who: Combatant
    target: Combatant
    within: int
    score: float


class Gift(Struct):
    who: Combatant
    target: Combatant
    weapon: Weapon


class BaseGame(Struct, frozen=True):
    seconds_a_round: int
    # For a sheet that gives no `hp`.
    hit_points: int
    # The scale that the game shows characteristics on, and that a sheet with no `edition` joins on.
    edition: Edition = "classic"
    stops_at_zero: bool = False
    # The name of its own unarmed attack, which everyone then has in place of the melee table's.
    fists: str = ""
