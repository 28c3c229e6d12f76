"""Opening and closing the inspector, and seeing what is selected."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import sceneboard
from sceneboard.browser.host import host
from tests.explorer.visits import query_of, violations
from tests.snapshots import write_snapshot

expect.set_options(timeout=60_000)


def tiles(count=225):
    """An OBJ of orange squares in a wall, 15 to a row. The middle one is named last."""
    lines = ["mtllib heron.mtl", "usemtl orange"]
    for number, at in enumerate(sorted(range(count), key=lambda at: at == count // 2)):
        x, y = at % 15, at // 15
        lines += [f"o tile-{number}", *(f"v {x + a} {y + b} 0" for a, b in ((0, 0), (1, 0), (1, 1), (0, 1)))]
        lines += ["f -4 -3 -2 -1"]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiles")
    files = {}
    for case in "ab":
        files |= {
            f"scenes/{case}/heron.obj": tiles(),
            f"scenes/{case}/heron.mtl": "newmtl orange\nKd 1 0.64 0.1",
        }
    camera = {"camera": {"position": [7.5, 7.5, 8], "target": [7.5, 7.5, 0], "fov": 40}}
    site = {"sample": True, "cases": {"a": camera, "b": camera}}
    snapshot = write_snapshot(folder / "snapshot", "model,case,score\nheron,a,1\nheron,b,0\n", site, files)
    sceneboard.build(snapshot, folder / "site", folder / "cache")
    with host(folder / "site") as url:
        yield f"{url}cases.html"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 390, "height": 700}, reduced_motion="reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def test_a_clicked_part_is_named_in_view_listed_and_kept_in_the_address(page, cases):
    page.goto(f"{cases}?case=a&inspect=heron")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("225 parts")
    canvas = dialog.locator("scene-view canvas")
    canvas.click()
    expect(dialog.locator(".inspector-selected")).to_have_text("tile-224")
    expect(dialog.locator(".inspector-selected")).to_be_in_viewport(ratio=1)
    expect(dialog.locator(".inspector-list [aria-pressed=true]")).to_have_text("tile-224")
    assert violations(page) == []

    # It is magenta with pale stripes, on orange.
    picture = np.array(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB")).astype(int)
    red, green, blue = picture[picture.shape[0] // 2, picture.shape[1] // 2 - 14 :][:28].T
    assert (blue > green).all() and (red > green).all() and np.ptp(green) > 80

    dialog.get_by_role("button", name="Show more").click()
    expect(dialog.locator(".inspector-list button")).to_have_count(225)
    page.reload()
    expect(page.locator(".inspector-selected")).to_have_text("tile-224")


def test_a_double_click_opens_one_inspector_and_back_closes_it_on_the_same_case(page, cases):
    page.goto(f"{cases}?case=a")
    page.get_by_role("link", name="Next").or_(page.get_by_role("button", name="Next")).first.click()
    opener = page.get_by_role("button", name="Inspect heron, b")
    opener.dblclick()
    expect(page.locator("dialog")).to_contain_text(["225 parts"])
    expect(page.locator("dialog")).to_have_count(1)
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(opener).to_be_focused()
    page.go_forward()
    expect(page.locator("dialog")).to_contain_text("225 parts")

    # Escape is the same step as Back, and leaves none to undo.
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "inspect" not in url)
    assert query_of(page)["case"] == ["b"]
    page.go_back()
    assert query_of(page)["case"] == ["a"]


@pytest.mark.parametrize("lost", ["**/dialog-*.js", "**/inspector-*.css"])
def test_a_failed_download_says_so_and_retry_opens_the_inspector(page, cases, lost):
    page.route(lost, lambda route: route.abort())
    page.goto(f"{cases}?case=a")
    page.get_by_role("button", name="Inspect").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("The inspector did not download.")
    page.unroute(lost)
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("dialog")).to_contain_text("225 parts")
