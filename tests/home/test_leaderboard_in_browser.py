import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.home.probes import settled
from tests.home.sites import built
from tests.snapshots import crowded_snapshot, write_snapshot

RANKED = ["Heron", "Tern", "Avocet", "Kite", "Wren"]


def build_board(page):
    page.locator("#leaderboard").get_by_role("tab", name="Build").click()
    page.locator("[data-track=build] .board-lead").hover()
    return settled(page).locator("[data-track=build]")


@pytest.fixture
def board(visit, small_site):
    return build_board(visit(small_site))


def names(board, rows=".ranking tbody tr"):
    return [text.split()[0] for text in board.locator(f"{rows}:visible .model").all_inner_texts()]


def frontier(board):
    """The models that are marked as best, after checking that the line runs through just those."""
    frame = board.locator(".pareto-frame:visible")
    best = frame.locator(".point.best").all()
    corners = [
        tuple(map(float, pair.split(",")))
        for pair in frame.locator(".frontier").get_attribute("points").split()
    ]
    assert corners == [tuple(float(point.get_attribute(axis)[:-1]) for axis in "xy") for point in best]
    return [RANKED[int(point.get_attribute("data-row"))] for point in best]


@contextmanager
def opening_explorer(page, models):
    with page.expect_request(f"**/cases.html?track=build&models={models}"):
        yield
    # Closing a page in the middle of a navigation can hang.
    page.locator("#view[aria-busy=false]").wait_for()


def test_columns_sort_at_full_precision_with_missing_figures_last(board):
    def sorted_by(heading):
        board.locator(".ranking").get_by_role("button", name=heading).click()
        return names(board)

    assert names(board) == RANKED
    assert sorted_by("Score") == RANKED
    assert sorted_by("Score") == RANKED[::-1]
    assert sorted_by("Model") == sorted(RANKED)
    assert sorted_by("Layout") == RANKED
    assert sorted_by("Cost") == ["Kite", "Tern", "Avocet", "Heron", "Wren"]
    assert sorted_by("Cost") == ["Heron", "Avocet", "Tern", "Kite", "Wren"]
    expect(board.locator("[aria-sort]")).to_have_attribute("aria-sort", "descending")


def test_filters_act_on_table_and_frontier(board):
    assert frontier(board) == ["Heron", "Tern", "Kite"]
    board.get_by_label("Provider").select_option("North")
    assert names(board) == frontier(board) == ["Heron", "Avocet"]
    expect(board.locator(".point:visible")).to_have_count(2)
    board.get_by_label("Open weights").check()
    assert names(board) == frontier(board) == ["Avocet"]
    expect(board.locator(".filters").get_by_role("status")).to_have_text("1 of 5")
    board.get_by_label("Provider").select_option("")
    board.get_by_label("Find a model").fill(" KIT south")
    assert names(board) == ["Kite"]
    board.get_by_label("Find a model").fill("nobody")
    expect(board.get_by_text("No model matches")).to_be_visible()
    expect(board.locator(".chart:visible")).to_have_count(0)
    board.get_by_role("button", name="Clear the filters").click()
    assert names(board) == RANKED


def test_the_frontier_switches_between_median_and_mean(board):
    board.get_by_role("button", name="Mean", exact=True).click()
    expect(board.locator(".axis-title:visible")).to_contain_text("Mean cost")
    assert frontier(board) == ["Heron", "Tern", "Avocet", "Kite"]


def test_bars_labels_and_points_share_one_tooltip(board):
    tooltip = board.page.get_by_role("tooltip")
    texts = set()
    for target in (".ranking [data-row='0'] i", ".point[data-row='0'] text", ".point[data-row='0'] circle"):
        board.page.mouse.move(0, 0)
        expect(tooltip).to_be_hidden()
        board.locator(f"{target}:visible").hover()
        texts.add(tooltip.inner_text())
    (text,) = texts
    for fact in ("Heron", "0.81234", "Layout", "$4.00", "Recorded"):
        assert fact in text


def test_the_keyboard_reaches_every_point_and_dismisses_the_tooltip(board):
    page, tooltip = board.page, board.page.get_by_role("tooltip")
    board.get_by_role("button", name="Mean", exact=True).focus()
    for key, name in [("Tab", "Heron"), ("ArrowRight", "Avocet"), ("ArrowRight", "Tern"), ("End", "Kite")]:
        page.keyboard.press(key)
        expect(tooltip).to_contain_text(name)
    page.keyboard.press("Escape")
    expect(tooltip).to_be_hidden()


def test_a_tap_shows_a_tooltip_that_fits_the_phone_and_says_why_there_is_no_cost(visit, small_site):
    page = visit(small_site, width=360, has_touch=True)
    build_board(page).locator(".ranking [data-row='4'] i").tap()
    tooltip = page.get_by_role("tooltip")
    expect(tooltip).to_contain_text("Self-hosted")
    expect(tooltip).to_be_in_viewport(ratio=1)
    page.locator("#leaderboard h2").tap()
    expect(tooltip).to_be_hidden()


@pytest.mark.parametrize(
    ("figure", "more"),
    [
        (".ranking [data-row='1'] th + td a", ""),
        (".ranking [data-row='1'] a[tabindex]", "&group=wood"),
        (".point[data-row='1'] circle:visible", ""),
    ],
)
def test_scores_sub_scores_and_points_lead_to_the_explorer(board, figure, more):
    with opening_explorer(board.page, f"tern{more}"):
        board.locator(figure).last.click()


@pytest.mark.parametrize(
    ("start", "keys", "query"),
    [
        (".ranking [data-row='0'] th + td a", ["Tab", "Tab", "ArrowLeft"], "tern&group=wood"),
        (".point[data-row='0'] circle:visible", ["End"], "kite"),
    ],
)
def test_arrow_keys_and_enter_open_sub_scores_and_points(board, start, keys, query):
    board.locator(start).focus()
    with opening_explorer(board.page, query):
        for key in [*keys, "Enter"]:
            board.page.keyboard.press(key)


def test_a_point_opens_on_the_second_tap(visit, small_site):
    page = visit(small_site, width=360, has_touch=True)
    point = build_board(page).locator(".point[data-row='1'] circle:visible")
    point.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("Tern")
    with opening_explorer(page, "tern"):
        point.tap()


def test_a_legend_names_the_providers_that_have_only_an_initial(visit, tmp_path):
    providers = {"a": "North", "b": "OpenAI", "c": "North", "d": "South"}
    rows = [{"model": model, "case": "quay", "score": 0.5} for model in providers]
    site = {"models": {model: {"provider": provider} for model, provider in providers.items()}}
    page = visit(built(write_snapshot(tmp_path / "initials", rows, site)))
    expect(page.locator(".legend span")).to_have_text(["North", "South"])
    expect(page.get_by_role("tablist")).to_have_count(0)


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    return built(crowded_snapshot(tmp_path_factory.mktemp("crowd") / "snapshot", models=200, cases=8))


def ranked_rows(site):
    return json.loads((site / "data/leaderboard.json").read_text())["tracks"][0]["rows"]


def test_two_hundred_models_are_all_ranked_without_scripts(visit, crowd):
    page = visit(crowd, java_script_enabled=False)
    expect(page.locator(".ranking tbody th + td:visible")).to_have_text(
        [r["score_text"] for r in ranked_rows(crowd)]
    )
    expect(page.locator(".ranking td > i:visible")).to_have_count(200)


def test_each_bar_is_as_long_as_its_score_and_a_grid_repeats_the_tables_figures(visit, crowd):
    page = visit(crowd)
    row = ranked_rows(crowd)[150]
    page.get_by_label("Find a model").fill(row["model"])
    settled(page)
    page.get_by_text("Domain as bars").click()
    bar, grid_row = page.locator(".ranking [data-row='150'] i"), page.locator(".bar-grid [data-row='150']")
    share = "bar => parseFloat(getComputedStyle(bar, '::before').width) / bar.clientWidth"
    last_tick = page.locator(".plot-axis span").last
    top = (
        float(last_tick.text_content())
        * 100
        / float(last_tick.evaluate("tick => tick.style.getPropertyValue('--at')"))
    )
    assert bar.evaluate(share) == pytest.approx(row["score"] / top, abs=0.002)
    figures = page.locator(".ranking [data-row='150'] a[href*=group]").all_inner_texts()
    expect(grid_row.locator("td")).to_have_text(figures)
    expect(grid_row.locator("td[style*=length]")).to_have_count(4)


def test_the_frontier_of_a_filtered_crowd_is_that_of_the_models_left(visit, crowd):
    page = visit(crowd)
    page.get_by_label("Find a model").fill("tern")
    settled(page)
    left = {at: row for at, row in enumerate(ranked_rows(crowd)) if row["model"].startswith("Tern")}
    unbeaten = {
        at
        for at, row in left.items()
        if all(left[other]["cost"] > row["cost"] for other in left if other < at)
    }
    best = page.locator(".pareto-frame:visible .best").evaluate_all("all => all.map(p => +p.dataset.row)")
    assert set(best) == unbeaten and max(unbeaten) > 64


def test_two_hundred_models_open_folded_and_any_can_be_found(visit, crowd):
    page = visit(crowd)
    bars = page.locator(".ranking td > i:visible")
    expect(bars).to_have_count(20)
    page.get_by_label("Find a model").fill("mini 199")
    expect(bars).to_have_count(1)
    expect(page.locator(".standings .fold > button")).to_be_hidden()
    page.get_by_label("Find a model").fill("")
    page.locator(".standings").get_by_role("button", name="Show all 200").click()
    expect(bars).to_have_count(200)


def test_markup_in_names_stays_text(visit, tmp_path):
    name = '</script><img src=x onerror="alert(1)">&amp;'
    rows = [{"model": model, "case": "a", "score": 0.5, "cost": 1} for model in (name, "plain")]
    page = visit(built(write_snapshot(tmp_path / "marked", rows, {"models": {name: {"provider": name}}})))
    page.locator(".ranking tr", has_text=name).locator("i").hover()
    expect(page.get_by_role("tooltip").locator("strong")).to_have_text(name)
    expect(page.locator("img")).to_have_count(0)
