import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.explorer.showcase import ODD_CASE, ODD_MODEL, picture
from tests.explorer.visits import drawn, panel_names, query_of, visit
from tests.snapshots import crowded_snapshot, write_snapshot


@pytest.fixture
def gallery(site):
    return site + "gallery/index.html"


def test_a_case_shows_every_ranked_model_with_its_figures(page, gallery):
    visit(page, gallery, by="case", case="village")
    cards = page.locator(".shot")
    expect(cards).to_contain_text(["Heron", "Tern", "Kite", ODD_MODEL])
    expect(cards).to_have_count(4)
    expect(cards.first).to_have_text("Heron Score 0.724Layout0.250Cost$1.50")
    for text in ("No valid answer or scene", "No cost: self-hosted and unpriced"):
        expect(cards.nth(2)).to_contain_text(text)
    cards.nth(1).get_by_role("link").click()
    assert panel_names(page) == ["Tern"]
    assert query_of(page)["case"] == ["village"]


def test_a_model_shows_every_case(page, gallery):
    visit(page, gallery, by="model", model="heron")
    page.get_by_role("button", name="Showing").click()
    page.get_by_role("option", name="x/").click()
    expect(page.locator("#view h2")).to_have_text([ODD_MODEL])
    names = page.locator(".shot > a > :first-child").all_inner_texts()
    assert sorted(names) == sorted(["Harbour", "village", ODD_CASE])
    assert query_of(page)["model"] == [ODD_MODEL]
    assert page.evaluate("window.hacked") is None


def test_a_scene_with_no_renders_is_shown_live(page, gallery):
    visit(page, gallery, track="error")
    drawn(page, 1)


def test_the_lightbox_works_by_keyboard(page, gallery):
    visit(page, gallery, case="village")
    opener = page.get_by_role("button", name="Enlarge Heron, village")
    opener.press("Enter")
    steps = [
        ("ArrowRight", "Heron, village, view 2 of 4"),
        ("ArrowDown", "Tern, village, view 2 of 4"),
        ("ArrowLeft", "Tern, village, view 1 of 4"),
        ("ArrowLeft", "Heron, village, view 4 of 4"),
    ]
    for key, shown in steps:
        page.keyboard.press(key)
        expect(page.get_by_role("dialog").get_by_role("img", name=shown)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(opener).to_be_focused()


def test_the_scene_picker_changes_the_comparison_and_the_address(page, gallery):
    visit(page, gallery)
    page.get_by_role("button", name="Videos").click()
    page.get_by_role("group", name="Scene").get_by_role("button", name="village").click()
    page.reload()
    expect(page.get_by_role("img", name="Models compared on village")).to_be_visible()


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_the_player_keeps_playing_when_the_scene_changes(page, publish):
    def filmed(folder):
        (folder / "grids").mkdir(parents=True)
        for colour in ("red", "blue"):
            source = ["-f", "lavfi", "-i", f"color={colour}:size=64x36:duration=2"]
            video = folder / f"grids/{colour}-compare.mp4"
            subprocess.run(["ffmpeg", "-v", "error", *source, "-c:v", "libvpx-vp9", video], check=True)
        return write_snapshot(folder, "model,case,score\na,red,1\na,blue,0\n")

    visit(page, publish(filmed) + "gallery/index.html", case="red")
    page.locator("video").evaluate("video => video.play()")
    page.get_by_role("button", name="blue").click()
    page.wait_for_function("document.querySelector('video[aria-label$=blue]')?.currentTime > 0")


@pytest.mark.parametrize("page", [{"java_script_enabled": False}], indirect=True)
def test_pictures_and_scores_show_without_javascript(page, gallery):
    page.goto(gallery)
    expect(page.locator(".shot img")).to_have_count(4)
    expect(page.locator(".shot").filter(has_text="Tern")).to_contain_text("0.724")


def test_a_large_gallery_adds_cards_as_the_reader_scrolls(page, publish):
    def pictured(folder):
        files = {f"gallery/img/case-{case:05}/Heron%200/1.png": picture("red") for case in range(60)}
        return write_snapshot(crowded_snapshot(folder, models=30, cases=60), None, None, files)

    gallery = publish(pictured) + "gallery/index.html"
    visit(page, gallery)
    assert page.locator(".shot").count() <= 48
    page.wait_for_function(
        "scrollTo(0, document.body.scrollHeight), document.querySelector('.gallery-group:nth-child(4)')"
    )
    expect(page.locator(".gallery-group").nth(2).locator(".shot")).to_have_count(30)

    visit(page, gallery, by="model", model="Heron 0")
    page.wait_for_function("scrollTo(0, document.body.scrollHeight), !document.querySelector('.feed-end')")
    expect(page.locator(".shot > a > :first-child")).to_have_text([f"case-{case:05}" for case in range(60)])
