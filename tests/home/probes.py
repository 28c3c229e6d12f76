"""Questions to ask of an open page."""

import gzip

from sceneboard.bundle import DIST, bundle_entry

SHIFTS = """async () => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  const moved = ({ sources }) => sources.map(({ node }) => node?.nodeName);
  return observer.takeRecords().map((shift) => `${shift.value}: ${moved(shift)}`);
}"""
AUDIT = """async () => {
  const { default: axe } = await import("./axe.js");
  const { violations } = await axe.run({ preload: false });
  return violations.map((found) => `${found.id}: ${found.nodes[0].html}`);
}"""


def settled(page):
    """Waits for the scripts and charts that load on demand. Gives the page back."""
    page.wait_for_function("!document.querySelector('[aria-busy=true]:not(scene-view)')")
    return page


def audit(page):
    """What axe finds wrong."""
    axe = gzip.decompress((DIST / bundle_entry("axe.js").files[-1]).read_bytes())
    page.route("**/axe.js", lambda route: route.fulfill(body=axe, content_type="text/javascript"))
    return page.evaluate(AUDIT)
