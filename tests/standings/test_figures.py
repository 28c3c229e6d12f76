from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.model.metric import COST
from sceneboard.standings.figures import bar_text, figure, figures, interval_ends
from sceneboard.standings.scales import scale_for
from sceneboard.standings.snapping import snap
from tests.standings.boards import score_metric

HIGHER, LOWER = score_metric(False, (0, 1)), score_metric(True, (0, 1))
near_steps = st.builds(
    lambda k, noise: k / 2000 + noise,
    st.integers(-4000, 4000),
    st.sampled_from([0, 1e-16, -1e-16, 1e-9, -1e-9]),
)
values = st.lists(near_steps | st.floats(-1e15, 1e15), min_size=1, max_size=30)


@pytest.mark.parametrize(
    ("metric", "value", "text", "bar"),
    [
        (HIGHER, 346 / 500, "0.692", "69.2"),
        (HIGHER, 0.7249, "0.724", "72.4"),
        (HIGHER, 0.9999, "0.999", "99.9"),
        (HIGHER, 0.7 + 0.1, "0.800", "80.0"),
        (LOWER, 0.1 + 0.2, "0.300", "0.300"),
        (LOWER, 0.2141, "0.215", "0.215"),
        (score_metric(False, None), -0.0001, "-0.001", "-0.001"),
        (score_metric(True, None), -0.0001, "0.000", "0.000"),
        (score_metric(False, None), 734000000.1, "734000000.100", "734000000.100"),
    ],
)
def test_scores_are_cut_toward_the_worse_side(metric, value, text, bar):
    shown = figure(metric, value)
    assert (shown.text, bar_text(metric, shown.value)) == (text, bar)


@pytest.mark.parametrize(
    ("usd", "text"),
    [(1.005, "$1.01"), (2.675, "$2.68"), (1.234, "$1.23"), (0.005, "$0.01"), (0.0049, "<$0.01")],
)
def test_costs_round_half_up_to_the_cent(usd, text):
    assert figure(COST, usd).text == text


@given(st.integers(1, 5000), st.integers(0, 5000))
def test_a_fraction_shows_as_its_exact_cut(cases, solved):
    assert Decimal(figure(HIGHER, solved / cases).text) * 1000 == int(Fraction(solved, cases) * 1000)


@given(values)
def test_arrays_are_formatted_as_single_values_are(numbers):
    array = np.array([*numbers, np.nan])
    for metric in (HIGHER, LOWER):
        assert list(figures(metric, array).texts) == [*(figure(metric, n).text for n in numbers), ""]
    assert list(figures(COST, np.abs(array)).texts) == [*(figure(COST, abs(n)).text for n in numbers), ""]


@given(values)
def test_a_scale_holds_zero_and_every_value(numbers):
    scale = scale_for(snap(numbers))
    assert (
        scale.low <= min(0, *snap(numbers))
        and scale.high >= max(0, *snap(numbers))
        and scale.low < scale.high
    )


@pytest.mark.parametrize(
    ("value", "snapped"),
    [
        (0.1234567890124, 0.123456789012),
        (0.1234567890126, 0.123456789013),
        (1234.567890123456, 1234.56789012346),
    ],
)
def test_the_snap_keeps_12_decimals_or_15_digits(value, snapped):
    assert snap(value) == snapped


def test_an_interval_is_cut_outward():
    assert interval_ends(HIGHER, 0.1239, 0.4561) == ("0.123", "0.457")


def test_neighbours_across_a_step_are_cut_apart_in_an_array():
    assert list(figures(HIGHER, np.array([0.4999, 0.5, 0.5001])).texts) == ["0.499", "0.500", "0.500"]
    assert list(figures(LOWER, np.array([0.4999, 0.5, 0.5001])).texts) == ["0.500", "0.500", "0.501"]


@pytest.mark.parametrize(
    ("name", "read"), [("Build time", "build time"), ("PSNR", "PSNR"), ("F-score", "F-score")]
)
def test_only_a_plain_word_loses_its_capital_in_a_sentence(name, read):
    assert replace(COST, name=name).in_sentence == read
