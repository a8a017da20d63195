import os
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.screens import AXE, CELLAR, CHROMIUM, DESKTOP, Screen, launch
from tests.browser.wifi import WiFi


# Playwright keeps an event loop running, which must be gone before any asyncio test begins.
@pytest.fixture(scope="package")
def chromium():
    missing = [
        *([] if CHROMIUM else ["Chromium (apt install chromium)"]),
        *([] if AXE.exists() else ["axe-core (npm ci)"]),
    ]
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the browser tests need {' and '.join(missing)}")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def screen(chromium):
    """`screen(link, device)` is one more person's browser. Any error in its console fails the test."""
    screens = []

    def open_screen(link=None, device=DESKTOP):
        screens.append(Screen(chromium, device))
        return screens[-1].open(link) if link else screens[-1]

    yield open_screen
    errors = [error for each in screens for error in each.errors]
    for each in screens:
        each.page.context.close()
    assert not errors


@pytest.fixture
def cellar(chromium, serve):
    """A fight in which the Ghoul has been shot for 7, and it is still Ada's turn."""
    return serve(CELLAR)


@pytest.fixture
def wifi(cellar):
    with closing(WiFi(cellar)) as relay:
        yield relay
