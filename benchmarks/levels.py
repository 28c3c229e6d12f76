"""Level-sized scenes, composed from the corpus once and then kept."""

from pathlib import Path

from benchmarks.compose_scene import compose
from benchmarks.measure import SCRATCH, corpus

# The packer was tuned on seeds below 200.
FIRST_SEED = 200


def composed_level(millions: float, seed: int | None = None) -> Path:
    """A GLB that draws this many million triangles."""
    seed = FIRST_SEED + round(millions) if seed is None else seed
    path = SCRATCH / "levels" / f"level-{millions:g}m-{seed}.glb"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        compose(corpus() / "gltf", seed, millions)[0].write(unfinished)
        unfinished.replace(path)
    return path
