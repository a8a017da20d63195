"""An evening of monsters, magic and madness, with no arithmetic of the Keeper's."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, order

EDITH, JACK, ANSELM = "Edith Lowe", "Jack Tolliver", "Father Anselm"
SILAS, HOUND, TREE = "Silas Crane", "Windfall hound 1", "The Mother Tree"


@pytest.fixture
def orchard(chromium, serve):
    """Everyone rolls real dice, so that the test can say what they show."""
    server = serve("--example", "orchard")
    for name in (EDITH, JACK, SILAS, HOUND, TREE):
        order(server, do="edit", who=name, sheet={"real_dice": "all", "defense": "none"})
    return server


def roll(screen, **shown):
    """Answer each question for real dice, once it has asked for what the key names."""
    for what, number in shown.items():
        expect(screen.question).to_contain_text(re.compile(what.replace("_", " "), re.IGNORECASE))
        screen.question.get_by_role("textbox").fill(str(number))
        screen.question.get_by_role("textbox").press("Enter")
        screen.pause()


def act_as(keeper, name):
    keeper.desk.get_by_label("Acting").select_option(label=name)
    expect(keeper.dossier.get_by_role("heading", name=name)).to_be_visible()


def chip(screen, name):
    return screen.desk.locator(f'.chip[name="{name}"]')


def test_a_warded_sorcerer_dominates_an_investigator(screen, orchard):
    order(orchard, do="edit", who=SILAS, sheet={"ward": 9})
    keeper, phone = screen(orchard.keeper), screen(orchard.player, PHONE).sit(JACK)
    keeper.card(SILAS).click()
    keeper.press("Fire", keeper.desk)
    roll(keeper, attack=30, location=2, damage=6)
    expect(keeper.card(SILAS)).to_contain_text(re.compile("12/12.*MP 18 Ward 3"))

    keeper.press("Next turn")
    chip(keeper, "Dominate").click()
    keeper.card(JACK).click()
    expect(chip(keeper, "Dominate")).to_contain_text("3 MP")
    expect(keeper.desk).to_contain_text(re.compile(f"{JACK} rolls5% chance.*Left dominated95%"))
    keeper.press("Use", keeper.desk)
    expect(phone.question).to_contain_text(f"{JACK}: roll 1d100 for a check.")
    roll(phone, check=40)
    roll(keeper, rounds=2)
    expect(keeper.card(SILAS)).to_contain_text("MP 15")
    expect(phone.desk).to_contain_text(re.compile("SAN 45 MP 9.*dominated, 2 rounds"))
    phone.press("Story")
    expect(phone.lines(f"{SILAS} uses a power on {JACK}.")).to_contain_text("makes a check. Failure.")
    assert keeper.barriers() == []


def test_a_hound_has_three_attacks_and_its_bite_hangs_on(screen, orchard):
    keeper = screen(orchard.keeper)
    act_as(keeper, HOUND)
    keeper.card(JACK).click()
    expect(keeper.desk.get_by_role("group", name="With").get_by_role("button")).to_have_count(2)
    for left in ("2 this round", "1 this round"):
        expect(chip(keeper, "Claw")).to_contain_text(left)
        keeper.press("Strike", keeper.desk)
        roll(keeper, with_Claw=90)
    expect(chip(keeper, "Claw")).to_contain_class("spent")
    expect(chip(keeper, "Bite")).to_have_attribute("aria-pressed", "true")
    expect(keeper.desk).to_contain_text("Left held 35%")
    keeper.press("Strike", keeper.desk)
    roll(keeper, with_Bite=20, location=9, damage=2)
    expect(keeper.card(JACK)).to_contain_text(re.compile("13/15.*held"))
    order(orchard, do="end_round", rounds=2, dice={"damage": [3]})
    expect(keeper.lines(f"{HOUND} holds on to {JACK}.")).to_contain_text("13 → 10 HP")


def test_a_revealed_thing_drives_one_mad_drains_and_regenerates(screen, orchard):
    keeper, phone = screen(orchard.keeper), screen(orchard.player, PHONE).sit(EDITH)
    order(orchard, do="adjust", who=ANSELM, add="away")
    keeper.card(TREE).click()
    keeper.press("Reveal")
    expect(keeper.dossier.get_by_role("button", name="Roll Sanity 1d3/1d10")).to_be_visible()
    keeper.press_twice("Roll Sanity 1d3/1d10")
    roll(phone, Sanity=80, Sanity_lost=6, Idea=20, rounds_of_madness=1, table=2)
    roll(keeper, Sanity=10, Sanity_lost=1)
    expect(keeper.card(EDITH)).to_contain_text(re.compile("SAN 54.*temporarily insane, 5 rounds"))
    expect(keeper.lines("Runs for the nearest way out.")).to_have_count(1)
    expect(keeper.dossier.get_by_role("button", name="Roll Sanity")).to_have_count(0)

    order(orchard, do="adjust", who=TREE, hp=-7)
    act_as(keeper, TREE)
    keeper.card(JACK).click()
    keeper.press("Strike", keeper.desk)
    roll(keeper, with_Root=20)
    order(orchard, do="end_round", rounds=2, dice={"drain": [3]})
    expect(keeper.card(TREE)).to_contain_text("20/23")
    keeper.card(JACK).click()
    expect(keeper.dossier.locator(".scores")).to_contain_text("STR12/15")


def test_a_poisoning_a_dropped_gun_and_a_weeks_rest(screen, orchard):
    keeper, phone = screen(orchard.keeper), screen(orchard.player, PHONE).sit(JACK)
    order(orchard, do="fire", who=EDITH, target=SILAS, dice={"attack": [90]})
    keeper.press("Drop Revolver")
    expect(keeper.lines(f"{EDITH} drops Revolver.")).to_be_visible()
    keeper.press("Next turn")
    expect(chip(keeper, "Grafting knife")).to_be_visible()
    keeper.card(EDITH).click()
    expect(keeper.desk).to_contain_text("Left poisoned 22%")
    keeper.press("Strike", keeper.desk)
    roll(keeper, attack=20, location=2, damage=2, check=60)
    expect(keeper.card(EDITH)).to_contain_text("poisoned, 5 rounds")
    keeper.press("Next turn")
    phone.press("Pick up Revolver")
    expect(phone.desk).to_contain_text("Revolver (12 spare) 5/6")
    order(orchard, do="end_round")
    expect(keeper.lines(f"{EDITH} is still poisoned.")).to_contain_text("10 → 9 HP")

    keeper.press("Rest")
    keeper.submit("Rest")
    roll(keeper, healing=3)
    expect(keeper.card(EDITH)).to_contain_text("12/12")
    expect(keeper.card(EDITH)).not_to_contain_text("poisoned")


def test_a_side_is_surprised_and_one_flees(screen, orchard):
    keeper = screen(orchard.keeper)
    keeper.press("Surprise the investigators")
    expect(keeper.page.locator(".card").filter(has_text="surprised, 1 round")).to_have_count(3)
    expect(keeper.page.locator("[aria-current=step]")).to_contain_text(SILAS)
    keeper.press("Flee")
    expect(keeper.card(SILAS)).to_contain_text("away")
    keeper.press("Bring back")
    expect(keeper.card(SILAS)).not_to_contain_text("away")


def test_a_monster_is_built_from_sentences(screen, orchard):
    keeper = screen(orchard.keeper)
    keeper.press("Add foe")
    form = keeper.page.locator("dialog[open]").first
    keeper.field("Name").fill("Well thing")
    form.get_by_role("button", name="Write your own").first.click()
    keeper.page.keyboard.type("Barb")
    barb = form.locator(".entry").first
    barb.get_by_text("More", exact=True).click()
    keeper.field("Chance", barb).fill("50")
    keeper.field("Damage", barb).fill("1d3")
    venom = barb.get_by_role("group", name="On wound").last
    keeper.press("+ Venom", venom)
    keeper.field("Against", venom).fill("12")
    venom.get_by_label("Add to failure").select_option("add")
    keeper.page.keyboard.type("numb")
    keeper.press("Define this condition")
    keeper.field("Chance").fill("-20")
    keeper.dialog.get_by_label("Add to each round").select_option("drain")
    keeper.field("Drain").select_option("DEX")
    keeper.field("By").fill("1")
    keeper.press("Keep it")
    expect(keeper.page.locator("dialog")).to_have_count(1)
    venom.scroll_into_view_if_needed()
    form.get_by_text("powers", exact=True).click()
    for ready in ("+ Regeneration", "+ Domination", "+ Ward"):
        keeper.press(ready, form)
    assert keeper.barriers() == []

    keeper.field("Heal").fill("lots")
    keeper.press("Add", form)
    expect(form.get_by_role("alert")).to_contain_text("Each round: Heal: cannot read 'lots' as dice")
    keeper.field("Heal").fill("1")
    keeper.submit("Add")
    keeper.card("Well thing").click()
    for words in (
        "Barb, on a wound check CON against 12, on a failure",
        "(deal 1d6 damage of the kind poison, then leave them numb)",
        "Ward (any MP) add 1d6 to the ward, for each magic point spent",
        "Each round heal 1 HP",
    ):
        expect(keeper.dossier).to_contain_text(words)

    # Saved as it is, the form changes nothing.
    keeper.press("Edit", keeper.dossier)
    keeper.submit("Save")
    expect(keeper.lines("sheet changes")).to_have_count(5)
    order(orchard, do="apply", targets=ANSELM, then={"add": "numb"})
    order(orchard, do="end_round")
    expect(keeper.lines(f"{ANSELM} is still numb.")).to_contain_text("9 → 8 DEX")


def test_the_keeper_checks_against_someone_and_rolls_on_a_new_table(screen, orchard):
    keeper = screen(orchard.keeper)
    keeper.press("Check", keeper.desk)
    keeper.field(ANSELM).check()
    keeper.field("Skill").fill("STR")
    keeper.field("Against").fill(TREE)
    keeper.submit("Check")
    expect(keeper.lines(f"{ANSELM} rolls STR, and needs no dice. Failure.")).to_be_visible()

    keeper.press("Apply", keeper.desk)
    keeper.field(ANSELM).check()
    keeper.field("Add to then").select_option("roll_on")
    keeper.press("Define this rolled table")
    keeper.field("Name").fill("Apples")
    keeper.field("Dice").fill("1d2")
    keeper.press("Write your own", keeper.dialog)
    keeper.page.keyboard.type("2")
    keeper.field("Text").fill("One falls.")
    keeper.press("Keep it")
    expect(keeper.page.locator("dialog")).to_have_count(1)
    keeper.pause()
    keeper.submit("Apply")
    expect(keeper.lines(f"{ANSELM}, on Apples")).to_contain_text("One falls.")
