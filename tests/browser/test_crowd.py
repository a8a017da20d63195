"""Sixteen combatants on a laptop, a small phone and a television."""

import re

from playwright.sync_api import expect

from tests.browser.screens import CROWD, PHONE, TELEVISION, order

ADA = "Ada Whitlock-Pennyfeather"
DOCKHANDS = [f"Dockhand of the Drowned Lodge {number}" for number in range(1, 9)]
# Rounding may cut a fraction of a pixel off.
WHOLE = 0.95


def expect_in_sight(things, count):
    expect(things).to_have_count(count)
    for each in things.all():
        expect(each).to_be_in_viewport(ratio=WHOLE)


def test_the_keeper_sees_everyone_and_both_sheets_and_fires_a_burst_by_key(screen, serve):
    server = serve(CROWD)
    keeper = screen(server.keeper)
    page = keeper.page
    expect(keeper.desk).to_contain_text("Pick a target")
    page.keyboard.press("j")
    expect(page.locator(".card[aria-pressed=true]")).to_contain_text("Dockhand")
    keeper.card(DOCKHANDS[1]).click()
    expect(page.locator('[name="Coach gun"]')).to_contain_text("1d8 balls of 1d10")
    expect(page.get_by_role("button", name="base 20 yd")).to_be_visible()
    expect(keeper.desk.locator(".odds dl")).to_be_in_viewport()
    own, theirs = page.locator(".dossier").all()
    expect(own).to_contain_text(re.compile(r"DB1d4.*Club 1d6\+1d4.*HeadgearGlasses"))
    expect(theirs).to_contain_text(DOCKHANDS[1])
    expect_in_sight(page.locator(".dossier :is(.scores, .hp)"), 4)

    page.keyboard.type("bbf")
    burst = keeper.lines("fires 3 shots from Thompson").locator(".line")
    expect(burst).to_have_count(1)
    burst.click()
    burst.get_by_role("button", name="Correct").first.click()
    keeper.field("Right damage").fill("99")
    keeper.submit("Correct")
    expect(burst.locator("summary")).to_contain_text("Corrected within.")

    order(server, do="line_up", yards=12)
    order(server, do="adjust", who=DOCKHANDS, add=["prone", "stunned"])
    order(server, do="note", text="They are stalling.", secret=True)
    expect(keeper.lines("stalling").locator(".stamp")).to_have_text("secret")
    expect(burst.locator(".stamp")).to_have_count(0)
    expect_in_sight(page.locator(".card"), 16)
    assert not keeper.barriers()

    order(server, do="join", sheet={"name": "Rat", "count": 30, "dex": 3})
    keeper.card("Rat 30").click()
    page.locator(".card").last.scroll_into_view_if_needed()
    expect(keeper.card(ADA)).to_be_in_viewport(ratio=WHOLE)


def test_a_phone_has_six_foes_the_trigger_and_the_result_in_sight(screen, serve):
    server = serve(CROWD)
    phone = screen(server.player, PHONE).sit(ADA)
    page = phone.page
    foes = page.get_by_role("group", name="At", exact=True).get_by_role(
        "button", name=re.compile("Lodge [1-6]")
    )
    foes.nth(2).tap()
    page.get_by_role("group", name="Shots").get_by_role("button", name="3", exact=True).tap()
    expect(phone.desk.locator(".total")).to_be_visible()
    expect_in_sight(page.locator("[name=go]"), 1)
    page.locator("[name=go]").tap()
    expect_in_sight(
        page.locator("#latest .line").filter(has_text=f"3 shots from Thompson at {DOCKHANDS[2]}"), 1
    )
    expect_in_sight(foes, 6)
    assert not phone.barriers()

    for tab in ("Sheet", "Story", "Table"):
        phone.press(tab)
        expect(page.get_by_text("Your turn").first).to_be_in_viewport(ratio=WHOLE)
    phone.card(DOCKHANDS[0]).tap()
    expect(page.locator(".card[aria-pressed=true]")).to_contain_text(DOCKHANDS[0])
    phone.card("Professor Bartholomew Quill").tap()
    phone.press("Act")
    expect(page.locator("[aria-label=At] [aria-pressed=true]")).to_have_text(DOCKHANDS[0])
    phone.press("At: more")
    phone.press("Professor Bartholomew Quill", phone.desk)
    expect(page.locator("[aria-label=At] [aria-pressed=true]")).to_contain_text("Quill")

    # A new turn does not begin with the aim on a corpse.
    foes.first.tap()
    order(server, do="hurt", targets=[DOCKHANDS[0]], damage="500")
    order(server, do="end_round")
    expect(phone.desk).to_contain_text("Pick a target")


def test_a_display_holds_sixteen_long_names_whole(screen, serve):
    server = serve(CROWD)
    order(server, do="line_up", yards=12)
    order(server, do="adjust", who=DOCKHANDS, add=["prone"])
    page = screen(server.watcher, TELEVISION).page
    for width, height in (1920, 1080), (1280, 720):
        page.set_viewport_size({"width": width, "height": height})
        expect_in_sight(page.locator(".card"), 16)
        expect(page.locator("#cards")).not_to_have_attribute("data-density", "tightest")


def test_a_form_has_the_fields_of_the_thing_at_hand(screen, cellar):
    keeper = screen(cellar.keeper)
    page = keeper.page

    def labels(within):
        return within.locator("label:visible").all_inner_texts()

    keeper.press("Punch")
    expect(keeper.desk.get_by_role("button", name="Strike")).to_be_visible()
    expect(keeper.field("Aim", keeper.desk)).to_have_count(0)
    expect(page.locator("[name=Headbutt]")).to_be_hidden()
    keeper.press("With: more")
    keeper.press("Grapple")
    expect(keeper.field("Aim", keeper.desk)).to_be_visible()

    page.keyboard.press("a")
    expect(keeper.field("Name")).to_be_focused()
    page.keyboard.type(" \n")
    expect(keeper.dialog.locator(".foot .problem")).to_have_text("Fill in “Name”")
    page.keyboard.type("Hound")
    keeper.pick("Weapons", "Claw")
    claw = keeper.dialog.locator(".entry").first
    assert labels(claw) == ["Name", "Chance", "Damage"]
    claw.get_by_text("More").click()
    assert {"Ammo", "Mods", "Concealment"}.isdisjoint(labels(claw))
    keeper.field("Caliber", claw).fill(".45 ACP")
    keeper.field("Caliber", claw).press("Enter")
    assert {"Ammo", "Mods", "Concealment"} <= {*labels(claw)}

    keeper.pick("Armor", "Hide of scales")
    assert labels(keeper.dialog.locator(".entry").last) == ["Name", "SP", "Kind", "Covers"]
    keeper.press("Add", keeper.dialog)
    expect(keeper.dialog.locator(".foot .problem")).to_contain_text("Armor: it needs its “SP”")
