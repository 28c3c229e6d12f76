"""What holds on every view: no axe violation, no layout shift, no sideways scroll, no outside request."""

import pytest

from tests.explorer.visits import settled, violations

SHIFTS = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({type: "layout-shift", buffered: true});
  const moved = observer.takeRecords().flatMap(shift => shift.sources);
  return moved.map(source => source.node?.outerHTML?.slice(0, 80));
}"""

# Each view's address, and the name of a button that opens something more.
VIEWS = [
    ("cases.html?case=village&models=heron&models=kite", "choose another model"),
    ("cases.html?track=error&case=village", None),
    ("cases.html?view=heat-map", None),
    ("cases.html?view=head-to-head", None),
    ("gallery/index.html?case=village", "Enlarge Heron"),
    ("gallery/index.html?by=video", None),
]
SCREENS = [
    {"color_scheme": "light"},
    {"color_scheme": "dark", "viewport": {"width": 360, "height": 700}},
]


@pytest.mark.parametrize("page", SCREENS, indirect=True, ids=["light desktop", "dark phone"])
@pytest.mark.parametrize(("path", "opener"), VIEWS)
def test_a_view_is_accessible_and_holds_still(page, site, path, opener):
    requests = []
    page.on("request", lambda request: request.redirected_from or requests.append(request.url))
    page.goto(site + path)
    settled(page)
    assert violations(page) == []
    assert page.evaluate(SHIFTS) == []
    if opener:
        page.get_by_role("button", name=opener).first.click()
        assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [url for url in requests if not url.startswith(site)] == []
