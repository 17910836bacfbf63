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
