"""Clay, normals, wireframe and animation, across the explorer's panels."""

import numpy as np
import pygltflib as gltf
import pytest
from playwright.sync_api import expect

import sceneboard
from sceneboard.browser.host import host
from tests.pages import fetched, solid_colours, watched_page
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball

expect.set_options(timeout=60_000)


def shrinking(glb, seconds):
    """The scene, with an animation that halves its size."""
    document = gltf.GLTF2.load_from_bytes(glb)
    blob = document.binary_blob()
    for kind, values in (("SCALAR", [0, seconds]), ("VEC3", [1, 1, 1, 0.5, 0.5, 0.5])):
        view = gltf.BufferView(buffer=0, byteOffset=len(blob), byteLength=4 * len(values))
        document.accessors.append(
            gltf.Accessor(bufferView=len(document.bufferViews), componentType=gltf.FLOAT, count=2, type=kind)
        )
        document.bufferViews.append(view)
        blob += np.array(values, "f4").tobytes()
    times = len(document.accessors) - 2
    channel = gltf.AnimationChannel(sampler=0, target=gltf.AnimationChannelTarget(node=0, path="scale"))
    document.animations = [
        gltf.Animation(channels=[channel], samplers=[gltf.AnimationSampler(input=times, output=times + 1)])
    ]
    document.buffers[0].byteLength = len(blob)
    document.set_binary_blob(blob)
    return b"".join(document.save_to_bytes())


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("looks")
    red, green = ball((1, 0, 0)), ball((0, 1, 0))
    scenes = {
        "still/a": red,
        "still/b": green,
        "moving/a": shrinking(red, 1),
        "moving/b": shrinking(green, 2),
    }
    rows = [{"model": model, "case": case, "score": 1} for model in "ab" for case in ("still", "moving")]
    files = {f"scenes/{name}.glb": glb for name, glb in scenes.items()}
    sceneboard.build(write_snapshot(folder / "in", rows, files=files), folder / "site", folder / "cache")
    with host(folder / "site") as url:
        yield f"{url}cases.html?models=a&models=b&case="


@pytest.fixture(scope="module")
def page(browser):
    with watched_page(browser, 640, 620) as page:
        yield page


def colours(page):
    return [solid_colours(view) for view in page.locator("scene-view").all()]


def choose(page, look):
    """Waits until the first panel has changed."""
    picture = "document.querySelector('scene-view').capture(48, 36).toDataURL()"
    before = page.evaluate(picture)
    page.get_by_role("button", name=look).click()
    page.wait_for_function(f"before => {picture} !== before", arg=before, polling=200)


def test_a_style_loads_on_demand_reaches_every_panel_and_stays_in_the_address(page, address):
    page.goto(f"{address}still")
    expect(page.locator("scene-view[data-state=ready]:not([aria-busy])")).to_have_count(2)
    originals = colours(page)
    assert "/director-" not in fetched(page)
    expect(page.get_by_role("button", name="Animate")).to_have_count(0)

    choose(page, "Clay")
    clay, other = colours(page)
    assert np.array_equal(clay, other) and np.ptp(clay.mean(axis=0)) < 50
    assert "/director-" in fetched(page) and "/player-" not in fetched(page)
    choose(page, "Wireframe")
    assert all(wire.mean() < clay.mean() - 10 for wire in colours(page))
    choose(page, "Normals")
    assert "look=normals" in page.url
    # A ball's normals, seen from any side, average to two thirds of one that faces the camera.
    assert all(normals.mean(axis=0) == pytest.approx([128, 128, 213], abs=18) for normals in colours(page))
    choose(page, "Original")
    assert all(map(np.array_equal, colours(page), originals))


def test_animations_play_by_one_clock_and_leave_the_scenes_at_rest(page, address):
    page.goto(f"{address}moving&look=clay")
    expect(page.get_by_role("button", name="Clay")).to_have_attribute("aria-pressed", "true")
    rest = len(colours(page)[0])
    page.get_by_role("button", name="Animate").click()
    expect(page.locator(".look-player")).to_contain_text("/ 2.00 s")
    expect(page.get_by_role("slider", name="Time")).not_to_have_value("0")

    def sizes():
        return [np.sqrt(len(pixels) / rest) for pixels in colours(page)]

    for seconds, expected in (("1", [0.5, 0.75]), ("2", [0.5, 0.5])):
        page.get_by_role("slider", name="Time").fill(seconds)
        assert sizes() == pytest.approx(expected, abs=0.06)
    page.get_by_role("slider", name="Time").fill("1")
    page.wait_for_url("**moment=1.00*")
    page.reload()
    expect(page.locator(".look-player")).to_contain_text("1.00 / 2.00 s")
    assert sizes() == pytest.approx([0.5, 0.75], abs=0.06)
    page.get_by_role("button", name="Animate").click()
    expect(page.locator(".look-player")).to_have_count(0)
    assert sizes() == pytest.approx([1, 1], abs=0.01)
