import os

import browsers
import pytest
from visitor import SITE, serving


@pytest.fixture(scope="module")
def site():
    with serving(SITE) as served:
        yield served


@pytest.fixture(scope="module")
def page(chromium, site):
    """One for all of a file's tests, since Python takes seconds to start."""
    (home, _), trouble = site, []
    context = chromium.new_context(
        viewport={"width": 1280, "height": 900},
        permissions=["clipboard-read", "clipboard-write"],
        has_touch=True,
    )
    own = (home, "data:", f"blob:{home}")
    context.on("requestfinished", lambda r: r.url.startswith(own) or trouble.append(r.url))
    context.on("weberror", lambda error: trouble.append(error.error))
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.goto(home)
    page.wait_for_selector("#answers dd")
    yield page
    context.close()
    assert not trouble


@pytest.fixture(scope="module")
def browser(request, site, tmp_path_factory):
    """Chromium, or the one that `make test-firefox` or `make test-webkit` names."""
    if not (name := os.environ.get("TILEWALK_BROWSER")):
        yield browsers.Chromium(request.getfixturevalue("page"))
        return
    with getattr(browsers, name)(tmp_path_factory.mktemp(name)) as found:
        found.go(site[0])
        found.until("() => document.querySelector('#answers dd')")
        yield found
