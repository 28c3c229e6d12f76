"""What the home page loads before a reader turns to it, and that it stands still while it arrives."""

import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from sceneboard.browser.host import host
from tests.home.probes import SHIFTS
from tests.home.sites import built
from tests.snapshots import write_snapshot

OWN_SCRIPT_BYTES = 11_000


def test_the_viewer_and_the_boards_controls_load_only_when_wanted(visit, small_site):
    page = visit(small_site)
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop())")
    scripts = [small_site / "assets/app" / name for name in names if name.endswith(".js")]
    assert 0 < sum(script.stat().st_size for script in scripts) < OWN_SCRIPT_BYTES
    with page.expect_request("**/steering-*"):
        page.locator(".ranking").first.hover()


def test_a_gallery_loads_the_viewer_only_for_a_scene_and_says_if_it_cannot(browser, small_site, tmp_path):
    files = {"scenes/x/a.obj": "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"}
    scenes = built(write_snapshot(tmp_path / "scenes", "model,case,score\na,x,1", files=files))
    with host(small_site) as pictured, host(scenes) as unpictured, browser.new_page() as page:
        page.goto(f"{pictured}gallery/index.html")
        page.locator(".shot img").first.wait_for()
        assert not page.evaluate("Boolean(customElements.get('scene-view'))")
        page.goto(f"{unpictured}gallery/index.html")
        page.locator(".shot scene-view:defined").wait_for()
        page.route("**/scene-view-*", lambda route: route.abort())
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("The 3D viewer did not download")


class Trickling(SimpleHTTPRequestHandler):
    """Pauses within the masthead's links and the table's controls, as a busy browser's parser may."""

    def copyfile(self, source, output):
        rest = source.read()
        if self.path == "/index.html":
            for place in (b'<a href="cases.html"', b'<div class="table-controls', b'<details class="column'):
                at = rest.index(place)
                output.write(rest[:at])
                rest = rest[at:]
                time.sleep(0.3)
        output.write(rest)

    def log_message(self, *_):
        pass


@contextmanager
def trickling(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Trickling, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/index.html"
        finally:
            server.shutdown()


def test_a_page_that_arrives_in_pieces_does_not_shift(browser, small_site):
    with trickling(small_site) as address, browser.new_page(viewport={"width": 1360, "height": 1400}) as page:
        page.goto(address)
        assert page.evaluate(SHIFTS) == []
