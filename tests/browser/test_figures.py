"""What the page shows is what is so."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE, order


def test_edit_shows_and_sets_the_figures_as_they_stand(screen, cellar):
    order(cellar, do="edit", who="Ada", san=60, hands=["Colt"])
    order(cellar, do="adjust", who="Ada", hp=-5, san=-8)
    order(cellar, do="reload", who="Ada", ammo="hollowpoint", force=True)
    order(cellar, do="fire", who="Ada", target="Ghoul", force=True, dice={"attack": [90]})
    keeper = screen(cellar.keeper)
    keeper.press("Edit", keeper.dossier)
    for label, value in {"HP": "195", "Max HP": "200", "SAN": "52", "Loaded": "7", "Spare": "13"}.items():
        expect(keeper.field(label)).to_have_value(value)
    expect(keeper.dialog.locator(".entry")).to_contain_text("Hollow")
    assert not keeper.barriers()
    for label, value in {"HP": "7", "SAN": "60", "Spare": "14"}.items():
        keeper.field(label).fill(value)
    # What happens while the form is open stands.
    order(cellar, do="fire", who="Ada", target="Ghoul", force=True, dice={"attack": [90]})
    keeper.submit("Save")
    expect(keeper.dossier).to_contain_text(re.compile(r"7/200.*SAN 60.*Colt \(Hollow.*14 spare\) 6/8"))

    keeper.press("Edit", keeper.dossier)
    keeper.field("Name", keeper.dialog.locator(".entry")).fill("Betsy")
    keeper.field("Max HP").fill("210")
    keeper.pause()
    keeper.submit("Save")
    expect(keeper.dossier).to_contain_text(
        re.compile(r"17/210.*Betsy \(Hollow.*14 spare\) 6/8.*In handBetsy")
    )


def test_a_player_whose_investigator_is_masked_or_hidden_is_told_so_and_keeps_the_seat(screen, cellar):
    phone = screen(cellar.player, PHONE).sit("Ada")
    order(cellar, do="edit", who="Ada", shown_as="a veiled woman")
    expect(phone.desk).to_contain_text("The Keeper plays your investigator for now")
    expect(phone.dossier.locator(".scores")).to_have_count(0)
    order(cellar, do="edit", who="Ada", hidden=True, shown_as=None)
    expect(phone.page.locator("#seats")).to_contain_text("your seat is kept")
    order(cellar, do="edit", who="Ada", hidden=False)
    expect(phone.page.locator("#turn")).to_have_text("Your turn")


def test_a_corrected_line_is_marked_and_offers_the_figure_that_stands(screen, cellar):
    keeper = screen(cellar.keeper)

    def correct(offered, amount):
        keeper.story.get_by_text("Ada fires Colt").first.click()
        keeper.press("Correct", keeper.story)
        expect(keeper.field("Right damage")).to_have_value(offered)
        keeper.field("Right damage").fill(amount)
        keeper.submit("Correct")
        expect(keeper.lines("Ada fires")).to_contain_text(f"Corrected to {amount} damage")

    correct("5", "2")
    correct("2", "3")
    keeper.press("Undo")
    expect(keeper.lines("Ada fires")).to_contain_text("Corrected to 2 damage")
    keeper.page.reload()
    correct("2", "4")


def test_the_table_sees_which_wound_of_an_investigators_was_corrected(screen, cellar):
    seq = order(cellar, do="hurt", targets=["Ada", "Bram"], damage=9)
    watcher = screen(cellar.watcher)
    order(cellar, do="correct", seq=seq, number=2, amount=1)
    expect(watcher.story.locator(".line", has_text="Corrected to 1")).to_have_text(
        [re.compile("^Bram takes")]
    )


def test_undo_says_what_it_undid_in_one_line_that_passes(screen, cellar):
    order(cellar, do="note", text="Fog.")
    keeper = screen(cellar.keeper)
    keeper.press("Undo")
    expect(keeper.lines("undoes")).to_have_text(["The Keeper undoes: Fog."])
    keeper.pause()
    keeper.press("Undo")
    expect(keeper.lines("undoes")).to_have_text(["The Keeper undoes: Ada fires Colt at Ghoul."])
    order(cellar, do="note", text="Rain.")
    expect(keeper.lines("undoes")).to_have_count(0)


def test_the_cards_are_in_the_order_played_and_show_who_has_had_their_turn(screen, cellar):
    watcher = screen(cellar.watcher)
    order(cellar, do="hold", who="Ada", after="Bram")
    order(cellar, do="next")
    expect(watcher.page.locator(".card .name")).to_have_text(["Bram", "Ada", "Ghoul"])
    expect(watcher.page.locator(".acted .name")).to_have_text(["Bram"])
    assert not watcher.barriers()


def test_a_name_that_is_taken_back_leaves_every_screen(screen, cellar):
    phone, watcher = screen(cellar.player, PHONE).sit("Bram"), screen(cellar.watcher)
    for mend in ({"do": "edit", "who": "Nyarlathotep", "shown_as": "a tall man"}, {"do": "undo"}):
        order(cellar, do="join", name="Nyarlathotep")
        expect(watcher.story).to_contain_text("Nyarlathotep")
        order(cellar, **mend)
        for each in (phone, watcher):
            expect(each.page.locator("body")).not_to_contain_text("Nyarlathotep")
            expect(each.story).to_contain_text("A tall man joins the fight.")


# The left edges of some words in the story's last line, as they are drawn.
PLACES = """words => {
    const line = document.querySelector("#entries > :last-child");
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return words.map((word) => {
        const node = nodes.findLast((each) => each.data.includes(word));
        const range = new Range();
        range.setStart(node, node.data.lastIndexOf(word));
        range.setEnd(node, node.data.lastIndexOf(word) + 1);
        return range.getBoundingClientRect().left;
    });
}"""


def test_nobodys_words_turn_the_rest_of_a_line_round(screen, cellar):
    watcher = screen(cellar.watcher, {"viewport": {"width": 2400, "height": 900}})
    order(cellar, do="join", name="שרה", side="investigators", hp=14)
    order(cellar, do="hurt", targets="שרה", damage=3)
    expect(watcher.story).to_contain_text("14 → 11 HP")
    assert (places := watcher.page.evaluate(PLACES, ["שרה", "14", "11", "HP"])) == sorted(places)
    order(cellar, do="note", text="One \u202etwo three")
    expect(watcher.story).to_contain_text("three")
    assert (places := watcher.page.evaluate(PLACES, ["One", "two", "three"])) == sorted(places)


def test_under_d20_a_tap_on_a_skill_asks_for_its_dc(screen, cellar):
    order(cellar, do="rules", **{"with": ["d20"]})
    phone = screen(cellar.player, PHONE).sit("Ada")
    phone.press("Sheet")
    phone.press("Spot Hidden 45")
    expect(phone.field("DC")).to_be_focused()
    phone.page.keyboard.type("15\n")
    expect(phone.page.locator("#latest")).to_contain_text(re.compile("Ada rolls Spot Hidden.*against DC 15"))
