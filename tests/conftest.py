import os
import shutil
from collections import Counter

import pytest
from helpers import lacking
from hypothesis import HealthCheck, settings

from tilewalk.cli.version import kernels

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kernels", choices=("compiled", "interpreted"), help="fail unless they are")
    parser.addoption("--whole", action="store_true", help="run every case of the sampled tests")
    parser.addoption("--law-maps", type=int, default=240, help="how many laws to test by search")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the interpreted run")
    config.addinivalue_line("markers", "sampled(n): without --whole, one case in n is run, or none")
    if config.getoption("--kernels") not in (None, kernels()):
        raise pytest.UsageError(f"the kernels are {kernels()}")


def pytest_collection_modifyitems(config, items):
    counts, kept = Counter(), []
    for item in items:
        mark = None if config.getoption("--whole") else item.get_closest_marker("sampled")
        name = item.nodeid.partition("[")[0]
        if not mark or mark.args and counts[name] % mark.args[0] == 0:
            kept.append(item)
        counts[name] += 1
    items[:] = kept


def pytest_report_header():
    return f"kernels: {kernels()}"


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
        found = map(shutil.which, (*names, playwright.chromium.executable_path))
        if not (program := next(filter(None, found), None)):
            lacking("Chromium")
        yield playwright.chromium.launch(executable_path=program, args=quiet)
