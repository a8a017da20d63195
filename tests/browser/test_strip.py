"""The strip of tokens, and moving along it."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TELEVISION, order


@pytest.fixture
def lined_up(cellar):
    order(cellar, do="line_up", yards=20)
    return cellar


def spot(screen, label):
    return screen.page.locator("#strip").get_by_role("group", name=label, exact=True)


def token(screen, name):
    return screen.page.locator(".token").filter(has_text=name)


def expect_at(screen, label, *names):
    expect(spot(screen, label).locator(".token")).to_have_text(list(names))


def carry(screen, name, label):
    """Drag a token to a group, and keep hold of it."""
    token(screen, name).hover()
    screen.page.mouse.down()
    spot(screen, label).hover(force=True)


def test_places_give_the_range_and_a_phone_closes_at_one_tap(screen, cellar):
    keeper, phone = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Ada")
    keeper.card("Ghoul").click()
    expect(keeper.field("Yards", keeper.desk)).to_be_visible()
    expect(keeper.page.locator("#strip")).to_be_hidden()
    keeper.press("Line up")
    keeper.submit("Line up")
    expect_at(keeper, "20 yd", "Ghoul", "Lurker")
    expect(keeper.field("Yards", keeper.desk)).to_have_count(0)
    phone.press("Close")
    expect(phone.desk).to_contain_text("12 yards to Ghoul")
    phone.press("Table")
    expect_at(phone, "8 yd", "Ada")
    expect_at(phone, "20 yd", "Ghoul")
    assert not keeper.barriers()

    keeper.press("Hurt")
    for label, typed in {"Damage": "3/2/1", "At": "8", "Radius": "2"}.items():
        keeper.field(label).fill(typed)
    keeper.submit("Hurt")
    expect(keeper.card("Ada")).to_contain_text("197/200")
    expect(keeper.card("Bram")).to_contain_text("200/200")


def test_a_drag_places_a_token_unless_it_is_called_off(screen, lined_up):
    keeper = screen(lined_up.keeper)
    mouse, keyboard = keeper.page.mouse, keeper.page.keyboard
    expect(spot(keeper, "No place")).to_be_visible()
    carry(keeper, "Ada", "20 yd")
    expect(token(keeper, "Ada").locator("b")).to_have_text("20")
    keyboard.press("Escape")
    mouse.up()
    expect_at(keeper, "0 yd", "Ada", "Bram")

    carry(keeper, "Bram", "No place")
    mouse.up()
    expect_at(keeper, "No place", "Bram")

    carry(keeper, "Bram", "20 yd")
    keyboard.press("[")
    expect(keeper.desk).to_contain_text("earlier moment")
    mouse.up()
    expect_at(keeper, "0 yd", "Ada", "Bram")
    expect(keeper.page.locator("#toast")).to_be_empty()


def test_keys_that_outrun_the_link_all_count(screen, lined_up, wifi):
    keeper = screen(wifi.here(lined_up.keeper))
    expect(spot(keeper, "No place")).to_be_visible()
    wifi.delay = 0.2
    for key in ("ArrowLeft", "Shift+ArrowLeft"):
        token(keeper, "Ada").press(key)
    token(keeper, "Ghoul").press("ArrowRight")
    token(keeper, "Bram").press("Delete")
    expect_at(keeper, "No place", "Bram")
    expect_at(keeper, "-6 yd", "Ada")
    expect_at(keeper, "21 yd", "Ghoul")


def test_no_token_in_a_crowd_covers_another(screen, serve, tmp_path):
    fight = tmp_path / "crowd.toml"
    names = ["Al", "Bo", "אברהם בן יצחק", *(f"Deep One Hybrid {number}" for number in range(1, 14))]
    sheets = [f'[[combatant]]\nname = "{name}"\nat = {at}\n' for at, name in enumerate(names, -12)]
    fight.write_text("".join(sheets), "utf-8")
    server = serve(fight)
    phone, display = screen(server.keeper, PHONE), screen(server.watcher, TELEVISION)
    phone.press("Table")
    for each in (phone, display):
        tokens = each.page.locator(".token")
        expect(tokens).to_have_text(names)
        boxes = tokens.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
        assert all(one["right"] <= other["left"] for one, other in pairwise(boxes))
        assert not each.overflows()
    assert not display.barriers()
