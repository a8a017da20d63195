"""The rule editor, the tables and packs, as a Keeper works them."""

import random
import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.screens import CELLAR, PHONE, asked, order
from tests.packs.random_packs import random_pack

DARK = "The chance of an attack is multiplied by 1/2, unless the attacker has the tag night vision."
MARKUP = '<img src=x onerror="alert(1)">'


def begin_rule(keeper, name, about):
    keeper.press("Rules")
    keeper.press("Write a rule")
    keeper.page.keyboard.type(name)
    keeper.field("What it is about").select_option(label=about)


def adopt(keeper, name, verb="Adopt it"):
    keeper.press(verb)
    expect(keeper.page.locator("dialog")).to_have_count(1)
    expect(switch(keeper, name)).to_be_checked()


def close(keeper):
    keeper.page.keyboard.press("Escape")
    expect(keeper.page.locator("dialog")).to_have_count(0)


def switch(keeper, name):
    card = keeper.dialog.locator(".rules > li").filter(
        has=keeper.page.locator("b").get_by_text(name, exact=True)
    )
    return card.get_by_role("checkbox").first


def download(keeper, which, verb, folder):
    keeper.press(f"Download: {which}")
    with keeper.page.expect_download() as saved:
        keeper.press(verb)
    saved.value.save_as(path := folder / saved.value.suggested_filename)
    return path


def chance(screen):
    return screen.desk.locator('.total[data-name="chance"]')


@pytest.mark.long
def test_a_rule_is_written_tried_adopted_downloaded_and_loaded_on_another_server(
    screen, cellar, serve, tmp_path
):
    order(cellar, do="end_round")
    keeper = screen(cellar.keeper)
    keeper.card("Ghoul").click()
    expect(chance(keeper)).to_contain_text("60%")
    begin_rule(keeper, "In the dark", "Change the chance of an attack")
    keeper.field("Times").fill("1/2")
    keeper.field("Add to unless").select_option("who.tags")
    keeper.page.keyboard.type("night vision")
    expect(keeper.dialog.locator(".finished")).to_have_text(DARK)

    keeper.press("Try it")
    odds, what_if, simulation = (keeper.dialog.locator(".findings > section").nth(each) for each in range(3))
    expect(odds.get_by_role("row", name="Hit")).to_have_text("Hit60%30%")
    expect(what_if.get_by_role("row", name="Ghoul").first).to_have_text("Ghoul195/200 HP200/200 HP")
    expect(simulation.get_by_role("rowheader", name="Rounds", exact=True)).to_be_visible(timeout=60_000)
    assert keeper.barriers() == []
    expect(keeper.lines("In the dark")).to_have_count(0)

    adopt(keeper, "In the dark")
    assert keeper.barriers() == []
    keeper.press("Packs: share or load")
    pack = download(keeper, "Your own", "Download the pack", tmp_path)
    assert tomllib.loads(pack.read_text("utf-8"))["rule"] == [
        {
            "name": "In the dark",
            "change": "attack chance",
            "times": "1/2",
            "unless": {"who.tags": "night vision"},
        }
    ]
    keeper.pause()
    assert DARK in download(keeper, "Your own", re.compile("handout"), tmp_path).read_text("utf-8")
    expect(chance(keeper)).to_contain_text("30%")

    other = serve(CELLAR, data=tmp_path / "friend")
    order(other, do="end_round")
    friend = screen(other.keeper)
    friend.card("Ghoul").click()
    friend.drop(pack)
    expect(friend.dialog).to_contain_text(DARK)
    assert friend.barriers() == []
    friend.submit("Adopt it")
    expect(chance(friend)).to_contain_text("In the dark x 1/2")
    friend.press("Undo")
    expect(chance(friend)).to_contain_text("60%")


def test_a_rule_with_a_condition_of_its_own_acts_and_the_table_sees_it(screen, cellar):
    keeper, phone = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Bram")
    begin_rule(keeper, "Deep cuts", "When a wound lands")
    expect(keeper.field("Add to if").locator("option[value=hit]")).to_have_count(0)
    keeper.field("Add to if").select_option("amount")
    keeper.page.keyboard.type("4")
    keeper.field("Add to if").select_option("weapon.kind")
    keeper.dialog.get_by_label("melee").check()
    keeper.field("Add to then").select_option("add")
    keeper.page.keyboard.type("gashed")
    keeper.press("Define this condition")
    keeper.field("Chance").fill("-10")
    keeper.press("Keep it")
    expect(keeper.dialog.locator(".finished")).to_have_text(
        "When a wound lands, if the amount of damage is at least 4 "
        "and the kind of weapon is melee, then leave them gashed."
    )
    adopt(keeper, "Deep cuts")
    dice = {"attack": [30], "location": [9], "damage": [4]}
    order(cellar, do="strike", who="Ghoul", target="Bram", defense="none", dice=dice)
    expect(phone.lines("Bram is gashed")).to_have_count(1)


def test_a_rule_is_renamed_copied_forgotten_and_brought_back_by_undo(screen, cellar):
    order(cellar, do="rules", rule=[{"name": "Fog", "change": "attack chance", "add": -20}])
    keeper = screen(cellar.keeper)
    keeper.press("Rules")
    keeper.press("Edit: Fog")
    keeper.field("Name").fill(MARKUP)
    keeper.field("Add").fill("-30")
    adopt(keeper, MARKUP, "Keep the change")
    expect(switch(keeper, "Fog")).to_have_count(0)
    keeper.press(f"Copy: {MARKUP}")
    keeper.field("Name").fill(MARKUP.upper())
    keeper.press("Adopt it")
    expect(keeper.dialog.locator(".problem")).to_contain_text("already")
    keeper.field("Name").fill("Smoke")
    keeper.pause()
    adopt(keeper, "Smoke")
    keeper.press("Forget: Smoke")
    expect(switch(keeper, "Smoke")).to_have_count(0)
    for _ in range(3):
        order(cellar, do="undo")
    expect(keeper.dialog).to_contain_text("The chance of an attack goes down by 20.")
    expect(keeper.page.locator("img")).to_have_count(0)


def test_the_game_comes_first_then_what_is_on_and_the_rest_can_be_searched(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Rules")
    expect(keeper.dialog.locator("h3")).to_have_text(["The game", "On", "More rules"])
    keeper.field("Search the rules").fill("fumble")
    expect(keeper.dialog.locator("section").last.locator("li:visible b")).to_have_text(["Mishaps", "Fumbles"])
    switch(keeper, "Mishaps").check()
    keeper.press("7th edition, by the book")
    expect(switch(keeper, "Hit location")).not_to_be_checked()
    keeper.submit("Change the rules")
    for words in ("Mishaps on", "seventh on", "hit location off", "blunt trauma set to off"):
        expect(keeper.lines("The rules change")).to_contain_text(words)
    keeper.press("Rules")
    expect(keeper.dialog.get_by_role("button", pressed=True)).to_have_text("7th edition, by the book")


def test_rows_are_searched_pasted_changed_and_removed(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Tables")
    keeper.field("Table").select_option("calibers")
    keeper.press("Paste rows")
    keeper.paste("My calibers\n\nDamage\tNAME\n1d10+2\t.442 Tranter\n2d8\t.45 ACP\n")
    expect(keeper.dialog.locator("tbody tr")).to_have_text(
        [re.compile(r"Tranter1d10\+2.*pistolnew"), re.compile("ACP2d8.*changes a row")]
    )
    keeper.press("Add the rows")
    expect(keeper.page.locator("dialog")).to_have_count(1)
    keeper.field("Search every table").fill("tranter")
    keeper.press("Edit: .442 Tranter")
    keeper.field("Recoil").fill("-5")
    keeper.press("Keep it")
    expect(keeper.dialog.locator("tbody tr")).to_contain_text("1d10+2-5")
    assert keeper.barriers() == []
    keeper.press("Remove: .442 Tranter")
    expect(keeper.dialog).to_contain_text("No row has that.")
    keeper.press("Put back")
    expect(keeper.dialog.locator("tbody tr")).to_contain_text("1d10+2-5")
    keeper.field("Search every table").fill(".45 ACP")
    keeper.press("Remove: .45 ACP")
    expect(keeper.dialog.locator(".slip").last).to_contain_text("Ada")


def test_a_rolled_table_is_pasted_and_rolled_on(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Tables")
    keeper.field("Table").select_option("rolled")
    keeper.press("Add a row")
    keeper.page.keyboard.type("Omens")
    keeper.field("Dice").fill("1d100")
    keeper.dialog.get_by_text("Paste its rows from a spreadsheet").click()
    keeper.dialog.get_by_label("Cells from a spreadsheet").fill(
        "Roll\tResult\n01-50\tA dog howls.\n51-00\tA dog howls, twice."
    )
    expect(keeper.field("Up to").last).to_have_value("100")
    keeper.press("Keep it")
    keeper.press("Roll on: Omens")
    keeper.pause()
    keeper.press("Roll on", keeper.dialog)
    expect(keeper.dialog.locator(".latest")).to_contain_text(
        re.compile(r"Omens \(1d100 = \d+\): A dog howls")
    )


def test_dice_typed_for_a_number_are_not_taken_for_their_digits(screen, cellar):
    keeper = screen(cellar.keeper)
    begin_rule(keeper, "Extra", "Change the damage before armor")
    keeper.field("Add").press_sequentially("1d6")
    expect(keeper.dialog.locator(".finished")).to_contain_text("expected a whole number")


def test_a_condition_that_is_defined_for_a_secret_rule_starts_out_secret(screen, cellar):
    keeper = screen(cellar.keeper)
    begin_rule(keeper, "Marked", "When a round ends")
    keeper.dialog.get_by_label("Secret").check()
    keeper.field("Add to then").select_option("add")
    keeper.press("Define this condition")
    expect(keeper.dialog.get_by_label("Secret")).to_be_checked()


def test_a_faulty_pack_says_why_and_changes_nothing(screen, cellar, tmp_path):
    (pack := tmp_path / "bad.toml").write_text('[[rule]]\nname = "Fog"\nchange = "atack chance"\nadd = 1\n')
    keeper = screen(cellar.keeper)
    keeper.drop(pack)
    expect(keeper.dialog.locator(".problem")).to_contain_text(
        "rule Fog: Change: unknown number 'atack chance'; did you mean"
    )
    expect(keeper.dialog.get_by_role("button", name="Adopt it")).to_have_count(0)


@pytest.mark.long
def test_any_rule_comes_out_of_the_editor_as_it_went_in(screen, cellar):
    keeper = screen(cellar.keeper)
    keeper.press("Rules")
    for seed in range(2):
        pack = random_pack(random.Random(seed)) | {"name": "Random", "with": [], "without": []}
        order(cellar, do="rules", packs=[pack])
        before = written(cellar)
        for name in before:
            keeper.pause()
            keeper.press(f"Edit: {name}")
            keeper.press("Keep the change")
            expect(keeper.page.locator("dialog")).to_have_count(1)
        assert before
        assert written(cellar) == before


def written(server):
    return {each["rule"]["name"]: each["rule"] for each in asked(server, "forms")["writing"]["rules"]}
