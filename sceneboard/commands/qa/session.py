"""What the checks share: the browser, the served site, and a log of all that its pages did."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event

from playwright.sync_api import Browser, ConsoleMessage, Error, Page, Route, WebSocketRoute

from sceneboard.browser.chromium import chromium
from sceneboard.browser.drivers import driver_of
from sceneboard.commands.qa import inventory
from sceneboard.commands.qa.findings import Fault, Outcome
from sceneboard.commands.qa.memory import QaMemory
from sceneboard.commands.qa.report import add_screenshot
from sceneboard.commands.qa.visit import Screen, Visit
from sceneboard.site.model_address import MODELS_PAGE

MOST_SCREENS = 16

_PROBES = Path(__file__).with_name("probes.js")
# Chromium logs this for each refused request. Listening to every response would cost far more.
_REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of (\d+)")

DESKTOP = Screen("desktop", 1280, 800)
PHONE = Screen("phone", 360, 740, touch=True)


@dataclass
class BrowserLog:
    errors: list[Fault] = field(default_factory=list)
    refused: list[Fault] = field(default_factory=list)
    """Requests that the site's own host answered with an error."""
    outside: list[Fault] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.errors) + len(self.refused) + len(self.outside)

    def extend(self, other: "BrowserLog") -> None:
        self.errors += other.errors
        self.refused += other.refused
        self.outside += other.outside


@dataclass
class QaSession:
    """Used by one thread only, as its browser must be."""

    folder: Path
    base: str
    """The served site's address."""
    storage: str
    """The second origin, to which the host redirects binary files."""
    report_folder: Path
    timeout: float
    memory: QaMemory
    cleanup: ExitStack
    stop: Event
    """Set when the run is given up."""
    browser_name: str = ""
    log: BrowserLog = field(default_factory=BrowserLog)
    load_faults: dict[str, list[str]] = field(default_factory=dict)
    """What went wrong, by address, as each page of the desktop tour was read from top to foot."""

    @cached_property
    def browser(self) -> Browser:
        """It starts only if a check needs it."""
        browser = self.cleanup.enter_context(chromium())
        self.browser_name = f"Chromium {browser.version}, drawing with {driver_of(browser) or 'no driver'}"
        return browser

    @cached_property
    def pages(self) -> list[str]:
        return inventory.pages(self.folder)

    @cached_property
    def addresses(self) -> list[str]:
        """Every page, and the other views that some have."""
        views = inventory.OTHER_VIEWS | {MODELS_PAGE: inventory.first_model_query(self.folder)}
        return [page + query for page in self.pages for query in ("", *views.get(page, ()))]

    @cached_property
    def scenes(self) -> list[inventory.ListedScene]:
        return inventory.listed_scenes(self.folder)

    @cached_property
    def desktop_tour(self) -> list[Visit]:
        """Every address, read through and left open for the checks that only look."""
        visits = []
        for address in self.addresses:
            visits.append(visit := self.cleanup.enter_context(self.visit(address)))
            self.load_faults[address] = _read_through(visit)
        return visits

    @cached_property
    def phone_tour(self) -> list[Visit]:
        visits = []
        for address in self.addresses:
            visits.append(visit := self.cleanup.enter_context(self.visit(address, PHONE)))
            visit.settle()
        return visits

    @contextmanager
    def visit(
        self,
        address: str,
        screen: Screen = DESKTOP,
        prepare: Callable[[Page], object] = lambda page: None,
        *,
        sabotaged: bool = False,
    ) -> Iterator[Visit]:
        """Open a page with an empty cache. Where a check forces failures, they stay out of the log."""
        with self.browser.new_context(
            viewport={"width": screen.width, "height": screen.height},
            is_mobile=screen.touch,
            has_touch=screen.touch,
            reduced_motion="reduce",
            color_scheme="light",
            service_workers="block",
        ) as context:
            context.set_default_timeout(self.timeout * 1000)
            context.add_init_script(path=_PROBES)
            elsewhere = re.compile(rf"^(?!{re.escape(self.base)}|{re.escape(self.storage)})https?:")
            context.route(elsewhere, lambda route: self._stop_request(address, route))
            context.route_web_socket(re.compile(""), lambda socket: self._stop_socket(address, socket))
            visit = Visit(context.new_page(), address, screen, self.timeout)
            visit.page.on("pageerror", lambda error: self._note_exception(visit, error, sabotaged))
            if not sabotaged:
                visit.page.on("console", lambda message: self._note_message(address, message))
            prepare(visit.page)
            visit.page.goto(self.base + address, wait_until="domcontentloaded")
            yield visit

    def photograph(self, visit: Visit, outcome: Outcome, caption: str) -> None:
        visit.ask("endTransitions")
        jpeg = visit.page.screenshot(type="jpeg", quality=80, caret="initial")
        add_screenshot(outcome, self.report_folder, jpeg, caption, (visit.screen.width, visit.screen.height))

    def _stop_request(self, address: str, route: Route) -> None:
        self.log.outside.append(Fault(address, f"It asks for {route.request.url}."))
        route.abort("blockedbyclient")

    def _stop_socket(self, address: str, socket: WebSocketRoute) -> None:
        # A routed socket connects to nothing unless told to.
        self.log.outside.append(Fault(address, f"It opens a socket to {socket.url}."))

    def _note_exception(self, visit: Visit, error: Error, sabotaged: bool) -> None:
        visit.exceptions.append(text := f"Uncaught: {error.message}".replace(self.base, ""))
        if not sabotaged:
            self.log.errors.append(Fault(visit.address, text))

    def _note_message(self, address: str, message: ConsoleMessage) -> None:
        source = message.location["url"]
        is_icon = source == f"{self.base}favicon.ico"
        if (refusal := _REFUSAL.match(message.text)) and not is_icon:
            path = source.removeprefix(self.base)
            self.log.refused.append(Fault(address, f"It asks for {path}, and gets {refusal[1]}."))
        # The browser asks for an icon of its own accord, and a blocked request is already in the log.
        is_ours = is_icon or "ERR_BLOCKED_BY_CLIENT" in message.text
        if message.type in ("error", "assert") and not is_ours:
            text = f"{message.text} ({source})" if source else message.text
            self.log.errors.append(Fault(address, text.replace(self.base, "")))


def _read_through(visit: Visit) -> list[str]:
    faults = visit.screen_faults()
    steps = min(MOST_SCREENS, int(visit.ask("screens") - 0.01))
    for step in range(1, steps + 1):
        if faults:
            break
        visit.ask("scrollToShare", step / steps)
        faults = visit.screen_faults()
    visit.ask("scrollToShare", 0)
    return faults
