"""A metric that the code has never heard of is ranked, formatted and drawn like any other."""

import re
from dataclasses import replace

import numpy as np
import pytest

from sceneboard import pipeline
from sceneboard.model.metric import SCORE_ID, Metric
from sceneboard.model.settings import SiteConfig, TrackConfig
from sceneboard.problems import Problems
from sceneboard.site.charts.pareto import pareto_chart
from sceneboard.standings.board import Standings
from sceneboard.standings.labels import label_models
from sceneboard.standings.make_board import Origin, make_board
from sceneboard.standings.measures import Measure, aggregate
from sceneboard.standings.ranking import Field
from tests.home.sites import built
from tests.snapshots import write_snapshot

PSNR = Metric(SCORE_ID, "PSNR", unit="dB", decimals=2, rounding="nearest")
LPIPS = Metric("lpips", "LPIPS", better="lower", range=(0, 1))
SIZE = Metric("size", "Size", better="lower", unit="MB", decimals=1, aggregate="median")
# PSNR, LPIPS and size on each of three cases.
TRIALS = {
    "tern": [(26, 0.1, 9.01), (26, 0.1, 8), (26, 0.1, 900)],
    "heron": [(27.205, 0.2141, 700), (27.205, 0.2141, 734), (27.205, 0.2141, 800)],
    "kite": [(25, 0.3, 50), (25, 0.3, 50), (25, 0.3, 50)],
    "wren": [(24, 0.4, 5), (24, 0.4, np.nan), (24, 0.4, 5)],
}


def board_of(score=PSNR):
    by_metric = np.array(list(TRIALS.values())).transpose(2, 0, 1)
    psnr, lpips, size = (
        Measure.of(metric, aggregate(metric, by_case))
        for metric, by_case in zip((PSNR, LPIPS, SIZE), by_metric, strict=True)
    )
    field = Field(
        models=list(label_models(TRIALS, SiteConfig()).values()),
        score=psnr if score == PSNR else Measure.of(replace(score, id=SCORE_ID), lpips.values),
        others=[own.in_column("metric", "Metrics", own.metric.unit) for own in (lpips, size)],
    )
    return make_board("garden", TrackConfig(), field, Origin("reported"), Problems())


def test_each_metric_has_its_own_direction_decimals_rounding_and_aggregate():
    assert [(row.model.id, *(own.text for own in row.figures.values())) for row in board_of().rows] == [
        ("heron", "27.21", "0.215", "734.0"),
        ("tern", "26.00", "0.100", "9.1"),
        ("kite", "25.00", "0.300", "50.0"),
        ("wren", "24.00", "0.400"),
    ]


def test_any_metric_can_rank():
    assert [row.model.id for row in board_of(LPIPS).rows] == ["tern", "heron", "kite", "wren"]


@pytest.mark.parametrize(
    ("up", "across", "left_to_right", "frontier", "title"),
    [
        (LPIPS, SIZE, "heron kite tern", "tern", "Size in MB, log scale. Lower"),
        (SIZE, PSNR, "kite tern heron", "tern heron", "PSNR in dB. Higher"),
        (PSNR, LPIPS, "wren kite heron tern", "heron tern", "LPIPS. Lower"),
    ],
)
def test_a_trade_off_is_any_two_metrics(up, across, left_to_right, frontier, title):
    chart = pareto_chart(board_of(), up, across)
    assert [point.row.model.id for point in chart.points] == left_to_right.split()
    assert [point.row.model.id for point in chart.points if point.on_frontier] == frontier.split()
    assert chart.against_title == f"{title} is to the right."


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "compute_standings", lambda *_: Standings([board_of()], None))
    return built(write_snapshot(tmp_path / "snapshot", "track,model,score\ngarden,heron,1\n"))


def test_the_page_draws_the_trade_off_in_its_own_unit(site):
    html = (site / "index.html").read_text()
    chart = html[html.index('class="chart pareto"') : html.index("board-notes")]
    assert "PSNR against size" in chart and "Not shown: wren (no value)" in chart
    assert re.findall(r'dy="18">([^<]+)', chart) == ["10", "20", "50", "100", "200", "500", "1,000"]
    assert "$" not in chart and "cost" not in chart.lower()
    assert re.findall(r'data-first="(\w+)"[^>]*><button type="button">(PSNR|LPIPS|Size)', html) == [
        ("descending", "PSNR"),
        ("ascending", "LPIPS"),
        ("ascending", "Size"),
    ]


@pytest.mark.browser
def test_a_filter_redraws_its_frontier_and_a_tooltip_names_it(site, visit):
    page = visit(site)
    page.locator(".pareto").scroll_into_view_if_needed()
    page.locator(".point circle[tabindex]").first.focus()  # A point takes focus once its script has come.
    assert "734.0 MB" in page.get_by_role("tooltip").inner_text()
    page.get_by_label("Find a model").fill("kite")
    assert page.locator(".point.best:not([hidden])").get_attribute("data-row") == "2"
