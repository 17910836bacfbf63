import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[1] / "Makefile"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_a_failed_set_up_says_why_and_recovers(tmp_path):
    def make(program):
        words = ["make", "-f", MAKEFILE, ".venv/ready", f"PYTHON={program}"]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    half_made = '[ "$1" = -c ] && exit; mkdir -p .venv/bin; touch .venv/bin/python; exit 1'
    for python, why in (("exit 1", "Python 3.11 or newer"), (half_made, "python3-venv")):
        (tmp_path / "python.sh").write_text(python)
        failed = make("sh python.sh")
        assert failed.returncode and why in failed.stdout
    assert make(sys.executable).returncode == 0
    subprocess.run([tmp_path / ".venv/bin/python", "-m", "pip", "--version"], check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("needed", "outcome"), [("", "1 skipped"), ("1", "1 error")])
def test_a_missing_browser_fails_only_where_tools_are_promised(needed, outcome, tmp_path):
    """GitHub sets CI=true on macOS and Windows too."""
    hidden = dict.fromkeys(("PATH", "PLAYWRIGHT_BROWSERS_PATH"), str(tmp_path))
    env = os.environ | hidden | {"CI": "true", "CHROMIUM": "none", "TILEWALK_NEEDS_TOOLS": needed}
    test = "tests/output/test_viewer.py::test_the_page_shows_the_ray_under_the_pointer"
    words = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    run = subprocess.run(words, cwd=MAKEFILE.parent, env=env, capture_output=True, text=True)
    assert outcome in run.stdout
