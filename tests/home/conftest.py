from contextlib import ExitStack

import pytest

from sceneboard.browser.host import host
from tests.home.sites import built, small_snapshot


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    return built(small_snapshot(tmp_path_factory.mktemp("small") / "snapshot"))


@pytest.fixture
def visit(browser):
    """Opens a built site. The test fails on a console error or a request to another origin."""
    faults = []
    with ExitStack() as stack:

        def open_page(site, path="index.html", width=1200, routes=None, **options):
            base = stack.enter_context(host(site))
            viewport = {"width": width, "height": 800}
            context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
            stack.callback(context.close)
            page = context.new_page()

            def check(request):
                if not (request.url.startswith((base, "blob:", "data:")) or request.redirected_from):
                    faults.append(request.url)

            page.on("request", check)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
            for pattern, handler in (routes or {}).items():
                page.route(pattern, handler)
            page.goto(base + path)
            return page

        yield open_page
    assert faults == []
