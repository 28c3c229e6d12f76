"""A reader with a WebDriver browser, who opens pages on their own or in a frame like the Hub's."""

import io
from urllib.parse import quote

import numpy as np
from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FRAME_PAGE = """<!doctype html><html><head><title>Frame</title></head><body style="margin: 0">
<iframe style="display: block; width: 100%; height: 100vh; border: 0" allow="autoplay; fullscreen"
  sandbox="allow-downloads allow-forms allow-modals allow-popups allow-same-origin allow-scripts"></iframe>
<script>document.querySelector("iframe").src = new URLSearchParams(location.search).get("src")</script>
"""


class FaultCollector:
    """For `host`, which puts this ahead of each page's own scripts. WebDriver cannot read a console."""

    def markup(self):
        return """<script>
          window.faults = [];
          addEventListener("error", (event) => faults.push(event.message ?? event.target.outerHTML), true);
          addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
          console.error = (...words) => faults.push(words.join(" "));
        </script>"""

    def status(self):
        return "{}"


class Reader:
    def __init__(self, driver, frame_page):
        self.driver, self._frame_page = driver, frame_page

    def open(self, address):
        self.driver.switch_to.default_content()
        self.driver.get(f"{self._frame_page}?src={quote(address)}" if self._frame_page else address)
        self._enter_frame()
        self.until("window.faults && document.readyState === 'complete'")
        assert self.value("parent !== window && !window.frameElement") == bool(self._frame_page)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        return self._wait(lambda: self.value(expression), expression)

    def find(self, selector):
        """Waits for the first match."""
        return self._wait(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def click(self, selector):
        control = self.find(selector)
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", control
        )
        control.click()

    def sees(self, selector, text):
        self._wait(
            lambda: text in self.value(f"document.querySelector({selector!r})?.textContent ?? ''"), text
        )

    def screenshot(self):
        # What a script has just changed is on the screen only after the next frame.
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        # Firefox's driver takes none from inside another origin's frame.
        self.driver.switch_to.default_content()
        png = self.driver.get_screenshot_as_png()
        self._enter_frame()
        return Image.open(io.BytesIO(png)).convert("RGB")

    def picture_of(self, selector):
        """The part of the screen that holds the first match. A frame fills the window, so places agree."""
        box = self.driver.execute_script(
            """arguments[0].scrollIntoView({block: "center", behavior: "instant"});
            const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
            return [left, top, right, bottom].map(Math.round)""",
            self.find(selector),
        )
        return self.screenshot().crop(box)

    def waits_for_pictures(self):
        """Until every image in the window has loaded."""
        self.until("""[...document.images].every((image) => {
          const {top, bottom} = image.getBoundingClientRect();
          return image.naturalWidth > 0 || bottom <= 0 || top >= innerHeight;
        })""")

    def sees_colour(self, is_wanted, least=1000):
        """Waits until that many pixels of the screen pass `is_wanted(red, green, blue)`."""

        def count():
            return is_wanted(*np.asarray(self.screenshot(), int).transpose(2, 0, 1)).sum()

        self._wait(lambda: count() >= least, f"{least} {is_wanted.__name__} pixels")

    def _enter_frame(self):
        if self._frame_page:
            self.driver.switch_to.frame(self.find("iframe"))

    def _wait(self, condition, name):
        # WebKit's driver fails a search if the page replaces a match while it answers.
        waiting = WebDriverWait(self.driver, 45, 0.2, ignored_exceptions=[StaleElementReferenceException])
        return waiting.until(lambda _: condition(), f"Waited for: {name}")
