"""Chances, intervals and charts, complete with their words, so that a client only draws them."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from math import ceil, sqrt

from msgspec import Struct

# Standard errors either side of an estimate that hold the truth 95 times in 100.
_Z = 1.959964
_MOST_BARS = 24
# A chart's last bar takes in a tail as unlikely as this.
_TAIL = 0.01


class Estimate(Struct, frozen=True):
    """A figure within its 95 percent interval, which for an exact figure has no width."""

    value: float
    low: float
    high: float
    text: str
    interval: str = ""


class Statistic(Struct, frozen=True):
    label: str
    estimate: Estimate


class Bar(Struct, frozen=True):
    """`height` is 1 for the tallest bar of its chart. `or_more` is the chance of this bar or a later one."""

    label: str
    chance: float
    height: float
    text: str
    or_more: str


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail to."""
    chance = round(chance, 12)
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}".replace(".0%", "%")


def share(chance: float, samples: int | None) -> Estimate:
    """A proportion of so many samples, with Wilson's interval. With no samples, it is exact."""
    if samples is None:
        return Estimate(chance, chance, chance, percent(chance))
    pull = _Z**2 / samples
    middle = (chance + pull / 2) / (1 + pull)
    reach = _Z * sqrt(chance * (1 - chance) / samples + pull / (4 * samples)) / (1 + pull)
    low, high = max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))
    return Estimate(chance, low, high, percent(chance), f"{percent(low)} to {percent(high)}")


def mean(chances: Mapping[int, float], samples: int | None) -> Estimate:
    value = round(sum(number * chance for number, chance in chances.items()), 9)
    if samples is None:
        return Estimate(value, value, value, f"{value:.2f}")
    variance = sum((number - value) ** 2 * chance for number, chance in chances.items())
    reach = _Z * sqrt(variance / max(1, samples - 1))
    return Estimate(
        value, value - reach, value + reach, f"{value:.2f}", f"{value - reach:.2f} to {value + reach:.2f}"
    )


def shift(gained: int, lost: int, samples: int) -> Estimate:
    """The change in a proportion between paired samples, with Agresti and Min's interval."""
    value, padded = (gained - lost) / samples, samples + 2
    middle = (gained - lost) / padded
    reach = _Z * sqrt(gained + lost + 1 - (gained - lost) * middle) / padded
    low, high = max(-1.0, middle - reach), min(1.0, middle + reach)
    return Estimate(value, low, high, f"{100 * value:+.1f} points", f"{100 * low:+.1f} to {100 * high:+.1f}")


def chart(chances: Mapping[int, float]) -> list[Bar]:
    """A bar for each number, or for each stretch of them if there are many. Zero keeps a bar to itself."""
    numbers = sorted(number for number in chances if number)
    heights = {"0": chances[0]} if 0 in chances else {}
    if numbers:
        reached = list(accumulate(chances[number] for number in numbers))
        last = numbers[bisect_left(reached, reached[-1] * (1 - _TAIL))]
        width = ceil((last - numbers[0] + 1) / _MOST_BARS)
        for low in range(numbers[0], last + 1, width):
            high = numbers[-1] if low + width > last else low + width - 1
            label = str(low) if high == low else f"{low}-{high}"
            heights[label] = sum(chances[number] for number in numbers if low <= number <= high)
    tallest, left = max(heights.values()), 1.0
    bars = []
    for label, chance in heights.items():
        bars.append(Bar(label, chance, chance / tallest, percent(chance), percent(max(chance, left))))
        left -= chance
    return bars
