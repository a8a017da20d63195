import json
import re
import subprocess

from playwright.sync_api import expect

from affray_clients.cli.serve import PAGE
from tests.browser.screens import CELLAR, PHONE
from tests.server.serving import AFFRAY

MARKUP = '<img src=x onerror="alert(1)"><b>'


def new_rule(folder):
    subprocess.run([*AFFRAY, "new-rule", "steady_aim"], cwd=folder, check=True, capture_output=True)
    return folder / "steady_aim" / "affray_steady_aim" / "__init__.py"


def test_the_page_weighs_under_300_kb():
    assert sum(path.stat().st_size for path in PAGE.rglob("*.*")) < 300_000


def test_a_new_rule_shows_its_command_panel_and_option_with_no_javascript(screen, serve, tmp_path):
    server = serve(CELLAR, "--with", new_rule(tmp_path))
    keeper, phone = screen(server.keeper), screen(server.player, PHONE).sit("Bram")
    keeper.press("Rules")
    keeper.field("Bonus").fill("35")
    keeper.submit("Change the rules")
    keeper.press("Next turn")
    expect(phone.desk).to_contain_text("Your turn")
    phone.run("Aim")
    phone.submit("Aim")
    expect(keeper.dossier).to_contain_text("Stanceaiming")
    keeper.run("End round")
    keeper.submit("End round")
    keeper.press("Next turn")
    phone.press("Ghoul", phone.desk)
    expect(phone.desk.locator(".total")).to_contain_text("aimed +35 steady aim")


def test_markup_in_names_stays_text(screen, serve, tmp_path):
    sheets = [
        {"name": MARKUP, "side": "investigators", "dex": 18, "notes": MARKUP, "skills": {MARKUP: 5}},
        {"name": "__proto__", "side": MARKUP, "weapons": [{"name": MARKUP, "damage": "1d4"}]},
    ]
    fight = tmp_path / "fight.json"
    steps = [{"do": "note", "text": MARKUP}]
    fight.write_text(json.dumps({"title": MARKUP, "combatant": sheets, "step": steps}))
    server = serve(fight)
    keeper, phone = screen(server.keeper), screen(server.player, PHONE).sit(MARKUP)
    expect(keeper.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(keeper.story).to_contain_text(MARKUP)
    keeper.card("__proto__").click()
    keeper.press("Strike")
    expect(phone.story).to_contain_text(f"{MARKUP} attacks __proto__")
    keeper.press("Edit", keeper.dossier)
    expect(keeper.field("Side")).to_have_value(MARKUP)
    for each in (keeper, phone):
        expect(each.page.locator("img")).to_have_count(0)
        assert not each.overflows()


def test_a_player_rolls_checks_out_of_turn(screen, cellar):
    phone = screen(cellar.player, PHONE).sit("Bram")
    phone.press("Check")
    phone.field("Skill").fill("DEX")
    phone.submit("Check")
    expect(phone.page.locator("#latest")).to_contain_text(re.compile(r"Bram.*\d+ against 60"))
    expect(phone.page.get_by_role("log")).to_contain_text("against 60")


def test_a_tap_on_a_skill_rolls_it_and_shows_the_result(screen, cellar):
    phone = screen(cellar.player, PHONE).sit("Ada")
    phone.press("Sheet")
    assert not phone.barriers()
    phone.press("Spot Hidden 45")
    expect(phone.page.locator("#latest").get_by_text("against 45")).to_be_in_viewport()


def test_a_page_outlasts_a_restart_of_the_server(screen, cellar):
    keeper = screen(cellar.keeper)
    expect(keeper.desk).to_contain_text("Next turn")
    cellar.kill()
    expect(keeper.page.locator("#connection")).to_contain_text("connection is lost")
    keeper.press("Next turn")
    expect(keeper.page.locator("#toast")).to_contain_text("nothing was sent")
    cellar.start()
    expect(keeper.page.locator("#connection")).to_be_empty()
    keeper.press("Next turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")
    # The browser itself reports each attempt to connect.
    keeper.errors[:] = [error for error in keeper.errors if "WebSocket connection" not in error]


def losing(screen, words, after=0):
    """Break the socket in place of one frame with these words. The list is given every such frame."""
    matches = []

    def relay(page_end):
        def pass_on(frame):
            if words in frame:
                matches.append(frame)
            if words in frame and len(matches) == after + 1:
                page_end.close()
            else:
                page_end.send(frame)

        page_end.connect_to_server().on_message(pass_on)

    screen.page.route_web_socket(re.compile("/f/"), relay)
    return matches


def test_a_phone_whose_claim_is_never_answered_still_gets_the_seat(screen, cellar):
    phone = screen(device=PHONE)
    answers = losing(phone, "seat_token")
    phone.open(cellar.player).sit("Ada")
    assert len(answers) == 2


def test_a_keeper_whose_new_link_is_lost_on_its_way_is_not_locked_out(screen, cellar):
    keeper = screen()
    replies = losing(keeper, '"qr"', after=1)
    keeper.open(cellar.keeper).press("Invite")
    keeper.press("Replace the link: Keeper")
    with keeper.page.expect_event("load"):
        keeper.press("Replace it")
    keeper.press("Invite")
    expect(keeper.field("Keeper")).to_have_value(json.loads(replies[1])["result"]["keeper"])


def test_a_long_story_is_loaded_a_page_at_a_time(screen, serve, tmp_path):
    fight = tmp_path / "long.json"
    fight.write_text(json.dumps({"step": [{"do": "note", "text": f"Note {each}."} for each in range(150)]}))
    watcher = screen(serve(fight).watcher)
    expect(watcher.story.get_by_text("Note 149.")).to_be_in_viewport()
    expect(watcher.story.locator("li")).to_have_count(100)
    watcher.press("Earlier entries")
    expect(watcher.story.locator("li")).to_have_count(151)


def test_a_wrong_link_says_so(screen, cellar):
    stranger = screen()
    stranger.page.goto(cellar.watcher + "x")
    expect(stranger.page.locator("#connection")).to_contain_text("opens no fight here")


def test_a_player_whose_investigator_has_left_takes_another_seat(screen, cellar):
    keeper, phone = screen(cellar.keeper), screen(cellar.player, PHONE).sit("Ada")
    keeper.press("Remove", keeper.dossier)
    phone.sit("Bram")
    phone.press("Roll")
    phone.field("Expression").fill("3d6")
    phone.submit("Roll")
    expect(keeper.story).to_contain_text("Bram rolls 3d6")


def test_a_fight_whose_rule_is_gone_says_so_and_is_mended_in_the_rules_panel(screen, serve, tmp_path):
    first = serve(CELLAR, "--with", new_rule(tmp_path))
    first.stop()
    keeper = screen(serve().keeper)
    expect(keeper.page.locator("#faults")).to_contain_text("steady_aim")
    keeper.press("Rules")
    keeper.submit("Change the rules")
    expect(keeper.page.locator("#faults")).to_be_hidden()
    # The new rules have the action panel drawn again, and a press that spans that is no click.
    keeper.pause()
    keeper.press("Next turn")
    expect(keeper.page.locator("#turn")).to_have_text("Bram to act")
