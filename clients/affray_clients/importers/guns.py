"""What gun a name means, by its words and by the table of everyday guns."""

import re
from functools import cache

from msgspec import Struct

from affray.names import loose
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Token
from affray_plugins.combat.arms.everyday import EVERYDAY, Firearm
from affray_plugins.combat.arms.guns import CALIBERS, SHOTGUNS, Caliber, Gauge, usual_kind


class Gun(Struct):
    """What a name tells. The `model` is the everyday gun that fills in the rest."""

    kind: str
    action: str
    caliber: Caliber | Gauge | None
    capacity: int | None
    model: Firearm | None
    # Whether the caliber is only the model's.
    is_guessed: bool = False


def gun_named(name: Passage, skill: str = "") -> Gun | None:
    """None if nothing in the name, or in the skill that it is filed under, is a gun's."""
    kinds, actions = name.meanings("gun"), name.meanings("action")
    filed = Passage.of(skill).meanings("gun")
    bore, words = _bore(name), _words(name)
    caliber = _gauge(name) or _caliber(name.text, in_full=True)
    kind = "shotgun" if isinstance(caliber, Gauge) else next(iter(kinds), "")
    model = _model(words, kind)
    if model and not caliber and not _takes(model, bore):
        # A Webley .38 is a .38 revolver.
        kind, actions = kind or model.gun or "", [*actions, model.action or ""]
        model = _model({bore, kind, *actions}, kind, bore)
    caliber = caliber or (None if model else _caliber(name.text))
    if bore and not model and not caliber:
        model = _model({bore, kind or next(iter(filed), "pistol"), "semiauto"}, kind, bore)
    if not (model or caliber or kind or bore or (filed and not name.has("attack", "like"))):
        return None
    listed = caliber.guns.split() if isinstance(caliber, Caliber) else []
    usual = usual_kind(listed)
    kind = kind or (model and model.gun) or next((each for each in filed if each in (listed or filed)), usual)
    if "semiauto" in actions and kind in ("smg", "machine_gun"):
        actions = []
    action = next((each for each in reversed(actions) if each), "") or (model and model.action) or ""
    is_guessed = not caliber and not bore
    if model and not caliber:
        caliber = SHOTGUNS.rows.get(model.caliber) or CALIBERS.rows[model.caliber]
    return Gun(kind, action, caliber, _capacity(name), model, is_guessed)


def _takes(model: Firearm, bore: str) -> bool:
    return bore in " ".join([model.caliber, *model.spellings])


def _meant(token: Token) -> set[str]:
    """The table's own word, for one that means a kind or an action."""
    return {token.means("gun"), token.means("action")} - {""} or {loose(token.text)}


def _words(name: Passage) -> set[str]:
    words = set()
    for at, token in enumerate(name):
        words |= _meant(token)
        words |= {loose(name.part(at, at + 2).text), loose(name.part(at, at + 3).text)}
    # A `.45 automatic` is a pistol.
    if "semiauto" in words and not name.has("gun") and (_bore(name) or name.last.is_a("action")):
        words.add("pistol")
    return words


@cache
def _spellings() -> list[tuple[set[str], Firearm]]:
    """The words of each, those that tell most first: a maker, then a caliber, then only a kind."""

    def telling(spelling: set[str], row: Firearm) -> tuple[bool, bool, int]:
        is_plain = all(each.is_a("gun", "action") for each in Passage.of(row.name))
        return not is_plain, not row.name.startswith("."), len("".join(spelling))

    found = []
    for row in EVERYDAY.rows:
        for name in map(Passage.of, row.spellings):
            found += [({loose(name.text)}, row), (set().union(*map(_meant, name)), row)]
    return sorted(found, key=lambda each: telling(*each), reverse=True)


def _model(words: set[str], kind: str, bore: str = "") -> Firearm | None:
    """The first whose words are all in the name."""
    for spelling, row in _spellings():
        if spelling <= words and row.gun == (kind or row.gun) and (not bore or bore in spelling):
            return row
    return None


def _bore(name: Passage) -> str:
    """The figure of a caliber: `.38`, or the `9` of 9mm."""
    found = re.search(r"(?i)(?<![0-9a-z])0?(\.[0-9]{2,3})|([0-9.]+) ?mm\b", name.text)
    return (found[1] or found[2]) if found else ""


def _gauge(name: Passage) -> Gauge | None:
    for at in range(len(name)):
        end = name.match(at, "number -? gauge")
        if not end and name.has("gun:shotgun"):
            end = name.match(at, "gauge number")
        if end:
            number = next(token.text for token in name.part(at, end) if token.is_a("number"))
            return SHOTGUNS.rows.get(f"{number} gauge{' Magnum' * name.has('magnum')}")
    return SHOTGUNS.rows[".410 Bore"] if _bore(name) == ".410" else None


def _capacity(name: Passage) -> int | None:
    """`Thompson (100 drum)`, `five-shot`."""
    for at, token in enumerate(name):
        if name.match(at, "number|count -? ammo") and not name[at - 1].is_a("-"):
            return int(token.means("count") or token.text[:7])
    return 1 if name.has("single") else None


def _caliber(name: str, in_full: bool = False) -> Caliber | None:
    """One that the name spells out, or else that it abbreviates."""
    squeezed = loose(name)
    for pattern, row, is_full in _patterns():
        if (is_full or not in_full) and pattern.search(squeezed):
            return row
    return None


@cache
def _patterns() -> list[tuple[re.Pattern[str], Caliber, bool]]:
    """Longest first. The point may be left out before a number that has a word after it: `45 ACP`."""
    found = []
    for row in CALIBERS.rows:
        first_word = row.name.split()[0]
        is_sole = sum(each.name.split()[0] == first_word for each in CALIBERS.rows) == 1
        for spelling in [*row.spellings, first_word] if is_sole else row.spellings:
            pattern = re.escape(loose(spelling)) + ("(?![0-9])" if spelling[-1].isdigit() else "")
            if spelling[0] == ".":
                pattern = (r"0?\.?" if spelling[-1].isalpha() else r"0?\.") + pattern[2:]
            found.append((re.compile(rf"(?<![0-9.]){pattern}"), row, spelling in row.spellings))
    return sorted(found, key=lambda each: -len(each[0].pattern))
