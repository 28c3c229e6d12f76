import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image

from sceneboard.cli import main
from sceneboard.commands.qa.runner import check_site
from tests.qa.sites import add_markup, edit_pages, messages, plain_site

pytestmark = pytest.mark.browser


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return plain_site(tmp_path / "site")


@pytest.fixture
def outside():
    """A second origin on loopback, and the requests that reach it."""
    reached = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            reached.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}", reached
        server.shutdown()


def exit_code(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["qa", *map(str, arguments)])
    return stop.value.code


def test_a_good_site_passes_and_checks_with_nothing_to_try_are_skipped(site, tmp_path, capsys):
    assert exit_code(site) == 0
    assert "6 passed, 1 skipped" in capsys.readouterr().out

    folder = tmp_path / "build/qa"
    checks = json.loads((folder / "report.json").read_text())["checks"]
    passed = [check["name"] for check in checks if check["status"] == "passed"]
    assert passed == ["pages", "layout", "accessibility", "links", "console", "outside"]
    layout = next(check for check in checks if check["name"] == "layout")
    assert [Image.open(folder / shot["file"]).width for shot in layout["screenshots"]] == [1280, 360]
    assert [path.name for path in site.iterdir()] == ["index.html"]


def test_an_unchanged_site_needs_no_browser_and_gets_the_same_report(site, tmp_path, monkeypatch):
    first = check_site(site, only=["layout", "console"])
    monkeypatch.setattr("sceneboard.commands.qa.session.chromium", lambda: pytest.fail("A browser started."))
    again = check_site(site, "elsewhere", only=["layout", "console"])

    assert [outcome.remembered for outcome in first.outcomes + again.outcomes] == [False, False, True, True]
    assert again.browser == first.browser and "drawing with" in again.browser
    assert [
        Image.open(tmp_path / "elsewhere" / shot.file).width for shot in again.outcomes[0].screenshots
    ] == [1280, 360]
    with pytest.raises(pytest.fail.Exception):
        check_site(site, only=["layout"], fresh=True)


def test_an_error_that_only_another_check_provokes_is_never_forgotten(site):
    assert not check_site(site, only=["console"]).failed
    add_markup(site, "<script>if (navigator.maxTouchPoints) console.error('on phones')</script>")
    (outcome,) = check_site(site, only=["console"]).outcomes
    assert (outcome.status, outcome.remembered) == ("passed", False)
    for _ in range(2):
        assert "on phones" in messages(check_site(site, only=["layout", "console"]).outcomes[1])


def test_each_fault_of_a_page_is_found_by_its_own_check(site, outside):
    origin, reached = outside
    (site / "gallery").mkdir()
    (site / "gallery/index.html").write_text("<!doctype html><head><title>Blank</title></head>")
    (site / "index.html").write_text(
        (site / "index.html")
        .read_text()
        .replace(
            "</main>",
            f"""<div id="banner" style="width: 900px">Wide</div>
            <p id="dim" style="color: #222">Fine by day</p>
            <a href="gone.html">a</a> <a href="gallery/">b</a> <a href="#nowhere">c</a>
            <a href="http://{origin}/paper">d</a> <a href="http://{origin}/code" target="_blank">e</a>
            <img alt="" src="gone.png"> <img alt="" src="http://{origin}/pixel">
            <script>new WebSocket("ws://{origin}/live"); console.error("logged"); null.field</script>
            </main>""",
        )
    )
    report = check_site(site, only=["pages", "layout", "accessibility", "links", "console", "outside"])
    found = {outcome.name: messages(outcome) for outcome in report.outcomes}

    assert report.failed
    assert 'img "gone.png" does not show' in found["pages"]
    assert "gallery/index.html: The page shows no text" in found["pages"]
    assert "index.html, phone: The page is 908 px wide on a 360 px screen. See div#banner" in found["layout"]
    assert "viewport meta tag" in found["layout"]
    assert "desktop" not in found["layout"]
    assert "index.html, dark: Elements must meet minimum color contrast" in found["accessibility"]
    for fault in ("'gone.html' leads to no file", "names a folder", "'#nowhere'", "/paper needs", "gets 404"):
        assert fault in found["links"]
    assert "/code" not in found["links"]
    assert "logged" in found["console"]
    assert "Uncaught" in found["console"]
    assert f"http://{origin}/pixel" in found["outside"]
    assert f"ws://{origin}/live" in found["outside"]
    assert reached == []


def test_a_failure_exits_with_1_and_the_sites_text_stays_text(site, tmp_path, capsys):
    add_markup(site, r'<script>console.error("<b>bold</b>\x1b[2J")</script>')
    stale = tmp_path / "out/screenshots/qa-layout-9.jpg"
    stale.parent.mkdir(parents=True)
    stale.touch()

    assert exit_code(site, "--only", "console,outside", "--report", "out") == 1
    printed = capsys.readouterr().out
    assert "1 failed, 1 passed" in printed
    assert "\x1b" not in printed
    assert "&lt;b&gt;bold" in (tmp_path / "out/report.html").read_text()
    assert not stale.exists()


@pytest.mark.slow
def test_a_page_that_the_host_would_put_into_quirks_mode_fails(site):
    edit_pages(site, "<head>", "")
    assert "quirks mode" in messages(check_site(site, only=["pages"]).outcomes[0])


@pytest.mark.slow
def test_a_page_that_hangs_fails_without_hanging_the_run(site):
    add_markup(site, "<script>onload = () => { for (;;); }</script>")
    assert "Timeout" in messages(check_site(site, only=["pages"], timeout=3).outcomes[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent"], "no such folder"),
        (["."], "no index.html"),
        (["site", "--only", "link"], "choose from scenes"),
        (["site", "--report", "site"], "among the site's files"),
        (["site", "--report", "site/data/qa"], "among the site's files"),
    ],
)
def test_bad_input_exits_with_2(site, arguments, cause, capsys):
    assert exit_code(*arguments) == 2
    assert cause in capsys.readouterr().err
