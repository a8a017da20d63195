"""Retakes the pictures in this folder from the real page: python -m docs.images.retake"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, expect, sync_playwright

from affray_clients.cli.which_fight import EXAMPLES
from tests.browser.screens import DESKTOP, PHONE, Screen, launch
from tests.server.serving import ServerProcess

HERE = Path(__file__).parent
TELEVISION = {"viewport": {"width": 1280, "height": 720}}

# The bundled example goes on until the second round.
STEPS = """
[[step]]
do = "spray"
who = "Dr. Mirza"
target = "Thug 2"
dice = { attack = [17] }

[[step]]
do = "next"

[[step]]
do = "fire"
who = "Mr. Crane"
target = "Sgt. Boyle"
shots = 2
yards = 10
dice = { attack = [22, 81], location = [3], damage = [7] }

[[step]]
do = "note"
text = "More of them wait on the pier."
secret = true

[[step]]
do = "end_round"
"""


def take_pictures(browser: Browser, server: ServerProcess) -> None:
    keeper = Screen(browser, DESKTOP).open(server.keeper)
    keeper.card("Mr. Crane").click()
    keeper.press("base 15 yd")
    keeper.story.get_by_text("sprays Thug 2").click()
    expect(keeper.desk.locator(".odds[aria-busy=false] .chart")).to_be_visible()

    phone = Screen(browser, PHONE).open(server.player).sit("Ada Whitlock")
    phone.press("Mr. Crane", phone.desk)
    phone.press("base 15 yd")
    expect(phone.desk.locator(".total")).to_contain_text("%")

    watcher = Screen(browser, TELEVISION).open(server.watcher)
    expect(watcher.story).to_contain_text("Mr. Crane opens fire")

    for name, screen in {"keeper": keeper, "phone": phone, "watcher": watcher}.items():
        screen.page.screenshot(path=HERE / f"{name}.png", animations="disabled")

    keeper.page.set_viewport_size({"width": 1366, "height": 960})
    keeper.press("Rules")
    keeper.press("Write a rule")
    keeper.page.keyboard.type("In the dark")
    keeper.field("What it is about").select_option(label="Change the chance of an attack")
    keeper.field("Times").fill("1/2")
    keeper.field("Add to unless").select_option("who.tags")
    keeper.page.keyboard.type("night vision\n")
    expect(keeper.dialog.locator(".finished")).to_contain_text("night vision")
    keeper.press("Try it")
    expect(keeper.dialog.locator(".findings [aria-busy=false]")).to_have_count(3)
    keeper.dialog.screenshot(path=HERE / "editor.png", animations="disabled")


def main() -> None:
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        (folder / "fight.toml").write_text((EXAMPLES / "warehouse.toml").read_text("utf-8") + STEPS, "utf-8")
        server = ServerProcess([folder / "fight.toml"], folder / "data", folder / "server.log").start()
        try:
            take_pictures(launch(playwright), server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
