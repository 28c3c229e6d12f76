"""A visitor's first page load, on an ordinary connection."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

_NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}


@contextmanager
def slow_page(browser: Browser) -> Iterator[Page]:
    """A page with an empty cache, at 10 Mbit/s and 40 ms."""
    with browser.new_context() as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _NETWORK)
        yield page
