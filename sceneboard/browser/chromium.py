"""Starts headless Chromium."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sceneboard.browser.drivers import DRIVER_VARIABLE, driver_of, flags_to_try
from sceneboard.problems import InputError, Problem, require_extra

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

# The shell is the same engine without windows, so each page opens sooner. Playwright's own is one too.
_COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)

_UNWANTED_FEATURES = (
    # Each window would load its address bar's pop-ups as pages of their own, at four times the cost of ours.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # This list takes the place of Playwright's, which keeps a browser steady and off the network.
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose",
    "PaintHolding,ThirdPartyStoragePartitioning,SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin",
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,OptimizationHints,AimEnabled",
    "NetworkTimeServiceQuerying,PreconnectToSearch",
)
_WANTED_FEATURES = (
    # Keeps the blocks of memory that llvmpipe frees after every frame.
    "PartitionAllocLargeEmptySlotSpanRing",
    # This list, too, takes the place of Playwright's.
    "CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies",
)

# Only WebGL goes to the driver. Pages and 2D canvases are drawn sooner by Chromium's own software path than
# by an emulated GPU, and every picture is read back in the end.
_FLAGS = (
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
    "--disable-quic",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    f"--enable-features={','.join(_WANTED_FEATURES)}",
)

_ENVIRONMENT = {
    # Mesa then needs no display.
    "EGL_PLATFORM": "surfaceless",
    # llvmpipe frees and takes megabytes for each mesh. With these, glibc keeps them: see mallopt(3).
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(256 * 2**20),
}


def chromium_path() -> str | None:
    """The browser named by SCENEBOARD_CHROMIUM or found on the PATH. None stands for Playwright's own."""
    return os.environ.get("SCENEBOARD_CHROMIUM") or next(filter(None, map(shutil.which, _COMMANDS)), None)


def chromium_identity() -> str:
    """A text that changes when another browser would start, found without starting it."""
    path = chromium_path()
    stat = Path(path).stat() if path and Path(path).exists() else None
    return repr([path, stat and (stat.st_size, stat.st_mtime_ns), flags_to_try()])


def browser_environment() -> dict[str, str]:
    """What a child process needs to find the same browser, and no key of any provider."""
    names = ("PATH", "HOME", "SCENEBOARD_CHROMIUM", "PLAYWRIGHT_BROWSERS_PATH", DRIVER_VARIABLE)
    return {name: os.environ[name] for name in names if name in os.environ}


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless Chromium for the length of a `with` block. Raises InputError if none will start."""
    require_extra("browser", "playwright", "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, _launch(playwright) as browser:
        yield browser


def _launch(playwright: Playwright) -> Browser:
    """On the fastest driver that works. The last one is taken as it is, since a page may need no WebGL."""
    from playwright.sync_api import Error

    def start(flags: tuple[str, ...]) -> Browser:
        environment: dict[str, str | float | bool] = {**_ENVIRONMENT, **os.environ}
        arguments = (*flags, *_FLAGS)
        return playwright.chromium.launch(executable_path=chromium_path(), args=arguments, env=environment)

    *preferred, last = flags_to_try()
    for flags in preferred:
        with suppress(Error), ExitStack() as unless_it_draws:
            browser = unless_it_draws.enter_context(start(flags))
            if driver_of(browser):
                unless_it_draws.pop_all()
                return browser
    try:
        return start(last)
    except Error as error:
        fix = "install Chromium, or run `playwright install chromium`, or set SCENEBOARD_CHROMIUM."
        reason = error.message.splitlines()[0]
        raise InputError(Problem("Chromium", "", f"it did not start: {reason}", fix)) from error
