import json
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from sceneboard.cli import main
from sceneboard.commands.serve import preview
from sceneboard.commands.serve.preview import serve
from sceneboard.commands.serve.watching import Edits
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from tests.snapshots import write_snapshot

PATIENCE = 60


def table(model):
    return f"model,case,score\n{model},a,0.9\nwren,a,0.1\n"


def read(address, path):
    with build_opener(ProxyHandler({})).open(address.replace("index.html", path)) as answer:
        return answer.read()


def leader(address):
    return json.loads(read(address, "data/leaderboard.json"))["tracks"][0]["rows"][0]["model"]


@contextmanager
def serving(src):
    addresses, stop = Queue(), threading.Event()
    thread = threading.Thread(target=serve, args=(src, 0), kwargs={"on_ready": addresses.put, "stop": stop})
    thread.start()
    try:
        yield addresses.get(timeout=PATIENCE)
    finally:
        stop.set()
        thread.join()


@pytest.fixture(autouse=True)
def snapshot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_snapshot("snapshot", table("heron"))


@pytest.fixture
def said(monkeypatch):
    """Waits for a message that holds the given text, and returns it."""
    messages = Queue()
    monkeypatch.setattr(preview, "say", messages.put)

    def wait_for(text):
        deadline = time.monotonic() + PATIENCE
        while text not in (message := messages.get(timeout=deadline - time.monotonic())):
            pass
        return message

    return wait_for


def test_a_bad_edit_keeps_the_last_good_site_until_it_is_mended(snapshot, said):
    with serving(snapshot) as address:
        (snapshot / "data.csv").write_text("model,case,score\nkite,a,high\n")
        assert "data.csv" in said("last good site")
        assert leader(address) == "heron"

        (snapshot / "data.csv").write_text(table("kite"))
        said("Rebuilt")
        assert leader(address) == "kite"
    assert sorted(path.name for path in Path().iterdir()) == ["build", "snapshot"]


def test_an_open_page_shows_a_bad_edits_problems_then_reloads_in_the_same_view(snapshot, browser):
    def write(score):
        others = "".join(f"bird-{at},a,0.{at}\n" for at in range(10, 40))
        (snapshot / "data.csv").write_text(f"model,case,score\nbird-new,a,{score}\nwren,a,0.1\n{others}")

    write(0.5)
    with serving(snapshot) as address, browser.new_page() as page:
        page.goto(address)
        page.get_by_label("Find a model").fill("bird")
        page.evaluate("scrollTo({ top: 300, behavior: 'instant' })")
        write("<b>high")
        for _ in ("as it happens", "after a reload"):
            for text in ("last good site", "data.csv", "<b>high", "Fix:"):
                expect(page.get_by_role("alert")).to_contain_text(text, timeout=PATIENCE * 1000)
            page.reload()

        write(0.875)
        expect(page.locator(".ranking tbody tr").first).to_contain_text("0.875", timeout=PATIENCE * 1000)
        expect(page.get_by_role("alert")).to_have_count(0)
        expect(page.get_by_label("Find a model")).to_have_value("bird")
        page.wait_for_function("scrollY === 300")


def test_the_preview_prints_what_build_prints(snapshot, capsys):
    (snapshot / "data.csv").write_text(table("heron") + "heron,b,0.5\n")
    (snapshot / "stray.txt").write_text("unused")
    with pytest.raises(SystemExit, match="0"):
        main(["build"])
    printed = capsys.readouterr().err
    assert "stray.txt" in printed and "not ranked: wren" in printed
    shutil.rmtree("site")
    with serving(snapshot):
        assert printed in capsys.readouterr().err


def delete_and_write_again(folder, model):
    shutil.rmtree(folder)
    write_snapshot(folder, table(model))


def move_another_over(folder, model):
    fresh = write_snapshot(folder.with_name("fresh"), table(model))
    folder.rename(folder.with_name("old"))
    fresh.rename(folder)


@pytest.mark.parametrize("src", ["snapshot", "."])
@pytest.mark.parametrize("replace", [delete_and_write_again, move_another_over])
def test_watching_goes_on_when_the_folder_is_replaced(snapshot, said, monkeypatch, replace, src):
    folder = snapshot.absolute()
    monkeypatch.chdir(folder if src == "." else folder.parent)
    with serving(src) as address:
        replace(folder, "kite")
        said("Rebuilt")
        assert leader(address) == "kite"
        (folder / "data.csv").write_text(table("tern") + "avocet,a,0\n")
        said("3 ranked")
        assert leader(address) == "tern"


def test_a_missing_folder_is_a_problem_until_it_is_back(snapshot, said):
    with serving(snapshot) as address:
        snapshot.rename("away")
        assert "snapshot" in said("last good site")
        assert leader(address) == "heron"
        write_snapshot(snapshot, table("kite"))
        said("Rebuilt")
        assert leader(address) == "kite"


def test_a_built_site_is_served_as_it_is_and_without_its_sources(snapshot):
    build(snapshot, ".")
    with serving(".") as address:
        assert leader(address) == "heron"
        with pytest.raises(HTTPError, match="404"):
            read(address, "snapshot/data.csv")
    assert not Path("build/preview").exists()


def test_the_previews_own_output_and_editors_drafts_are_not_edits(tmp_path):
    is_edit = Edits(Path(), Path("build"))
    names = [
        "data.csv",
        "content/build/a.md",
        "build/preview/x/index.html",
        ".git/index",
        "~$data.xlsx",
        "a.swp",
    ]
    assert [name for name in names if is_edit(None, str(tmp_path.resolve() / name))] == names[:2]


def test_a_snapshot_that_cannot_be_built_at_the_start_is_an_error(snapshot):
    with pytest.raises(InputError, match="absent"):
        serve("absent", 0)
    (snapshot / "data.csv").write_text("model,case,score\nkite,a,high\n")
    with pytest.raises(InputError, match=r"data\.csv"):
        serve(snapshot, 0)
