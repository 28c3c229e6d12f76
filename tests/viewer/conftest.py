import shutil

import pytest
from PIL import Image

from sceneboard import pack
from sceneboard.browser.host import host
from sceneboard.bundle import DIST, SITE_SRC
from tests.viewer.shapes import ball
from tests.viewer.stage import Stage

SCENES = {
    "red": {"colour": (1, 0, 0)},
    "blue": {"colour": (0, 0, 1), "radius": 0.8},
    "speck": {"colour": (0, 0, 1), "radius": 0.01},
    "painted": {"texture_size": 2048},
    "bowl": {"texture_size": 64, "cut_out": True},
    "globe": {"texture_size": 64, "rings": 200},
}


@pytest.fixture(scope="session")
def props(tmp_path_factory):
    """A folder with the bundle, a poster and packed scenes, and its address. Only the globe has a preview."""
    folder = tmp_path_factory.mktemp("viewer")
    shutil.copytree(DIST, folder, dirs_exist_ok=True)
    shutil.copy(SITE_SRC / "styles/parts/scene-view.css", folder)
    Image.new("RGB", (8, 6), "green").save(folder / "poster.webp")
    for name, shape in SCENES.items():
        (folder / f"{name}.glb").write_bytes(ball(**shape))
        pack(folder / f"{name}.glb", folder / name, detail=True)
    with host(folder) as address:
        yield folder, address


@pytest.fixture
def stage(browser, props, request):
    options = {"viewport": {"width": 640, "height": 200}, "reduced_motion": "reduce"}
    with browser.new_context(**options | getattr(request, "param", {})) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on(
            "console",
            lambda message: (
                "THREE" in message.text and "Context" not in message.text and errors.append(message.text)
            ),
        )
        stage = Stage(page, *props)
        yield stage
        stage.release()
        assert not errors
