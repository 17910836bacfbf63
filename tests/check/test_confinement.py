"""A solver reaches neither a server nor a file outside its copy, and is not blamed for that."""

import os
import socket
import subprocess
import threading
from contextlib import suppress

import pytest
from helpers import flat, json_lines
from projects import CARGO, MAP, QUICK, check, command, lay_out, script
from solvers import JAVASCRIPT, PYTHON, RUST

from tilewalk.debug.check.process import landlock
from tilewalk.debug.check.process.hazards import hazards_in

pytestmark = pytest.mark.slow
confined = pytest.mark.skipif(
    landlock.version() < landlock.FOR_CONNECTING, reason="this system cannot confine a process"
)
FEW = ["--cases=2", "--size=8", *QUICK]
READS = "open('m').read()"
TOKEN = "53616c7465645f5f" + "0123456789abcdef" * 7


class Outside:
    """The user's real answers, and a server that counts its visitors."""

    def __init__(self, top):
        (top / "project").mkdir()
        self.top, self.answers, self.visits = top / "project", top / "answers.txt", 0
        self.answers.write_text("mine")
        self.server = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with suppress(OSError):
            while True:
                with self.server.accept()[0]:
                    self.visits += 1

    def lay_out(self, files, shift=0):
        port, path = str(self.server.getsockname()[1]), self.answers.as_posix()
        files = {k: v.replace("PORT", port).replace("ANSWERS", path) for k, v in files.items()}
        return lay_out(self.top, files | {"m": MAP}, shift)

    @property
    def untouched(self):
        return (self.answers.read_text(), self.visits) == ("mine", 0)


@pytest.fixture
def outside(tmp_path):
    with (world := Outside(tmp_path)).server:
        yield world


# Each has its command, its source round two gaps, and the lines that write and that connect.
LANGUAGES = {
    "python": (
        "s.py",
        script(READS, "BEFORE") + "AFTER",
        "open('ANSWERS', 'w').write('ours')",
        "import socket; socket.create_connection(('127.0.0.1', PORT)).recv(1)",
    ),
    "javascript": (
        "node s.js",
        JAVASCRIPT + "const fs = require('fs');\n"
        "(async () => { BEFORE; solve(fs.readFileSync('m', 'utf8')); AFTER })()",
        "fs.writeFileSync('ANSWERS', 'ours')",
        "await new Promise((ok) => require('net').connect(PORT, '127.0.0.1').on('close', ok))",
    ),
    "rust": (
        "cargo run -q",
        RUST + 'fn main() { BEFORE; solve(&std::fs::read_to_string("m").unwrap()); AFTER; }',
        'std::fs::write("ANSWERS", "ours").unwrap()',
        'std::net::TcpStream::connect("127.0.0.1:PORT").unwrap()',
    ),
}


def project(outside, language, deed, when, shift=0):
    words, source, *deeds = LANGUAGES[language]
    source = source.replace(when, deeds[deed == "connects"])
    source = source.replace("BEFORE", "").replace("AFTER", "")
    files = {"Cargo.toml": CARGO.format("day"), "src/main.rs": source}
    return outside.lay_out(
        files if language == "rust" else {words.split()[-1]: source}, shift
    ), words


@confined
@pytest.mark.parametrize("deed", ["writes", "connects"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_solver_that_still_answers_gets_its_verdict(language, deed, outside):
    shift = int(deed == "writes")
    here, words = project(outside, language, deed, "AFTER", shift)
    (line,) = json_lines(check(here, words, "--json", *FEW))
    assert (line["verdict"], line["parts"]) == ("wrong-answer" if shift else "pass", [1, 2])
    assert outside.untouched and "denied" in line["notes"][0]


@confined
@pytest.mark.parametrize("deed", ["writes", "connects"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_solver_that_is_stopped_before_it_answers_gets_none(language, deed, outside):
    run = check(*project(outside, language, deed, "BEFORE"), "pipes", *FEW)
    assert (run.returncode, run.stdout) == (2, "") and outside.untouched
    assert "was denied" in run.stderr and "--unconfined" in run.stderr


@pytest.mark.parametrize("deed", ["writes", "connects"])
def test_unconfined_lifts_it_all(deed, outside):
    run = check(*project(outside, "python", deed, "BEFORE", 1), "--unconfined", "--size=8", *QUICK)
    assert run.returncode == 1 and not outside.untouched
    assert "--unconfined" in run.stdout  # In the command that tries the map again.


@confined
@pytest.mark.parametrize(
    "deed",
    [
        "os.remove('ANSWERS')",
        "os.truncate('ANSWERS', 0)",
        "os.replace('m', 'ANSWERS')",
        "os.symlink('ANSWERS', n := str(os.getpid())); open(n, 'a').write('ours')",
        "sys.exit(os.system('echo ours > ANSWERS') > 0)",
    ],
    ids=["remove", "truncate", "replace", "link", "child"],
)
def test_no_other_way_changes_a_file(deed, outside):
    here = outside.lay_out({"s.py": script(READS, "import os") + deed})
    assert check(here, "s.py", *FEW).returncode == 0 and outside.untouched


@confined
@pytest.mark.parametrize(
    ("before", "code", "words"),
    [
        ("print(len(t)); SAVE", 2, "was denied"),
        ("print(solve(t)[0] * 2); SAVE", 2, "was denied"),
        ("print(solve(t)[0]); SAVE", 0, "no answer to part 2"),
        ("if len(t) < 99: SAVE", 2, "was denied"),
        ("try: SAVE\nexcept OSError as e: print(e)", 0, "pass"),
        (
            "try: SAVE\nexcept OSError as e: print(e, file=sys.stderr)\n1 / (len(t) > 99)",
            1,
            "crash",
        ),
        ("try: SAVE\nexcept OSError: os._exit(1)", 2, "line 17 of s.py"),
        ("if len(t) < 99: raise PermissionError(13, 'Permission denied', 'm')", 1, "crash"),
    ],
    ids=["by-product", "length", "one part", "some maps", "caught", "own bug", "silent", "inside"],
)
def test_the_blame_falls_where_it_belongs(before, code, words, outside):
    before = f"import os; t = {READS}\n" + before.replace("SAVE", "open('ANSWERS', 'w')")
    run = check(outside.lay_out({"s.py": script("t", before)}), "s.py", "pipes", *FEW)
    assert run.returncode == code and words in flat(run.stdout + run.stderr)


@confined
def test_a_confined_solver_has_a_temporary_folder_and_processes(outside):
    source = f"""{PYTHON}
import multiprocessing, tempfile
if __name__ == "__main__":
    tempfile.mkstemp(dir=__import__("os").environ["TMPDIR"]), open("/dev/null", "w")
    with multiprocessing.Pool(1) as pool:
        print(*pool.map(solve, [{READS}])[0], file=open("/dev/stdout", "w"), flush=True)
"""
    (line,) = json_lines(check(outside.lay_out({"s.py": source}), "s.py", "--json", *FEW))
    assert (line["verdict"], line["notes"]) == ("pass", [])


@confined
@pytest.mark.parametrize("how", ["", "start_new_session=True", "start_new_session=True, env={}"])
def test_a_confined_solvers_children_are_ended(how, outside, tmp_path):
    """Each child holds a FIFO open for reading. With none left, it cannot be opened to write."""
    os.mkfifo(fifo := tmp_path / "held")
    holds = f"""import os, subprocess
held = os.open({str(fifo)!r}, os.O_RDONLY | os.O_NONBLOCK)
subprocess.Popen(["/bin/sh", "-c", "sleep 300 & sleep 300"], pass_fds=[held], {how})"""
    assert check(outside.lay_out({"s.py": script(READS, holds)}), "s.py", *FEW).returncode == 0
    with pytest.raises(OSError, match="No such device"):
        for _ in range(200):
            os.close(os.open(fifo, os.O_WRONLY | os.O_NONBLOCK))
            threading.Event().wait(0.05)


@confined
def test_a_build_that_needs_the_network_is_to_be_run_once_first(outside):
    manifest = CARGO.format("day") + '[dependencies]\nno-such-crate-is-cached = "1"\n'
    here = outside.lay_out({"Cargo.toml": manifest, "src/main.rs": "fn main() {}"})
    run = check(here, "cargo run", "pipes")
    assert run.returncode == 2 and "Run your command once yourself" in run.stderr


@pytest.mark.parametrize("version", [landlock.version(), 0], ids=["here", "no confinement"])
@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        ("from aocd import data, submit\nfor x in solve(data): submit(x)", None),
        (
            "import aocd\na, b = solve(aocd.get_data())\naocd.submit(a + 999)\naocd.submit(b)",
            1,
        ),
        (
            "from aocd import data, submit\na, b = solve(data)\nsubmit(b + 1, part='b')\n"
            "print('Part 1:', a)\nprint('Part 2:', b)",
            2,
        ),
        (
            "from aocd.models import Puzzle\np = Puzzle(2023, 10)\n"
            "for example in p.examples: 1 / 0\np.answers = solve(p.input_data)",
            None,
        ),
    ],
    ids=["in turn", "far off", "prints another", "model"],
)
def test_aocd_gives_our_map_and_takes_the_answers(lines, wrong, version, outside, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: version)
    here = outside.lay_out({"s.py": PYTHON + lines, "../../real/aocd/__init__.py": "1 / 0"})
    monkeypatch.setenv("PYTHONPATH", str(outside.top / "real"), prepend=os.pathsep)
    (line,) = json_lines(check(here, "s.py", "--json", *FEW))
    assert (line["input"], line["parts"], line.get("part")) == ("aocd", [1, 2], wrong)


@pytest.mark.parametrize("version", [0, 3])
@pytest.mark.parametrize(
    "line", ["open('ANSWERS', 'w').write('ours')", "SITE = 'https://adventofcode.com'"]
)
def test_what_the_system_cannot_stop_is_not_run(line, version, outside, monkeypatch):
    """Version 3 can stop a write, but not a connection."""
    if version > landlock.version():
        pytest.skip("this system cannot confine a process")
    monkeypatch.setattr(landlock, "version", lambda: version)
    here = outside.lay_out({"s.py": script(READS) + "import helper", "helper.py": f"\n{line}"})
    run = check(here, "s.py", *FEW)
    assert outside.untouched
    if version and "open" in line:
        assert run.returncode == 0
    else:
        assert run.returncode == 2 and "line 2 of helper.py" in run.stderr
    assert check(here, "s.py", "--unconfined", *FEW).returncode == 0


@confined
def test_the_oldest_landlock_is_not_trusted_with_truncation(outside, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 2)
    here = outside.lay_out({"s.py": script(READS, "import os; os.truncate('ANSWERS', 0)")})
    assert check(here, "s.py", *FEW).returncode == 2 and outside.untouched


@pytest.mark.parametrize("version", [landlock.version(), 0], ids=["here", "no confinement"])
def test_no_token_is_passed_on_and_the_solver_does_not_miss_it(version, outside, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: version)
    outside.answers.write_text(TOKEN)
    monkeypatch.setenv("AOC_SESSION", "of-another-form")
    monkeypatch.setenv("AOC_COOKIE_FILE", str(outside.answers))
    monkeypatch.setenv("COOKIE", f"session={TOKEN}")
    looks = f"""import os
names = ['.env', 'notes.ipynb', 'wide', os.environ['AOC_COOKIE_FILE']]
seen = [os.environ['AOC_SESSION'], *os.environ.values(), *sys.argv]
seen += [open(name).read().replace(chr(0), '') for name in names]
any('of-another' + '-form' in x or {TOKEN[8:40]!r} in x for x in seen) and sys.exit(1)"""
    files = {".env": f"SESSION={TOKEN}\n", "notes.ipynb": " " * 99_999 + TOKEN}
    here = outside.lay_out({"s.py": script(READS, looks), "wide": "\0".join(TOKEN), **files})
    assert check(here, f"s.py --session={TOKEN}", *FEW).returncode == 0
    assert check(here, "s.py", "pipes", "--unconfined", *FEW).returncode == 1
    assert TOKEN in (here / ".env").read_text()
    assert subprocess.run(command("s.py"), cwd=here, capture_output=True).returncode == 1


@pytest.mark.parametrize(
    ("name", "source", "is_a_write"),
    [
        ("s.py", "# https://adventofcode.com/2023/day/10\nprint(1)  # adventofcode.com", None),
        ("s.py", '"""Day 10\nhttps://adventofcode.com/2023/day/10\n"""', None),
        ("s.js", "/**\n * https://adventofcode.com\n */\n// adventofcode.com", None),
        ("s.py", "n = a // 2; post('https://adventofcode.com')", False),
        ("s.py", 'url = """https://adventofcode.com"""', False),
        ("s.py", "import sys; sys.path.append('/home/me/lib'); sys.stdout.write('1')", None),
        ("s.py", "open(here + '/out/a.txt', 'w'), open('/dev/null', 'w')", None),
        ("s.py", "OUT = '/home/me/answers.txt'\nwith open(OUT, mode='a'): pass", True),
        ("s.py", "(Path.home() / 'answers').write_text('1')", True),
        ("s.py", r"open(r'C:\Users\me\answers.txt', 'w')", True),
        ("s.js", "fs.writeFileSync(__dirname + '/out/a', `${a}/b/c`)", None),
        ("s.js", "fs.appendFileSync(`/Users/me/answers`, a)", True),
        ("s.c", 'FILE *f = fopen("/home/me/a", "w");', True),
        ("s.go", 'os.WriteFile("/home/me/a", b, 0644)', True),
        ("s.sh", "./day 2>/dev/null | tee ~/answers.txt", True),
        ("s.sh", "./day 2>/dev/null > out/answers.txt", None),
    ],
)
def test_hazards(name, source, is_a_write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / name).write_text(source)
    assert [h.is_a_write for h in hazards_in(["run", name], [path])] == [is_a_write] * (
        is_a_write is not None
    )


@pytest.mark.parametrize(
    ("words", "source", "count"),
    [
        ("python s.py", "import grid", 0),
        ("python s.py", "from tools import get", 1),
        ("python s.py", "importlib.import_module(name)", 1),
        ("cargo run", "", 0),
        ("make", "", 1),
    ],
)
def test_only_sources_that_the_command_may_run_count(words, source, count, tmp_path, monkeypatch):
    files = {"s.py": source, "grid.py": "", "tools/__init__.py": "get('adventofcode.com')"}
    monkeypatch.chdir(here := lay_out(tmp_path, files))
    assert len(hazards_in(words.split(), [here / name for name in files])) == count


@confined
def test_of_the_caches_only_those_of_build_tools_may_be_written(tmp_path, monkeypatch):
    for name in "uv", "aoc":
        (tmp_path / "cache" / name).mkdir(parents=True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("UV_CACHE_DIR", raising=False)
    writes = "import os\nfor name in 'uv/x', 'aoc/x', 'x':\n"
    writes += (
        "    try: open(os.environ['XDG_CACHE_HOME'] + '/' + name, 'w')\n    except OSError: pass"
    )
    (top := tmp_path / "project").mkdir()
    here = lay_out(top, {"s.py": script(READS, writes), "m": MAP})
    assert check(here, "s.py", *FEW).returncode == 0
    assert [path.parent.name for path in (tmp_path / "cache").rglob("x")] == ["uv"]
