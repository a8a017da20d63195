"""Fight files: a set-up and steps to play."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.builtin.flags import NO_FLAGS, RulesFlags, rules_after
from affray.declarations.commands import Step
from affray.dice.sources import seeded_dice
from affray.errors import Invalid, Refused, located
from affray.fight_file.expectations import Unmet, read_expected
from affray.fight_file.syntax import name_of_file, parse_typed
from affray.log.decide import Submission, decide
from affray.log.entry import Entry
from affray.log.files import LOG_START, read_text
from affray.log.history import History
from affray.model.state import Rules
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet


class Script(Struct, frozen=True):
    title: str | None = None
    seed: int = 0
    game: str | None = None
    rules: list[str] | None = None
    options: dict[str, Any] = {}
    tables: dict[str, Any] = {}
    rule: list[dict[str, Any]] = []
    combatant: list[dict[str, Any]] = []
    step: Annotated[list[Step], Meta(max_length=100_000)] = []
    expect: dict[str, Any] = {}

    @property
    def refused(self) -> int | None:
        """The number of the step that the rules must refuse."""
        return self.expect.get("refused")

    @property
    def opening(self) -> Step:
        keys = {key: getattr(self, key) for key in ("title", "game", "rules", "options", "tables")}
        keys["rule"] = self.rule or None
        given = {key: value for key, value in keys.items() if value not in (None, {})}
        return {"do": "open", **given, "combatants": self.combatant}


def read_script(path: Path, catalog: Catalog) -> Script:
    with located(str(path)):
        script = parse_script(read_text(path), catalog)
    return replace(script, title=script.title or name_of_file(path))


def parse_script(text: str, catalog: Catalog) -> Script:
    """Read TOML, or the same shape in JSON."""
    if LOG_START.match(text):
        raise Invalid("this is a log, not a fight file; `affray replay` reads it")
    data = parse_typed(text)
    if not data:
        raise Invalid("the file is empty; a fight file has a title, [[combatant]] tables or both")
    script = RuleSet.of(catalog, Rules()).reader.read(data, Script)
    return replace(script, expect=read_expected(script.expect, catalog))


def play(
    script: Script, history: History, catalog: Catalog, flags: RulesFlags = NO_FLAGS
) -> Iterator[Entry | Refused]:
    """Play a script into an empty history. It yields each entry, and the refusal that the script expects."""
    steps = [script.opening, *script.step]
    stages = accumulate(
        steps if flags else (), lambda now, step: rules_after(step, catalog, now), initial=Rules()
    )
    own = [*stages][1:]
    flags = flags.knowing(catalog, own)
    for number, step in enumerate(steps):
        expected = number == script.refused
        with located(f"step {number}" if number else ""):
            flagged = flags.over(step, catalog, history.state.rules, own[number]) if flags else step
            submission = Submission(f"step-{number}", flagged, "script")
            try:
                entry = decide(
                    history, catalog, submission, seeded_dice(f"{script.seed}/{number}"), bool(flags)
                )
            except Refused as refusal:
                if not expected:
                    raise
                yield refusal
                continue
            if expected and not flags:
                raise Unmet("it was expected to be refused, and was not")
        history.append(entry.encode())
        yield entry


def played(script: Script, catalog: Catalog, flags: RulesFlags = NO_FLAGS) -> History:
    """The history that a whole script makes."""
    history = History()
    for _ in play(script, history, catalog, flags):
        pass
    return history
