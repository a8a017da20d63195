"""What follows an attack's chance: its damage, its range and rate, and what else its hits do."""

from math import ceil

from affray_clients.importers.draft import CHARACTERISTICS, Attack
from affray_clients.importers.text.amounts import amount_at, pool_after
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Gap, Token
from affray_plugins.combat.reach import FEET_A_YARD

_DRAINED = (*CHARACTERISTICS, "mp", "san", "luck")
_JOINS = ",|;|:|.|-|/|+|plus|and|then|with*"
_POISONS = (
    "poison ,|:|small|(? potency :|=? number )?",
    "potency :? number poison",
    "strength poison",
    "poison ( strength )",
)
_LONGEST = 30


def starts_damage(text: Passage, at: int) -> bool:
    amount = amount_at(text, first := text.skip(at, "damage :|=?"))
    return bool(amount and not pool_after(text, amount.end) and (amount.has_dice or first > at))


def read_harm(text: Passage, at: int, attack: Attack, strictly: bool = False) -> int:
    """Claim all that can be read from here, and return where it ends. `strictly`, not past a full stop."""
    position, aside = at, 0
    while position < len(text):
        start = text.skip(position, _JOINS)
        is_parted = any(token.is_a("stop") or token.starts_afresh for token in text.part(position, start + 1))
        readers = [] if is_parted else [_detail, _rider]
        if not attack.damage and (text[start].is_a("damage") or not (strictly and is_parted)):
            readers.insert(len(readers) if "holds" in attack.riders else 0, _damage)
        if end := next(filter(None, (read(text, start, attack) for read in readers)), 0):
            at = aside if end + 1 == aside else end
            text.part(position, at).claim(attack.name)
            position = at
        elif text[start].is_a("(") and position >= aside and not is_parted:
            position, aside = start + 1, text.after_aside(start)
        elif position < aside and not attack.damage:
            # An aside may stand between the chance and the damage.
            position = aside
        elif not strictly and (rider := _next_rider(text, position)):
            position = rider
        else:
            break
    return at


def _next_rider(text: Passage, at: int) -> int:
    """Further on in the sentence, as in `then latches on and drains 1D6 STR`."""
    end = text.until(
        at, lambda token: token.is_a("stop", ";", "%", "condition", "die") or token.starts_afresh, 12
    )
    starts = (each for each in range(at + 1, end) if text[each].is_a("drain", "poison", "attack:hold"))
    for start in starts:
        probe = Attack("")
        if _rider(text, start, probe) and (probe.venom or any(probe.riders.values())):
            return start
    return 0


def _rider(text: Passage, at: int, attack: Attack) -> int:
    return _drain(text, at, attack) or _venom(text, at, attack) or _hold(text, at, attack)


def _damage(text: Passage, at: int, attack: Attack) -> int:
    first = text.skip(at, "damage :|=|small*")
    amount, is_said = amount_at(text, first), first > at
    pool = pool_after(text, amount.end) if amount else 0
    if is_said and (end := _rider(text, first, attack)):
        return end
    if amount and amount.whole and not pool:
        end = text.skip(amount.end, "points|figure:hp? small? damage")
        is_damage = is_said or amount.has_dice or end > amount.end
        return _wound(text, end, amount.notation, attack) if is_damage else 0
    is_unclear = amount and amount.has_dice and not (pool and text[pool].is_a("figure", "poison"))
    if not (is_said or is_unclear or text[at].is_a("special")):
        return 0
    end = text.until(first + 1, _ends_words, _LONGEST)
    attack.damage = text.part(first, end).text or "?"
    return end


def _wound(text: Passage, end: int, dice: str, attack: Attack) -> int:
    """With the words that belong to the dice that end here."""
    more = amount_at(text, end + 2) if text.match(end, "( +") else None
    if more and (closed := text.match(more.end, "figure:db? )")):
        dice, end = f"{dice}+{more.notation}", closed
    if (more := amount_at(text, end + 1)) and text[end].is_a("+", "plus") and more.notation.startswith("db"):
        dice, end = f"{dice}+{more.notation}", more.end
    attack.damage = dice
    if text[end].is_a("per_round") and Passage.of(attack.name).has("attack:hold"):
        attack.riders["holds"], end = [{"damage": dice}], end + 1
    return text.skip(text.skip(end, "( figure:db )"), "each|points")


def _ends_words(token: Token) -> bool:
    is_next = token.gap > Gap.NONE and token.is_a("capital", "decimal") and not token.is_a("figure", "times")
    return is_next or token.is_a(",", ";", "stop") or token.gap == Gap.PARAGRAPH


def _detail(text: Passage, at: int, attack: Attack) -> int:
    patterns = (
        ("range", "range :? number yards|feet?"),
        ("range", "number yards|feet range?"),
        ("malfunction", "malfunction .? :? number"),
        ("per_round", "number ammo? per_round"),
        ("capacity", "ammo :? number"),
        ("capacity", "number -? ammo"),
    )
    for key, pattern in patterns:
        end = text.match(at, pattern)
        if end and not (key == "capacity" and text.part(at, end).has("time")):
            set_detail(attack, key, text.part(at, end))
            return end
    return 0


def set_detail(attack: Attack, key: str, words: Passage) -> bool:
    number = next((token.text[:7] for token in words if token.is_a("number")), "")
    if number:
        figure = 100 if number == "00" else int(number)
        setattr(attack, key, ceil(figure / FEET_A_YARD) if words.has("feet") else figure or None)
    return bool(number)


def _drain(text: Passage, at: int, attack: Attack) -> int:
    """`drains 1D6 STR`, `1D6 STR drain` or `STR drain 1D6`."""
    leading = text.match(at, "figure drain :|small?")
    amount = amount_at(text, leading or text.skip(at, "drain :|small|(?"))
    if not (amount and amount.whole):
        return 0
    word = at if leading else pool_after(text, amount.end)
    pool = text[word].means("figure") if leading or word else ""
    if pool not in _DRAINED:
        return 0
    end = amount.end if leading else text.skip(word + 1, "points? drain|damage?")
    name = pool.upper() if pool in CHARACTERISTICS else pool
    key = "holds" if text[end].is_a("per_round") else "on_hit"
    attack.riders.setdefault(key, []).append({"drain": name, "by": amount.notation})
    end = text.skip(end, "per_round")
    return text.skip(end, ")") if text.part(at, end).has("(") else end


def _venom(text: Passage, at: int, attack: Attack) -> int:
    # A potency by itself may be that of a paralysis, unless it is added to the damage.
    bare = text.match(at, "potency :? number") if text[at - 1].is_a("+", "plus") else 0
    if end := next(filter(None, (text.match(at, pattern) for pattern in _POISONS)), bare):
        words = text.part(at, end)
        potency = [int(token.text[:7]) for token in words if token.is_a("number")]
        attack.venom = potency[0] if potency else words.meanings("strength")[0]
        return end
    aside = text.part(at + 1, text.after_aside(at + 1)) if text[at].is_a("poison") else text.part(0, 0)
    dice = [token.text.lower() for token in aside if token.is_a("die", "number")]
    if aside.has("extreme") and aside.has("figure:con") and aside.has("die") and len(dice) == 1:
        attack.venom = dice[0]
        return at + 1 + len(aside)
    amount = amount_at(text, at)
    if amount and amount.whole and (end := text.match(amount.end, "points? small? poison damage?")):
        attack.riders.setdefault("on_wound", []).append({"damage": amount.notation, "kind": "poison"})
    return end


def _hold(text: Passage, at: int, attack: Attack) -> int:
    """`+ hold`, `hangs on for 1D4 a round`, or `then 1D4 per round` where it holds."""
    is_own_entry = text.part(at, at + 6).has("%", "maneuver")
    is_named = text[at].is_a("attack:hold", "weapon:Grapple") and not is_own_entry
    if not (is_named or "holds" in attack.riders or Passage.of(attack.name).has("attack:hold")):
        return 0
    first = text.until(at + is_named, lambda token: not token.is_a("lower", ",") or token.is_a("figure"), 5)
    amount = amount_at(text, first)
    end = text.match(amount.end, "points? small? damage? small? per_round") if amount and amount.whole else 0
    if is_named or end:
        attack.riders.setdefault("holds", [])
    if amount and end:
        attack.riders["holds"].append({"damage": amount.notation})
    return end or (at + 1 if is_named else 0)
