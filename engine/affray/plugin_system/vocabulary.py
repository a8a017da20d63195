"""The numbers, events and facts that written rules can name. Those of rules that are off count too."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from affray.declarations.facts import Fact, Getter, Occasion, itself
from affray.declarations.manifest import Rule
from affray.errors import Invalid
from affray.model.state import Combatant
from affray.names import loose, nearest, unknown

BEARER = Occasion(name="power", says="someone has a power", subject=Combatant, who=("the user", itself))


class Askable(Struct, frozen=True, eq=False):
    """A fact as one occasion has it, and the `rule` that declares it."""

    key: str
    fact: Fact
    rule: str
    find: Getter
    # What a sentence calls the combatant whose fact it is.
    it: str = ""
    # Finds each of those whose closed sheet it would tell of.
    about: tuple[Getter, ...] = ()


class Vocabulary:
    def __init__(self, rules: Sequence[Rule]) -> None:
        """Where two rules share a name for something, the later has it."""
        self._rules = rules
        self.numbers = {each.name: each for rule in rules for each in rule.numbers}
        self.triggers = {each.name: each for rule in rules for each in rule.triggers}
        self.owners = {each: rule.name for rule in rules for each in (*rule.numbers, *rule.triggers)}
        self.facts = cache(self._facts)

    def fact(self, occasion: Occasion, key: str) -> tuple[Askable, str]:
        """What a key of an `if` asks, and the name at its end if the fact takes one."""
        if found := self._found(occasion, key):
            return found
        keys = [each.key + ".NAME" * (each.fact.takes == "name") for each in self.facts(occasion).values()]
        if not any(self._found(each, key) for each in self.owners):
            if longer := nearest(key, (each for each in keys if loose(each).endswith(f".{loose(key)}")), 0):
                raise Invalid(f"unknown fact {key!r}; did you mean {longer!r}?")
            raise unknown("fact", key, keys)
        near = nearest(key, keys, likeness=0)
        raise Invalid(f"{occasion.name!r} never has the fact {key!r}; the nearest that it has is {near!r}")

    def _found(self, occasion: Occasion, key: str) -> tuple[Askable, str] | None:
        facts, parts = self.facts(occasion), key.split(".")
        for count in range(1, len(parts) + 1):
            each, name = facts.get(loose(".".join(parts[:count]))), ".".join(parts[count:]).strip()
            if each and bool(name) == (each.fact.takes == "name"):
                return each, name
        return None

    def _facts(self, occasion: Occasion) -> dict[str, Askable]:
        found = (each for rule in self._rules for fact in rule.facts for each in _at(occasion, fact, rule))
        return {loose(each.key): each for each in found}


def _at(occasion: Occasion, fact: Fact, rule: Rule) -> Iterator[Askable]:
    parties = {key: party for key, party in (("who", occasion.who), ("target", occasion.target)) if party}
    if fact.of is Combatant:
        for key, (it, find) in parties.items():
            yield Askable(f"{key}.{fact.name}", fact, rule.name, find, it, (find,) if fact.about else ())
    elif fact.of is None or fact.of in occasion.has:
        about = tuple(parties[key][1] for key in fact.about if key in parties)
        yield Askable(fact.name, fact, rule.name, occasion.has[fact.of] if fact.of else itself, "", about)
