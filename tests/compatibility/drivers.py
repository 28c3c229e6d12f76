"""Starts Firefox and WebKitGTK through WebDriver, on a virtual screen, since WebGL needs one."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).parents[2]


def _program(name):
    found = shutil.which(name) or shutil.which(name, path=ROOT / "build/geckodriver/bin")
    return found or pytest.skip(f"{name} is missing: run scripts/install-other-browsers")


@contextmanager
def virtual_screen():
    """Yields the environment for a browser that draws on it."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "LIBGL_ALWAYS_SOFTWARE": "1",
            }
        finally:
            screen.terminate()


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("SCENEBOARD_FIREFOX") or _program("firefox-esr")
    options.set_preference("webgl.force-enabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"), env=environment))


def webkit(environment):
    driver = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


BROWSERS = {"firefox": firefox, "webkit": webkit}
