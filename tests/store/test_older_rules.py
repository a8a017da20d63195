"""A log whose opening names no rules keeps the standard ones that it was played under."""

from pathlib import Path

import pytest

from affray.analysis.rerun import Rerun
from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.loading import installed
from affray.log.files import parse_log
from affray.log.verify import verify
from affray.plugin_system.catalog import Catalog
from affray.testing import Scene
from tests.engine.people import ADA, THUG

NEWER = {"powers", "madness", "gear"}


def released():
    """As far as its edit, which the table is now told of in another way."""
    return parse_log((Path(__file__).parent / "format-1" / "fight.jsonl").read_text(), to=10)


def played(**opening):
    """With the newer rules, Ada would go mad and the stunned thug could not strike."""
    older = Catalog(each for name, each in installed().plugins.items() if name not in NEWER)
    scene = Scene(older).when("open", combatants=[ADA, THUG], **opening)
    scene.when("sanity", who="Ada", loss="20/20").when("adjust", who="Thug", add=["stunned"], rounds=1)
    return scene.when("strike", who="Thug", target="Ada").when("end_round").history


@pytest.fixture(params=[released, played, lambda: played(game="classic")], ids=["released", "played", "game"])
def history(request):
    history = request.param()
    assert "rules" not in history.entry(1).command
    assert NEWER & {*installed().standard} - {*history.state.rules.names} == NEWER
    return history


def test_it_verifies_and_a_what_if_with_no_change_changes_nothing(history):
    verify(history, installed())
    result = what_if(history, installed(), RulesFlags(adding=["melee"]))
    assert (result.parts_at, result.skipped) == (None, 0)


@pytest.mark.parametrize(
    ("flags", "gained"),
    [(NO_FLAGS, set()), (RulesFlags(removing=["cover"]), set()), (RulesFlags(adding=["gear"]), {"gear"})],
)
def test_a_what_if_gains_only_the_rules_that_it_asks_for(history, flags, gained):
    rerun = Rerun(history, installed(), flags)
    list(rerun)
    assert NEWER.intersection(rerun.history.state.rules.names) == gained


@pytest.mark.parametrize(("rule", "entry"), [("madness", 2), ("powers", 4)])
def test_a_what_if_that_asks_for_a_newer_rule_shows_what_it_would_have_done(rule, entry):
    assert what_if(played(), installed(), RulesFlags(adding=[rule])).parts_at == entry
