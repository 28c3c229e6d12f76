"""Draws and times a splat in the browser, with our viewer and with Spark as it is published."""

import gzip
import io
import json
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
from PIL import Image

from benchmarks.bench_viewer import PATIENCE_MS, STOPWATCH
from benchmarks.likeness import on_white
from benchmarks.measure import ROOT
from benchmarks.network import slow_page
from benchmarks.splat_scenes import FOLDER
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.browser.chromium import chromium
from sceneboard.browser.studio import Framing, decoded, open_studio
from sceneboard.cache import Cache
from sceneboard.inspection.session import Display
from sceneboard.pipeline import build

CACHE = FOLDER / "cache"
UNTOUCHED = asdict(Display(clip={"enabled": False, "origin": [0, 0, 0], "normal": [0, 1, 0]}))
SIZE = {"width": 640, "height": 480}
Json = dict[str, Any]

_PEER_CODE = """export { PerspectiveCamera, Scene, WebGLRenderer } from "three";
export { SparkRenderer, SplatMesh } from "@sparkjsdev/spark";"""


def eyes(side: int) -> list[Json]:
    """A close-up of the first robot's face and hands, and the whole scene from behind. Y is down."""
    middle = 1.05 * (side - 1)
    views = [
        ([-0.7, -1.2, -1.95], [0, -0.45, 0]),
        ([middle + 2.5 * side, -0.4 - 2.1 * side, middle + 3.5 * side], [middle, -0.2, middle]),
    ]
    return [{"position": eye, "target": at, "up": [0, -1, 0], "fov_deg": 30} for eye, at in views]


def write_peer_page() -> None:
    esbuild = [str(ROOT / "node_modules/.bin/esbuild"), "--bundle", "--minify", "--format=esm"]
    code = subprocess.run(esbuild, input=_PEER_CODE.encode(), cwd=ROOT, capture_output=True, check=True)
    (FOLDER / "spark.bin").write_bytes(gzip.compress(code.stdout))
    shutil.copyfile(ROOT / "benchmarks/spark_page.html", FOLDER / "spark.html")


def picture(data_url: str) -> Image.Image:
    return Image.open(io.BytesIO(decoded(data_url))).convert("RGBA")


def spark_pictures(address: str, file: Path, side: int) -> list[Image.Image]:
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}spark.html")
        page.wait_for_function("window.draw !== undefined")
        return list(
            map(
                picture, page.evaluate("shots => draw(shots)", {"url": file.name, "eyes": eyes(side), **SIZE})
            )
        )


def our_pictures(scene: PackedScene, side: int) -> tuple[list[Image.Image], Image.Image, Image.Image]:
    """The whole scene from each eye. Then it and its preview as a page first shows them."""
    stages = [{"name": "geometry", "files": list(scene.files("preview"))}]
    preview = PackedScene(scene.manifest | {"stages": stages}, None)  # type: ignore[arg-type]
    framing = Framing(scene.manifest["focus"], None)
    with open_studio(Cache(CACHE)) as studio:
        studio.open(Path("preview"), preview, framing)
        first = picture(studio.ask("picture", index=0, **SIZE))
        studio.open(Path("whole"), scene, framing)
        last = picture(studio.ask("picture", index=0, **SIZE))
        states = (UNTOUCHED | {"eye": eye} for eye in eyes(side))
        views = [studio.ask("inspect", state=state, background="transparent", **SIZE) for state in states]
    return list(map(picture, views)), first, last


def psnr(first: Image.Image, second: Image.Image) -> float:
    error = (np.asarray(on_white(first), float) - np.asarray(on_white(second), float)) / 255
    return float(-10 * np.log10((error**2).mean()))


def first_frames(address: str, ply: Path, spz: Path, side: int) -> tuple[Json, Json]:
    """Ours is the hero of a whole home page, and Spark's page has a canvas of that size and nothing else."""
    snapshot = FOLDER / "snapshot"
    (snapshot / "scenes/robot").mkdir(parents=True, exist_ok=True)
    (snapshot / "scenes/robot/heron.ply").unlink(missing_ok=True)
    (snapshot / "scenes/robot/heron.ply").hardlink_to(ply)
    (snapshot / "data.csv").write_text("model,case,score\nheron,robot,0.7\ntern,robot,0.5\n")
    (snapshot / "site.yaml").write_text("title: Splat benchmark\nsample: true\n")
    build(snapshot, FOLDER / "site", CACHE)

    def load(url: str) -> Json:
        with chromium() as browser, slow_page(browser) as page:
            page.add_init_script(STOPWATCH)
            page.goto(url, wait_until="commit")
            page.wait_for_function("window.marks?.first", timeout=PATIENCE_MS, polling=100)
            return dict(page.evaluate(_MARKS))

    ours = load(f"{address}site/index.html")
    shots = json.dumps({"eyes": eyes(side)[1:], "width": ours["width"], "height": ours["height"]})
    return ours, load(f"{address}spark.html?{urlencode({'file': spz.name, 'shots': shots})}")


_MARKS = """() => {
  const { width, height } = document.querySelector("scene-view canvas, body > canvas:not([hidden])");
  return { ...marks, width, height };
}"""
