import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from scripts.science_example import engineering, life

FOLDER = Path(__file__).parents[2] / "examples" / "science"
ASSETS: dict[str, Callable[[Path], None]] = {
    "protein/input.pdb": life.helix_bundle,
    "molecule/input.sdf": life.caffeine,
    "crystal/input.cif": life.rock_salt,
    "scan/input.nii.gz": life.head_phantom,
    "assembly/input.step": engineering.bracket,
    "building/input.ifc": engineering.pavilion,
    "robot/input.urdf": engineering.arm,
    "terrain/input.laz": engineering.hill,
    "ring/input.ply": engineering.ring,
    "stairs/input.usda": engineering.stairs,
}
SKILLS = {"heron": 0.8, "tern": 0.55, "wren": 0.3}


def main() -> None:
    shutil.rmtree(FOLDER / "scenes", ignore_errors=True)
    for name, write in ASSETS.items():
        path = FOLDER / "scenes" / name
        path.parent.mkdir(parents=True)
        write(path)
    rng = np.random.default_rng(8)
    rows = [
        f"{model},{Path(name).parent},{int(rng.random() < skill)}\n"
        for model, skill in SKILLS.items()
        for name in ASSETS
    ]
    (FOLDER / "data.csv").write_text("model,case,score\n" + "".join(rows))


if __name__ == "__main__":
    main()
