"""The packer against `gltf-transform optimize` and gltfpack, on composed levels and on the corpus.

Usage: python -m benchmarks.bench_packer [levels] [looks] [versions] [rebuild] [corpus] [bytes]
           [--sizes 1 2 3] [--rounds 3]
"""

import argparse
import gzip
import shutil
import statistics
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from benchmarks.levels import FIRST_SEED, composed_level
from benchmarks.likeness import open_stage, overlap, ssim
from benchmarks.measure import PEERS, SCENEBOARD, SCRATCH, Command, corpus, print_table, run, side_by_side
from benchmarks.versions import level_version
from sceneboard import pack
from sceneboard.browser.chromium import chromium

WORK = SCRATCH / "packer"
OUT = WORK / "out"
PARTS = ("levels", "looks", "versions", "rebuild", "corpus", "bytes")
SITE_SCENES = 12
VERSIONS = 10


class Target(NamedTuple):
    name: str
    must: float
    goal: float

    def row(self, figures: Sequence[float]) -> list[str]:
        mean, sign = statistics.geometric_mean(figures), 1 if self.goal > self.must else -1
        verdict = (
            "goal"
            if sign * mean >= sign * self.goal
            else "met"
            if sign * mean >= sign * self.must
            else "MISSED"
        )
        each = " / ".join(f"{figure:.3g}" for figure in figures)
        return [self.name, each, f"{mean:.3g}", f"{self.must:g}", f"{self.goal:g}", verdict]


def print_targets(title: str, results: dict[Target, list[float]]) -> None:
    header = ["", "Each", "Geometric mean", "Must reach", "Go for", "Verdict"]
    print_table(title, header, [target.row(figures) for target, figures in results.items()])


def ours(scene: Path) -> Command:
    return [SCENEBOARD, "pack", scene, "--out", OUT / "ours"]


def peer(scene: Path, *options: str) -> Command:
    settings = ["--compress", "meshopt", "--texture-compress", "webp", "--texture-size", "512"]
    return [PEERS / ".bin/gltf-transform", "optimize", scene, OUT / "peer.glb", *settings, *options]


def gltfpack(scene: Path) -> Command:
    return [PEERS / ".bin/gltfpack", "-i", scene, "-o", OUT / "gltfpack.glb", "-cc", "-mi"]


def clear_output() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)


def peer_bytes(scene: Path, *options: str) -> tuple[int, int]:
    """As written, and gzipped."""
    run(peer(scene, *options))
    data = (OUT / "peer.glb").read_bytes()
    return len(data), len(gzip.compress(data, 6))


def gltfpack_geometry_bytes(scene: Path) -> int:
    """Its file less the images, which it leaves untouched."""
    run(gltfpack(scene))
    data = (OUT / "gltfpack.glb").read_bytes()
    document = orjson.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    views = [document["bufferViews"][image["bufferView"]] for image in document["images"]]
    return len(data) - sum(int(view["byteLength"]) for view in views)


def bench_levels(levels: list[Path], rounds: int) -> None:
    results: dict[Target, list[float]] = {}
    rows = []
    for level in levels:
        commands = {"sceneboard": ours(level), "gltf-transform": peer(level), "gltfpack": gltfpack(level)}
        usage = side_by_side(commands, rounds, clear_output)
        stages = pack(level, OUT / "ours").stage_bytes
        first, total = stages["preview"] or stages["geometry"], sum(stages.values())
        default, whole = peer_bytes(level), peer_bytes(level, "--simplify", "false")
        mine, theirs = usage["sceneboard"], usage["gltf-transform"]
        for target, figure in {
            Target("Times faster", 4, 5): theirs.seconds / mine.seconds,
            Target("Peak memory", 0.5, 0.33): mine.peak_mb / theirs.peak_mb,
            Target("Times fewer bytes before the first frame", 30, 50): default[0] / first,
            Target("The same, peer gzipped", 20, 50): default[1] / first,
            Target("All stages, against `--simplify false`", 0.55, 0.45): total / whole[0],
            Target("All stages, peer gzipped", 0.85, 0.45): total / whole[1],
        }.items():
            results.setdefault(target, []).append(figure)
        sizes = {
            "sceneboard": " + ".join(f"{size:,}" for size in stages.values() if size),
            "gltf-transform": f"{default[0]:,} ({whole[0]:,} with every triangle)",
            "gltfpack": f"{gltfpack_geometry_bytes(level):,} (geometry only)",
        }
        rows += [
            [level.stem, tool, f"{use.seconds:.2f}", f"{use.peak_mb:.0f}", sizes[tool]]
            for tool, use in usage.items()
        ]
    print_table("Packing composed levels", ["Level", "Tool", "Seconds", "Peak MB", "Bytes"], rows)
    print_targets("Against gltf-transform", results)


def bench_looks(levels: list[Path]) -> None:
    overlaps, framed, drawn = [], [], []
    with chromium() as browser:
        for level in levels:
            with open_stage(browser) as stage:
                scene = pack(level, OUT / "ours")
                box = scene.manifest["focus"]
                stage.show_source(level)
                picture, silhouettes = stage.draw(box), stage.silhouettes(box)
                stage.show_packed(scene, OUT / "ours", scene.manifest["stages"][0]["name"])
                overlaps.append(overlap(silhouettes, stage.silhouettes(box)))
                stage.show_packed(scene, OUT / "ours", "textures")
                final = stage.draw(box)
                framed.append(ssim(picture, final, whole_frame=True))
                drawn.append(ssim(picture, final))
    print_targets(
        "Against the source",
        {
            Target("Preview's silhouette overlap", 0.9, 0.95): overlaps,
            Target("Final SSIM", 0.98, 0.99): framed,
            Target("The same, drawn pixels only", 0.98, 0.99): drawn,
        },
    )


def build_of(scenes: Mapping[tuple[str, str], Path]) -> Command:
    """Make a snapshot of each model's scene for each case, and return the command that builds it."""
    snapshot = WORK / "snapshot"
    shutil.rmtree(snapshot, ignore_errors=True)
    rows = ["model,case,score"]
    for number, ((model, case), scene) in enumerate(scenes.items()):
        (snapshot / "scenes" / case).mkdir(parents=True, exist_ok=True)
        (snapshot / "scenes" / case / f"{model}.glb").hardlink_to(scene)
        rows.append(f"{model},{case},{number / len(scenes):.2f}")
    (snapshot / "data.csv").write_text("\n".join(rows))
    return [SCENEBOARD, "build", "--src", snapshot, "--out", OUT / "site", "--cache", OUT / "cache"]


def bench_versions(millions: float, rounds: int) -> None:
    """The build also writes 2048 px textures, previews and the pages. The peer runs on each version."""
    versions = [level_version(composed_level(millions), number) for number in range(VERSIONS)]
    build = build_of({(f"agent-{number}", "level"): path for number, path in enumerate(versions)})
    commands = {"cold": build} | {path.name: peer(path) for path in versions}
    usage = side_by_side(commands, rounds, clear_output)
    cold, theirs = usage.pop("cold"), sum(each.seconds for each in usage.values())
    title = (
        f"{VERSIONS} versions of a level of {millions:g} M triangles: a cold build takes {cold.seconds:.2f} s"
        f" and {cold.peak_mb:.0f} MB, gltf-transform {theirs:.2f} s"
    )
    print_targets(title, {Target("Times faster", 6, 10): [theirs / cold.seconds]})


def bench_rebuild(millions: float, rounds: int) -> None:
    build = build_of(
        {
            (f"agent-{number % 4}", f"case-{number // 4}"): composed_level(millions, FIRST_SEED + number)
            for number in range(SITE_SCENES)
        }
    )
    cold = side_by_side({"cold": build}, rounds, clear_output)["cold"].seconds
    warm = side_by_side({"warm": build}, rounds)["warm"].seconds
    title = f"{SITE_SCENES} scenes of {millions:g} M triangles: {cold:.2f} s cold, {warm:.2f} s unchanged"
    print_targets(title, {Target("Times faster when unchanged", 10, 30): [cold / warm]})


def bench_corpus(rounds: int) -> None:
    rows = []
    folder = corpus() / "gltf"
    for path in sorted(folder.rglob("*.gl*")):
        stages = pack(path, OUT / "ours").stage_bytes
        mine = side_by_side({"ours": ours(path)}, rounds, clear_output)["ours"]
        try:
            theirs = side_by_side({"peer": peer(path)}, rounds, clear_output)["peer"]
            compared = [f"{theirs.seconds:.2f}", f"{peer_bytes(path, '--simplify', 'false')[0]:,}"]
        except SystemExit:
            compared = ["fails", ""]
        first = stages["preview"] or stages["geometry"]
        rows.append(
            [
                path.relative_to(folder),
                f"{mine.seconds:.2f}",
                f"{first:,}",
                f"{sum(stages.values()):,}",
                *compared,
            ]
        )
    header = [
        "Model",
        "Seconds",
        "First frame",
        "All stages",
        "Peer's seconds",
        "Peer's bytes, every triangle",
    ]
    print_table("Packing the corpus", header, rows)


def bench_bytes() -> None:
    rows, folder = [], corpus() / "gltf"
    for path in sorted(folder.rglob("*.gl*")):
        mine = sum(pack(path, OUT / "ours").stage_bytes.values())
        try:
            theirs = peer_bytes(path, "--simplify", "false")[0]
            compared = [f"{theirs:,}", f"{mine / theirs:.2f}", "met" if mine <= theirs else "MISSED"]
        except SystemExit:
            compared = ["fails", "", ""]
        rows.append([path.relative_to(folder), f"{mine:,}", *compared])
    header = ["Model", "All stages", "Peer's bytes, every triangle", "Ratio", "No larger"]
    print_table("Bytes of each real model", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--sizes", nargs="+", type=float, default=[1, 2, 3], help="millions of triangles")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    clear_output()
    if "levels" in options.parts:
        bench_levels([composed_level(size) for size in options.sizes], options.rounds)
    if "looks" in options.parts:
        bench_looks([composed_level(size) for size in options.sizes])
    if "versions" in options.parts:
        bench_versions(options.sizes[0], options.rounds)
    if "rebuild" in options.parts:
        bench_rebuild(options.sizes[0], options.rounds)
    if "corpus" in options.parts:
        bench_corpus(options.rounds)
    if "bytes" in options.parts:
        bench_bytes()


if __name__ == "__main__":
    main()
