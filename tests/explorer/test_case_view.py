import pytest
from playwright.sync_api import expect

from tests.explorer.showcase import ODD_CASE, ODD_MODEL, ODD_PROMPT
from tests.explorer.visits import drawn, panel, panel_names, query_of, settled, visit
from tests.viewer.shapes import ball

CAMERAS = "views => views.map(view => view.camera.position)"


@pytest.fixture
def cases(site):
    return site + "cases.html"


def test_a_bare_address_opens_a_case_with_scenes_beside_its_references(page, cases):
    visit(page, cases)
    assert panel_names(page) == ["Input", "Ground truth", "Heron", "Tern"]
    assert query_of(page) == {"track": ["build"], "case": ["harbour"], "models": ["heron", "tern"]}
    expect(page.get_by_role("region", name="Prompt")).to_have_text("Build a harbour.")
    expect(page.get_by_role("link", name="<b>Demo")).to_have_attribute("href", "https://example.org/demo")
    for text in ("0.900", "Layout0.250", "Cost$1.50", "Sample Studio · CC0"):
        expect(panel(page, "Heron")).to_contain_text(text)


def test_a_link_with_only_a_model_lands_where_that_model_has_something_to_see(page, cases):
    visit(page, cases, track="build", models=ODD_MODEL)
    assert query_of(page)["case"] == [ODD_CASE]


def test_names_and_prompts_stay_text(page, cases):
    visit(page, cases, case=ODD_CASE, models=ODD_MODEL)
    assert panel_names(page) == [ODD_MODEL]
    expect(page.locator("#view h2")).to_have_text(ODD_CASE)
    expect(page.get_by_role("region", name="Prompt")).to_have_text(ODD_PROMPT)
    assert page.evaluate("window.hacked") is None


def test_an_address_that_names_nothing_known_still_shows_a_case_and_says_so(page, cases):
    visit(page, cases, track="gone", view="constructor", case="gone", models="gone", camera="1,2,x")
    expect(page.get_by_role("status").filter(has_text="no case")).to_contain_text("“gone”")
    assert "Heron" in panel_names(page)


def test_an_invalid_result_and_an_absent_cost_are_explained(page, cases):
    visit(page, cases, case="village", models=["kite", "wren", "heron"])
    expect(panel(page, "Kite")).to_contain_text("No valid answer or scene")
    expect(panel(page, "Kite")).to_contain_text("No cost: self-hosted and unpriced")
    expect(panel(page, "wren")).to_contain_text("Not run")


def test_at_most_four_models_are_compared_and_back_undoes_a_choice(page, cases):
    visit(page, cases, case="village", models=["heron", "tern", "kite"])
    page.get_by_role("checkbox", name="Compare wren").check()
    assert panel_names(page) == ["Heron", "Tern", "Kite", "wren"]
    expect(page.get_by_role("button", name="Add a model")).to_have_count(0)
    page.get_by_role("checkbox", name="Compare x/").check()
    assert panel_names(page) == ["Heron", "Tern", "Kite", ODD_MODEL]
    page.go_back()
    expect(panel(page, "wren")).to_be_visible()


def test_cases_and_models_are_chosen_by_keyboard_without_losing_focus(page, cases):
    visit(page, cases, case=ODD_CASE, models="heron")
    page.get_by_role("button", name="of 3").press("Enter")
    page.keyboard.type("vill")
    page.keyboard.press("Enter")
    expect(page.locator("#view h2")).to_have_text("village")
    expect(page.get_by_role("button", name="of 3")).to_be_focused()

    page.get_by_role("button", name="choose another model").press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert panel_names(page) == ["Tern"]
    expect(page.get_by_role("button", name="choose another model")).to_be_focused()


def test_one_camera_serves_every_panel_and_survives_in_the_address(page, cases):
    visit(page, cases, case="harbour", models="tern", hide="input")
    page.locator(".stage").scroll_into_view_if_needed()
    drawn(page, 2)
    before = page.locator("scene-view").evaluate_all(CAMERAS)
    panel(page, "Tern").locator("canvas").press("ArrowLeft")
    page.wait_for_url("**camera=*")
    moved = page.locator("scene-view").evaluate_all(CAMERAS)
    assert moved[0] == moved[1] != before[0]

    page.reload()
    drawn(page, 2)
    for position in page.locator("scene-view").evaluate_all(CAMERAS):
        assert position == pytest.approx(moved[0], abs=0.01)
    page.get_by_role("button", name="Next case").click()
    assert "camera" not in query_of(page)


def test_adding_a_panel_keeps_the_scenes_that_are_already_drawn(page, cases):
    visit(page, cases, case="harbour", models="tern", hide=["input", "ground-truth"])
    drawn(page, 1)
    view = panel(page, "Tern").locator("scene-view").element_handle()
    page.get_by_role("button", name="Ground truth").click()
    assert panel_names(page) == ["Ground truth", "Tern"]
    assert view.evaluate("view => view.isConnected && view.dataset.state") == "ready"


def test_detail_textures_load_only_when_asked_for(page, cases):
    visit(page, cases, case="harbour", models="heron", hide=["input", "ground-truth"])
    drawn(page, 1)
    expect(page.locator("scene-view")).to_have_attribute("data-stage", "textures")
    page.get_by_role("button", name="Detail textures").click()
    expect(page.locator("scene-view")).to_have_attribute("data-stage", "detail", timeout=30_000)


def test_the_original_downloads_untouched_and_opens_in_the_outside_viewer(page, cases):
    visit(page, cases, case="harbour", models="tern")
    with page.expect_download() as download:
        panel(page, "Tern").get_by_role("link", name="Download original").click()
    assert download.value.path().read_bytes() == ball((0, 0, 1))
    outside = panel(page, "Tern").get_by_role("link", name="Open in viewer.example")
    assert outside.get_attribute("href").startswith("https://viewer.example/?model=http%3A%2F%2F127.0.0.1")


def test_the_stage_fills_the_screen_and_leaves_it(page, cases):
    visit(page, cases, case="harbour", models="tern", hide=["input", "ground-truth"])
    for count in (1, 0):
        page.get_by_role("button", name="Full screen").click()
        expect(page.locator(".stage:fullscreen")).to_have_count(count)


def test_each_run_has_its_score_and_its_scene(page, cases):
    visit(page, cases, track="error", case="harbour", models=["tern", "heron"])
    heron = panel(page, "Heron")
    expect(heron.locator(".panel-score")).to_contain_text("2.000")
    first = heron.locator("scene-view").get_attribute("src")
    heron.get_by_role("button", name="Run 2 3.000").click()
    expect(heron.locator("scene-view")).not_to_have_attribute("src", first)
    page.reload()
    expect(heron.get_by_role("button", name="Run 2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".case-results tbody th")).to_have_text(["Compare Heron", "Compare Tern"])


def test_a_framed_page_on_another_site_keeps_its_state_without_errors(page, cases):
    logged = []
    page.on("console", lambda message: message.type in ("error", "warning") and logged.append(message.text))
    page.set_content(f'<iframe src="{cases}?track=error&view=heat-map" width="800" height="600"></iframe>')
    page.frame_locator("iframe").get_by_role("button", name="Head to head").click()
    page.frames[1].wait_for_url("**view=head-to-head&models=*")
    assert logged == []


def test_the_query_that_the_hub_hands_to_the_home_page_reaches_the_case(page, site):
    page.goto(site + "index.html?page=cases&case=village&models=kite&models=tern")
    assert panel_names(page) == ["Kite", "Tern"]


def test_a_failed_download_offers_a_retry(page, cases):
    page.route("**/assets/results-*/*", lambda route: route.fulfill(status=503))
    visit(page, cases, case="village")
    page.unroute("**/assets/results-*/*")
    page.get_by_role("button", name="Retry").click()
    assert "Heron" in panel_names(page)


def test_a_slow_answer_never_replaces_the_view_chosen_after_it(page, cases):
    visit(page, cases, case="village")
    held = []
    page.route("**/assets/results-2/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/assets/results-2/*"):
        page.get_by_role("tab", name="Error").click()
    page.get_by_role("tab", name="Build").click()
    settled(page)
    with page.expect_request_finished(lambda request: request != held[0].request and "-2/" in request.url):
        held[0].continue_()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert query_of(page)["track"] == ["build"]
    expect(page.get_by_role("columnheader", name="Layout")).to_be_visible()
