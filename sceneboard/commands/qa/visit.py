"""One page, open in a browser profile of its own."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playwright.sync_api import Page

POLL_MS = 40
SETTLE_TURN_MS = 300

# Unlike evaluate(), this kind of call gives up on a page that hangs.
_CALL = "async ([name, given]) => ({ answer: await sceneboardProbes[name](...given) })"


class Screen(NamedTuple):
    name: str
    width: int
    height: int
    touch: bool = False


@dataclass(frozen=True)
class ShownScene:
    """What a <scene-view> on the screen shows."""

    name: str
    state: str
    problem: str
    paused: bool
    drawn: bool
    poster_lost: bool
    message: str

    @property
    def fault(self) -> str | None:
        """Why this is not a fully loaded scene."""
        if self.state != "ready":
            return f"{self.name} did not load: its state is '{self.state}'."
        if self.problem:
            return f"{self.name} did not load its {self.problem}."
        return None if self.drawn else f"{self.name} says that it is ready, but shows no pixels."


@dataclass
class Visit:
    page: Page
    address: str
    """Relative to the top of the site."""
    screen: Screen
    timeout: float
    """In seconds, for any one thing to happen."""
    exceptions: list[str] = field(default_factory=list)

    def ask(self, probe: str, *given: object) -> Any:
        """Call a function of probes.js."""
        return self.page.wait_for_function(_CALL, arg=[probe, list(given)]).json_value().get("answer")

    def wait_until(self, holds: Callable[[], object], timeout: float | None = None) -> bool:
        deadline = time.monotonic() + (timeout or self.timeout)
        while not holds():
            if time.monotonic() > deadline:
                return False
            self.page.wait_for_timeout(POLL_MS)
        return True

    def settle(self) -> list[str]:
        """Wait for all that is on the screen to load or fail. Returns a fault for whatever does neither."""
        # The page does the waiting, in turns short enough that a hung one is still noticed.
        deadline = time.monotonic() + self.timeout
        while (loading := self.ask("settle", SETTLE_TURN_MS)) and time.monotonic() < deadline:
            pass
        return [f"{name} is still loading after {self.timeout:g} s." for name in loading]

    def views(self) -> list[ShownScene]:
        return [ShownScene(**facts) for facts in self.ask("views")]

    def screen_faults(self) -> list[str]:
        """Once the screen has settled, every scene and picture on it must show."""
        return self.settle() or [
            *filter(None, (view.fault for view in self.views())),
            *(f"{name} does not show." for name in self.ask("brokenImages")),
        ]

    def offers_retry(self) -> bool:
        return self.page.get_by_role("button", name="Retry").count() > 0

    def scroll_to_each_view(self, most: int, look: Callable[[], list[str]]) -> tuple[int, list[str]]:
        """Returns how many views it went to, and the faults that `look` found at the first bad one."""
        views = self.page.locator("scene-view[src]:visible").element_handles()[:most]
        for view in views:
            view.evaluate("view => view.scrollIntoView({ block: 'center', behavior: 'instant' })")
            if faults := look():
                return len(views), faults
        return len(views), []
