"""The main paths in Firefox, which Playwright cannot drive unless it is Playwright's own build."""

import os
import shutil

import pytest
from visitor import EXAMPLE_SOLVER, IDLE, JAVASCRIPT, WEB, reaching_out, serving

from tilewalk import find_loop, generate_garden, generate_maze, reach

pytestmark = pytest.mark.skipif(not os.environ.get("FIREFOX"), reason="run by make test-firefox")


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return [each.text for each in self.driver.find_elements("css selector", selector)]

    def until(self, function):
        from marionette_driver import Wait

        Wait(self.driver, 120).until(lambda _: self.driver.execute_script(f"return ({function})()"))

    def click(self, selector):
        self.find(selector).click()
        self.until(IDLE)

    def paste(self, text, tab="map", wait=True):
        """With the real keys, after selecting all of a solver or a net."""
        self.click(f"#to-{tab}")
        with self.driver.using_context("chrome"):
            helper = 'Cc["@mozilla.org/widget/clipboardhelper;1"].getService(Ci.nsIClipboardHelper)'
            self.driver.execute_script(f"{helper}.copyString(arguments[0])", [str(text)])
        self.find(f"#{tab} .cm-scroller").click()
        self.find(f"#{tab} .cm-content").send_keys("\ue009" + ("v" if tab == "map" else "av"))
        if wait:
            self.until(IDLE)

    def check(self, source):
        self.paste(source, "solver")
        self.click("#run")
        return self.find("#report").text


@pytest.fixture(scope="module")
def firefox(site, tmp_path_factory):
    from marionette_driver.marionette import Marionette

    program = shutil.which(os.environ["FIREFOX"])
    assert program, "Firefox is not installed. On Debian, install firefox-esr."
    log, allowed = tmp_path_factory.mktemp("firefox") / "log", ["-remote-allow-system-access"]
    driver = Marionette(bin=program, headless=True, gecko_log=str(log), app_args=allowed)
    driver.start_session()
    driver.set_window_rect(width=1280, height=1000)
    driver.navigate(site[0])
    browser = Firefox(driver)
    browser.until("() => document.querySelector('#answers dd')")
    yield browser
    driver.quit(in_app=True)
    driver.cleanup()


def test_maps_are_answered_drawn_and_taken_back(firefox):
    loop, garden = find_loop(maze := generate_maze()), generate_garden()
    firefox.paste(maze)
    firefox.paste(garden)
    counts = reach(garden, 64).plots, reach(garden, 26501365, tiled=True).plots
    assert firefox.texts("#answers dd b") == [*map(str, counts)]
    firefox.click("#map-tab [data-act=undo]")
    assert firefox.texts("#answers dd b") == [str(loop.farthest), str(loop.enclosed)]
    assert firefox.find("#map-tab .plate svg").is_displayed()


def test_a_click_edits_a_tile(firefox):
    firefox.paste("S..\n...\n...")
    firefox.click('#tools [value="#"]')
    firefox.click("#map-tab .plate svg")
    assert firefox.texts("#map .cm-line") == ["S..", ".#.", "..."]


def test_long_work_is_cancelled(firefox):
    firefox.paste((WEB.parent / "benchmarks/slow-garden.txt").read_text(), wait=False)
    firefox.until("() => /Finding|Mapping/.test(document.querySelector('.headed').innerText)")
    firefox.click(".headed button")
    assert firefox.texts("#answers dd b")[1] == "No answer"
    firefox.paste("S7\nLJ")
    assert firefox.texts("#answers dd b") == ["2", "0"]


def test_solvers_are_checked(firefox):
    assert "S is never counted as a crossing" in firefox.check(EXAMPLE_SOLVER)
    assert len(firefox.texts(".pane .plate")) == 2
    assert firefox.check(JAVASCRIPT).startswith("Pass")


@pytest.mark.parametrize("line", ["null.x;", "let b = (a;"])
def test_the_line_of_an_error_is_marked(firefox, line):
    firefox.check(f"const a = 1;\n{line}\nconsole.log(a);")
    assert firefox.texts("#solver .faulty-line") == [line]


def test_a_solver_reaches_no_other_origin(firefox, tmp_path):
    with serving(tmp_path) as (address, asked):
        assert "tried 7 ways" in firefox.check(reaching_out(address))
        assert asked == []


def test_a_net_in_space_is_proved_and_shared_by_a_link(firefox):
    firefox.paste("1 1 1 0 0\n1 1 0 1 0\n1 1 0 0 1", "net")
    firefox.click("#net-tab .sharing button")
    firefox.until("() => document.querySelector('#net-tab .link pre')")
    link = firefox.find("#net-tab .link pre").text
    firefox.paste("kagome", "net")
    firefox.driver.navigate(link)
    firefox.until("() => document.querySelector('#net-tab .turning')")
    assert "a(n) = 4*n^2 + 2" in firefox.find("#details").text
