"""Chromium, and a page of the table as its user works it."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import expect

from affray_clients.client import Client

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CELLAR = Path(__file__).with_name("cellar.toml")
CROWD = Path(__file__).with_name("crowd.toml")
# The headless shell takes less time.
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None
)
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

DOUBLE_MS, DELIBERATE_MS = 160, 450

expect.set_options(timeout=20_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


class Screen:
    """One person's browser. `errors` has whatever its console complained of."""

    def __init__(self, browser, device):
        self.page = page = browser.new_context(reduced_motion="reduce", **device).new_page()
        self.errors = []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.dialog = page.locator("dialog[open]").last
        self.desk, self.story = page.locator("#desk"), page.locator("#entries")
        self.dossier, self.question = page.locator(".dossier.open"), page.locator("#question")

    def open(self, link):
        self.page.goto(link)
        expect(self.page.locator("#round")).not_to_be_empty()
        return self

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str)).click()

    def press_twice(self, name, within=None):
        """A double click or tap, whose second half lands on whatever is there by then."""
        control = (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str)).first
        control.hover()
        box = control.bounding_box()
        touches = self.page.evaluate("navigator.maxTouchPoints")
        press = self.page.touchscreen.tap if touches else self.page.mouse.click
        for wait in (DOUBLE_MS, DELIBERATE_MS):
            press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(wait)

    def pause(self):
        """Long enough that the next press of the same button is meant."""
        self.page.wait_for_timeout(DELIBERATE_MS)

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")

    def drop(self, *paths):
        """Drag files in from outside the browser, and let go while still on the move."""
        expect(self.page.locator("#tools button").first).to_be_attached()
        browser = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for stage, x in {"dragEnter": 100, "dragOver": 100, "drop": 700}.items():
            browser.send("Input.dispatchDragEvent", {"type": stage, "x": x, "y": 150, "data": data})

    def submit(self, name):
        """Send the open dialog's form, and see it accepted."""
        self.press(name, self.dialog)
        expect(self.page.locator("dialog")).to_have_count(0)

    def field(self, label, within=None):
        labelled = (within or self.dialog).get_by_label(label, exact=True)
        return labelled.and_(self.page.locator(":not(.row)"))

    def pick(self, label, typed):
        self.field(label).fill(typed)
        self.field(label).press("Enter")

    def card(self, name):
        return self.page.locator(".card").filter(has=self.page.get_by_title(name, exact=True))

    def sit(self, name):
        self.press(name, self.page.locator("#seats"))
        expect(self.desk.get_by_role("heading", name=name)).to_be_visible()
        return self

    def run(self, command):
        """Open a command's form from the list of all commands."""
        self.press("All commands")
        self.pick("Search the commands", command)
        expect(self.dialog.get_by_role("heading", name=command, exact=True)).to_be_visible()

    def lines(self, text):
        return self.story.locator("> li").filter(has_text=text)

    def barriers(self):
        """What axe-core finds serious or critical on the page as it stands."""
        self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:200]) for each in grave for node in each["nodes"]]

    def overflows(self):
        """Whether the page is wider than its device."""
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]


def order(server, **command):
    """The Keeper's command, sent from another device."""
    return _as_the_keeper(server, lambda keeper: keeper.send(command))


def asked(server, name):
    return _as_the_keeper(server, lambda keeper: keeper.ask(name))


def _as_the_keeper(server, act):
    """Playwright's own loop is running on this thread."""

    async def run():
        async with Client(server.keeper) as keeper:
            return await act(keeper)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()
