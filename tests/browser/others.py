"""Firefox and WebKitGTK as Debian ships them. Playwright drives only its own builds of those."""

import gc
import os
import shutil
import socket
import subprocess
import threading
import time
import warnings
from contextlib import ExitStack, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from selenium import webdriver
from selenium.common import exceptions

from tests.browser.screens import DELIBERATE_MS
from tests.server.serving import PATIENCE, at

# Marionette imports telnetlib, which Python 3.11 and 3.12 warn of.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from marionette_driver import errors
    from marionette_driver.marionette import Marionette

HOST = "table.test"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
_NO_PASSWORD, _CONNECTED = b"\5\0", b"\5\0\0\1" + bytes(6)

# The page may redraw between finding an element and using it. No click has been made then.
_NOT_YET = (
    errors.StaleElementException,
    errors.ElementClickInterceptedException,
    errors.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_FIND = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.checkVisibility() && !each.disabled && each.textContent.includes(text),
);
"""
_LISTEN = """
const faults = (window.faults = []);
addEventListener("error", (event) => faults.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => event.defaultPrevented || faults.push(`${event.reason}`));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
console.error = (...words) => faults.push(words.join(" "));
"""


class Lan(ThreadingTCPServer):
    """A SOCKS 5 proxy, which takes HOST to the server and refuses every other name.

    New websockets wait until it is `ready`, so that a page draws no fight before its faults are heard.
    """

    daemon_threads, request_queue_size = True, 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.far_port, self.ready = self.server_address[1], server.port, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def here(self, link):
        return at(f"http://{HOST}:{self.far_port}", link)

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        near = self.request
        with suppress(OSError):
            near.recv(512)
            near.sendall(_NO_PASSWORD)
            if near.recv(512)[5:-2] != HOST.encode():
                return
            near.sendall(_CONNECTED)
            if b"upgrade: websocket" in near.recv(2**16, socket.MSG_PEEK).lower():
                self.server.ready.wait(PATIENCE)
            with socket.create_connection(("127.0.0.1", self.server.far_port)) as far:
                threading.Thread(target=self._pass, args=(far, near), daemon=True).start()
                self._pass(near, far)

    def _pass(self, source, sink):
        with suppress(OSError):
            while chunk := source.recv(2**16):
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)


class Firefox(ExitStack):
    """Driven by Marionette, since Debian has no geckodriver. Its profile has no updates or telemetry."""

    missing = "" if FIREFOX else "Firefox (apt install firefox-esr)"

    def start(self, proxy_port, folder):
        prefs = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": proxy_port,
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.trr.mode": 5,
            "app.normandy.enabled": False,
            "app.shield.optoutstudies.enabled": False,
            # Fewer processes to start.
            "dom.ipc.processPrelaunch.enabled": False,
            "browser.newtabpage.enabled": False,
            "browser.newtab.preload": False,
            "fission.autostart": False,
            "dom.ipc.processCount": 1,
        }
        self.driver = Marionette(
            app="fxdesktop",
            bin=FIREFOX,
            port=0,
            headless=True,
            prefs=prefs,
            gecko_log=str(folder),
            workspace=str(folder),
        )
        self.callback(self._stop)
        self.driver.start_session()

    def _stop(self):
        self.driver.cleanup()
        # Its profile tidies up when collected, and fails noisily if that is left until Python exits.
        del self.driver
        gc.collect()

    def visit(self, link):
        self.driver.navigate(link)

    def turn_to(self, handle):
        self.driver.switch_to_window(handle)

    def new_window(self):
        self.turn_to(self.driver.open("window", focus=True)["handle"])

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def keys(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()


class WebKit(ExitStack):
    """Safari's engine. It has no headless mode, so it gets a display of its own."""

    missing = "" if WEBKIT and XVFB else "WebKitGTK (apt install webkit2gtk-driver xvfb)"

    def start(self, proxy_port, folder):
        xvfb = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
        display = self.enter_context(subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True))
        self.callback(display.terminate)
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument(f"--proxy=socks5://127.0.0.1:{proxy_port}")
        # Given the driver's path, Selenium does not run its manager, which downloads and reports.
        service = webdriver.WebKitGTKService(WEBKIT, log_output=str(folder / "webkit.log"), env=env)
        self.driver = self.enter_context(webdriver.WebKitGTK(options, service))
        self.visit, self.turn_to = self.driver.get, self.driver.switch_to.window
        self.run = self.driver.execute_script

    def new_window(self):
        self.driver.switch_to.new_window("window")

    def keys(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()


class Window:
    """One person's page. Each step waits until a visible element with that text is there."""

    def __init__(self, browser, lan, link, width, height):
        self._browser, self._lan, self._handle = browser, lan, browser.driver.current_window_handle
        self._clicked = 0
        browser.driver.set_window_rect(width=width, height=height)
        self._load(lambda: browser.visit(lan.here(link)))

    def run(self, script, *arguments):
        return self._front().run(script, *arguments)

    def see(self, selector, text="", then=lambda element: None):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(*_NOT_YET):
                if element := self.run(_FIND, selector, text):
                    return then(element)
            time.sleep(0.05)
        raise AssertionError(f"no {selector} with {text!r} in:\n{self.run('return document.body.innerText')}")

    def click(self, selector, text=""):
        # Any sooner, and the page may take it for the rest of a double click.
        time.sleep(max(0, self._clicked + DELIBERATE_MS / 1000 - time.monotonic()))
        self.see(selector, text, lambda element: element.click())
        self._clicked = time.monotonic()

    def type(self, text):
        self._front().keys(text)

    def reload(self):
        assert not self.faults()
        self._load(self._front().driver.refresh)

    def faults(self):
        return self.run("return window.faults")

    def _load(self, go):
        self._lan.ready.clear()
        go()
        self.run(_LISTEN)
        self._lan.ready.set()

    def _front(self):
        if self._browser.driver.current_window_handle != self._handle:
            self._browser.turn_to(self._handle)
        return self._browser
