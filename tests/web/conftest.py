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
