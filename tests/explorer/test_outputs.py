"""Pictures, videos and text in the explorer, the gallery and the home page's player."""

import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.artifacts.media_files import animation, encoded, flat_png
from tests.explorer.visits import explorer_view, panel, query_of, settled, violations, visit
from tests.random_walk import random_walk
from tests.snapshots import write_snapshot

CODE = '<script>window.ran = true</script>\n<img src="x" onerror="window.ran = true">'
GREYS = [(level,) * 3 for level in range(0, 250, 25)]
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the video")


def speckled(colour):
    """Grey, with one pixel that no reduced copy would keep."""
    image = Image.new("RGB", (2001, 1001), (100, 100, 100))
    image.putpixel((1000, 500), colour)
    return encoded(image)


def snapshot(folder):
    files = {
        "still/ground-truth/view.png": speckled((10, 200, 30)),
        "still/heron/view.png": speckled((13, 190, 30)),
        "still/wren/view.png": flat_png("red"),
        "still/ground-truth/depth.png": encoded(Image.fromarray(np.full((6, 8), 4000, np.uint16))),
        "still/heron/depth.png": encoded(Image.fromarray(np.full((6, 8), 1000, np.uint16))),
        "still/heron/page.html": CODE,
        "moving/heron/orbit.gif": animation(GREYS, 100, size=(32, 24)),
        "moving/ground-truth/orbit.gif": animation(GREYS[:3], 100, size=(32, 24)),
        "words/heron/answer.py": "import bpy",
        "words/heron/notes.txt": "A cube will do.",
    }
    rows = [
        f"{model},{case},{score}"
        for case in ("still", "moving", "words")
        for model, score in (("heron", 1), ("wren", 0))
    ]
    outputs = {f"outputs/{name}": data for name, data in files.items()}
    write_snapshot(folder, "\n".join(["model,case,score", *rows]), {"sections": ["player"]}, outputs)
    if shutil.which("ffmpeg"):
        (folder / "outputs/moving/wren").mkdir()
        convert = (
            "ffmpeg -v error -i heron/orbit.gif -c:v libvpx-vp9 -lossless 1 -pix_fmt yuv420p wren/orbit.mp4"
        )
        subprocess.run(convert.split(), cwd=folder / "outputs/moving", check=True)
    return folder


@pytest.fixture(scope="module")
def site(publish):
    return publish(snapshot)


def open_case(page, site, case, **query):
    visit(page, f"{site}cases.html", case=case, models=["heron", "wren"], **query)


def shows(holder, colour, across=0.5, slack=0):
    """Waits until the canvas has that colour, on its middle row."""
    has_colour = """(canvas, [colour, across, slack]) => {
      const { data } = canvas.getContext("2d").getImageData(canvas.width * across, canvas.height / 2, 1, 1);
      return data[3] === 255 && colour.every((level, at) => Math.abs(level - data[at]) <= slack);
    }"""
    deadline = time.monotonic() + 10
    # Found anew each time, since choosing another output replaces the canvas.
    while not holder.locator("canvas").evaluate(has_colour, [list(colour), across, slack]):
        assert time.monotonic() < deadline, f"the canvas never showed {colour}"
        holder.page.wait_for_timeout(20)


def test_zooming_one_picture_shows_the_source_pixels_of_all(page, site):
    open_case(page, site, "still")
    heron, truth = panel(page, "heron"), panel(page, "Ground truth")
    expect(heron.locator(".raster-caption")).to_have_text("2001 × 1001 · reduced copy")
    for _ in range(7):
        heron.locator("canvas").press("+")
    shows(heron, (13, 190, 30))
    shows(truth, (10, 200, 30))
    heron.locator("canvas").hover()
    expect(truth.locator(".raster-caption")).to_have_text("1000, 500 · RGB 10 200 30")
    page.wait_for_url("**zoom=128,*")


def test_wipe_flip_and_difference_need_no_panel_for_the_ground_truth(page, site):
    open_case(page, site, "still", zoom="300,0.5,0.5", compare="wipe", hide="ground-truth")
    heron = panel(page, "heron")
    shows(heron, (13, 190, 30), 0.48)
    shows(heron, (10, 200, 30), 0.52)
    heron.get_by_role("slider", name="Wipe").press("ArrowRight")
    shows(heron, (13, 190, 30), 0.52)

    page.get_by_role("button", name="Flip", exact=True).click()
    page.get_by_role("button", name="Flip all").click()
    shows(heron, (10, 200, 30))

    page.get_by_role("button", name="Difference").click()
    shows(heron, (12, 40, 0))
    expect(panel(page, "wren")).to_contain_text("this is 8 × 6, and Ground truth is 2001 × 1001")
    assert query_of(page)["compare"] == ["difference"]
    assert violations(page) == []


def test_the_wipe_the_flip_the_gain_and_the_moment_survive_a_reload(page, site):
    open_case(page, site, "still", compare="wipe")
    page.locator(".raster-wipe").last.press("ArrowLeft")
    edge = page.locator(".raster-wipe").last.get_attribute("aria-valuenow")
    page.get_by_role("button", name="Difference").click()
    page.get_by_role("button", name="\u00d716").click()
    page.get_by_role("button", name="Flip", exact=True).click()
    page.get_by_role("button", name="Flip all").click()
    page.wait_for_url("**flipped=1*")
    page.reload()
    shows(panel(page, "wren"), (100, 100, 100), across=0.3)
    page.get_by_role("button", name="Difference").click()
    expect(page.get_by_role("button", name="\u00d716")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Wipe").click()
    expect(page.locator(".raster-wipe").last).to_have_attribute("aria-valuenow", edge)

    open_case(page, site, "moving")
    shows(panel(page, "heron"), GREYS[0])
    for _ in range(3):
        page.get_by_role("button", name="Next frame").click()
    page.get_by_role("combobox", name="Speed").select_option("2")
    page.wait_for_url("**speed=2*")
    page.reload()
    shows(panel(page, "heron"), GREYS[3])
    expect(page.get_by_role("combobox", name="Speed")).to_have_value("2")


def test_depth_maps_share_one_scale_and_a_missing_output_is_not_replaced(page, site):
    open_case(page, site, "still")
    page.get_by_role("button", name="depth").click()
    shows(panel(page, "Ground truth"), (255, 255, 255))
    shows(panel(page, "heron"), (64, 64, 64))
    panel(page, "heron").locator("canvas").hover()
    expect(panel(page, "heron").locator(".raster-caption")).to_contain_text("· 1000")
    expect(panel(page, "wren")).to_contain_text("No “depth” was saved")


def test_a_models_html_stays_text(page, site):
    open_case(page, site, "still")
    expect(panel(page, "heron").locator("[data-colour=keyword]").first).to_have_text("script")
    assert panel(page, "heron").locator(".listing").text_content() == CODE
    assert page.evaluate("window.ran") is None


@needs_ffmpeg
def test_one_scrubber_steps_animations_and_videos_together(page, site):
    open_case(page, site, "moving")
    page.get_by_role("slider", name="Time").fill("0.55")
    for frame in (5, 6):
        shows(panel(page, "heron"), GREYS[frame])
        shows(panel(page, "wren"), GREYS[frame], slack=3)
        shows(panel(page, "Ground truth"), GREYS[2])
        page.get_by_role("button", name="Next frame").click()
    page.get_by_role("button", name="Play").click()
    shows(panel(page, "wren"), GREYS[3], slack=30)
    page.get_by_role("button", name="Pause").click()
    frame = int(float(page.get_by_role("slider", name="Time").input_value()) * 10)
    shows(panel(page, "heron"), GREYS[frame])
    shows(panel(page, "wren"), GREYS[frame], slack=3)


@needs_ffmpeg
def test_each_kind_has_a_thumbnail_that_leads_to_the_explorer(page, site):
    visit(page, f"{site}gallery/index.html", by="case", case="moving")
    shows(page.locator(".cover"), GREYS[5], slack=30)
    visit(page, f"{site}gallery/index.html", by="case", case="words")
    expect(page.locator(".cover")).to_have_text("import bpy")
    visit(page, f"{site}gallery/index.html", by="case", case="still")
    page.get_by_role("button", name="Enlarge heron").click()
    page.get_by_role("button", name="Next picture").click()
    page.get_by_role("link", name="Zoom and compare").click()
    settled(page)
    expect(page.get_by_role("button", name="depth")).to_have_attribute("aria-pressed", "true")


def test_the_home_page_plays_a_cases_clips_in_step(page, site):
    page.goto(site)
    shows(page.locator("raster-view").nth(1), GREYS[0])
    page.get_by_role("slider", name="Time").fill("0.25")
    shows(page.locator("raster-view").nth(1), GREYS[2])
    expect(page.locator(".clip-grid > div > .raster-tag").first).to_have_text("Ground truth")


def test_a_site_of_scenes_alone_loads_none_of_this(page, publish):
    files = {"scenes/x/a.obj": "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"}
    address = publish(lambda folder: write_snapshot(folder, "model,case,score\na,x,1", files=files))
    loaded = []
    page.on("response", lambda reply: reply.url.endswith((".js", ".css")) and loaded.append(reply.url))
    for name in ("cases.html", "gallery/index.html"):
        visit(page, address + name)
    assert loaded
    assert not [url for url in set(loaded) if "raster-" in page.request.get(url).text()]


@pytest.mark.slow
@pytest.mark.parametrize("case", ["still", "moving", "words"])
def test_a_walk_over_pictures_videos_and_texts_survives_reloads_and_back(page, site, case):
    controls = [".output-row button", ".settings button", ".zoom-tools button", ".stage select"]
    controls += [".transport button:not(.play)", ".stage-tools > :first-child button", ".stepper > button"]
    address = f"{site}cases.html?case={case}"
    reached = random_walk(page, address, controls=controls, view=explorer_view, seed=len(case), steps=30)
    assert len(reached) > 5
