"""People in a hurry: double clicks, weak Wi-Fi, and keys typed ahead of the page."""

import re

from playwright.sync_api import expect

from tests.browser.screens import DELIBERATE_MS, DOUBLE_MS, PHONE, order

CLAWED = {"do": "strike", "who": "Ghoul", "target": "Bram", "dice": {"attack": [10]}}


def test_a_double_click_is_one_act_and_a_second_click_that_is_meant_is_another(screen, cellar):
    order(cellar, do="end_round")
    keeper = screen(cellar.keeper)
    keeper.card("Ghoul").click()
    expect(keeper.desk.locator(".total")).to_be_visible()
    keeper.press_twice("Fire")
    expect(keeper.card("Ada")).to_contain_text("6/8")
    keeper.press("Fire")
    expect(keeper.card("Ada")).to_contain_text("5/8")
    keeper.press_twice("Next turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")
    keeper.card("Ghoul").click()
    expect(keeper.desk.locator(".odds dl")).to_be_visible()
    keeper.press_twice("Remove", keeper.dossier)
    expect(keeper.page.locator(".card")).to_have_count(3)
    keeper.card("Lurker").click()
    expect(keeper.dossier).to_contain_text("Lurker")
    keeper.dossier.get_by_role("button", name="Remove").focus()
    for wait in (DOUBLE_MS, DELIBERATE_MS):
        keeper.page.keyboard.press("Enter")
        keeper.page.wait_for_timeout(wait)
    expect(keeper.page.locator(".card")).to_have_count(2)


def test_a_double_click_forgets_one_sheet_and_makes_one_fork(screen, cellar, wifi):
    keeper = screen(wifi.here(cellar.keeper))
    for name in ("Ghoul", "Lurker"):
        keeper.card(name).click()
        keeper.press("To roster", keeper.dossier)
        expect(keeper.page.locator("#toast")).to_contain_text(name)
        keeper.pause()
    keeper.press("Roster")
    keeper.press_twice("Forget")
    expect(keeper.dialog.locator(".records > li")).to_have_text([re.compile("^Lurker")])
    keeper.press("Close")
    keeper.press("Step back")
    expect(keeper.desk).to_contain_text("earlier moment")
    wifi.delay = 0.1
    keeper.press_twice("Fork from here")
    expect(keeper.page).not_to_have_url(re.compile(cellar.fight))
    wifi.delay = 0
    keeper.press("Fights")
    expect(keeper.dialog.get_by_role("button", name="Delete")).to_have_count(2)


def test_a_tap_is_pending_at_once_and_cannot_be_repeated_until_it_is_answered(screen, cellar, wifi):
    phone = screen(wifi.here(cellar.player), PHONE).sit("Ada")
    phone.press("Sheet")
    phone.press_twice("Spot Hidden 45")
    expect(phone.lines("Spot Hidden")).to_have_count(1)
    wifi.fail()
    phone.press("Spot Hidden 45")
    expect(phone.page.locator("#pending")).to_have_text("Sending…")
    expect(phone.dossier.get_by_role("button", name="Spot Hidden")).to_have_attribute("aria-busy", "true")
    phone.pause()
    phone.press("Spot Hidden 45")
    expect(phone.page.locator("#toast")).to_contain_text("still on its way")
    wifi.recover()
    expect(phone.page.locator("#pending")).to_be_hidden()
    order(cellar, do="note", text="Later.")
    expect(phone.lines("Later.")).to_have_count(1)
    expect(phone.lines("Spot Hidden")).to_have_count(2)


def test_a_dead_link_shows_and_a_shot_that_it_held_up_does_not_go_off_a_round_later(screen, cellar, wifi):
    phone = screen(wifi.here(cellar.player), PHONE).sit("Ada")
    phone.press("Ghoul", phone.desk)
    expect(phone.desk.locator(".total")).to_be_visible()
    wifi.fail()
    phone.press("Fire")
    phone.press("base 15 yd")
    phone.press("Fire")
    expect(phone.page.locator("#toast")).to_contain_text(re.compile("nothing was sent|still on its way"))
    order(cellar, do="end_round")
    expect(phone.page.locator("#connection")).to_contain_text("connection is lost", timeout=10_000)
    wifi.recover()
    expect(phone.page.locator("#toast")).to_contain_text("for an earlier turn")
    expect(phone.page.locator("#connection")).to_be_empty()
    expect(phone.desk).to_contain_text("7/8")


def test_invite_says_that_the_link_is_dead_and_keeps_nothing_for_later(screen, cellar, wifi):
    keeper, phone = screen(wifi.here(cellar.keeper)), screen(cellar.player, PHONE).sit("Ada")
    keeper.press("Invite")
    expect(keeper.dialog).to_contain_text("Free the seat")
    wifi.fail()
    expect(keeper.dialog).to_contain_text("connection is lost", timeout=10_000)
    keeper.press("Free the seat of Ada")
    expect(keeper.dialog).to_contain_text("nothing was sent")
    keeper.page.keyboard.press("Escape")
    keeper.page.keyboard.type("nn")
    wifi.recover()
    expect(keeper.page.locator("#connection")).to_be_empty()
    keeper.press("Next turn")
    expect(phone.page.locator("#turn")).to_have_text("Bram to act")
    expect(phone.desk.get_by_role("heading", name="Ada")).to_be_visible()


def test_keys_typed_ahead_of_a_dialog_go_into_its_first_box(screen, cellar, wifi):
    keeper = screen(wifi.here(cellar.keeper))
    expect(keeper.desk).to_contain_text("Colt")
    wifi.delay = 0.2
    for key in (*"nd3d6", "Enter", *"aFunny hound", "Tab", *"beasts"):
        keeper.page.keyboard.press(key)
    expect(keeper.field("Name")).to_have_value("Funny hound")
    expect(keeper.field("Side")).to_have_value("beasts")
    expect(keeper.story).to_contain_text("rolls 3d6")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")


def test_escape_leaves_a_search_and_asks_before_it_throws_a_sheet_away(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Add foe")
    keeper.field("Name").fill("Hound")
    keeper.field("Weapons").press_sequentially("qqq")
    doubt = keeper.dialog.get_by_text("Throw away what you have entered?")
    for asks in (False, True, False, True):
        keeper.page.keyboard.press("Escape")
        expect(doubt).to_be_visible(visible=asks)
    assert not keeper.barriers()
    expect(keeper.field("Name")).to_have_value("Hound")
    keeper.press("Throw it away")
    expect(keeper.page.locator("dialog")).to_have_count(0)


def test_a_question_outlasts_the_keepers_keys_and_reaches_a_phone_wherever_it_is(screen, cellar):
    keeper, phone = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Bram")
    phone.press("Roll")
    phone.field("Expression").fill("3d6")
    order(cellar, **CLAWED)
    expect(keeper.question).to_contain_text("Bram is about to be hit by Ghoul, with Claw")
    keeper.page.keyboard.press("n")
    expect(keeper.page.locator("#toast")).to_contain_text("Answer the open question first")
    assert not phone.barriers()
    phone.press(re.compile("^Dodge.*costs your attack"))
    phone.submit("Roll")
    expect(keeper.story).to_contain_text(re.compile("Bram tries to dodge.*Bram rolls 3d6"))

    phone.press("Story")
    phone.press("Step back")
    expect(phone.page.locator("#round")).to_contain_text("replay")
    order(cellar, **CLAWED, force=True)
    phone.press("Take it")
    expect(keeper.card("Bram")).not_to_contain_text("200/200")


def test_a_player_calls_off_a_check_that_they_tapped_by_mistake(screen, cellar):
    order(cellar, do="edit", who="Ada", real_dice="d100")
    phone = screen(cellar.player, PHONE).sit("Ada")
    phone.press("Sheet")
    phone.press("Spot Hidden 45")
    expect(phone.question).to_contain_text("roll 1d100 for Spot Hidden, against 45")
    phone.pause()
    phone.press("Cancel the action")
    expect(phone.question).to_be_hidden()


def test_helping_and_attacking_keep_their_own_targets_and_modifiers(screen, cellar):
    order(cellar, do="end_round")
    keeper = screen(cellar.keeper)
    target, modifier = keeper.desk.locator("[name=target] :checked"), keeper.field("Modifier", keeper.desk)
    keeper.card("Lurker").click()
    expect(target).to_have_text("Lurker")
    modifier.fill("-20")
    keeper.card("Ghoul").click()
    expect(modifier).to_have_value("")

    keeper.card("Bram").click()
    keeper.desk.get_by_role("group", name="With").get_by_role("button", name="First aid").click()
    expect(keeper.desk.locator(".total")).to_contain_text("First Aid 30")
    expect(target).to_have_text("Bram")
    expect(keeper.desk.get_by_text("Odds", exact=True)).to_be_hidden()
    keeper.card("Ada").click()
    expect(target).to_have_text("Ada")

    keeper.press(re.compile("^Colt"), keeper.desk)
    keeper.page.keyboard.press("f")
    expect(keeper.lines("Ada fires Colt at Ghoul")).to_have_count(2)

    keeper.desk.get_by_role("group", name="With").get_by_role("button", name="First aid").click()
    expect(target).to_have_text("Ada")
    keeper.card("Lurker").click()
    keeper.press(re.compile("^Colt"), keeper.desk)
    expect(keeper.desk.get_by_role("button", name="Fire", exact=True)).to_be_visible()
    expect(target).to_have_text("Lurker")
