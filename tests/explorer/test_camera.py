"""The stage's camera among scenes of different scales. m1's is 100 times the size of the others."""

import math

import pytest
from playwright.sync_api import expect

from tests.explorer.realistic import label
from tests.explorer.visits import drawn, panel, query_of, settled, visit
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball


def position(page):
    settled(page)
    return page.locator("scene-view").first.evaluate("view => view.camera.position")


def open_stage(page, site, **query):
    visit(page, site + "cases.html", case="case-000", **query)
    page.locator(".stage").scroll_into_view_if_needed()


def test_the_camera_frames_a_model_that_replaces_one_of_another_scale(page, realistic_site):
    open_stage(page, realistic_site, models="m0", hide="ground-truth", camera="0,1,5,0,1,0,30")
    page.get_by_role("button", name="choose another model").click()
    page.get_by_role("option", name="2000").click()
    framed = position(page)
    assert math.hypot(*framed) > 300 and "camera" not in query_of(page)
    page.reload()
    assert position(page) == framed
    page.go_back()
    expect(panel(page, label("m0"))).to_be_visible()
    assert position(page) == pytest.approx([0, 1, 5])


def test_each_panel_can_fit_the_camera_to_its_scene(page, realistic_site):
    open_stage(page, realistic_site, models="m1")
    large, small = panel(page, label("m1")), panel(page, "Ground truth")
    near = position(page)
    expect(large).to_contain_text("another scale", timeout=60_000)
    large.get_by_role("button", name="Fit this scene").click()
    expect(small).to_contain_text("another scale")
    expect(large).not_to_contain_text("another scale")
    assert position(page) == pytest.approx([100 * value for value in near], rel=0.01)
    small.get_by_role("button", name="Fit this scene").click()
    assert position(page) == near


def test_an_angle_reached_by_rotating_is_in_the_address(page, realistic_site):
    open_stage(page, realistic_site, models="m0", hide="ground-truth")
    drawn(page, 1)
    start = position(page)
    page.get_by_role("button", name="Rotate").click()
    page.wait_for_url("**camera=*")
    page.get_by_role("button", name="Rotate").click()
    reached = position(page)
    page.reload()
    assert position(page) == pytest.approx(reached, abs=0.002) != start


@pytest.mark.parametrize(("align", "is_published"), [("box", True), ("box", False), ("none", True)])
def test_an_output_that_was_aligned_says_that_it_is_shown_as_submitted(page, publish, align, is_published):
    track = {
        "scorer": "geometry",
        "publish_answers": is_published,
        "options": {"align": align, "samples": 200},
    }
    files = {"scenes/a/ground-truth.glb": ball(), "scenes/a/heron.glb": ball(radius=3)}
    site = publish(lambda folder: write_snapshot(folder, None, {"tracks": {"main": track}}, files))
    visit(page, site + "cases.html")
    note = panel(page, "heron").get_by_text("Shown as submitted")
    expect(note).to_have_count(0 if align == "none" else 1)
    if align != "none" and is_published:
        page.get_by_role("button", name="Errors").click()
        expect(note).to_have_count(0)
