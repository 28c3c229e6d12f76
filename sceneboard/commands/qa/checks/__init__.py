"""The checks. Each adds its faults to an Outcome, and returns a line that says what it covered."""

from collections.abc import Callable
from typing import NamedTuple

from sceneboard.commands.qa.checks import (
    accessibility,
    downloads,
    graphics,
    layout,
    links,
    loading,
    logs,
    scenes,
    switching,
)
from sceneboard.commands.qa.findings import Outcome
from sceneboard.commands.qa.session import QaSession


class SiteCheck(NamedTuple):
    title: str
    run: Callable[[QaSession, Outcome], str]
    of_viewer: bool = False
    """It tries Sceneboard's own code and not the author's content, so it runs only when asked for."""
    reads_log: bool = False
    """It also judges all that the pages did during the other checks, and so comes after them."""


CHECKS = {
    "scenes": SiteCheck("Cold load of every scene", scenes.scenes),
    "scrolling": SiteCheck("Quick scrolling", loading.scrolling, of_viewer=True),
    "switching": SiteCheck("Track and state switching", switching.switching, of_viewer=True),
    "http-failures": SiteCheck("Forced HTTP failures", downloads.http_failures, of_viewer=True),
    "stalls": SiteCheck("Stalled downloads", downloads.stalls, of_viewer=True),
    "retry": SiteCheck("Retry", downloads.retry, of_viewer=True),
    "context-loss": SiteCheck("WebGL context loss", graphics.context_loss, of_viewer=True),
    "no-webgl": SiteCheck("No WebGL", graphics.no_webgl, of_viewer=True),
    "pages": SiteCheck("Every page loads", loading.pages),
    "layout": SiteCheck("Desktop and phone sizes", layout.layout),
    "accessibility": SiteCheck("Accessibility", accessibility.accessibility),
    "links": SiteCheck("Links", links.links, reads_log=True),
    "console": SiteCheck("Console errors", logs.console, reads_log=True),
    "outside": SiteCheck("Outside requests", logs.outside, reads_log=True),
}
