import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sceneboard.inspection.access import Shelf
from sceneboard.inspection.catalogue import TOOLS
from sceneboard.inspection.server import answer
from sceneboard.inspection.workbench import Workbench

SCENES = Path(__file__).parents[2] / "examples/science/scenes"


class Agent:
    """Calls the tools as the server does, on the scene that it opened last."""

    def __init__(self, workbench):
        self.workbench = workbench
        self.session = {}

    def reply(self, name, **arguments):
        return answer(
            self.workbench, TOOLS, name if name in TOOLS else f"sv3d_{name}", self.session | arguments
        )

    def __call__(self, name, **arguments):
        result = self.reply(name, **arguments).result
        assert "error" not in result, result
        return result

    def open(self, path, **arguments):
        if self.session:
            self("close_scene")
        self.session = {}
        opened = self("open_scene", asset_path=path, **arguments)
        self.session = {"session_id": opened["session_id"]}
        return opened

    def picture(self, size=128, **arguments):
        reply = self.reply("render", width=size, height=size, **arguments)
        assert reply.images, reply.result
        return np.asarray(Image.open(io.BytesIO(reply.images[0])).convert("RGB")).astype(int)


@pytest.fixture(scope="module")
def agent():
    with Workbench(Shelf(SCENES)) as workbench:
        yield Agent(workbench)


@pytest.fixture(scope="module")
def corpus_agent(corpus):
    with Workbench(Shelf(corpus / "science")) as workbench:
        yield Agent(workbench)
