"""Given, when, then: for testing a rule, ours or anyone's."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.builtin.flags import RulesFlags
from affray.declarations.commands import Step
from affray.declarations.manifest import Plugin
from affray.dice.sources import seeded_dice
from affray.errors import Problem
from affray.fight_file.expectations import Unmet, check_expected, read_expected
from affray.loading import installed
from affray.log.decide import Submission, decide
from affray.log.history import History
from affray.log.story import story_lines
from affray.model.state import Sender
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import dotted
from affray.resolve.parsing import find
from affray.views.past import TablePast
from affray.views.shapes import View
from affray.views.state import Views


class Scene:
    """A fight under test. `then`, `events` and `story` are about the last `when`."""

    def __init__(self, catalog: Catalog, live: bool = False, seed: int = 0) -> None:
        self.catalog, self.history, self._seed = catalog, History(), seed
        self._by: Sender = "keeper" if live else "script"

    def when(self, do: str, player: str | None = None, **fields: Any) -> "Scene":
        """Play a step, as the Keeper or as the `player` in a combatant's seat."""
        return self.send({"do": do, **fields}, player)

    def send(self, step: Step, player: str | None = None) -> "Scene":
        seq = self.history.seq + 1
        seat = find(self.history.state, player).id if player else ""
        submission = Submission(f"step-{seq}", step, "player" if player else self._by, seat)
        entry = decide(self.history, self.catalog, submission, seeded_dice(f"{self._seed}/{seq}"))
        self.history.append(entry.encode())
        return self

    def refuses(self, do: str, player: str | None = None, **fields: Any) -> str:
        """Play a step that must fail, and return the message."""
        try:
            self.when(do, player, **fields)
        except Problem as problem:
            return str(problem)
        raise AssertionError(f"{do} was to be refused, and was not")

    def then(self, **expected: Any) -> "Scene":
        """Check the keys of a fight file's `[expect]`."""
        try:
            wanted = read_expected(expected, self.catalog)
            check_expected(wanted, self.history, self.catalog, steps=0, since=self.history.seq)
        except Unmet as unmet:
            raise AssertionError(f"{unmet}\n{self.story()}") from None
        return self

    def events(self, type: str | None = None, keeper: bool = True) -> list[dict[str, Any]]:
        entry = self.history.entry(self.history.seq)
        events = entry.shown(keeper=True) if keeper else TablePast(self.history).events(entry)
        return [event for event in events if type in (None, event["type"])]

    def story(self, keeper: bool = True) -> str:
        return "\n".join("  " * line.working + line.text for line in story_lines(self.events(keeper=keeper)))

    def view(self, keeper: bool = True) -> View:
        """The state as the Keeper's client, or the table's, has it."""
        return Views(self.history.state, self.catalog).of(keeper)

    def __getitem__(self, name: str) -> View:
        """A combatant, as the Keeper's client has them."""
        card: View = self.view()["combatants"][name]
        return card


def given(
    *sheets: Mapping[str, Any],
    rules: Sequence[str] | None = None,
    adding: Sequence[str | Plugin] = (),
    options: Mapping[str, Any] = {},
    tables: Mapping[str, Any] = {},
    live: bool = False,
    seed: int = 0,
    written: Sequence[Mapping[str, Any]] = (),
) -> Scene:
    """Open a fight under the standard `rules`, `adding` others by name, or as modules or objects.

    Each of `written` is a `[[rule]]` of a fight file.

    In a `live` one, questions wait for an `answer`, as they do at a table.
    """
    plugins = [each for each in adding if not isinstance(each, str)]
    scene = Scene(installed().plus(*plugins) if plugins else installed(), live, seed)
    names = [each if isinstance(each, str) else each.RULE.name for each in adding]
    opening = {
        "do": "open",
        "rules": rules,
        "tables": {**tables},
        **({"rule": [*written]} if written else {}),
        "combatants": [{**each} for each in sheets],
    }
    flags = RulesFlags(names, (), dotted(options))
    return scene.send(flags.over(opening, scene.catalog, scene.history.state.rules))
