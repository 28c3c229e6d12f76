"""What a board says once a reader has filtered it, switched its cost or scrolled it on a phone."""

import pytest
from playwright.sync_api import expect

from tests.home.probes import settled
from tests.home.sites import built
from tests.home.test_labels import MEASURE, assert_apart_and_inside
from tests.snapshots import crowded_snapshot, write_snapshot

UNNAMED = """points => points.filter(
  (point) => ![...point.querySelectorAll("text")].some((label) => label.getBoundingClientRect().width)
).length"""


def test_a_search_finds_a_model_that_is_not_ranked_and_says_why(visit, small_site):
    board = visit(small_site, "index.html?track=build").locator("[data-track=build]")
    board.get_by_label("Find a model").fill("stint")
    expect(board.locator(".unranked-found li")).to_have_text(["stint: 1 of 4 cases scored"])
    expect(board.locator(".filter-count")).to_have_text("0 of 5, 1 not ranked")
    expect(board.locator(".no-match")).to_contain_text("No ranked model matches")
    board.get_by_label("Find a model").fill("tern")
    expect(board.locator(".unranked-found")).to_be_hidden()


def test_mean_changes_the_table_its_order_and_its_note_with_the_chart(visit, small_site):
    board = visit(small_site, "index.html?track=build&rank=cost").locator("[data-track=build]")
    for statistic, cost, rank in (("Mean", "$2.50", "3"), ("Median", "$1.00", "2")):
        board.get_by_role("button", name=statistic, exact=True).click()
        expect(board.locator("th[data-column$=cost]:visible")).to_contain_text([statistic.lower()])
        expect(board.locator("th[data-column$=cost]:visible")).to_have_count(1)
        tern = board.locator(".ranking [data-row='1'] td:visible")
        expect(tern.last).to_have_text(cost)
        expect(tern.first).to_have_text(rank)
        expect(board.locator(".reading")).to_contain_text(f"Cost is the {statistic.lower()} in USD")


def test_a_chart_with_no_point_left_says_so_in_place_of_its_grid(visit, small_site):
    board = visit(small_site, "index.html?track=build&find=wren").locator("[data-track=build]")
    expect(board.locator(".chart-fault")).to_contain_text(
        "no model that matches has both “Score” and “Median cost”"
    )
    expect(board.locator(".pareto-plot:visible")).to_have_count(0)
    board.get_by_label("Find a model").fill("")
    expect(board.locator(".point:visible")).to_have_count(4)
    expect(board.locator(".chart-fault")).to_be_empty()


def test_a_tooltip_has_the_digits_of_a_small_cost_and_the_chart_has_the_tables_scale(visit, tmp_path):
    rows = "model,case,score,cost\nheron,a,0.883,0.0041249\ntern,a,0.5,0.0567\nkite,a,0.2,1.5\n"
    page = visit(built(write_snapshot(tmp_path / "cheap", rows)))
    for row, (shown, finer) in enumerate([("<$0.01", "$0.00412"), ("$0.06", "$0.0567"), ("$1.50", "$1.50")]):
        cell = page.locator(f".ranking [data-row='{row}'] td:visible").last
        expect(cell).to_have_text(shown)
        page.locator(f".ranking [data-row='{row}'] i").hover()
        expect(page.get_by_role("tooltip").locator("dd").last).to_have_text(finer)
    expect(page.locator(".score-title")).to_have_text("Score")
    expect(page.locator(".axis text.end").first).to_have_text("0.2")


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    return built(crowded_snapshot(tmp_path_factory.mktemp("crowd") / "snapshot", models=45, cases=8))


@pytest.mark.parametrize("width", [390, 1280])
def test_every_point_on_a_filtered_frontier_has_a_label(visit, crowd, width):
    page = visit(crowd, width=width)
    for words in ("t", "r", "1", "2", "3", "heron", "grebe", "mini", "lab 4"):
        page.get_by_label("Find a model").fill(words)
        best = settled(page).locator(".point.best")
        assert best.count() and best.evaluate_all(UNNAMED) == 0, words
        found = page.evaluate(MEASURE)
        assert_apart_and_inside(found["labels"], found["plot"])


def test_the_score_stays_beside_the_name_when_a_phone_scrolls_to_the_cost_and_sorts_by_it(visit, crowd):
    page = visit(crowd, width=390)
    page.get_by_role("button", name="Cost").click()
    expect(page.locator("[aria-sort]")).to_contain_text("Cost")
    row = page.locator(".ranking tbody tr").first
    row.scroll_into_view_if_needed()
    is_on_top = """cell => {
      const { left, right, top } = cell.getBoundingClientRect();
      return [left + 8, right - 8].every((x) => cell.contains(document.elementFromPoint(x, top + 12)));
    }"""
    for cell in ("td:first-child", "th", "th + td", ".ranked"):
        assert row.locator(cell).evaluate(is_on_top), cell
