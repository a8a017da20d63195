"""Lists of attacks and skills: `Claws (x2) 45%, damage 1D6 + db; Dodge 30%`."""

from affray_clients.importers.draft import HALVES, Attack, Draft
from affray_clients.importers.text.amounts import after_any_halves, amount_at, halves_after, is_number
from affray_clients.importers.text.harm import read_harm, starts_damage
from affray_clients.importers.text.names import Listing, attack_named, is_name, name_before, name_end
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Gap
from affray_clients.importers.weapons import is_table_weapon

_NAMELESS = "Attack"
_ONLY_SKILLS = ("skill:Dodge", "skill:Fighting", "skill:Firearms")
_WEAPONLIKE = ("attack", "like", "weapon", "gun")


def read_entries(text: Passage, listing: Listing, draft: Draft) -> None:
    _Entries(text, listing, draft).read()


def read_weapons(text: Passage, draft: Draft) -> None:
    """Where a name alone is a weapon too: `Sabre, .45 ACP 50%, Claw 1d6`."""
    _Entries(text, "weapons", draft, all_weapons=True).read()
    for item in text.split(lambda at: text[at - 1].is_a(",", ";") or text[at].starts_afresh):
        is_free = not any(token.use for token in item if token.is_a("word", "die"))
        if is_free and item.says_something() and is_name(item) and not item.has(":", "%"):
            draft.attacks.append(attack := attack_named(item, None))
            attack.origin = item
            item.claim(attack.name)


class _Entries:
    def __init__(self, text: Passage, listing: Listing, draft: Draft, all_weapons: bool = False) -> None:
        self.text, self.listing, self.draft, self.all_weapons = text, listing, draft, all_weapons
        # Where the last entry ended, and what it was.
        self.floor = 0
        self.attack: Attack | None = None
        self.was_skill = False

    def read(self) -> None:
        text, at = self.text, 0
        while at < len(text):
            chance_end = self._chance_end(at)
            was_read = self._read_with_chance(at, chance_end) if chance_end else self._read_without_chance(at)
            if was_read:
                at = self.floor
            elif text[at - 1].is_a("skill:Fighting", "skill:Firearms"):
                # `Firearms (Handgun 65%)`
                at = chance_end or at + 1
            else:
                at = chance_end or max(at + 1, text.after_aside(at))

    def _chance_end(self, at: int) -> int:
        """Where a chance ends that starts here, or 0."""
        text = self.text
        number = at + text[at].is_a("(")
        is_in_a_sum = text[at - 1].is_a("/", "+", "-") and text[at - 2].is_a("number", "%", "die")
        if not text[number].is_a("number") or len(text[number].text) > 3 or is_in_a_sum:
            return 0
        if number > at:
            # `Knife (45%, 1D4)`
            is_with_damage = text.match(number, "number % ,|;") and starts_damage(text, number + 3)
            closed = text.match(number, "number %? )" if self._expects_chance(at) else "number % )")
            return number + 2 if is_with_damage else closed
        if text[at + 1].is_a("%"):
            is_prose = text[at + 2].is_a("chance") and text[at + 2].is_a("lower")
            return 0 if is_prose else after_any_halves(text, at + 2)
        return halves_after(text, at + 1, text[at].text) or (at + 1 if self._is_bare_chance(at) else 0)

    def _expects_chance(self, at: int) -> bool:
        named = self.text[at - 1 - self.text[at - 1].is_a(":")]
        is_near_a_skill = self.was_skill and at < self.floor + 9
        is_listed = is_near_a_skill and not self.text.part(self.floor, at).has("stop", "lower")
        return self.listing == "skills" or named.is_a("skill", "weapon") or is_listed

    def _is_bare_chance(self, at: int) -> bool:
        text, after = self.text, self.text[at + 1]
        if not is_number(text, at) or len(text[at].text) > 2 or text[at - 1].is_a("damage", "times"):
            return False
        if text.match(at + 1, ",|;? damage|die") and self.listing == "weapons":
            return not text[at - 1].is_a("gun")
        goes_on = after.is_a("lower", "number", "-", "/", "gun") and not after.is_a("damage")
        return self._expects_chance(at) and (after.starts_line or not goes_on)

    def _read_with_chance(self, at: int, end: int) -> bool:
        text = self.text
        number = at + text[at].is_a("(")
        chance = int(text[number].text)
        if name := name_before(text, self.floor, at, self.listing):
            self._read_entry(name[0], end, attack_named(text.part(*name), chance))
        elif not at and self.listing == "weapons":
            self._read_entry(at, end, Attack(_NAMELESS, chance))
        else:
            return False
        if halves_after(text, text.skip(number + 1, "%"), text[number].text):
            self.draft.seventh = self.draft.seventh or HALVES
        return True

    def _read_without_chance(self, at: int) -> bool:
        """One that has only its damage: `, pipe 1D6`, `or with a razor 1D4`. It shares the last chance."""
        text, last = self.text, self.attack
        follows = last is not None and at == self.floor and text[at].gap < Gap.PARAGRAPH
        is_item = text[at].is_a(",", ";", "or", "(") or text[at].starts_line or not at
        if not (follows or (is_item and (last or self.listing == "weapons"))):
            return False
        start = text.skip(at, ",|;|:|(|or|with*")
        start = text.skip(start, "small") if text[start].is_a("lower") else start
        if last and (amount := amount_at(text, start)) and text[start - 1].is_a("or"):
            return self._read_named_last(at, start, amount.end, last)
        end = name_end(text, start)
        name = text.part(start, end)
        has_damage = starts_damage(text, text.skip(end, ",|:|(|-*"))
        if not has_damage or name.has("figure", "heading", "condition", "then", "%"):
            return False
        if not at and not name:
            attack = Attack(_NAMELESS)
        elif is_name(name) and self._is_weapon(name, follows):
            attack = _sharing(name, last)
        else:
            return False
        self._read_entry(at, end, attack)
        return True

    def _read_named_last(self, at: int, start: int, end: int, last: Attack) -> bool:
        """`or 1D8 with a machete`"""
        text = self.text
        first = text.match(end, "with small?") or (end + 1 if text[end].is_a("(") else 0)
        stop = text.until(
            first, lambda each: not each.is_a("word") or each.is_a("or") or each.starts_afresh, 3
        )
        name = text.part(first, stop)
        if not (first and is_name(name)):
            return False
        self.attack = attack = _sharing(name, last)
        self.floor = text.skip(first + len(name), ")")
        read_harm(text.part(start, end), 0, attack)
        attack.origin = text.part(at, self.floor)
        attack.origin.claim(attack.name)
        self.draft.attacks.append(attack)
        return True

    def _is_weapon(self, name: Passage, follows: bool) -> bool:
        is_word = name[0].is_a("word", "decimal", "number")
        if not is_word or name.word_count > 4 or name.has("drain", "poison", "per_round", "times"):
            return False
        is_listed = self.listing == "weapons" and not name[0].is_a("lower") and name[0].starts_line
        return follows or is_listed or name.has(*_WEAPONLIKE) or is_table_weapon(name.text)

    def _read_entry(self, start: int, at: int, attack: Attack) -> None:
        """Read what follows a name and its chance."""
        text, name = self.text, self.text.part(start, at)
        name.claim(attack.name)
        is_dodge = name[0].is_a("skill:Dodge")
        self.floor = at if is_dodge else read_harm(text, at, attack, strictly=self.listing == "skills")
        if name[0].is_a("skill:Fighting", "skill:Firearms") and text[self.floor].is_a(":", ","):
            # `Fighting 50%: bite 1D6, claw 1D4`
            is_weapon, self.attack = False, attack
        elif self.listing == "skills" or name[0].is_a(*_ONLY_SKILLS) or text.match(self.floor, ",|(? none"):
            is_weapon = False
        else:
            is_known = self.all_weapons or name.has("attack:hold") or is_table_weapon(attack.name)
            is_weapon = is_known and (self.listing == "weapons" or not name[0].is_a("skill"))
        self.was_skill = not (is_weapon or attack.damage or attack.riders or attack.venom)
        if self.was_skill and attack.chance is not None:
            self.draft.skills.append((attack.name, attack.chance))
            if self.listing == "weapons" and not name[0].is_a("skill"):
                self.draft.remarks.append(f"{attack.name} has no printed damage, so it is only a skill.")
        else:
            self.attack, attack.origin = attack, text.part(start, self.floor)
            self.draft.attacks.append(attack)


def _sharing(name: Passage, last: Attack | None) -> Attack:
    attack = attack_named(name, last.chance if last else None)
    attack.name = attack.name[:1].upper() + attack.name[1:]
    attack.shares = (last.shares or last.name) if last and last.chance is not None else ""
    return attack
