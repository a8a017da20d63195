"""House rules as data: one written rule, and a pack of them. They name no code and no file."""

from fractions import Fraction
from typing import Annotated, Any

from msgspec import Struct, field

from affray import limits
from affray.declarations.outcomes import Outcomes
from affray.model.fields import Name, Number, Text, keys_of
from affray.names import loose

# The place for the keys that say what a power costs.
COST = "cost"
BOUNDS = ("at_least", "at_most")
CHANGES = ("add", "times", *BOUNDS)

Rows = dict[str, list[dict[str, Any]]]


class Written(Struct, frozen=True, kw_only=True):
    """It does one of three things: `change` a number, act `on` an event, or give a `power`."""

    name: Name
    about: Text = ""
    change: Name | None = None
    add: Number | None = None
    times: Fraction | None = None
    at_least: Number | None = None
    at_most: Number | None = None
    on: Name | None = None
    power: bool = False
    cost: Annotated[dict[str, Any], keys_of(COST)] | None = None
    then: Outcomes = []
    provided: dict[str, Any] = field(default_factory=dict, name="if")
    unless: dict[str, Any] = {}
    secret: bool = False
    enabled: bool = True
    edition: int | Name | None = None
    pack: Name | None = None

    def __post_init__(self) -> None:
        kinds = [kind for kind in ("change", "on", "power") if getattr(self, kind)]
        if len(kinds) != 1:
            raise ValueError(f"a rule needs {'only ' if kinds else ''}one of `change`, `on` and `power`")
        given = [key for key in CHANGES if getattr(self, key) is not None]
        if self.change and not given:
            raise ValueError("say how the number changes, with `add`, `times`, `at_least` or `at_most`")
        if not (self.change or self.then):
            raise ValueError("say what happens, with at least one outcome in `then`")
        unfit = [] if self.change else given
        if self.change and self.then:
            unfit.append("then")
        if self.cost and not self.power:
            unfit.append(COST)
        if unfit:
            raise ValueError(f"`{unfit[0]}` does not go with `{kinds[0]}`")
        if self.times and self.times > limits.NUMBER:
            raise ValueError(f"`times` is over the limit of {limits.NUMBER:,}")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("`at_least` is more than `at_most`")


class Pack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With no `name`, its rules and rows become the table's own."""

    name: Name | None = None
    about: Text = ""
    edition: int | Name | None = None
    adding: list[Name] = field(default_factory=list, name="with")
    without: list[Name] = []
    options: dict[str, Any] = {}
    rule: list[dict[str, Any]] = []
    tables: Rows = {}
    combatant: list[dict[str, Any]] = []

    @property
    def names(self) -> list[str]:
        """Those of its rules, as they are typed."""
        return [str(each) for text in self.rule for key, each in text.items() if loose(key) == "name"]
