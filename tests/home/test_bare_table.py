"""A site made from a table and a few settings should look finished."""

import pytest
from playwright.sync_api import expect

from tests.home.sites import built, home_html
from tests.snapshots import write_snapshot

LINES = """element => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return new Set([...range.getClientRects()].map(box => Math.round(box.bottom / 8))).size;
}"""
GEOMETRY = ["Chamfer", "Accuracy", "Completeness", "Precision", "Recall", "F-score", "Hausdorff 95"]
GEOMETRY += ["Normal consistency", "IoU"]


def measured(folder, names):
    rows = [
        {"model": model, "case": case} | dict.fromkeys(names, value * factor)
        for model, value in (("heron", 0.8), ("tern", 0.5), ("kite", 0.3))
        for case, factor in (("pier", 1), ("barn", 0.9), ("mill", 0.7))
    ]
    return write_snapshot(folder / "in", rows, {"metrics": {name: {"name": name} for name in names}})


def test_a_phone_keeps_a_name_of_one_long_word_on_one_line(tmp_path, visit):
    site = built(write_snapshot(tmp_path / "in", "model,score\nMagnificentTern,43.3\ntern,32.7\n"))
    assert visit(site, width=360).locator(".ranking .model a").first.evaluate(LINES) == 1


def test_the_nine_metrics_of_geometry_and_their_gap_fit_a_desktop(tmp_path, visit):
    box = visit(built(measured(tmp_path, GEOMETRY)), width=1440).locator(".standings .table-scroll").first
    assert box.evaluate("box => box.scrollWidth - box.clientWidth") <= 0


@pytest.mark.parametrize(("names", "has_whiskers"), [(GEOMETRY, False), (GEOMETRY[:3], True)])
def test_the_notes_speak_of_whiskers_only_where_they_are_drawn(tmp_path, names, has_whiskers):
    html = home_html(measured(tmp_path, names))
    assert ("Whiskers" in html, "under Columns" in html) == (has_whiskers, not has_whiskers)


def test_an_arrow_stays_beside_a_heading_of_one_long_word(tmp_path, visit):
    page = visit(built(measured(tmp_path, GEOMETRY[:3])), width=1440)
    assert page.locator(".ranking thead button", has_text="Completeness").evaluate(LINES) == 1


@pytest.mark.parametrize(("cost", "caption"), [(1, "Larger points are"), (3, "The line joins")])
def test_the_chart_speaks_of_a_line_only_if_it_has_one(tmp_path, cost, caption):
    table = f"model,score,cost\nheron,0.9,{cost}\ntern,0.5,2\n"
    assert f"{caption} the models that no other" in home_html(write_snapshot(tmp_path / "in", table))


def test_a_second_top_heading_in_prose_does_not_rival_the_pages_title(tmp_path):
    files = {"content/results.md": "# Shape\n\nText.\n\n# Colour\n\nText."}
    html = home_html(write_snapshot(tmp_path / "in", "model,score\nheron,1\n", None, files))
    assert html.count("<h1") == 1
    assert "<h2>Colour</h2>" in html


def test_the_explorer_breaks_a_long_name_between_its_words(tmp_path, visit):
    table = "model,case,score\nreedmarsh_splatting_2d,pier,0.9\ntern,pier,0.5\n"
    page = visit(built(write_snapshot(tmp_path / "in", table)), "cases.html?view=heat-map")
    expect(page.locator(".two-ends").first.locator("> span")).to_have_text(["reedmarsh_", "splatting_2d"])
