"""A campaign in the page: two evenings, seats that are lost and found, the roster, and a tunnel."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.screens import CELLAR, DESKTOP, PHONE, TELEVISION, order
from tests.browser.tunnel import Tunnel
from tests.store.databases import execute

pytestmark = pytest.mark.long

GHAST = "Ghast\nSTR 18 CON 14 SIZ 16 DEX 8 HP 15"


def see_title(title, *screens):
    for each in screens:
        expect(each.page.get_by_role("heading", level=1)).to_have_text(title)


def see_seat(phone, name):
    expect(phone.desk.get_by_role("heading", name=name)).to_be_visible()


def prepare(keeper, title):
    keeper.press("Fights")
    keeper.field("Title of the next fight").fill(title)
    keeper.press("Prepare it unseen")
    see_title(title, keeper)
    expect(keeper.page.locator("#unseen")).to_contain_text("Only you can see this fight")


def test_two_evenings_with_a_restart_between_and_the_second_prepared_during_the_first(screen, cellar):
    keeper, television = screen(cellar.keeper), screen(cellar.watcher, TELEVISION)
    ada, bram = [screen(cellar.player, PHONE).sit(name) for name in ("Ada", "Bram")]

    prepare(keeper, "The crypt")
    keeper.paste(GHAST)
    expect(keeper.dialog.locator(".records")).to_contain_text("Ghast")
    keeper.field("Hidden").check()
    keeper.field("Side").fill("the dead")
    keeper.submit("Add to the fight")
    expect(keeper.dossier).to_contain_text("the dead")
    assert not keeper.barriers()
    keeper.page.get_by_role("link", name=re.compile("Go to the table")).click()
    see_title("The cellar", keeper, ada, bram, television)

    # The first evening goes on: Ada fires again and is hurt, and Bram runs.
    order(cellar, do="fire", who="Ada", target="Ghoul", dice={"attack": [90]}, force=True)
    order(cellar, do="edit", who="Ada", now={"hp": 150, "san": 33})
    order(cellar, do="leave", who="Bram")
    expect(bram.page.locator("#seats")).to_contain_text("your seat is kept")
    for each in (keeper, ada, bram, television):
        each.page.goto("about:blank")
    code, display = cellar.player, cellar.watcher
    cellar.stop()
    cellar.start()

    keeper.open(cellar.keeper).press("Fights")
    assert not keeper.barriers()
    ada.open(code), bram.open(code), television.open(display)
    keeper.dialog.get_by_role("link", name="The crypt").click()
    keeper.press("Bring the party")
    expect(keeper.dialog).to_contain_text("150/200 HP")
    assert not keeper.barriers()
    keeper.press_twice("Bring them")
    see_title("The crypt", keeper, ada, bram, television)
    expect(keeper.page.locator("#unseen")).to_be_empty()
    expect(keeper.page.locator(".card")).to_have_count(3)
    expect(television.page.locator(".card")).to_have_count(2)
    expect(ada.desk).to_contain_text("6/8")
    expect(keeper.card("Ada")).to_contain_text("150/200")
    expect(keeper.dossier.locator(".points")).to_contain_text("SAN 33")
    ada.press("End turn")
    expect(bram.page.locator("#turn")).to_have_text("Your turn")


def test_the_table_follows_back_and_to_a_fork_and_waits_when_its_fight_is_deleted(screen, cellar, wifi):
    keeper, ada = screen(cellar.keeper), screen(wifi.here(cellar.player), PHONE).sit("Ada")
    for title in ("Oops", "The chapel"):
        # The first move finds the phone out of reach.
        wifi.fail() if title == "Oops" else wifi.recover()
        keeper.open(cellar.keeper).press("Fights")
        keeper.field("Title of the next fight").fill(title)
        keeper.field("Title of the next fight").press("Enter")
        see_title(title, keeper)
    see_title("The chapel", ada)

    keeper.open(cellar.keeper).press("Step back")
    keeper.press("Fork from here")
    expect(keeper.page.locator(".counter")).to_have_text("2/2")
    keeper.press("Put it on the table")
    see_title("The cellar", ada)
    expect(ada.page.locator("#turn")).to_have_text("Your turn")

    keeper.press("Fights")
    fork = keeper.dialog.get_by_role("listitem").filter(has_text="a fork of “The cellar” at entry 2")
    keeper.press("Delete The cellar", fork)
    expect(keeper.dialog).to_contain_text("It is on the table")
    keeper.press("Delete it")
    expect(ada.page.locator("#connection")).to_contain_text("no fight on the table")
    keeper.press("Put it on the table")
    see_seat(ada, "Ada")


def test_a_replaced_link_turns_a_stranger_away_and_a_forgotten_seat_is_asked_for(screen, cellar):
    keeper, ada, stranger = (
        screen(cellar.keeper),
        screen(cellar.player, PHONE).sit("Ada"),
        screen(cellar.player, PHONE).sit("Bram"),
    )
    keeper.press("Invite")
    keeper.press("Replace the link: Players")
    keeper.dialog.get_by_role("checkbox", name="Bram").uncheck()
    keeper.press("Replace it")
    expect(stranger.page.locator("#connection")).to_contain_text("ask the Keeper for a new one")
    expect(keeper.field("Players")).not_to_have_value(cellar.player)
    new = keeper.field("Players").input_value()
    for link in (new, cellar.player, new):
        ada.page.goto("about:blank")
        see_seat(ada.open(link), "Ada")

    ada.page.evaluate("localStorage.clear()")
    ada.page.reload()
    for answer in ("Refuse", "Allow"):
        ada.pause()
        ada.press("It\u2019s mine: Ada")
        asking = ada.page.locator("#seats [role=status] b")
        expect(keeper.dialog).to_contain_text(f"Their screen shows {asking.inner_text()}")
        assert not ada.barriers() + keeper.barriers()
        keeper.press(f"{answer}: Ada")
        expect(asking).to_be_hidden()
    see_seat(ada, "Ada")
    ada.page.reload()
    ada.press("End turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")


def test_a_seat_that_a_browser_filed_under_one_fight_is_found_from_the_campaigns_link(screen, cellar):
    ada = screen(cellar.player, PHONE).sit("Ada")
    (token,) = [value for key, value in ada.page.evaluate("({...localStorage})").items() if "seat" in key]
    ada.page.evaluate("localStorage.clear()")
    ada.page.evaluate("token => localStorage['/f/0123456789ab seat AbCdEfGh'] = token", token)
    ada.page.reload()
    see_seat(ada, "Ada")


def test_the_roster_asks_before_it_overwrites_and_goes_to_a_file_and_back(screen, cellar, serve, tmp_path):
    keeper = screen(cellar.keeper)
    order(cellar, do="join", name="Cultist", count=3, hp=9)
    order(cellar, do="edit", who="Cultist 2", hp=11)
    for name in ("Cultist 3", "Cultist 2"):
        keeper.card(name).click()
        keeper.pause()
        keeper.press("To roster", keeper.dossier)
    expect(keeper.dialog).to_contain_text("The roster has another Cultist")
    keeper.field("Or keep both, and call this one").fill("Zealot")
    keeper.submit("Keep both")
    keeper.paste(GHAST)
    expect(keeper.dialog.locator(".records")).to_contain_text("Ghast")
    keeper.submit("Add to the roster")
    keeper.press("Roster")
    expect(keeper.dialog.get_by_role("heading", level=3)).to_have_text(["Cultist", "Ghast", "Zealot"])
    assert not keeper.barriers()
    with keeper.page.expect_download() as download:
        keeper.press("Save to a file")
    download.value.save_as(file := tmp_path / "Roster.json")

    friend = screen(serve("--empty", "--campaign", "A friend's").keeper)
    friend.press("Roster")
    for hp in (9, 4):
        saved = json.loads(file.read_text())
        saved["combatant"][0]["hp"] = hp
        file.write_text(json.dumps(saved))
        friend.press("Load or import")
        friend.dialog.locator("[type=file]").set_input_files(file)
        expect(friend.dialog.locator(".files")).to_contain_text("Zealot")
        friend.press("Add to the roster", friend.dialog)
    friend.press("Replace")
    expect(friend.dialog.get_by_role("heading", level=2)).to_have_text("Roster")
    cultist = friend.dialog.get_by_role("listitem").filter(has_text="hp 4")
    cultist.get_by_label("Hidden: Cultist").check()
    friend.press("Add", cultist)
    expect(friend.card("Cultist")).to_contain_text(re.compile("hidden.*4/4|4/4.*hidden", re.I | re.S))


def test_the_keeper_goes_on_from_a_damaged_fights_last_good_entry(screen, cellar):
    order(cellar, do="next")
    cellar.stop()
    execute(cellar.data, "UPDATE affray_entries SET line = 'garbage' WHERE seq = 3")
    assert "last good entry is 2" in cellar.start().log
    keeper, ada = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Ada")
    keeper.press("Go on from entry 2")
    expect(keeper.page.locator("#faults")).to_be_empty()
    expect(keeper.page.locator(".counter")).to_have_text("2/2")
    ada.pause()
    ada.press("End turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")


def test_behind_a_tunnel_that_hides_its_host_the_page_works_and_invites_by_its_address(screen, serve):
    server, anywhere = serve(CELLAR), {"ignore_https_errors": True}
    with closing(Tunnel(server)) as tunnel:
        keeper = screen(server.keeper, DESKTOP | anywhere)
        keeper.press("Invite")
        keeper.dialog.get_by_text("Playing apart?").click()
        keeper.field("The https address of your tunnel to this server").fill(tunnel.base)
        keeper.press("Go there")
        keeper.page.wait_for_url(f"{tunnel.base}/**")
        keeper.press("Invite")
        link = keeper.field("Players").input_value()
        assert link == tunnel.here(server.player)
        expect(keeper.dialog).not_to_contain_text("No phone can join")
        keeper.page.context.grant_permissions(["clipboard-read"])
        keeper.press("Copy: Message for the group\u2019s chat")
        assert re.findall(r"https?://\S+", keeper.page.evaluate("navigator.clipboard.readText()")) == [link]
        screen(link, PHONE | anywhere).sit("Ada").press("End turn")
        expect(keeper.page.locator("#turn")).to_have_text("Bram to act")
