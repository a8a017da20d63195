"""The page has no game of its own, and shows what the rules declare."""

import re

from playwright.sync_api import expect

from tests.browser.screens import CELLAR, PHONE, TELEVISION, order
from tests.cli.shell import EXAMPLES

DUELLIST = EXAMPLES / "duellist.py"


def swap_to(keeper, game):
    keeper.pause()
    keeper.press("Rules")
    keeper.dialog.get_by_role("checkbox", name=re.compile(f"^{game}")).check()
    return keeper.dialog.get_by_role("checkbox", name=re.compile("^Firearms"))


def test_going_to_d20_and_back_in_the_rules_dialog_disarms_nobody(screen, cellar):
    keeper = screen(cellar.keeper)
    expect(swap_to(keeper, "D20")).not_to_be_checked()
    keeper.submit("Change the rules")
    expect(keeper.lines("firearms off")).to_be_visible()
    expect(keeper.desk.get_by_role("button", name=re.compile("^Colt"))).to_be_visible()
    expect(swap_to(keeper, "Percentile")).to_be_checked()
    keeper.submit("Change the rules")
    expect(
        keeper.lines("ammo on, cover on, firearms on, madness on, melee on, missiles on, percentile on")
    ).to_be_visible()


def test_a_strangers_game_has_its_own_scores_defenses_and_buttons(screen, chromium, serve):
    server = serve(CELLAR, "--with", DUELLIST)
    order(server, do="edit", who="Ada", sheet={"edition": "classic", "shifts": {"DEX": -3}})
    keeper, phone = screen(server.keeper), screen(server.player, PHONE).sit("Ada")
    watcher = screen(server.watcher, TELEVISION)
    phone.press("Sheet")
    expect(phone.dossier.locator(".scores")).to_contain_text("DEX60/75")
    expect(phone.dossier).not_to_contain_text("SAN")
    expect(keeper.desk.get_by_role("button", name="Hurt")).to_be_visible()
    expect(keeper.desk.get_by_role("button", name="Sanity")).to_have_count(0)
    expect(keeper.field("Defense", keeper.desk)).to_contain_text("guard")
    expect(keeper.field("Defense", keeper.desk)).not_to_contain_text("parry")
    order(server, do="adjust", who="Ghoul", add="dead")
    expect(watcher.card("Ghoul")).to_have_class(re.compile("dead"))
