"""Draws each scene's six views with the page's own viewer."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from sceneboard.browser.studio import decoded
from sceneboard.inspection.canvas import Canvas
from sceneboard.inspection.catalogue import Json
from sceneboard.inspection.session import Session
from sceneboard.suites.grid3d.models import LATTICE, grid_model
from sceneboard.suites.grid3d.scenes import CELLS, COLOURS, MATERIALS, SHAPES, GridScene, Thing, cell_label
from sceneboard.suites.grid3d.views import FIELD, PIXELS, VIEW_NAMES, camera_of

BACKGROUND = "#ffffff"


class Easel:
    """Holds every object in every cell, loaded once. A scene is drawn by showing only its own."""

    def __init__(self, canvas: Canvas) -> None:
        every = [Thing(*kind) for kind in product(COLOURS, MATERIALS, SHAPES, CELLS)]
        self.session = Session(canvas, Path("grid"), grid_model(every, map(_part_name, every)), None)

    def requests(self, scene: GridScene) -> list[Json]:
        # Shadows would be one more thing in the picture that is not an object.
        shown: Json = {"only": [LATTICE, *map(_part_name, scene.things)], "shadows": False}
        states = [self.session.view_state(camera_of(view)) | shown for view in VIEW_NAMES]
        size = {"width": PIXELS, "height": PIXELS, "background": BACKGROUND}
        return [{"state": state | {"eye": state["eye"] | {"field": FIELD}}, **size} for state in states]

    def draw(self, scene: GridScene) -> dict[str, bytes]:
        pictures = self.session.ask("inspectAll", requests=self.requests(scene))
        return dict(zip(VIEW_NAMES, map(decoded, pictures), strict=True))


def _part_name(thing: Thing) -> str:
    return f"{thing.name} {cell_label(thing.cell)}"


@contextmanager
def open_easel() -> Iterator[Easel]:
    with Canvas() as canvas:
        yield Easel(canvas)
