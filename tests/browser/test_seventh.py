"""A round of the 7th edition, with a Keeper and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, order

NORA, TOM = "Nora Vance", "Tom Reeve"


@pytest.fixture
def lighthouse(chromium, serve):
    """It is Dr. Okafor's turn."""
    return serve("--game", "seventh", "--with", "luck")


def test_x(screen, lighthouse):
    keeper, phone = screen(lighthouse.keeper), screen(lighthouse.player, PHONE).sit(TOM)
    keeper.card("Wrecker 1").click()
    keeper.page.wait_for_timeout(1000)
    print(keeper.desk.aria_snapshot(), keeper.dossier.aria_snapshot())
    keeper.page.screenshot(path="/tmp/s1.png")
    order(lighthouse, do="edit", who=TOM, sheet={"real_dice": "d100"})
    order(lighthouse, do="strike", who="Wrecker 1", target=TOM, dice={"attack": [20]})
    keeper.page.wait_for_timeout(1000)
    print(phone.question.aria_snapshot())
    phone.page.screenshot(path="/tmp/p1.png")
    phone.press(re.compile("^Fight back"))
    keeper.page.wait_for_timeout(1000)
    print(phone.question.aria_snapshot())
    phone.page.screenshot(path="/tmp/p2.png")
    phone.question.locator("input").fill("70")
    phone.page.keyboard.press("Enter")
    keeper.page.wait_for_timeout(1000)
    print(phone.question.aria_snapshot())
    phone.page.screenshot(path="/tmp/p3.png")
    phone.press(re.compile("^Spend"))
    phone.press("Sheet")
    keeper.page.wait_for_timeout(1000)
    print(keeper.story.inner_text())
    phone.page.screenshot(path="/tmp/p4.png")
    keeper.page.screenshot(path="/tmp/s2.png")
