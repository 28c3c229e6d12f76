"""Scales that an outlier does not flatten, names that can be told apart, and scores that are in sight."""

import numpy as np
import pytest
from playwright.sync_api import expect

from sceneboard.site.shared.outliers import usual_span
from tests.explorer.realistic import label
from tests.explorer.visits import visit

# Whether the last letters of an element's text are what one sees at their place.
END_IS_SEEN = """name => {
  name.scrollIntoView({block: "center"});
  const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
  while (texts.nextNode());
  const range = new Range();
  range.setStart(texts.currentNode, texts.currentNode.length - 4);
  range.setEnd(texts.currentNode, texts.currentNode.length);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  const seen = (x) => document.elementFromPoint(x, (top + bottom) / 2) === texts.currentNode.parentNode;
  return seen(left + 2) && seen(right - 2);
}"""


@pytest.fixture
def cases(realistic_site):
    return realistic_site + "cases.html"


@pytest.mark.parametrize(
    ("values", "span"),
    [
        ([1, 2, 3, 4, 5, 900], (1, 5)),
        ([-900, 1, 2, 3, 4, 5], (1, 5)),
        ([0] * 9 + [1], (0, 1)),
        ([2, 5, 5, 5, 6, 6, 6, 9, 10], (2, 10)),
        ([7], (7, 7)),
    ],
)
def test_only_a_value_that_would_flatten_the_others_is_an_outlier(values, span):
    assert usual_span(np.array(values, float)) == span


def test_an_outlier_flattens_neither_shades_nor_bars_nor_dots(page, realistic_site, cases):
    def spread(selector, measure):
        sizes = page.locator(selector).evaluate_all(f"all => all.map(one => {measure})")
        return len(set(sizes))

    visit(page, cases, view="heat-map")
    assert spread("[role=gridcell]", "one.dataset.shade") >= 6
    expect(page.locator(".heat-legend")).to_contain_text("1 outlier")

    visit(page, cases, case="case-077")
    assert (
        spread(".case-score .case-bar", "Math.round(parseFloat(one.style.getPropertyValue('--at')) / 3)") >= 5
    )
    expect(page.locator(".case-score:has([data-beyond])")).to_have_text("9500.000")

    visit(page, cases, view="head-to-head", models=["m0", "m2"])
    assert spread(".dumbbell i", "Math.round(parseFloat(one.style.left) / 10)") >= 6
    expect(page.locator(".leads li:has([data-beyond])")).to_contain_text(["9500.000"])

    visit(page, realistic_site + "models.html", id="m0")
    assert spread(".model-track:first-of-type .dots i", "Math.round(parseFloat(one.style.left) / 10)") >= 5
    expect(page.locator(".field-line").first).to_contain_text("or worse")


def test_a_phone_shows_the_heat_maps_scores_and_the_ends_of_long_names(page, cases):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, cases, view="heat-map", sort="m2", order="worst", at="0,0,0,0")
    outlier = page.get_by_role("gridcell", name="9500.000")
    expect(outlier).to_have_text("9500.000")
    assert outlier.evaluate("cell => cell.firstChild.offsetWidth <= cell.clientWidth")
    for query, names in (
        ({"view": "heat-map"}, "[role=rowheader] .model-name"),
        ({"view": "heat-map", "cells": "compact"}, "[role=rowheader] .model-name"),
        ({"view": "head-to-head"}, ".duel-models .model-name"),
        ({"case": "case-001"}, ".panel-head .model-name"),
    ):
        visit(page, cases, **query)
        assert {name.evaluate(END_IS_SEEN) for name in page.locator(names).all()} == {True}, query
        if query == {"view": "heat-map"}:
            expect(page.locator("[role=gridcell][data-shade]").first).not_to_be_empty()
    page.get_by_role("button", name="choose another model").first.click()
    assert page.get_by_role("option").first.locator(".two-ends").evaluate(END_IS_SEEN)


def test_a_case_with_a_long_prompt_opens_with_its_scores_on_a_laptops_first_screen(page, cases):
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(page, cases, case="case-000", models=["m0", "m2"], sort="m0")
    for model in ("m0", "m2"):
        expect(page.get_by_role("article", name=label(model)).locator(".panel-score")).to_be_in_viewport(
            ratio=1
        )
