"""Chooses what draws WebGL: a graphics card, then Mesa's llvmpipe, then Chromium's own SwiftShader."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING, Literal, NamedTuple

from sceneboard.problems import InputError, Problem

if TYPE_CHECKING:
    from playwright.sync_api import Browser

DRIVER_VARIABLE = "SCENEBOARD_WEBGL"

# The system's own driver is the graphics card's if there is one. On Linux it is otherwise Mesa's.
_SYSTEM = ("--enable-gpu", "--ignore-gpu-blocklist") + (
    ("--use-gl=angle", "--use-angle=gl-egl") if sys.platform == "linux" else ()
)
_SWIFTSHADER = ("--use-angle=swiftshader",)
_CHOICES = {"auto": (_SYSTEM, _SWIFTSHADER), "swiftshader": (_SWIFTSHADER,)}

# Mesa without LLVM, and Windows without a card, are slower than SwiftShader.
_SLOWER = re.compile(r"softpipe|swrast|basic render", re.IGNORECASE)


class Driver(NamedTuple):
    kind: Literal["GPU", "Mesa", "SwiftShader"]
    renderer: str
    """In the driver's own words."""

    def __str__(self) -> str:
        if self.kind == "GPU":
            return f"the GPU ({self.renderer})"
        return "Mesa's llvmpipe, in software" if self.kind == "Mesa" else "SwiftShader, in software"


def flags_to_try() -> tuple[tuple[str, ...], ...]:
    """Chromium's flags for each driver that SCENEBOARD_WEBGL allows, the fastest first."""
    choice = os.environ.get(DRIVER_VARIABLE, "").lower() or "auto"
    if choice not in _CHOICES:
        fix = f"set it to {' or '.join(_CHOICES)}."
        raise InputError(Problem(DRIVER_VARIABLE, "", f"no driver is named {choice!r}.", fix))
    return _CHOICES[choice]


def driver_named(renderer: str) -> Driver | None:
    """The driver that calls itself `renderer`. None if it is absent, or not worth using."""
    if not renderer or renderer == "Disabled" or _SLOWER.search(renderer):
        return None
    if "SwiftShader" in renderer:
        return Driver("SwiftShader", renderer)
    return Driver("Mesa" if "llvmpipe" in renderer else "GPU", renderer)


def driver_of(browser: Browser) -> Driver | None:
    """What this browser draws WebGL with."""
    session = browser.new_browser_cdp_session()
    facts = session.send("SystemInfo.getInfo")["gpu"]
    session.detach()
    return driver_named(facts.get("auxAttributes", {}).get("glRenderer", ""))
