"""A short fight in Firefox and in Safari's engine, over plain HTTP as on a home network."""

import os
from contextlib import closing

import pytest
from selenium.webdriver import Keys

from tests.browser.others import Firefox, Lan, WebKit, Window
from tests.browser.screens import CELLAR, order

# Selenium warns of a call that it makes itself.
pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


@pytest.fixture(params=[Firefox, WebKit])
def browser(request):
    if missing := request.param.missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"this test needs {missing}")
    with request.param() as browser:
        yield browser


@pytest.fixture
def table(browser, serve, tmp_path):
    """The server, the Keeper's window, and a player's, which is as narrow as the browser allows."""
    server = serve(CELLAR)
    with closing(Lan(server)) as lan:
        browser.start(lan.port, tmp_path)
        keeper = Window(browser, lan, server.keeper, 1366, 768)
        browser.new_window()
        yield server, keeper, Window(browser, lan, server.player, 360, 740)


def test_a_fight_is_played_outside_a_secure_context(table):
    server, keeper, ada = table
    order(server, do="end_round")
    assert ada.run("return isSecureContext") is False
    assert ada.run("return innerWidth") <= 500

    ada.click("#seats button", "Ada")
    ada.click("#desk button", "Ghoul")
    ada.see("#desk .total", "60%")
    ada.click("#desk summary", "Odds")
    ada.see("#desk .odds dl", "Hit60%")
    ada.click("#desk button[name=go]", "Fire")
    ada.see("main li", "against 60")
    keeper.see("#entries > li", "against 60")

    order(server, do="strike", who="Ghoul", target="Ada", dice={"attack": [30]})
    ada.click("#question button", "Parry")
    keeper.see("#entries > li", "Ada tries to parry")

    keeper.click("#cards .card", "Ghoul")
    keeper.see("#desk .odds dl", "Hit")
    keeper.type("a")
    keeper.see("dialog[open] input:focus")
    keeper.type(f"Cultist{Keys.ENTER}")
    keeper.see("body:not(:has(dialog)) #cards .card", "Cultist")
    keeper.click("button", "Undo")
    keeper.see("#entries .struck", "Cultist")

    ada.reload()
    ada.see("#desk", "Ada")
    assert ada.run("return document.querySelector('#seats').hidden")
    assert ada.faults() == keeper.faults() == []
