"""One way to drive the playground in three browsers, with their real keys and clipboards."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from visitor import IDLE

CONTROL = "\ue009"
KEYS = {"End": "\ue010", "Home": "\ue011"}


class Browser:
    """Each kind gives `run`, `press`, `copy`, `_click` and `go`."""

    def until(self, function):
        deadline = time.monotonic() + 120
        while not self.run(f"Boolean(({function})())"):
            assert time.monotonic() < deadline, function
            time.sleep(0.03)

    def texts(self, selector):
        return self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.innerText)"
        )

    def click(self, selector):
        self._click(selector)
        self.until(IDLE)

    def box(self, tab):
        """The page keeps all of the box's text, of which its editor draws only a part."""
        return self.run(f"JSON.parse(sessionStorage['tilewalk.1']).{tab}")

    def paste(self, text, tab="map", keys="a", wait=True):
        """In the box, after Control and these keys."""
        self.click(f"#to-{tab}")
        self.copy(str(text))
        self._click(f"#{tab} .cm-scroller")
        for key in (keys, "v"):
            self.press(key)
        if wait:
            self.until(IDLE)

    def check(self, source):
        self.paste(source, "solver")
        self.click("#run")
        return " ".join(self.texts("#solver-tab .results")[0].split())


class Chromium(Browser):
    def __init__(self, page):
        self.run, self._click, self.go, self._page = page.evaluate, page.click, page.goto, page

    def press(self, key):
        self._page.keyboard.press(f"Control+{key}")

    def copy(self, text):
        self.run("(text) => navigator.clipboard.writeText(text)", text)


class _Driven(Browser):
    """By the commands of WebDriver."""

    def run(self, expression):
        return self._script(f"return {expression}")

    def press(self, key):
        keys = CONTROL, KEYS.get(key, key)
        actions = [{"type": "keyDown", "value": each} for each in keys]
        actions += [{"type": "keyUp", "value": each} for each in keys[::-1]]
        self._act({"actions": [{"type": "key", "id": "keys", "actions": actions}]})


class Firefox(_Driven):
    """Playwright can drive only its own build of Firefox."""

    def __init__(self, driver):
        self._driver, self.go = driver, driver.navigate

    def _script(self, script):
        return self._driver.execute_script(script, sandbox=None)

    def _act(self, actions):
        self._driver._send_message("WebDriver:PerformActions", actions)

    def _click(self, selector):
        self._driver.find_element("css selector", selector).click()

    def copy(self, text):
        with self._driver.using_context("chrome"):
            helper = 'Cc["@mozilla.org/widget/clipboardhelper;1"].getService(Ci.nsIClipboardHelper)'
            self._driver.execute_script(f"{helper}.copyString(arguments[0])", [text])


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    program = shutil.which(os.environ.get("FIREFOX", "firefox-esr"))
    assert program, "Firefox is not installed. On Debian, install firefox-esr."
    allowed = ["-remote-allow-system-access"]
    driver = Marionette(bin=program, headless=True, gecko_log=str(folder / "log"), app_args=allowed)
    driver.start_session()
    driver.set_window_rect(width=1280, height=1000)
    yield Firefox(driver)
    driver.quit(in_app=True)
    driver.cleanup()


class WebKit(_Driven):
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        self._address += "/" + self._ask("", {"capabilities": {}})["sessionId"]

    def _ask(self, path, body, method="POST"):
        request = Request(self._address + path, json.dumps(body).encode(), method=method)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)["value"]

    def _script(self, script):
        return self._ask("/execute/sync", {"script": script, "args": []})

    def _act(self, actions):
        self._ask("/actions", actions)

    def _click(self, selector):
        (element,) = self._ask("/element", {"using": "css selector", "value": selector}).values()
        self._ask(f"/element/{element}/click", {})

    def go(self, address):
        self._ask("/url", {"url": address})

    def copy(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(
            ["xclip", "-selection", "clipboard"], input=text.encode(), check=True, **quiet
        )
        time.sleep(0.2)  # The browser hears of the clipboard's new owner.

    def close(self):
        self._ask("", {}, "DELETE")


@contextmanager
def webkit(folder):
    assert shutil.which("WebKitWebDriver"), "On Debian, install webkit2gtk-driver, xvfb and xclip."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        open(folder / "log", "w") as log,
        subprocess.Popen(["WebKitWebDriver", f"--port={port}"], stderr=log) as driver,
    ):
        try:
            for _ in range(100):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield (browser := WebKit(port))
            browser.close()
        finally:
            driver.terminate()
