"""Whatever a reader presses, a reload and Back give the view that the address stood for."""

import pytest

from tests.explorer.visits import explorer_view
from tests.random_walk import random_walk

CONTROLS = [
    "#tracks button",
    "#views button",
    ".case-order button",
    ".stepper button",
    ".stage-tools button:not([title='Full screen'])",
    ".panel-head button:not(.inspect)",
    ".case-results input",
    ".run-switch button",
    ".heat-tools > .segmented button",
    ".duel-models button",
    ".leads :is(a, button)",
    ".opponents a",
    ".address-notice button",
]

ACTIVE_CELL_IS_RECORDED = """() => {
  const active = document.querySelector(".heat-grid")?.getAttribute("aria-activedescendant");
  const [, , column, row] = new URLSearchParams(location.search).get("at")?.split(",") ?? [];
  return !active || active === `cell-${row}-${column}`;
}"""
INSPECTOR_FOLLOWS_THE_ADDRESS = """() =>
  location.search.includes("inspect=") === Boolean(document.querySelector("[open] .inspector-list"))"""
NOTE_THE_CAMERAS_REST = """view => {
  window.hasRested = false;
  view.addEventListener("camera-change", () => (window.hasRested = true), {once: true});
}"""


def scroll_the_heat_map(page, chance):
    if not page.get_by_role("grid").count():
        return False
    page.get_by_role("grid").press(chance.choice(["Control+ArrowRight", "End", "ArrowDown", "Enter"]))
    page.wait_for_function(ACTIVE_CELL_IS_RECORDED)
    return True


def move_the_camera(page, chance):
    views = page.locator("scene-view")
    if not views.count():
        return False
    view = views.nth(chance.randrange(views.count()))
    view.scroll_into_view_if_needed()
    if chance.random() < 0.4:
        view.get_by_role("button", name="Fit this scene").click()
    else:
        view.evaluate(NOTE_THE_CAMERAS_REST)
        view.locator("canvas[tabindex='0']").press(chance.choice(["ArrowLeft", "+", "Home"]))
        page.wait_for_function("window.hasRested")
    return True


def walk(page, address, controls, seed, steps):
    moves = [scroll_the_heat_map, move_the_camera]
    return random_walk(
        page, address, controls=controls, moves=moves, view=explorer_view, seed=seed, steps=steps
    )


def test_a_short_walk_over_the_explorer(page, realistic_site):
    assert len(walk(page, f"{realistic_site}cases.html?track=quality&models=m1", CONTROLS, 1, 5)) > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "query"), [(0, "models=m3&models=m7"), (1, "view=heat-map"), (2, "view=head-to-head")]
)
def test_a_long_walk_over_the_explorer(page, realistic_site, seed, query):
    assert len(walk(page, f"{realistic_site}cases.html?{query}", CONTROLS, seed, 50)) > 20


@pytest.mark.slow
def test_a_walk_among_scenes_of_different_scales(page, realistic_site):
    controls = [".stage-tools > :first-child button", ".panel-head .picker button", ".look-tools button"]
    assert len(walk(page, f"{realistic_site}cases.html?models=m0&models=m1", controls, 4, 25)) > 10


@pytest.mark.slow
def test_a_walk_in_and_out_of_the_inspector(page, realistic_site):
    def view(page):
        page.wait_for_function(INSPECTOR_FOLLOWS_THE_ADDRESS)
        selected = page.locator(".inspector-list [aria-pressed=true]").all_inner_texts()
        return explorer_view(page) | {"selected": selected}

    controls = [
        "button.inspect",
        ".stage-tools [data-key=ground-truth]",
        ".inspector-list button",
        "dialog button[aria-label=Close]",
    ]
    address = f"{realistic_site}cases.html?case=case-000&models=m0"
    reached = random_walk(page, address, controls=controls, view=view, seed=3, steps=14)
    assert any("part=" in address for address in reached)


@pytest.mark.slow
def test_a_walk_over_runs_and_odd_names(page, site):
    assert len(walk(page, f"{site}cases.html?track=error&case=village", CONTROLS, 5, 30)) > 10


@pytest.mark.slow
def test_a_walk_over_the_model_pages(page, realistic_site):
    def view(page):
        return explorer_view(page) | {"shown": page.locator("main").inner_text()}

    controls = ["#directory input", "main a[href^='models.html']"]
    address = f"{realistic_site}models.html?search=heron"
    assert len(random_walk(page, address, controls=controls, view=view, seed=2, steps=15)) > 4
