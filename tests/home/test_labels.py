from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.site.charts.labels import LABEL_HEIGHT, POINT_RADIUS, place_labels
from sceneboard.site.charts.lettering import shortened, shortened_apart, text_width
from sceneboard.site.charts.naming import LAYOUTS
from tests.home.probes import settled
from tests.home.sites import built
from tests.snapshots import crowded_snapshot

shares = st.floats(0, 1)

MEASURE = """() => {
  const plot = document.querySelector(".pareto-frame:not([hidden]) .pareto-plot");
  const edges = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  const labels = (selector) => [...plot.querySelectorAll(selector)].map(edges).filter(([l, , r]) => r > l);
  return { plot: edges(plot), labels: labels(".point text"), ticks: labels(".axis text") };
}"""
# Optional fonts that came late are not used, so this loads the page's own file again and waits for it.
USE_INTER = """async () => {
  const { href } = document.querySelector("link[as=font][href*=inter-]");
  document.fonts.add(await new FontFace("Measured", `url(${href})`, { weight: "100 900" }).load());
  document.documentElement.style.setProperty("--sans", "Measured");
}"""
ALL_BOLD = 'for (const point of document.querySelectorAll(".point")) point.classList.add("best")'


def meet(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def assert_apart_and_inside(boxes, plot):
    assert [pair for pair in combinations(boxes, 2) if meet(*pair)] == []
    for left, top, right, bottom in boxes:
        assert plot[0] <= left and plot[1] <= top and right <= plot[2] and bottom <= plot[3]


@given(
    st.lists(st.tuples(shares, shares, st.floats(5, 200)), min_size=1, max_size=40),
    st.sampled_from(LAYOUTS),
    shares,
)
def test_labels_clear_each_other_the_points_and_the_edges_at_any_width(items, layout, stretch):
    points, widths = np.array(items)[:, :2], np.array(items)[:, 2]
    plot = layout.plot(len(items))
    size = (plot.narrowest + stretch * (plot.widest - plot.narrowest), plot.height)
    centres = points * size
    boxes = {}
    for at, spot in place_labels(points, widths, list(range(len(items))), [], plot).items():
        left = centres[at, 0] + spot.x - {1: 0, 0: widths[at] / 2, -1: widths[at]}[spot.side]
        top = centres[at, 1] + spot.y - LABEL_HEIGHT / 2
        boxes[at] = (left, top + 1e-6, left + widths[at], top + LABEL_HEIGHT - 1e-6)
    assert boxes or len(items) > 1 or widths[0] > 100
    assert_apart_and_inside(list(boxes.values()), (0, 0, *size))
    for at, box in boxes.items():
        for x, y in np.delete(centres, at, axis=0):
            assert not meet(box, (x - POINT_RADIUS, y - POINT_RADIUS, x + POINT_RADIUS, y + POINT_RADIUS))


@given(st.text(max_size=120))
def test_a_shortened_label_fits(text):
    assert text_width(shortened(text, 200)) <= 200


def test_a_long_name_keeps_both_ends():
    short = shortened("organisation/a-very-long-model-name-instruct-2026-11", 200)
    assert short.startswith("organisation/") and short.endswith("2026-11")


def test_long_names_that_differ_only_in_the_middle_stay_distinct():
    names = [
        f"an-organisation/Great-Crested-Grebe-{size}B-Instruct-2507-FP8-dynamic" for size in (8, 32, 235)
    ]
    shorts = shortened_apart([*names, "Wren"], 140)
    assert all(f"-{size}B" in short for size, short in zip((8, 32, 235), shorts, strict=False))
    assert shorts[-1] == "Wren" and max(map(text_width, shorts)) <= 140


def test_a_filter_that_leaves_a_few_points_of_a_crowd_names_them(visit, tmp_path):
    page = visit(built(crowded_snapshot(tmp_path / "crowd", 120, cases=4)))
    before = page.locator(".point text:visible").count()
    page.get_by_label("Find a model").fill("tern 7")
    points = settled(page).locator(".point:visible").count()
    found = page.evaluate(MEASURE)
    assert len(found["labels"]) == points > 3
    assert page.locator(".late:visible").count() > 0
    assert_apart_and_inside(found["labels"], found["plot"])
    page.get_by_label("Find a model").fill("")
    assert page.locator(".point text:visible").count() == before


@pytest.mark.parametrize("models", [5, 60])
def test_no_label_overlaps_or_is_clipped_in_a_browser(visit, tmp_path, models):
    page = visit(built(crowded_snapshot(tmp_path / "crowd", models, cases=4)))
    page.evaluate(USE_INTER)
    for statistic in ("Median", "Mean"):
        page.get_by_role("button", name=statistic, exact=True).click()
        page.locator(".axis-title:visible", has_text=statistic).wait_for()
        page.evaluate(ALL_BOLD)
        for width in (360, 480, 585, 595, 800, 1100, 1110, 1920):
            page.set_viewport_size({"width": width, "height": 800})
            found = page.evaluate(MEASURE)
            assert_apart_and_inside(found["labels"], found["plot"])
            assert_apart_and_inside(found["ticks"], (0, -1e6, width, 1e6))
            assert len(found["labels"]) >= (models if width == 1920 else 5)
