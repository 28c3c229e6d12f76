import re
from contextlib import ExitStack

import pytest

from sceneboard.browser.host import host
from sceneboard.pipeline import build
from tests.compatibility.drivers import BROWSERS, ROOT, virtual_screen
from tests.compatibility.reader import FRAME_PAGE, FaultCollector, Reader

SCREENSHOTS = ROOT / "build/browsers"


@pytest.fixture(scope="package", params=BROWSERS)
def driver(request):
    with virtual_screen() as environment, BROWSERS[request.param](environment) as started:
        started.set_window_size(1280, 950)
        yield started


@pytest.fixture(scope="package")
def publish(tmp_path_factory):
    """Builds a snapshot and serves it. Gives the site's address."""
    with ExitStack() as servers:

        def build_and_serve(snapshot):
            folder = tmp_path_factory.mktemp("browsers")
            build(snapshot, folder / "site", folder / "cache")
            return servers.enter_context(host(folder / "site", live=FaultCollector()))

        yield build_and_serve


@pytest.fixture(scope="package")
def frame_page(tmp_path_factory):
    """As `localhost` it is on another site than the pages that it frames, as the Hub is."""
    folder = tmp_path_factory.mktemp("frame")
    (folder / "index.html").write_text(FRAME_PAGE)
    with host(folder) as address:
        yield address.replace("127.0.0.1", "localhost") + "index.html"


@pytest.fixture(params=["alone", "framed"])
def reader(request, driver, frame_page):
    """Leaves a screenshot, and fails the test on an error in the page."""
    made = Reader(driver, frame_page if request.param == "framed" else None)
    yield made
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    made.screenshot().save(SCREENSHOTS / (re.sub(r"\W+", "-", request.node.name).strip("-") + ".png"))
    assert made.value("window.faults") == []
