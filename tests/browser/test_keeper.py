import re

from playwright.sync_api import expect

from tests.browser.screens import CELLAR, PHONE


def test_an_attack_is_a_click_on_the_target_and_one_on_fire(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.card("Lurker").click()
    expect(keeper.desk.locator(".total")).to_contain_text("Handgun 60 percentile")
    expect(keeper.desk.locator(".total")).to_contain_text("recoil -5 firearms")
    keeper.press("Fire")
    expect(keeper.story).to_contain_text(re.compile(r"Ada fires Colt at Lurker: \d+ against 55\."))


def test_the_weapon_is_remembered_and_so_is_the_range_to_each_target(screen, cellar):
    keeper = screen(cellar.keeper)
    yards = keeper.field("Yards", keeper.desk)
    keeper.card("Ghoul").click()
    keeper.press("1/4 45 yd")
    keeper.card("Lurker").click()
    expect(yards).to_have_value("")
    keeper.card("Ghoul").click()
    expect(yards).to_have_value("45")
    keeper.press("With: more")
    keeper.press(re.compile("^Kick"))
    keeper.page.reload()
    expect(keeper.desk.get_by_role("button", name="Kick", pressed=True)).to_be_visible()
    keeper.press(re.compile("^Colt"), keeper.desk)
    expect(yards).to_have_value("45")


def test_what_the_rules_would_refuse_says_why_and_can_be_overridden(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.card("Ghoul").click()
    keeper.field("Shots", keeper.desk).fill("4")
    expect(keeper.desk.locator(".problem")).to_contain_text("Colt has a rate of")
    keeper.press("Fire")
    expect(keeper.page.locator("#toast")).to_contain_text("Colt has a rate of")
    expect(keeper.card("Ada")).to_contain_text("7/8")
    keeper.press("Fire anyway")
    expect(keeper.story.locator("> li").filter(has_text="Ada fires")).to_have_count(2)


def test_a_turn_is_played_from_the_keyboard_however_fast_it_is_typed(screen, cellar):
    keeper = screen(cellar.keeper)
    expect(keeper.desk).to_contain_text("Colt")
    keeper.page.keyboard.type("jjkrrrfnjwf")
    expect(keeper.story).to_contain_text(re.compile(r"Ada fires Colt at Ghoul: \d+ against 27\."))
    expect(keeper.story).to_contain_text("Bram attacks Ghoul with Punch")


def test_a_line_opens_to_its_arithmetic_with_the_rule_behind_each_term(screen, cellar):
    keeper = screen(cellar.keeper)
    expect(keeper.story).not_to_contain_text("Handgun 60")
    keeper.story.get_by_text("Ada fires Colt").click()
    expect(keeper.story.locator(".working")).to_contain_text("Handgun 60 percentile")
    expect(keeper.story.locator(".working")).to_contain_text("Armor Piercing x 1/2 ammo")


def test_several_roll_sanity_at_once_and_dynamite_hurts_a_group(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Sanity")
    keeper.press("All investigators")
    keeper.field("Loss").fill("3/3")
    keeper.submit("Sanity")
    expect(keeper.dossier.locator(".points")).to_contain_text("SAN 47")
    expect(keeper.story.locator("li").last).to_contain_text("Bram")
    keeper.press("Hurt")
    keeper.field("Ada").check()
    keeper.field("Bram").check()
    keeper.field("Damage").fill("9")
    keeper.submit("Hurt")
    for name in ("Ada", "Bram"):
        expect(keeper.card(name)).to_contain_text("191/200")


def test_an_edit_changes_only_what_was_touched_and_a_refusal_loses_nothing(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Edit", keeper.dossier)
    keeper.field("STR").fill("17")
    keeper.field("DB").fill("a lot")
    keeper.press("Save")
    expect(keeper.dialog.locator(".problem")).to_contain_text("a lot")
    keeper.field("DB").fill("")
    keeper.submit("Save")
    expect(keeper.story).to_contain_text("Ada's sheet changes: str.")


def test_the_table_sees_a_hidden_foe_only_once_it_is_revealed(screen, cellar):
    keeper, watcher = screen(cellar.keeper), screen(cellar.watcher)
    expect(watcher.page.locator(".card")).to_have_count(3)
    keeper.card("Lurker").click()
    keeper.press("Reveal")
    expect(watcher.card("Lurker")).to_be_visible()
    expect(keeper.story.locator("> li").last).to_have_text("Lurker is revealed.")


def test_a_called_shot_picks_its_location_from_a_list(screen, serve):
    keeper = screen(serve(CELLAR, "--with", "called_shots").keeper)
    keeper.card("Ghoul").click()
    expect(keeper.desk.locator(".total")).to_contain_text("Handgun 60")
    keeper.field("Location", keeper.desk).click()
    keeper.desk.get_by_role("option", name="left leg").click()
    expect(keeper.desk.locator(".total")).to_contain_text("at the left leg")


def test_a_sheet_in_the_roster_joins_a_later_fight(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.card("Ghoul").click()
    expect(keeper.dossier).to_contain_text("Ghoul")
    keeper.press("To roster", keeper.dossier)
    keeper.press("Fights")
    keeper.field("Title of the next fight").fill("The crypt")
    keeper.press("Prepare it unseen")
    expect(keeper.desk).to_contain_text("Nobody is here yet")
    keeper.press("Roster")
    keeper.field("How many of Ghoul").fill("2")
    keeper.press("Add", keeper.dialog)
    expect(keeper.page.locator(".card .name")).to_contain_text(["Ghoul", "Ghoul"])


def test_a_fight_is_renamed_ended_and_reopened(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Fights")
    keeper.field("Title").fill("Under the house")
    keeper.submit("Rename")
    expect(keeper.page).to_have_title("Under the house · Affray")
    keeper.press("Fights")
    keeper.submit("End the fight")
    expect(keeper.page.locator("#round")).to_have_text("Case closed")
    keeper.press("Reopen it")
    expect(keeper.page.locator("#round")).to_have_text("Round 1")


def test_the_invitation_lets_phones_in_frees_a_seat_and_replaces_a_link(screen, cellar):
    keeper, phone = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Ada")
    keeper.press("Invite")
    expect(keeper.field("Players")).to_have_value(cellar.player)
    expect(keeper.field("Stop it and start it again with")).to_have_value(re.compile("--host 0.0.0.0"))
    expect(keeper.dialog.get_by_role("img", name="QR code")).to_be_visible()
    assert not keeper.barriers()
    keeper.press("Free the seat of Ada")
    expect(phone.page.locator("#seats").get_by_role("button", name="Ada", exact=True)).to_be_enabled()
    keeper.press("Replace the link: Players")
    keeper.press("Replace it")
    expect(phone.page.locator("#connection")).to_contain_text("new link")
    expect(keeper.field("Players")).not_to_have_value(cellar.player)
    phone.page.goto(keeper.field("Players").input_value())
    phone.sit("Bram")
