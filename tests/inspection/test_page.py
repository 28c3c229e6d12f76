"""The science example in the case explorer."""

import json
import math
from pathlib import Path

import gemmi
import pytest
from playwright.sync_api import expect

import sceneboard
from sceneboard.browser.host import host

EXAMPLE = Path(__file__).parents[2] / "examples/science"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("science")
    assert sceneboard.build(EXAMPLE, folder / "site", folder / "cache").notes == []
    with host(folder / "site") as url:
        yield url


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 900, "height": 620}, reduced_motion="reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        yield page
        assert errors == []


def inspector(page, address, case):
    page.goto(f"{address}cases.html?case={case}")
    page.get_by_role("button", name="Inspect Input").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("as JSON").click()
    return dialog


def report(dialog):
    expect(dialog.locator("pre")).to_contain_text("camera")
    return json.loads(dialog.locator("pre").inner_text())


def click_view(dialog, across, down):
    expect(dialog.locator("scene-view")).not_to_have_attribute("aria-busy", "true")
    canvas = dialog.locator("scene-view canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] * across, "y": box["height"] * down})


def test_a_mesh_page_loads_no_inspection_or_volume_code(page, address):
    requested = []
    page.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    page.goto(f"{address}cases.html?case=assembly")
    expect(page.locator("scene-view").first).to_have_attribute("data-state", "ready")
    lazy = ("dialog-", "inspector-", "volume-")
    assert not any(name.startswith(lazy) for name in requested)
    inspector(page, address, "scan")
    assert all(any(name.startswith(prefix) for name in requested) for prefix in lazy)


def test_parts_are_isolated_clipped_and_measured_in_the_sources_units(page, address):
    dialog = inspector(page, address, "assembly")
    dialog.get_by_role("button", name="wall", exact=True).click()
    assert report(dialog)["selected"] == ["wall"]
    dialog.get_by_role("button", name="Isolate").click()
    dialog.get_by_role("button", name="Distance").click()
    click_view(dialog, 0.5, 0.36)
    click_view(dialog, 0.62, 0.42)
    dialog.get_by_role("button", name="X", exact=True).click()
    found = report(dialog)
    (mark,) = found["marks"]
    assert (found["unit"], len(found["hidden"]), found["clip"]["origin"][0]) == (
        "mm",
        4,
        pytest.approx(60, abs=0.1),
    )
    assert [point[1] for point in mark["points"]] == pytest.approx([72, 72], abs=0.05) and 10 < mark[
        "value"
    ] < 60


def test_a_measurement_on_a_cartoon_runs_between_atoms(page, address):
    dialog = inspector(page, address, "protein")
    dialog.get_by_role("button", name="Note").click()
    for down in (0.3, 0.35, 0.4, 0.45, 0.5, 0.55):
        click_view(dialog, 0.48, down)
    assert "/GLY " in report(dialog)["marks"][0]["text"]


def test_residues_and_atoms_are_found_by_name_and_a_dihedral_has_iupacs_sign(page, address):
    dialog = inspector(page, address, "protein")
    search, rows = dialog.get_by_role("searchbox"), dialog.locator(".inspector-list button")
    search.fill("a gly5")
    expect(rows.first).to_have_text("A/GLY 5")
    rows.first.click()
    expect(dialog.get_by_role("status").last).to_have_text("A/GLY 5")
    dialog.get_by_role("button", name="Dihedral").click()
    for atom in ("A/GLY 4/C", "A/GLY 5/N", "A/GLY 5/CA", "A/GLY 5/C"):
        search.fill(atom)
        dialog.get_by_role("button", name=atom, exact=True).click()
    (mark,) = report(dialog)["marks"]
    phi = math.degrees(gemmi.calculate_dihedral(*(gemmi.Position(*point) for point in mark["points"])))
    assert (mark["kind"], mark["value"]) == ("dihedral", pytest.approx(phi)) and -170 < phi < -10
    expect(dialog.locator(".inspector-marks b")).to_have_text(f"−{-phi:.1f}°")


def test_a_volume_has_three_slices_under_one_crosshair(page, address):
    dialog = inspector(page, address, "scan")
    axial = dialog.get_by_role("img", name="Axial slice")
    side = axial.bounding_box()["width"]
    axial.click(position={"x": side * (0.5 + 32 / 176), "y": side * (0.5 + 22 / 176)})
    expect(dialog).to_contain_text("420, label 1")
    assert report(dialog)["crosshair"][:2] == pytest.approx([32, -22], abs=2)
    expect(dialog.get_by_role("slider", name="Sagittal")).not_to_have_value("36")


def test_in_a_narrow_window_no_scrollbar_gutter_cuts_the_inspector(page, address):
    page.set_viewport_size({"width": 390, "height": 780})
    box = inspector(page, address, "assembly").locator("scene-view").bounding_box()
    assert (box["x"], box["width"], page.evaluate("document.documentElement.offsetWidth")) == (0, 390, 390)


def test_models_that_saved_no_scene_stand_beside_the_input_without_empty_frames(page, address):
    page.goto(f"{address}cases.html?case=assembly")
    expect(page.locator(".panel-picture:visible")).to_have_count(1)
    given, *answers = (panel.bounding_box() for panel in page.locator(".case-panel").all())
    assert answers and all(box["x"] >= given["x"] + given["width"] > box["width"] for box in answers)
