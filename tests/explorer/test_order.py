"""Going through 160 cases in the order of one model's scores, and keeping one's choices and place."""

import pytest
from playwright.sync_api import expect

from tests.explorer.realistic import CASES, ERRORS, label
from tests.explorer.visits import panel_names, query_of, settled, visit

OUTDOOR = CASES[1::4]


@pytest.fixture
def cases(realistic_site):
    return realistic_site + "cases.html"


def worst_first(model, cases=CASES):
    return sorted(cases, key=lambda case: -ERRORS[model, case])


def pick(page, picker, option):
    page.get_by_role("button", name=picker).click()
    page.get_by_role("option", name=option).click()
    settled(page)


def test_a_score_on_the_leaderboard_leads_to_that_models_worst_case(page, realistic_site):
    page.goto(realistic_site + "index.html")
    page.locator(".ranking tbody tr", has_text=label("m4")).first.locator("td a[href*=cases]").first.click()
    settled(page)
    assert query_of(page)["case"] == worst_first("m4")[:1]
    expect(page.get_by_role("button", name="Worst first")).to_have_attribute("aria-pressed", "true")


def test_the_picker_and_next_follow_the_order_within_the_group(page, cases):
    visit(page, cases, case="case-001", models="m0")
    pick(page, "Group", "outdoor")
    pick(page, "Order", "4000")
    order = worst_first("m3", OUTDOOR)
    assert (query_of(page)["case"], panel_names(page)) == (order[-1:], [label("m3"), label("m0")])
    page.get_by_role("button", name="Worst first").click()
    settled(page)
    page.get_by_role("button", name="Next case").click()
    page.get_by_role("button", name="Case 2 of 40").click()
    assert query_of(page)["case"] == order[1:2]
    figures = page.get_by_role("option").locator("b").all_inner_texts()
    assert figures[:8] == [f"{ERRORS['m3', case]:.3f}" for case in order[:8]]


def test_the_heat_map_takes_the_same_order_and_hands_it_to_the_case(page, cases):
    visit(page, cases, view="heat-map", sort="m2", order="worst", group="outdoor")
    order = worst_first("m2", OUTDOOR)
    row = page.get_by_role("row").filter(has_text=label("m2")).get_by_role("gridcell")
    expect(row.nth(4)).to_have_text(f"{ERRORS['m2', order[4]]:.3f}")
    assert row.all_inner_texts()[:4] == [f"{ERRORS['m2', case]:.3f}" for case in order[:4]]
    row.nth(2).click()
    expect(page.get_by_role("button", name="Case 3 of 40")).to_be_visible()


def test_back_returns_to_the_place_in_the_heat_map(page, cases):
    page.set_viewport_size({"width": 900, "height": 500})
    visit(page, cases, view="heat-map", cells="scores")
    page.get_by_role("grid").evaluate("grid => grid.scrollTo(4321, 60)")
    cell = page.locator("#cell-5-97")
    cell.scroll_into_view_if_needed()
    box = cell.bounding_box()
    cell.click()
    expect(page.locator(".case-panel")).to_have_count(1)
    page.go_back()
    expect(page.locator("#cell-5-97.active")).to_be_in_viewport()
    assert cell.bounding_box() == box


def test_chosen_models_outlive_a_change_of_view_or_track_and_a_missing_one_is_named(page, cases):
    models = ["m3", "m7", "m5"]
    visit(page, cases, case="case-001", models=models)
    notice = page.locator(".address-notice")
    page.get_by_role("button", name="Head to head").click()
    expect(notice).to_contain_text(f"{label('m7')} has no rank")
    expect(page.locator(".duel-models .model-name")).to_have_text([label("m3"), label("m5")])
    page.get_by_role("button", name="One case").click()
    page.get_by_role("tab", name="Quality").click()
    expect(notice).to_contain_text("no results by case for “m3”")
    assert panel_names(page) == [label("m7"), label("m5")]
    page.get_by_role("tab", name="Error").click()
    expect(notice).to_have_count(0)
    assert panel_names(page)[-3:] == [label(model) for model in models]


def test_head_to_head_says_that_a_zero_is_an_invalid_result(page, cases):
    visit(page, cases, track="quality", view="head-to-head", models=["m0", "m1"], rows="160")
    expect(page.locator(".leads li", has_text="gate 005")).to_contain_text("0.000 Invalid")
