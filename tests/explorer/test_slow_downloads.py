"""A download is given up only when it stalls, in a browser without AbortSignal.any too."""

import pytest
from playwright.sync_api import expect

from tests.explorer.visits import drawn

# The first file that matches comes a piece at a time, as the test calls `trickle`.
TRICKLE = """pattern => {
  delete AbortSignal.any;
  const realFetch = fetch;
  window.tries = 0;
  window.fetch = async (url, options) => {
    if (!String(url).match(pattern) || (window.slow ??= url) !== url) return realFetch(url, options);
    tries++;
    const bytes = new Uint8Array(await (await realFetch(url)).arrayBuffer());
    const size = Math.ceil(bytes.length / 10);
    let sent = 0;
    return new Response(new ReadableStream({start(stream) {
      options.signal.onabort = () => stream.error(options.signal.reason);
      window.trickle = () => {
        stream.enqueue(bytes.slice(sent, sent += size));
        if (sent >= bytes.length) stream.close();
      };
    }}));
  };
}"""


def open_slowly(page, site, pattern):
    page.clock.install()
    page.add_init_script(f"({TRICKLE})({pattern!r})")
    page.goto(site + "cases.html?case=harbour&models=tern&hide=input&hide=ground-truth")
    page.wait_for_function("window.trickle !== undefined")


@pytest.mark.parametrize("pattern", ["assets/results-", "assets/scenes/"])
def test_a_steady_download_may_take_minutes(page, site, pattern):
    open_slowly(page, site, pattern)
    for _ in range(10):
        page.clock.fast_forward(14_000)
        page.evaluate("trickle()")
    drawn(page, 1)
    assert page.evaluate("tries") == 1


def test_a_stalled_download_offers_a_retry(page, site):
    open_slowly(page, site, "assets/results-")
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
