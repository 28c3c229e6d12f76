from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.model.metric import COST, Metric
from sceneboard.site.charts.axes import (
    bar_axis,
    bar_ticks,
    far_ticks,
    level_axis,
    level_ticks,
    linear_ticks,
    upright_axis,
)
from sceneboard.site.charts.bars import Span, span
from sceneboard.standings.board import Scale
from tests.home.sites import home_html
from tests.snapshots import write_snapshot
from tests.standings.boards import score_metric

scores = st.lists(st.floats(-1e9, 1e9).map(lambda value: round(value, 6)), min_size=1, max_size=5)


def test_a_negative_bar_runs_left_from_zero():
    scale = Scale(-5, 15, "-5 to 15")
    assert span(scale, -2) == Span(15, 10)
    assert span(scale, 10) == Span(25, 50)


def test_ticks_are_round_and_follow_the_bars_factor():
    axis = bar_axis(Scale(0, 0.6, "0 to 0.6"))
    assert [tick.text for tick in linear_ticks(axis, 100)] == ["0", "10", "20", "30", "40", "50", "60"]
    assert [tick.text for tick in linear_ticks(axis, most=3)] == ["0.0", "0.2", "0.4", "0.6"]


def test_cost_falls_to_the_right_by_equal_steps_for_equal_factors():
    axis = level_axis(COST, [0.1, 10])
    assert axis.at(10) < axis.at(1) == 50
    assert axis.at(0.1) == pytest.approx(100 - axis.at(10))
    assert [tick.text for tick in level_ticks(COST, axis)] == [
        "$0.10",
        "$0.20",
        "$0.50",
        "$1",
        "$2",
        "$5",
        "$10",
    ]


@given(scores, st.booleans())
def test_the_best_score_is_highest_and_ticks_differ(values, lower_is_better):
    axis = upright_axis(score_metric(lower_is_better, None), values)
    best = min(values) if lower_is_better else max(values)
    assert all(0 < axis.at(best) <= axis.at(value) < 100 for value in values)
    texts = [tick.text for tick in linear_ticks(axis)]
    assert 2 <= len(texts) == len(set(texts)) <= 7


@given(st.lists(st.just(0) | st.floats(1e-9, 1e6), min_size=1, max_size=5))
def test_any_costs_get_a_few_ticks(costs):
    axis = level_axis(COST, costs)
    assert all(0 <= axis.at(cost) <= 100 for cost in costs)
    assert 2 <= len(level_ticks(COST, axis)) <= 10


def test_bars_of_small_scores_get_fewer_ticks_and_a_plain_zero():
    assert [tick.text for tick in bar_ticks(bar_axis(Scale(0, 1e-6, "")))] == ["0", "0.0000005", "0.0000010"]


def test_what_is_free_has_a_place_of_its_own_past_the_cheapest_price():
    axis = level_axis(COST, [0, 1, 10])
    *priced, free = level_ticks(COST, axis)
    assert (free.text, free.at) == ("Free", axis.at(0))
    assert free.at - max(tick.at for tick in priced) >= 15


@pytest.mark.parametrize(
    ("better", "axis", "values", "logarithmic"),
    [
        ("lower", None, [5, 700], True),
        ("lower", None, [20, 40], False),
        ("lower", "linear", [5, 700], False),
        ("higher", "log", [5, 700], True),
        ("higher", "log", [0, 700], False),
        ("lower", "log", [-1, 700], False),
    ],
)
def test_an_axis_is_logarithmic_where_asked_or_where_amounts_differ_by_factors(
    better, axis, values, logarithmic
):
    metric = Metric("size", "Size", better=better, axis=axis)
    level = level_axis(metric, values)
    best, worst = sorted(values, reverse=better == "higher")
    assert level.logarithmic == logarithmic
    assert level.at(worst) < level.at(best)
    assert len(level_ticks(metric, level)) >= 2


@pytest.mark.parametrize(
    ("metric", "bulk", "far", "texts"),
    [
        (Metric("m", "M"), [1, 2, 3], [934], ["900", "1,000"]),
        (Metric("m", "M"), [27.1, 27.5, 28], [22.4], ["23", "22"]),
        (Metric("m", "M"), [0.81, 0.83, 0.84, 0.86], [0], ["0"]),
        (Metric("m", "M"), [5, 6, 7, 8], [-70.5, 2.5e9], ["-70", "-80", "2e9", "3e9"]),
        (Metric("m", "M"), [1, 2, 3, 4, 5, 6], [150, 45_000], ["150", "50,000"]),
        (COST, [1, 2, 5], [0.00012], ["$0.0002", "$0.0001"]),
    ],
)
@pytest.mark.parametrize("fit", [upright_axis, level_axis])
def test_far_values_lie_past_a_break_between_ticks_of_their_own(fit, metric, bulk, far, texts):
    axis = fit(metric, bulk + far)
    assert abs(axis.at(bulk[0]) - axis.at(bulk[-1])) > 45
    assert sorted(tick.text for tick in far_ticks(metric, axis)) == sorted(texts)
    for value in far:
        ends = sorted((axis.at(value), axis.at(bulk[0])))
        assert any(ends[0] < place < ends[1] for place in axis.breaks)


@pytest.mark.parametrize(
    ("metric", "values"),
    [
        (Metric("m", "M"), [1, 2, 900]),
        (Metric("m", "M"), [1, 1, 1, 1, 900]),
        (Metric("m", "M"), [1, 2, 3, 4, 12]),
        (Metric("m", "M"), [1, 2, 3, 901, 902, 903]),
        (COST, [1, 1.1, 1.2, 3]),
        (COST, [0, 0.1, 1, 10, 1000]),
    ],
)
def test_an_axis_stays_whole_where_a_break_would_show_little_more(metric, values):
    assert level_axis(metric, values).breaks == []


@given(
    st.lists(st.just(0) | st.floats(1e-6, 1e9).map(lambda value: round(value, 6)), min_size=4, max_size=12),
    st.sampled_from([COST, Metric("m", "M", better="lower", axis="linear")]),
)
def test_points_and_ticks_keep_their_order_across_any_break(values, metric):
    axis = level_axis(metric, values)
    marks = [(value, axis.at(value)) for value in values]
    for tick in level_ticks(metric, axis):
        marks.append((float(tick.text.replace("Free", "0").replace("$", "").replace(",", "")), tick.at))
    assert all(100 >= one[1] >= other[1] >= 0 for one, other in pairwise(sorted(marks)))


def test_the_page_marks_a_break_and_says_so(tmp_path):
    rows = "model,score,cost\na,0.81,1\nb,0.83,2\nc,0.86,3\nd,0.02,9000\n"
    html = home_html(write_snapshot(tmp_path / "snapshot", rows))
    assert html.count("with a break in the axis") == 2 and ">$9,000</text>" in html
    assert html.partition('class="axis-breaks"')[2].partition("</g>")[0].count("<line") == 2
