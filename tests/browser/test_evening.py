"""A Keeper, two phones and a television, from an empty server to the next fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TELEVISION


class Line:
    """Stands between a page and the server, so that a test can cut it."""

    def __init__(self, screen):
        self.up, self._ends = True, []
        screen.page.route_web_socket(re.compile("/f/"), self._connect)

    def _connect(self, socket):
        if self.up:
            socket.connect_to_server()
            self._ends.append(socket)
        else:
            socket.close()

    def cut(self):
        self.up = False
        self._ends.pop().close()


def recruit(keeper, button, **keys):
    keeper.press(button)
    for label, value in keys.items():
        keeper.field(label).fill(str(value))


def build_sheets(keeper):
    recruit(keeper, "Add investigator", Name="Ada", DEX=15, HP=200)
    keeper.press("Add to skills")
    keeper.field("Name in skills").fill("Handgun")
    keeper.field("Handgun").fill("60")
    keeper.field("Weapons").fill(".45 acp")
    expect(keeper.dialog.get_by_role("option", name=".45 ACP").first).to_contain_text("damage 1d10+2")
    assert not keeper.barriers()
    keeper.field("Weapons").press("Enter")
    keeper.pick("Armor", "class 2")
    keeper.field("Real dice").select_option("d100")
    keeper.submit("Add")

    recruit(keeper, "Add investigator", Name="Bram", DEX=12, HP=200)
    keeper.pick("Weapons", "club")
    keeper.submit("Add")

    recruit(keeper, "Add foe", Name="Cultist", Count=5, DEX=8, HP=200)
    keeper.field("Real dice").select_option("d100")
    keeper.pick("Weapons", "club")
    keeper.submit("Add")


def roll(screen, shown):
    screen.question.get_by_label("Your 1d100 shows").fill(str(shown))
    screen.press("Enter")


@pytest.mark.long
def test_a_table_plays_an_evening_from_an_empty_server(screen, serve):
    server = serve("--empty")
    keeper, television = screen(server.keeper), screen(server.watcher, TELEVISION)
    build_sheets(keeper)
    expect(television.page.locator(".card")).to_have_count(7)

    ada, bram = screen(server.player, PHONE).sit("Ada"), screen(device=PHONE)
    line = Line(bram)
    bram.open(server.player)
    expect(bram.page.get_by_role("button", name="Ada taken")).to_be_disabled()
    assert not bram.barriers()
    bram.sit("Bram")

    # Ada keeps her seat across a reload, and shoots with real dice.
    ada.page.reload()
    expect(ada.page.locator("#turn")).to_have_text("Your turn")
    ada.press("Cultist 1", ada.desk)
    ada.press("1/2 30 yd")
    expect(ada.desk.locator(".total")).to_contain_text("27%")
    assert not ada.barriers()
    ada.press("Fire")
    expect(bram.question).to_contain_text("Waiting for Ada")
    roll(ada, 27)
    expect(television.story).to_contain_text("at Cultist 1: 27 against 27. Hit in the")
    expect(keeper.card("Cultist 1")).not_to_contain_text("200/200")
    expect(television.card("Cultist 1")).to_have_text(re.compile(r"Cultist 1\s+hurt\s*$"))

    # Bram's phone drops out, says so, and catches up with what it missed.
    line.cut()
    expect(bram.page.locator("#connection")).to_contain_text("connection is lost")
    ada.press("End turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")
    expect(bram.desk.get_by_role("button", name="End turn")).to_have_count(0)
    line.up = True
    expect(bram.page.locator("#connection")).to_be_empty()
    bram.press("End turn")

    # A cultist swings at Bram, who is asked what he does about it.
    expect(keeper.page.locator("#turn")).to_contain_text("Cultist")
    keeper.card("Bram").click()
    keeper.press("Strike")
    roll(keeper, 20)
    expect(bram.question).to_contain_text("Bram is about to be hit")
    expect(ada.question.get_by_role("button")).to_have_count(0)
    assert not bram.barriers()
    bram.press(re.compile("^Dodge"))
    expect(television.story).to_contain_text("Bram tries to dodge")

    keeper.press("Rules")
    keeper.dialog.get_by_role("checkbox", name="Limb wounds").check()
    expect(keeper.dialog.get_by_role("checkbox", name="Hit location")).not_to_be_checked()
    keeper.field("Layering").select_option("best")
    assert not keeper.barriers()
    keeper.submit("Change the rules")
    for each in (keeper, ada, bram, television):
        expect(each.story).to_contain_text("limb wounds on, hit location off, armor layering set to best")
        assert not each.barriers()
        assert not each.overflows()

    # Everyone follows to the next fight, with their seats and what is left in the gun.
    keeper.press("Fights")
    keeper.field("Title of the next fight").fill("The chapel")
    keeper.press("Start it")
    for each in (keeper, ada, bram, television):
        expect(each.page.get_by_role("heading", level=1)).to_have_text("The chapel")
    expect(television.page.locator(".card")).to_have_count(2)
    expect(ada.desk).to_contain_text("7/8")
    expect(bram.desk.get_by_role("heading", name="Bram")).to_be_visible()

    # Scanning the new fight's code finds the seat again.
    keeper.press("Invite")
    bram.page.goto("about:blank")
    bram.open(keeper.field("Players").input_value())
    expect(bram.desk.get_by_role("heading", name="Bram")).to_be_visible()
