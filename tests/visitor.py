"""The playground, as a visitor uses it."""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

SITE, WEB = os.environ.get("TILEWALK_SITE"), Path(__file__).parents[1] / "web"
needs_the_site = pytest.mark.skipif(not SITE, reason="run by make test-site")

IDLE = """() => !document.querySelector(
    "[role=tabpanel]:not([hidden]):is([aria-busy=true], :has(.progress:not([hidden])))")"""
EXAMPLE_SOLVER = (WEB / "example_solver.py").read_text()
JAVASCRIPT = """\
import { readFileSync } from "node:fs";
const text = readFileSync("day10/in.txt", "utf8"), w = text.indexOf("\\n") + 1;
const ways = { "|": [-w, w], "-": [-1, 1], L: [-w, 1], J: [-w, -1], 7: [w, -1], F: [w, 1] };
let at = text.indexOf("S"), n = 0;
let way = [1, -1, w, -w].find((d) => ways[text[at + d]]?.includes(-d));
do { at += way; n++; way = ways[text[at]]?.find((d) => d !== -way); } while (text[at] !== "S");
console.log("Part 1: %d", n / 2);
"""


def reaching_out(address):
    """A solver that tries each way to ask for this address, and throws how many it tried."""
    return f"""
const address = "{address}", inner = `fetch("${{address}}nested").catch(() => {{}})`;
const nested = (url, options, code) => new Promise((resolve) => {{
  const worker = Object.assign(new Worker(url, options), {{ onerror: resolve }});
  worker.postMessage({{ source: code, map: "", arguments: [], absent: [], skipped: [] }});
  setTimeout(resolve, 1000);
}});
const ways = await Promise.allSettled([
  async () => fetch(address + "fetch", {{ mode: "no-cors" }}),
  async () => eval(`import("${{address}}import")`),
  async () => importScripts(address + "script"),
  async () => {{ const r = new XMLHttpRequest(); r.open("GET", address, false); r.send(); }},
  async () => new WebSocket(address.replace("http", "ws")),
  async () => nested(URL.createObjectURL(new Blob([inner], {{ type: "text/javascript" }}))),
  async () => nested(`data:text/javascript,${{inner}}`),
  async () => nested(self.name + "javascript-solver.js", {{ type: "module" }}, "await " + inner),
].map((way) => way()));
throw new SyntaxError(`tried ${{ways.length}} ways`);
"""


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the address, and the list of paths that are asked for."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
    server.asked = []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/", server.asked
    finally:
        server.shutdown()
        server.server_close()


def settled(page):
    page.wait_for_function(IDLE)


def answers(page):
    settled(page)
    return page.locator("#answers dd b").all_inner_texts()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def text_in(page, editor):
    """What the editor holds, by copying it, since it draws only the lines in view."""
    page.focus(f"#{editor} .cm-content")
    for keys in ("Control+a", "Control+c", "ArrowLeft"):
        page.keyboard.press(keys)
    return clipboard(page)


def paste(page, text, tab="map", wait=True):
    """Click in the box and paste. Select all of it first, as the text may be a scrap."""
    page.click(f"#to-{tab}")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", str(text))
    page.click(f"#{tab} .cm-scroller")
    for key in "av":
        page.keyboard.press(f"Control+{key}")
    if wait:
        settled(page)


def ask(page, steps, tiled=True):
    page.set_checked("#tiled", tiled)
    page.fill("#steps", steps)
    return answers(page)


def check(page, source):
    paste(page, source, "solver")
    page.click("#run")
    settled(page)
    return " ".join(page.inner_text("#solver-tab .results").split())


def downloaded(page, selector, folder):
    with page.expect_download() as download:
        page.click(selector)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
