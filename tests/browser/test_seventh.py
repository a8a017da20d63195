"""A round of the 7th edition, with a Keeper and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, order

TOM = "Tom Reeve"


@pytest.fixture
def lighthouse(chromium, serve):
    return serve("--game", "seventh", "--with", "luck")


def roll(phone, shown):
    phone.question.get_by_role("textbox").fill(str(shown))
    phone.press("Enter")


def test_a_round_with_a_keeper_and_a_phone(screen, lighthouse):
    order(lighthouse, do="edit", who=TOM, sheet={"real_dice": "d100"})
    order(lighthouse, do="edit", who="Wrecker 1", sheet={"hp": 200})
    # Her dice are the server's, and a near miss would stop to ask about Luck.
    order(lighthouse, do="edit", who="Nora Vance", sheet={"luck": 0})
    keeper, phone = screen(lighthouse.keeper), screen(lighthouse.player, PHONE).sit(TOM)

    keeper.card("Wrecker 1").click()
    keeper.press(re.compile("^point-blank"))
    keeper.desk.get_by_text("1 bonus", exact=True).click()
    # 55 misses only if each of three tens dice does: 0.4 cubed for units of 1 to 5, and otherwise 0.5 cubed.
    expect(keeper.desk).to_contain_text(re.compile(r"point-blank \+1.*91% to succeed"))
    assert keeper.barriers() == []
    keeper.page.keyboard.press("f")
    expect(keeper.lines(re.compile(r"\(lowest of \d+, \d+, \d+\) against 55"))).to_be_visible()

    order(lighthouse, do="strike", who="Wrecker 1", target=TOM, dice={"attack": [60]})
    expect(phone.question).to_contain_text(re.compile("Dodge 35%.*not to be hit"))
    assert phone.barriers() == []
    phone.press(re.compile("^Fight back with Boat hook"))
    roll(phone, 70)
    phone.press(re.compile("^Spend 5 Luck"))
    expect(keeper.lines("60 against 45, a failure")).to_contain_text("a regular success")
    expect(keeper.lines(f"{TOM} strikes back at Wrecker 1")).to_be_visible()

    phone.press("Sheet")
    expect(phone.dossier).to_contain_text(re.compile("DEX55 27/11.*Build1.*Luck 35 17/7"))
    expect(phone.dossier.get_by_text("Luck")).to_have_count(1)
    phone.press(re.compile("^Climb"))
    roll(phone, 90)
    phone.press("Act")
    phone.press(re.compile("^Push Climb"))
    roll(phone, 55)
    expect(keeper.lines("rolls Climb again, pushed: 55 against 50")).to_be_visible()
    expect(phone.page.get_by_role("button", name="Push Climb")).to_have_count(0)

    order(lighthouse, do="end_round")
    expect(phone.page.locator("#round")).to_contain_text("2")


def test_the_next_fight_can_be_of_another_game(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Fights")
    keeper.dialog.get_by_role("textbox").last.fill("The stairs")
    keeper.dialog.get_by_role("combobox", name="Game").select_option(label="7th edition, by the book")
    keeper.press("Start it")
    expect(keeper.page.get_by_role("heading", name="The stairs")).to_be_visible()
    expect(keeper.dossier.locator(".scores")).to_contain_text("DEX75 37/15")
