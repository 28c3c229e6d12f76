"""What the table draws, marks and offers."""

import pytest
from playwright.sync_api import expect

from sceneboard.model.metric import SCORE_ID, Metric
from sceneboard.site.charts.bars import rank_plot
from sceneboard.site.home.table import table_of
from sceneboard.standings.scales import scale_for
from tests.home.sites import built
from tests.snapshots import standings_of, write_snapshot


@pytest.mark.parametrize(
    ("metric", "values", "form"),
    [
        (Metric(SCORE_ID, "Accuracy", range=(0, 1)), [0.81, 0.8], "bars"),
        (Metric(SCORE_ID, "Pass rate"), [88, 12], "bars"),
        (Metric(SCORE_ID, "PSNR"), [28.5, 24], "dots"),
        (Metric("psnr", "PSNR", unit="dB"), [28.5, 9], "dots"),
        (Metric("ssim", "SSIM", range=(0, 1)), [0.83, 0.79], "dots"),
        (Metric("gain", "Gain"), [3, -2], "bars"),
    ],
)
def test_bars_are_for_figures_that_lengths_from_zero_tell_apart(metric, values, form):
    plot = rank_plot(metric, scale_for(values), values)
    assert plot.form == form
    assert 0 <= plot.at(min(values)) < plot.at(max(values)) <= 100


@pytest.mark.parametrize(
    ("costs", "marks"),
    [
        ([1], [0]),
        ([2, 1], [0, 1]),
        ([1, 1, 1, 1], [0, 0, 0, 0]),
        ([4, 3, 2, 2, 1, 5, 6], [0, 0, 2, 2, 1, 0, 0]),
        ([6, 5, 4, 3, 2, 1], [0, 0, 0, 3, 2, 1]),
    ],
)
def test_the_best_three_are_marked_unless_that_would_pick_out_nobody(tmp_path, costs, marks):
    rows = [{"model": f"m{at}", "score": 1 - at / 10, "cost": cost} for at, cost in enumerate(costs)]
    (board,) = standings_of(write_snapshot(tmp_path, rows))[0].boards
    assert table_of(board).others[0].marks == marks


def test_ratings_are_dots_and_the_count_of_votes_has_no_best(tmp_path):
    votes = "model_a,model_b,winner\n" + "heron,tern,a\n" * 9 + "heron,tern,b\ntern,kite,a\ntern,kite,b\n"
    (board,) = standings_of(write_snapshot(tmp_path, None, files={"votes.csv": votes}))[0].boards
    table = table_of(board)
    assert table.score.plot.form == "dots" and len(table.score.plot.ticks) > 2
    assert {own.metric.name: any(own.marks) for own in table.others} == {"Win rate": True, "Votes": False}


def test_gaps_show_and_smaller_k_waits_to_be_asked_for(visit, tmp_path):
    passes = {"heron": [3, 3, 3, 2], "tern": [2, 2, 1, 0]}
    rows = [
        {"model": model, "case": f"case-{case}", "run": run, "score": int(run < count)}
        for model, counts in passes.items()
        for case, count in enumerate(counts)
        for run in range(3)
    ]
    page = visit(built(write_snapshot(tmp_path / "runs", rows)))
    tern = page.locator(".ranking tbody tr", has_text="tern")
    expect(tern.locator(".gap")).to_contain_text("-0.500")

    expect(page.get_by_role("columnheader", name="pass@3")).to_be_visible()
    expect(page.get_by_role("columnheader", name="pass^2")).to_have_count(0)
    page.get_by_text("Columns", exact=True).click()
    page.get_by_role("checkbox", name="pass^2").check()
    expect(page.get_by_role("columnheader", name="pass^2")).to_be_visible()
    # Both of two runs pass with a chance of 1/3 on each of two cases, out of four.
    expect(tern.get_by_role("cell", name="0.166")).to_be_visible()
    page.get_by_role("link", name="tern").click()
    page.wait_for_url("**/models.html?id=tern")


def test_a_tablet_shows_four_parts_and_the_cost_without_scrolling(visit, tmp_path):
    parts = {"f1": "Repair F1", "safety": "Physical safety"}
    rows = [
        {"model": model, "case": case, "score": score, "domain": domain, "cost": cost}
        | dict.fromkeys(parts, score)
        for place, (model, cost) in enumerate({"Tamarack Preview 32B Instruct": 4.35, "Heron": 0.5}.items())
        for case, domain in enumerate(["indoor", "outdoor"] * 2)
        for score in [0.9 - place * (0.2 + case / 20)]
    ]
    site = {"tracks": {"main": {"components": parts, "groups": "domain"}}}
    page = visit(built(write_snapshot(tmp_path / "parts", rows, site)), width=768)
    expect(page.locator(".ranking .part:visible")).to_have_count(4)
    expect(page.locator(".standings .table-scroll")).to_have_attribute("data-fits", "")
