from contextlib import ExitStack

import pytest

from sceneboard.browser.host import host
from sceneboard.pipeline import build
from tests.explorer.realistic import realistic
from tests.explorer.showcase import showcase


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """Builds the snapshot that a function writes, and serves it. Gives the site's address."""
    with ExitStack() as servers:

        def build_and_serve(write):
            folder = tmp_path_factory.mktemp("explorer")
            build(write(folder / "snapshot"), folder / "site", folder / "cache")
            return servers.enter_context(host(folder / "site"))

        yield build_and_serve


@pytest.fixture(scope="session")
def site(publish):
    return publish(showcase)


@pytest.fixture(scope="session")
def realistic_site(publish):
    return publish(realistic)


@pytest.fixture
def page(browser, request):
    """Fails the test on an uncaught error."""
    options = {"viewport": {"width": 900, "height": 700}, "reduced_motion": "reduce"}
    with browser.new_context(**options | getattr(request, "param", {})) as context:
        opened, errors = context.new_page(), []
        opened.on("pageerror", lambda error: errors.append(error.message))
        yield opened
        assert not errors
