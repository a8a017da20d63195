"""Where results come from. Rules never know: a source is handed in, and may fall back on another."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import shake_128
from random import Random

from affray import limits
from affray.dice.notation import D100, Dice
from affray.dice.rolls import LoggedRoll, Roll
from affray.errors import Invalid
from affray.names import loose

# Takes a roll's key, which is `label:roller:place:repeat`, and the dice. Asked for a d100 with more tens
# dice, it gives the total that counts, or else a roll of the plain d100, and is then asked for each of those.
DiceSource = Callable[[str, Dice], Roll]
# What real dice show in place of their highest number.
ZEROS = {"1d10": ("0",), "1d100": ("00", "000")}


def label_of(key: str) -> str:
    return key.partition(":")[0]


def system_dice(key: str, dice: Dice) -> Roll:
    """Live play: there is no seed to leak or guess."""
    return _read_faces(secrets.token_bytes, dice)


def seeded_dice(seed: str) -> DiceSource:
    """Each roll follows from the seed and its own key alone, so one more rule shifts nobody's dice."""

    def roll(key: str, dice: Dice) -> Roll:
        return _read_faces(shake_128(f"{seed}/{key}".encode()).digest, dice)

    return roll


def spread_dice(number: int, samples: int) -> DiceSource:
    """One of so many samples, over which each roll goes evenly from low to high, in an order of its own."""

    def roll(key: str, dice: Dice) -> Roll:
        order = Random(label_of(key)).sample(range(samples), samples)
        faces = dice.faces
        return Roll(D100 if dice.tens else dice, faces[(2 * order[number] + 1) * len(faces) // (2 * samples)])

    return roll


def logged_dice(rolls: Iterable[LoggedRoll], otherwise: DiceSource) -> DiceSource:
    """Rolls already made, wherever the key and the kind of dice match."""
    made = {(roll.key, roll.kind.partition(" ")[0]): roll for roll in rolls}

    def roll(key: str, dice: Dice) -> Roll:
        known = made.get((key, dice.kind))
        if not known or known.shown not in dice.faces:
            return otherwise(key, dice)
        return Roll(D100 if dice.tens and known.kind != dice.full_kind else dice, known.shown)

    return roll


class ScriptedDice:
    """What the dice showed, by label and in order."""

    def __init__(self, shown: Mapping[str, Sequence[int | str]], otherwise: DiceSource) -> None:
        self._left = {loose(label): list(reversed(values)) for label, values in shown.items()}
        self._labels = list(shown)
        self._rolled: dict[str, None] = {}
        self._otherwise = otherwise

    def __call__(self, key: str, dice: Dice) -> Roll:
        label = label_of(key)
        self._rolled[label] = None
        if left := self._left.get(loose(label)):
            return Roll(dice, read_shown(left.pop(), dice, label))
        return self._otherwise(key, dice)

    def for_show(self, key: str, dice: Dice) -> Roll:
        """A roll that counts for nothing uses up no number, though it shows the next if it can."""
        left = self._left.get(loose(label_of(key)))
        if not left:
            return self._otherwise(key, dice)
        try:
            return Roll(dice, read_shown(left[-1], dice, ""))
        except Invalid:
            return seeded_dice(str(left))(key, dice)

    def check_all_used(self) -> None:
        for label in self._labels:
            if left := self._left[loose(label)]:
                rolled = ", ".join(self._rolled) or "nothing"
                raise Invalid(f"dice: nothing used {label!r} = {left[::-1]}; this step rolled {rolled}")


def read_shown(typed: int | str, dice: Dice, label: str) -> int:
    """The sum that someone read off real dice."""
    text = str(typed).strip()
    if text in ZEROS.get(dice.kind, ()):
        return dice.sides
    faces = dice.faces
    if text.isdecimal() and len(text) < limits.NAME_LENGTH and int(text) in faces:
        return int(text)
    raise Invalid(f"the {label} roll is {dice.kind}, which shows {faces[0]} to {faces[-1]}, not {typed!r}")


def _read_faces(entropy: Callable[[int], bytes], dice: Dice) -> Roll:
    count, sides = dice.count, dice.sides
    # Two bytes cover any die, and eight spare ones make the bias of the remainders immeasurable.
    number = int.from_bytes(entropy(2 * count + 8))
    shown = count + number % sides
    while count := count - 1:
        number //= sides
        shown += number % sides
    return Roll(D100 if dice.tens else dice, shown)
