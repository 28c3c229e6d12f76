"""The heat map and the head-to-head view."""

import pytest
from playwright.sync_api import expect

from tests.explorer.showcase import ODD_CASE
from tests.explorer.visits import panel_names, query_of, visit
from tests.snapshots import crowded_snapshot, write_snapshot


@pytest.fixture(scope="module")
def crowded(publish):
    return publish(lambda folder: crowded_snapshot(folder, models=60, cases=700)) + "cases.html"


def test_the_heat_map_shows_every_score_with_the_easiest_case_first(page, site):
    visit(page, site + "cases.html", view="heat-map")
    expect(page.get_by_role("columnheader")).to_have_text(["Model", "Harbour", "village", ODD_CASE])
    heron = page.get_by_role("row").filter(has_text="Heron")
    expect(heron.get_by_role("gridcell")).to_have_text(["0.900", "0.724", "0.500"])
    expect(page.get_by_role("gridcell", name="Not run")).to_have_count(2)

    page.get_by_role("gridcell", name="0.000 Invalid").click()
    assert panel_names(page) == ["Kite"]
    assert query_of(page)["case"] == ["village"]


def test_where_lower_is_better_the_lowest_score_is_darkest(page, site):
    visit(page, site + "cases.html", track="error", view="heat-map")
    expect(page.get_by_role("gridcell", name="2.000")).to_have_attribute("data-shade", "9")
    expect(page.get_by_role("gridcell", name="8.000")).to_have_attribute("data-shade", "0")


def test_a_large_heat_map_holds_what_is_in_view_and_the_keys_reach_its_far_corner(page, crowded):
    visit(page, crowded, view="heat-map")
    assert page.get_by_role("gridcell").count() < 3000
    page.get_by_role("grid").press("Control+End")
    active = page.locator("#cell-59-699.active")
    expect(active).to_be_in_viewport()
    expect(active).not_to_have_attribute("aria-label", "Loading")
    score = active.get_attribute("aria-label")
    expect(page.get_by_role("tooltip")).to_contain_text(score)
    page.keyboard.press("Enter")
    expect(page.locator(".panel-score b")).to_have_text(score)


def test_dragging_the_overview_moves_along_the_cases(page, crowded):
    visit(page, crowded, view="heat-map")
    overview = page.locator(".heat-overview img")
    box = overview.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 5)
    expect(page.locator("#cell-0-350")).to_be_in_viewport()


def test_a_link_to_a_group_lands_on_one_of_its_cases(page, crowded):
    visit(page, crowded, group="urban")
    expect(page.locator(".case-title")).to_have_text("case-00002urban")


def test_the_picker_reaches_any_of_many_cases(page, crowded):
    visit(page, crowded)
    page.get_by_role("button", name="Case 1 of 700").click()
    assert page.get_by_role("option").count() < 30
    page.get_by_role("listbox").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    page.get_by_role("option", name="case-00699").click()
    expect(page.locator("#view h2")).to_have_text("case-00699")


def test_head_to_head_counts_public_cases_and_leads_to_the_largest_gap(page, site):
    visit(page, site + "cases.html", view="head-to-head")
    expect(page.locator(".duel-counts p")).to_have_text(["1 win", "1 tie", "1 loss"])
    expect(page.locator(".leads li")).to_have_text(
        ["Harbour Heron 0.900 Tern 0.400", f"{ODD_CASE} Heron 0.500 Tern 0.600"]
    )
    page.locator(".opponents").get_by_role("link", name="Kite").click()
    expect(page.locator(".duel-counts p")).to_have_text(["3 wins", "0 ties", "0 losses"])
    page.get_by_role("button", name="Swap").click()
    expect(page.locator(".duel-counts p")).to_have_text(["0 wins", "0 ties", "3 losses"])
    page.locator(".leads a").first.click()
    assert panel_names(page) == ["Kite", "Heron"]
    assert query_of(page)["case"] == ["village"]


def test_where_lower_is_better_the_lower_score_leads(page, site):
    visit(page, site + "cases.html", track="error", view="head-to-head", models=["heron", "tern"])
    expect(page.locator(".leads section").first.get_by_role("listitem")).to_contain_text(["Harbour"])


def test_one_model_on_one_case_has_no_head_to_head(page, publish):
    cases = publish(lambda folder: write_snapshot(folder, "model,case,score\nsolo,a,1\n")) + "cases.html"
    visit(page, cases)
    assert panel_names(page) == ["solo"]
    page.get_by_role("button", name="Heat map").click()
    expect(page.get_by_role("gridcell")).to_have_text(["1.000"])
    visit(page, cases, view="head-to-head")
    assert panel_names(page) == ["solo"]
    expect(page.get_by_role("button", name="Head to head")).to_be_disabled()


def test_head_to_head_gives_the_verdict_of_the_rank_ranges_from_both_sides(page, publish):
    rows = "model,case,score\n" + "".join(
        f"heron,{n},0.9\nkite,{n},0.{2 + n % 2}\nwren,{n},0.{3 - n % 2}\n" for n in range(8)
    )
    cases = publish(lambda folder: write_snapshot(folder, rows)) + "cases.html"
    for models in (["heron", "kite"], ["kite", "heron"]):
        visit(page, cases, view="head-to-head", models=models)
        expect(page.locator(".duel-verdict b")).to_have_text("heron is surely better than kite.")
    expect(page.locator(".opponents tbody tr")).to_contain_text(["Surely worse", "Too close to call"])


def test_head_to_head_has_no_verdict_where_it_would_tell_of_private_cases(page, publish):
    rows = "model,case,score,private\n" + "".join(
        f"a,{n},0.9,{n < 2}\nb,{n},0.{n},{n < 2}\n" for n in range(8)
    )
    visit(page, publish(lambda folder: write_snapshot(folder, rows)) + "cases.html", view="head-to-head")
    expect(page.locator(".duel")).to_contain_text("The verdict is withheld")
