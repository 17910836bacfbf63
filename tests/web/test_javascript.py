"""A verdict on JavaScript is about the solver, and not about our imitation of Node."""

import json
import os
import shutil

import pytest
import solvers
from helpers import in_new_process
from visitor import JAVASCRIPT, needs_the_site

pytestmark = needs_the_site

SOLVE = solvers.JAVASCRIPT.replace("SHIFT", "0").replace("console.log(", "show(")
SCRIPT = SOLVE + "const main = () => solve(require('fs').readFileSync(0, 'utf8'));\n"
MODULE = f"""import fs, {{
  realpathSync as real }} from "node:fs"; import * as path from "path";
import {{ fileURLToPath, pathToFileURL }} from "url";
{SOLVE} const show = console.log;
export const main = () => solve(fs.readFileSync(0, "utf8"));
export default {{ main }};
"""
SOLVERS = {
    "printing.cjs": """const ring = { name: "ring" }; ring.next = ring; console.log(ring);
        const show = (a, b) => console.log(new Map([["part 1", a], ["part 2", b]]));
        const guard = setTimeout(() => null.x, 60000);
        setInterval(() => {}, 50).unref();
        const once = setInterval(() => { main(); clearInterval(once); clearTimeout(guard); });""",
    "guarded.mjs": """await import("os");
        if (process.argv[1] === fileURLToPath(import.meta.url)
          && import.meta.url === `file://${path.resolve(process.argv[1])}`
          && import.meta.url === pathToFileURL(real(process.argv[1])).href) main();""",
    "strict.mjs": "undeclared = 1; main();",
}
if os.environ.get("TILEWALK_BROWSER"):  # Its experiments take too long for every run of the tests.
    SOLVERS["wrong.cjs"] = "const show = (a, b) => console.log('%d %i', a, b + 1); main();"
BADGES = {"pass": "Pass", "wrong-answer": "Wrong answer", "crash": "Crash", None: "No verdict"}


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", SOLVERS)
def test_the_page_gives_the_verdict_that_the_command_gives(browser, name, tmp_path):
    assert shutil.which("node")
    source = (SCRIPT if name.endswith(".cjs") else MODULE) + SOLVERS[name]
    (tmp_path / name).write_text(source)
    run = in_new_process("check", "pipes", "--cases=20", "--json", "--", "node", name, cwd=tmp_path)
    verdict = json.loads(run.stdout).get("verdict")
    assert (verdict == "pass") == (name not in ("wrong.cjs", "strict.mjs"))
    assert browser.check(source).startswith(BADGES[verdict])


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("const a = 1;\nfunction f() {\n  console.log(a);\n", "a } is missing", "function f() {"),
        ("const a = 1;\nif (a) {\n}\n} // Extra.\nconsole.log(a);", "one too many", "} // Extra."),
        ("const a = 1;\nlet b = (a;\nconsole.log(b);", "syntax error on line 2", "let b = (a;"),
        ("import os from\n'os';\nconsole.log('begun');\nnull.x;", "printed begun", "null.x;"),
        (
            f"{JAVASCRIPT}setInterval(() => {{}}, 9);",
            "of a setInterval",
            "setInterval(() => {}, 9);",
        ),
    ],
    ids=["missing", "extra", "unexpected", "crash", "interval"],
)
def test_the_cause_is_named_on_its_line(browser, source, words, line):
    assert words in browser.check(source)
    assert browser.texts("#solver .faulty-line") == [line]


def test_python_that_parses_as_javascript_is_run_as_python(browser):
    browser.paste(JAVASCRIPT, "solver")
    report = browser.check("text = open('in').read()\nprint('read', 'it')")
    assert browser.run("document.querySelector('#language').value") == "python"
    assert "read it" in report
