from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from sceneboard.bundle import SITE_SRC

AXE = SITE_SRC.parent / "node_modules/axe-core/axe.min.js"

_VIEW = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const grid = document.querySelector(".heat-grid");
  const text = document.querySelector("main").cloneNode(true);
  // These tell of loading and of the pointer, which are no part of the state.
  for (const part of text.querySelectorAll("scene-view, raster-view, .tooltip")) part.remove();
  return {
    text: text.textContent.replace(/\\s+/g, " "),
    title: document.title,
    pressed: all("main :is([aria-pressed=true], [aria-selected=true], :checked)")
      .map((one) => one.textContent),
    values: all("main :is(input, select)").map((one) => one.value),
    scenes: all("scene-view").map(({ camera }) => camera?.position.map((value) => Math.round(4 * value) + 0)),
    sources: all("scene-view").map((view) => view.getAttribute("src")),
    pictures: all("raster-view")
      .map(({ comparison: { zoom, wipe, isFlipped } }) => [zoom.scale.toFixed(2), wipe, isFlipped]),
    grid: grid && [grid.scrollLeft, grid.scrollTop, grid.getAttribute("aria-activedescendant")],
    dialogs: all("dialog").map((dialog) => dialog.ariaLabel),
  };
}"""


def visit(page, address, **query):
    page.goto(f"{address}?{urlencode(query, doseq=True)}")
    settled(page)


def settled(page):
    expect(page.locator("#view")).to_have_attribute("aria-busy", "false", timeout=20_000)


def explorer_view(page):
    """All that the explorer shows, for a random walk."""
    settled(page)
    return page.evaluate(_VIEW)


def query_of(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)


def drawn(page, count):
    """Waits until that many views have loaded all that they were asked for."""
    done = page.locator('scene-view[data-state="ready"]:not([aria-busy="true"])')
    expect(done).to_have_count(count, timeout=60_000)


def panel(page, name):
    return page.get_by_role("article", name=name, exact=True)


def panel_names(page):
    settled(page)
    return page.locator(".case-panel").evaluate_all("panels => panels.map(panel => panel.ariaLabel)")


def violations(page):
    page.evaluate(AXE.read_text())
    return page.evaluate(
        "async () => (await axe.run()).violations.map(rule => [rule.id, rule.nodes[0].html])"
    )
