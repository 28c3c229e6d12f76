"""A bare page of views, on a network that a test can hold up or break."""

import base64
import json
from fnmatch import fnmatch
from io import BytesIO

import jinja2
from PIL import Image

from sceneboard.bundle import SITE_SRC, bundle_entry
from tests.viewer.shapes import share_of

RED, BLUE = 0, 2

_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(SITE_SRC / "templates"), autoescape=True)


def view(scene=None, states=(), **options):
    """The macro's markup for scenes named in conftest.py."""
    states = [{"name": name, "label": name, "src": f"{name}/scene.json", "poster": None} for name in states]
    macro = _templates.get_template("parts/scene_view.html").module.scene_view
    return str(macro("A ball", src=scene and f"{scene}/scene.json", states=states, **options))


class Stage:
    def __init__(self, page, folder, address):
        self.page, self._folder, self._address = page, folder, address
        self.requested, self.refused = [], []
        self._holding, self._refusing, self._held = set(), set(), []
        page.route("**/*", self._route)

    def open(self, body):
        (self._folder / "index.html").write_text(f"""<!doctype html><link rel="icon" href="data:,">
            <link rel="stylesheet" href="scene-view.css">
            <style>body {{ margin: 0 }} scene-view {{ width: 200px; display: inline-block }}</style>
            <script type="module" src="{bundle_entry("studio.js").files[0]}"></script><body>{body}""")
        self.page.goto(self._address)
        return self.page

    def files(self, scene, stage):
        stages = json.loads((self._folder / scene / "scene.json").read_bytes())["stages"]
        return [f"{scene}/{file}" for entry in stages if entry["name"] == stage for file in entry["files"]]

    def hold(self, *paths):
        self._holding.update(paths)

    def refuse(self, *patterns):
        self._refusing.update(patterns)

    def release(self, *paths):
        """Let these paths through, or all."""
        self._holding -= set(paths or self._holding)
        self._refusing.clear()
        held, self._held = self._held, []
        for route in held:
            self._answer(route)

    def until(self, **status):
        self.page.wait_for_selector("scene-view" + "".join(f"[data-{k}={v}]" for k, v in status.items()))

    def until_loaded(self):
        self.page.wait_for_function("""[...document.querySelectorAll("scene-view")]
            .every((view) => view.dataset.stage === "textures" && !view.ariaBusy)""")

    def until_requested(self, path, times=1):
        while self.requested.count(path) < times:
            self.frames()

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def camera(self, index=0):
        return self.page.locator("scene-view").nth(index).evaluate("view => view.camera")

    def picture(self, index=0):
        url = self.page.locator("scene-view canvas").nth(index).evaluate("canvas => canvas.toDataURL()")
        return base64.b64decode(url.partition(",")[2])

    def share(self, channel=None, index=0):
        return share_of(Image.open(BytesIO(self.picture(index))), channel)

    def _route(self, route):
        self.requested.append(route.request.url.removeprefix(self._address))
        self._answer(route)

    def _answer(self, route):
        path = route.request.url.removeprefix(self._address)
        if path in self._holding:
            self._held.append(route)
        elif any(fnmatch(path, pattern) for pattern in self._refusing):
            self.refused.append(path)
            route.fulfill(status=500)
        else:
            route.continue_()
