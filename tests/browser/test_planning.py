"""Sweeps, tactics, and a what-if about a rule that was switched in mid-fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import CELLAR, order


@pytest.fixture
def skirmish(chromium, serve, tmp_path):
    """The cellar, soon over, with the Lurker on a side of its own."""
    fight = tmp_path / "skirmish.toml"
    text = CELLAR.read_text().replace("hp = 200", "hp = 8")
    fight.write_text(text.replace("hidden = true", 'side = "police"'))
    return serve(fight)


def test_a_sweep_is_refused_mended_stopped_and_run_again(screen, skirmish):
    keeper = screen(skirmish.keeper)
    problem, rows = keeper.dialog.locator(".foot .problem"), keeper.dialog.get_by_role("rowheader")
    keeper.press("Simulate")
    keeper.dialog.get_by_role("combobox", name="Fights").select_option("2000")
    keeper.field("Vary").select_option("Ghoul")
    keeper.field("Step").fill("0")
    keeper.press("Run")
    expect(problem).to_contain_text("the step cannot be 0")
    for step, values in (("5", [1, 6]), ("2", [1, 3, 5])):
        keeper.field("Step").fill(step)
        keeper.press("Run")
        expect(rows).to_have_text([re.compile(rf"^{value} \d+ fights") for value in values], timeout=60_000)
        keeper.press("Stop")
        expect(keeper.dialog.get_by_role("progressbar")).to_be_hidden()
        expect(keeper.dialog.locator(".curves circle")).to_have_count(2 * len(values))
        expect(problem).to_be_empty()
    assert not keeper.barriers()


def test_sides_and_tactics_are_used_and_remembered(screen, skirmish):
    keeper = screen(skirmish.keeper)
    keeper.press("Simulate")
    keeper.dialog.get_by_text("Sides and tactics").click()
    keeper.pick("Allies", "police")
    keeper.field("Foes flee at").fill("50")
    keeper.press("Run")
    expect(keeper.dialog.locator(".findings")).to_contain_text(re.compile("Lurker.* against .*Ghoul"))
    keeper.press("Close")
    keeper.page.reload()
    expect(keeper.desk.get_by_role("button", name="Next turn")).to_be_visible()
    keeper.press("Simulate")
    expect(keeper.field("Foes flee at")).to_have_value("50")


def test_what_if_a_rule_had_been_off_from_the_start(screen, cellar):
    order(cellar, do="rules", without=["ammo"])
    keeper = screen(cellar.keeper)
    keeper.press("What if")
    expect(keeper.dialog.get_by_role("checkbox", name=re.compile("^Ammo"))).not_to_be_checked()
    keeper.press("Compare")
    expect(keeper.dialog).to_contain_text(re.compile("Compared with what was played: [^.]*ammo"))
    ghoul = keeper.dialog.get_by_role("row", name=re.compile("^Ghoul"))
    expect(ghoul.get_by_role("cell")).to_have_text(["195/200 HP", "190/200 HP"])
