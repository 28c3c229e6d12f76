"""How soon a built page shows a 2 M triangle scene, against <model-viewer>; and memory over 100 scenes."""

import argparse
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.levels import composed_level
from benchmarks.measure import PEERS, SCRATCH, corpus, print_table
from benchmarks.network import slow_page
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host
from sceneboard.pipeline import build

FOLDER = SCRATCH / "viewer"
PATIENCE_MS = 600_000

# The peer at its best: its file is preloaded, and its meshopt decoder is switched on with no request.
PEER_PAGE = """<!doctype html><link rel="icon" href="data:,">
<link rel="preload" as="fetch" crossorigin href="scene.glb">
<script>self.ModelViewerElement = { meshoptDecoderLocation: "data:text/javascript," }</script>
<script type="module" src="model-viewer.min.js"></script>
<model-viewer src="scene.glb" camera-controls style="width: %(width)fpx; height: %(height)fpx"></model-viewer>
"""

# Either viewer's word is checked by reading its pixels, which also waits for the GPU to finish.
STOPWATCH = """
const hasPixels = (canvas) => {
  if (!canvas?.width) return false;
  const probe = new OffscreenCanvas(16, 16).getContext("2d");
  probe.drawImage(canvas, 0, 0, 16, 16);
  return probe.getImageData(0, 0, 16, 16).data.some(Boolean);
};
window.marks = {};
const mark = (name, canvas) => {
  if (hasPixels(canvas())) marks[name] ??= performance.now() / 1000;
  else requestAnimationFrame(() => mark(name, canvas));
};
document.addEventListener("scene-status", ({ target, detail }) => {
  if (target !== document.querySelector("scene-view")) return;
  const canvas = () => target.querySelector("canvas");
  if (detail.state === "ready" && !marks.first) mark("first", canvas);
  if (detail.stage === "textures" && !marks.textured) mark("textured", canvas);
});
document.addEventListener("load", ({ target }) => {
  if (target.localName !== "model-viewer") return;
  for (const name of ["first", "textured"]) mark(name, () => target.shadowRoot.querySelector("canvas.show"));
}, true);
"""

# A query makes each visit a scene of its own, which is downloaded, decoded and uploaded afresh.
VISIT = """(view, visit) => new Promise((resolve) => {
  view.addEventListener("scene-status", ({ detail }) => {
    if (detail.stage === "textures" && !detail.busy) resolve();
  });
  view.setAttribute("src", `${view.getAttribute("src").split("?")[0]}?visit=${visit}`);
})"""


@dataclass(frozen=True)
class Load:
    first_frame: float
    textured: float
    kilobytes_before_first_frame: float


def our_site(name: str, scene: Path) -> Path:
    """A whole site, whose home page has `scene` as its hero."""
    snapshot = FOLDER / f"{name}-snapshot"
    (snapshot / "scenes/level").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(scene, snapshot / "scenes/level/heron.glb")
    (snapshot / "data.csv").write_text("model,case,score,cost\nheron,level,0.7,1.5\ntern,level,0.5,0.4\n")
    (snapshot / "site.yaml").write_text("title: Viewer benchmark\nsample: true\n")
    build(snapshot, FOLDER / name, FOLDER / "cache")
    return FOLDER / name


def peer_site(scene: Path) -> None:
    folder = FOLDER / "peer"
    folder.mkdir(parents=True, exist_ok=True)
    options = ["--compress", "meshopt", "--texture-compress", "webp", "--texture-size", "512"]
    command = [
        str(PEERS / ".bin/gltf-transform"),
        "optimize",
        str(scene),
        str(folder / "scene.glb"),
        *options,
    ]
    subprocess.run(command, check=True, capture_output=True)
    shutil.copy(PEERS / "@google/model-viewer/dist/model-viewer.min.js", folder)


def size_peer_like_ours(address: str) -> None:
    with chromium() as browser:
        page = browser.new_page(java_script_enabled=False)
        page.goto(f"{address}ours/index.html")
        (FOLDER / "peer/index.html").write_text(PEER_PAGE % page.locator("scene-view").first.bounding_box())


def cold_load(url: str) -> Load:
    """In a new browser, so that no file and no compiled shader is cached."""
    with chromium() as browser, slow_page(browser) as page:
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.marks?.textured", timeout=PATIENCE_MS, polling=250)
        marks = page.evaluate("marks")
        received = page.evaluate("""performance.getEntries()
            .filter((entry) => entry.responseEnd < marks.first * 1000)
            .reduce((sum, entry) => sum + entry.encodedBodySize, 0)""")
    return Load(marks["first"], marks["textured"], received / 1000)


def time_loads(address: str, millions: float, rounds: int) -> None:
    scene = composed_level(millions)
    our_site("ours", scene)
    peer_site(scene)
    size_peer_like_ours(address)
    runs = [[cold_load(f"{address}{name}/index.html") for name in ("ours", "peer")] for _ in range(rounds)]

    rows = []
    for label, field, target in [
        ("First 3D frame, s", "first_frame", "4x"),
        ("Fully textured, s", "textured", "2x"),
        ("Files complete by the first frame, kB", "kilobytes_before_first_frame", ""),
    ]:
        ours, peer = (
            statistics.median(getattr(load, field) for load in side) for side in zip(*runs, strict=True)
        )
        rows.append([label, f"{ours:,.2f}", f"{peer:,.2f}", f"{peer / ours:.1f}x", target])
    title = f"Cold load of {millions:g} M triangles at 10 Mbit/s and 40 ms, with software WebGL"
    print_table(title, ["", "Sceneboard's home page", "model-viewer alone", "Ratio", "Target"], rows)


def resident_megabytes(browser: Browser) -> float:
    """Of all Chromium's processes. With software WebGL that includes the GPU's memory.

    Under Playwright this also creeps up with every download, even on a page that only fetches.
    """
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = ",".join(str(process["id"]) for process in processes)
    return sum(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split())) * 1024 / 1e6


def measure_memory(address: str, scenes: int) -> None:
    our_site("tour", corpus() / "gltf/littlest-tokyo.glb")
    resident, heap = {}, {}
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 900}, reduced_motion="reduce")
        page.goto(f"{address}tour/index.html")
        page.wait_for_selector("scene-view[data-state=ready]", timeout=PATIENCE_MS)
        for visit in range(1, scenes + 1):
            page.locator("scene-view").first.evaluate(VISIT, visit)
            if visit == 1 or visit % max(1, scenes // 4) == 0:
                page.request_gc()
                resident[visit] = resident_megabytes(browser)
                usage = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")
                heap[visit] = (usage["usedSize"] + usage["backingStorageSize"]) / 1e6
    rows = [
        ["The page's objects and buffers, MB", *map(round, heap.values())],
        ["All of Chromium, MB", *map(round, resident.values())],
    ]
    print_table("Memory while visiting scenes in turn", ["Scenes visited", *map(str, heap)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=float, default=2, help="triangles in the timed scene")
    parser.add_argument("--rounds", type=int, default=3, help="0 skips the timing")
    parser.add_argument("--scenes", type=int, default=100, help="0 skips the memory tour")
    arguments = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with host(FOLDER) as address:
        if arguments.rounds:
            time_loads(address, arguments.millions, arguments.rounds)
        if arguments.scenes:
            measure_memory(address, arguments.scenes)


if __name__ == "__main__":
    main()
