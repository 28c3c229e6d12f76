"""`render` and `qa` as whole processes, side by side with release 0.2.0 and with F3D.

Usage: python -m benchmarks.bench_drawing [pictures] [likeness] [f3d] [video] [level_video] [qa]
           [--small] [--rounds N]
F3D comes with the `bench` extra. The videos need ffmpeg.
"""

import argparse
import shutil
import statistics
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from benchmarks.levels import FIRST_SEED, composed_level
from benchmarks.likeness import ssim
from benchmarks.measure import ROOT, SCRATCH, Command, corpus, print_table, run
from benchmarks.release import python_of, released_checkout
from benchmarks.versions import level_version

FOLDER = SCRATCH / "drawing"
PICTURES = "gallery/**/*.webp"
MODEL_FILES = shutil.ignore_patterns("*.glb", "*.gltf")
MODELS = (
    "room", "bridge-garden", "knight", "mixer", "hotel-room", "dream-apartment", "chess-board",
    "littlest-tokyo",
)  # fmt: skip
SHORT_JOB = ("knight", "mixer", "sheen-cloth", "normal-tangent", "alpha-modes", "fox")
# F3D's wheel refuses the first six. Of the last it draws none of the 1,899 instances.
NOT_FOR_F3D = (
    "bridge-garden", "dream-apartment", "hotel-room", "ktx2-tile", "room", "SpecGlossVsMetalRough",
    "24_gpu_instancing",
)  # fmt: skip

# Keeps each frame as a PNG. The module that encodes them is `run` in 0.2.0, and `jobs` since.
RENDER_WITHOUT_LOSS = """
import sys
from sceneboard.rendering import render
for name in ("run", "jobs"):
    if module := sys.modules.get(f"sceneboard.rendering.{name}"):
        module.to_webp = bytes
render(sys.argv[1], videos=False, cache=sys.argv[2])
"""

Row = list[str]


class Side:
    """One version, with a snapshot and a cache of its own. It has built the site, which is not timed."""

    def __init__(self, name: str, checkout: Path, source: Path) -> None:
        self.checkout, self.source, self.folder = checkout, source, FOLDER / name
        self.snapshot, self.site = self.folder / "snapshot", self.folder / "site"
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(source, self.snapshot)
        self.packed = self.folder / "packed"
        run(self.command("build", "--src", self.snapshot, "--out", self.site, "--cache", self.packed))

    def command(self, *arguments: str | Path) -> Command:
        return python_of(self.checkout, "-m", "sceneboard", *arguments)

    def empty_cache(self) -> Path:
        """Of all but the packed scenes."""
        shutil.rmtree(cache := self.folder / "cache", ignore_errors=True)
        return shutil.copytree(self.packed, cache)

    def render(self, *options: str) -> float:
        for name in ("gallery", "grids"):
            shutil.rmtree(self.snapshot / name, ignore_errors=True)
            if (self.source / name).is_dir():
                shutil.copytree(self.source / name, self.snapshot / name)
        cache = self.empty_cache()
        return run(self.command("render", "--src", self.snapshot, "--cache", cache, *options)).seconds

    def qa(self, *options: str | Path) -> float:
        return run(self.command("qa", self.site, "--report", self.folder / "report", *options)).seconds


def both_versions(source: Path) -> tuple[Side, Side]:
    return Side("now", ROOT, source), Side("released", released_checkout(), source)


def snapshot_of(scenes: dict[tuple[str, str], Path]) -> Path:
    """`scenes` is by case and model."""
    shutil.rmtree(folder := FOLDER / "source", ignore_errors=True)
    for (case, model), file in scenes.items():
        (place := folder / "scenes" / case).mkdir(parents=True, exist_ok=True)
        # A corpus model with a folder of its own has its textures there.
        if file.parents[1].name == "gltf":
            shutil.copytree(file.parent, place, ignore=MODEL_FILES, dirs_exist_ok=True)
        shutil.copyfile(file, place / f"{model}{file.suffix}")
    (folder / "data.csv").write_text("model,case,score\n" + "".join(f"{m},{c},0.5\n" for c, m in scenes))
    (folder / "site.yaml").write_text("title: Drawing benchmark\nsample: true\n")
    return folder


def real_models(names: Sequence[str]) -> dict[tuple[str, str], Path]:
    return {(name, "heron"): corpus() / f"gltf/{name}.glb" for name in names}


def row(name: str, pairs: Sequence[tuple[float, float]], target: str, note: str = "") -> Row:
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    return [name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}x", target, note]


def similarity(now: Side, released: Side, pattern: str) -> str:
    files = [file.relative_to(released.snapshot) for file in sorted(released.snapshot.glob(pattern))]
    pairs = ([Image.open(side.snapshot / file).convert("RGBA") for side in (now, released)] for file in files)
    scores = [ssim(ours, theirs, whole_frame=True) for ours, theirs in pairs]
    return f"SSIM {statistics.mean(scores):.3f}, at least {min(scores):.3f}"


def pictures(small: bool, rounds: int) -> Iterator[Row]:
    names = MODELS[:2] if small else MODELS
    now, released = both_versions(snapshot_of(real_models(names)))
    pairs = [(now.render("--no-videos"), released.render("--no-videos")) for _ in range(rounds)]
    note = f"As saved: {similarity(now, released, PICTURES)}"
    yield row(f"{4 * len(names)} pictures of real models, against 0.2.0", pairs, "3x", note)


def likeness(small: bool, rounds: int) -> Iterator[Row]:
    """Of the frames alone. Two lossy encodings differ even where their frames hardly do."""
    sides = both_versions(snapshot_of(real_models(MODELS[:2] if small else MODELS)))
    for side in sides:
        run(python_of(side.checkout, "-c", RENDER_WITHOUT_LOSS, side.snapshot, side.empty_cache()))
    yield ["Their frames before encoding, against 0.2.0's", "", "", "", "0.98", similarity(*sides, PICTURES)]


def f3d(small: bool, rounds: int) -> Iterator[Row]:
    """Both draw with the system's driver: a short job, then every corpus model that F3D draws."""
    files = (file for file in sorted(corpus().glob("gltf/**/*.gl*")) if file.stem not in NOT_FOR_F3D)
    jobs = [real_models(SHORT_JOB), {(file.stem, "heron"): file for file in files}]
    for scenes in jobs[:1] if small else jobs:
        now = Side("now", ROOT, snapshot_of(scenes))
        script = ROOT / "benchmarks/f3d_pictures.py"
        peer: Command = [sys.executable, script, FOLDER / "f3d", *scenes.values()]
        # Mesa keeps compiled shaders on disk, for both. The first run fills its store.
        pairs = [(now.render("--no-videos"), run(peer).seconds) for _ in range(rounds + 1)][1:]
        yield row(f"{4 * len(scenes)} pictures of {len(scenes)} real models, against F3D", pairs, "2x")


def video(small: bool, rounds: int) -> Iterator[Row]:
    """Of the sample's harbour. Every scene has its pictures, so only the video is drawn."""
    sample = released_checkout() / "snapshot"
    files = sorted(sample.glob("scenes/harbour/*.glb"))[: 2 if small else 4]
    source = snapshot_of({("harbour", file.stem): file for file in files})
    shutil.copytree(sample / "kit", source / "kit")
    for file in files:
        shutil.copytree(
            sample / "gallery/img/harbour" / file.stem, source / "gallery/img/harbour" / file.stem
        )
    yield video_row(f"A video of {len(files)} scenes, against 0.2.0", source, rounds)


def level_video(small: bool, rounds: int) -> Iterator[Row]:
    """Of two versions of a level, as Code4Scene has them. Stand-in pictures leave only the video to draw."""
    level = composed_level(0.25 if small else 1, seed=FIRST_SEED + 10)
    scenes = {("level", f"model-{number}"): level_version(level, number) for number in range(2)}
    source = snapshot_of(scenes)
    for case, model in scenes:
        (renders := source / "gallery/img" / case / model).mkdir(parents=True)
        for view in range(4):
            Image.new("RGB", (4, 3)).save(renders / f"{view}.png")
    yield video_row("A video of 2 levels, against 0.2.0", source, rounds)


def video_row(name: str, source: Path, rounds: int) -> Row:
    now, released = both_versions(source)
    pairs = [(now.render(), released.render()) for _ in range(rounds)]
    return row(name, pairs, "4x", f"Poster: {similarity(now, released, 'grids/*.jpg')}")


def qa(small: bool, rounds: int) -> Iterator[Row]:
    """Each version checks its own build of 0.2.0's sample. The small form keeps one case's scenes."""
    shutil.rmtree(source := FOLDER / "source", ignore_errors=True)
    shutil.copytree(released_checkout() / "snapshot", source)
    for case in source.glob("scenes/*") if small else ():
        if case.name != "harbour":
            shutil.rmtree(case)
    now, released = both_versions(source)
    first, again = [], []
    for _ in range(rounds):
        cache, theirs = now.empty_cache(), released.qa()
        first.append((now.qa("--cache", cache), theirs))
        again.append((now.qa("--cache", cache), theirs))
    yield row("Default `qa` of the sample, against 0.2.0", first, "4x")
    yield row("The same again, with nothing changed", again, "15x")


def main() -> None:
    parts = {part.__name__: part for part in (pictures, likeness, f3d, video, level_video, qa)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--small", action="store_true", help="fewer scenes")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    # The table comes last, so whatever would stop a part is said before minutes are spent on the others.
    chosen = options.parts or list(parts)
    if unknown := [name for name in chosen if name not in parts]:
        parser.error(f"there is no part called {unknown[0]}. Choose from {', '.join(parts)}.")
    if {"video", "level_video"}.intersection(chosen) and not shutil.which("ffmpeg"):
        parser.error("a video needs ffmpeg on the PATH. Install it, or name the other parts.")
    if "f3d" in chosen and not find_spec("f3d"):
        parser.error("F3D is not installed. Run `scripts/setup bench`, or name the other parts.")
    rows = (each for name in chosen for each in parts[name](options.small, options.rounds))
    print_table("Drawing", ["", "Now, s", "The other, s", "Ratio", "Target", ""], list(rows))


if __name__ == "__main__":
    main()
