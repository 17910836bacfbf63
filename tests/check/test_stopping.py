"""However a solver or a check ends, no process and no copy is left behind."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest
from helpers import COMMAND, flat, json_lines, posix_only, tilewalk
from projects import MAP, PY, SHORT, everything_in, lay_out, script

from tilewalk import LimitError

pytestmark = pytest.mark.slow
SOLVES = script("sys.stdin.read()")
FREELY = ["--unconfined", "--", *PY, "s.py"]  # These solvers report to us from their copies.


@pytest.fixture
def children():
    """Code by which a solver starts a child, and a function that asserts that all of them ended.

    Each solver and its child hold a connection to us, which closes only when both have gone.
    """
    with socket.create_server(("127.0.0.1", 0), backlog=200) as server:
        code = f"""
import os, socket, subprocess, sys, time
held = socket.create_connection({server.getsockname()!r})
held.set_inheritable(True)
subprocess.Popen([sys.executable, "-Sc", "import time; time.sleep(300)"], close_fds=False)
"""

        def assert_all_ended():
            server.settimeout(0.2)
            connections = [server.accept()[0]]
            with suppress(TimeoutError):
                while True:
                    connections.append(server.accept()[0])
            for connection in connections:
                with connection, suppress(ConnectionResetError):
                    connection.settimeout(20)
                    assert connection.recv(1) == b""

        yield code, assert_all_ended


@pytest.mark.parametrize(
    ("verdict", "options", "then"),
    [
        ("timeout", f"--timeout {SHORT} --part 1", "time.sleep(300)"),
        ("unreadable", "", "while True: print('y' * 9999)"),
        ("unreadable", "", "while True: print('y' * 9999, file=sys.stderr)"),
        ("unreadable", "", "print('no idea')"),
        ("crash", "", "os.kill(os.getpid(), 9)"),
        ("flaky", "", "print('Part 1:', int.from_bytes(os.urandom(4)))"),
        ("pass", "--cases 2", SOLVES),
    ],
    ids=["hang", "flood", "flood stderr", "words", "signal", "random", "child"],
)
def test_unruly_solvers_leave_nothing_behind(verdict, options, then, children, tmp_path):
    ignores = "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    here = lay_out(tmp_path, {"s.py": children[0] + ignores + then})
    words = "check", "pipes", "--json", "--shrink-seconds=0", *options.split(), *FREELY
    (line,) = json_lines(run := tilewalk(*words, cwd=here))
    assert (line["verdict"], run.returncode) == (verdict, verdict != "pass")
    assert then != "print('no idea')" or line["stdout"] == "no idea\n"
    children[1]()


@posix_only
@pytest.mark.parametrize(
    "names", ["SIGINT", "SIGTERM", "SIGQUIT", "SIGINT " * 60], ids=["int", "term", "quit", "many"]
)
def test_an_interrupt_ends_every_solver_and_says_what_was_learnt(names, children, tmp_path):
    (top := tmp_path / "top").mkdir()
    (temporary := tmp_path / "temporary").mkdir()
    (log := tmp_path / "runs").touch()
    waits = f"""
text = open('m').read(); open('m', 'w'); open('out.txt', 'w')
print(file=open({str(log)!r}, 'a'), flush=True)
time.sleep(300 * (os.path.getsize({str(log)!r}) > 6))
"""
    bulk = {f"bulk/{n}": "" for n in range(300)}  # So that cleaning up takes a while.
    files = {"s.py": children[0] + waits + script("text"), "m": MAP, "out.txt": "mine"}
    here = lay_out(top, files | bulk)
    before = everything_in(top)
    with subprocess.Popen(
        [*COMMAND, "check", "--jobs=2", "--timeout=100", *FREELY],
        cwd=here,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: [signal.signal(n, signal.SIG_DFL) for n in (2, 3)],
    ) as run:
        while log.stat().st_size < 7 and run.poll() is None:
            time.sleep(0.02)
        for name in names.split():
            run.send_signal(getattr(signal, name))
            time.sleep(0.001)
        report = flat(run.stdout.read())
    assert run.returncode == 130 and everything_in(top) == before and not os.listdir(temporary)
    assert "Your m: both parts are right." in report
    assert "right on the first" in report and "of 120 maps" in report
    children[1]()


def test_max_seconds_cuts_a_run_short(children, tmp_path):
    here = lay_out(tmp_path, {"s.py": children[0] + "time.sleep(300)"})
    run = tilewalk("check", f"--max-seconds={4 * SHORT}", *FREELY, cwd=here)
    assert run.returncode == 3 and "There is no verdict" in run.stdout
    children[1]()


def test_a_failure_found_before_the_time_is_up_is_reported(tmp_path, monkeypatch):
    def out_of_time(*_):
        raise LimitError("the check would pass the time limit")

    monkeypatch.setattr("tilewalk.debug.check.campaign.shrink", out_of_time)
    run = tilewalk("check", "--", *PY, "s.py", cwd=lay_out(tmp_path, {"s.py": SOLVES}, shift=1))
    assert run.returncode == 1 and run.stdout.startswith("wrong-answer: your solver gets part 2")
