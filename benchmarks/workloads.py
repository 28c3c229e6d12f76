"""Seeded inputs for the commands and pages, in two sizes."""

import json
import random
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import yaml
from PIL import Image

from benchmarks.measure import SCRATCH
from sceneboard.artifacts.assembly_glb import assembly_glb
from sceneboard.artifacts.frame import Frame
from sceneboard.suites.grid3d.models import grid_model
from sceneboard.suites.grid3d.scenes import make_scene
from tests.snapshots import crowded_snapshot, write_snapshot

RUNS = 3


class Size(NamedTuple):
    name: str
    models: int
    cases: int
    shown_models: int
    shown_cases: int
    """These have a scene for each shown model, and a ground truth."""
    answers: int

    @property
    def trials(self) -> int:
        return self.models * self.cases * RUNS

    @property
    def scenes(self) -> int:
        return (self.shown_models + 1) * self.shown_cases

    def fresh_folder(self, benchmark: str) -> Path:
        folder = SCRATCH / benchmark / self.name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder


# A usual benchmark has some 20 models, 100 cases, a dozen scenes and 6,000 answers.
SIZES = (Size("small", 4, 10, 2, 1, 120), Size("large", 40, 500, 11, 10, 60_000))


def snapshot_with_scenes(folder: Path, size: Size, seed: int) -> Path:
    """The scenes are light and all different. The packer's own benchmark has the heavy ones."""
    snapshot: Path = crowded_snapshot(folder, size.models, size.cases, RUNS, seed)
    models = list(yaml.safe_load((snapshot / "site.yaml").read_bytes())["models"])
    for case in range(size.shown_cases):
        scenes = snapshot / "scenes" / f"case-{case:05}"
        scenes.mkdir(parents=True)
        for number, name in enumerate(["ground-truth", *models[: size.shown_models]]):
            things = make_scene(10, number, seed + case).things
            model = grid_model(things, (thing.name for thing in things))
            (scenes / f"{name}.glb").write_bytes(assembly_glb(model, Frame("Z", "")))
    return snapshot


def harbor_job(folder: Path, trials: int, seed: int) -> Path:
    rng = random.Random(seed)
    for number in range(trials):
        task = f"case-{number // RUNS:05}"
        result = {
            "trial_name": f"{task}__{number:07}",
            "task_name": f"org/{task}",
            "source": "bench",
            "agent_info": {"name": "cli", "model_info": {"name": "heron"}},
            "agent_result": {"n_input_tokens": rng.randrange(9000), "n_output_tokens": rng.randrange(900)},
            "verifier_result": {"rewards": {"reward": rng.random()}},
            "finished_at": "2026-01-01T00:00:00",
        }
        (folder / f"{task}__{number:07}").mkdir(parents=True)
        (folder / f"{task}__{number:07}" / "result.json").write_text(json.dumps(result))
    (folder / "result.json").write_text(json.dumps({"id": "job", "n_total_trials": trials, "stats": {}}))
    return folder


def snapshot_with_metrics(folder: Path, models: int, cases: int, seed: int) -> Path:
    """Eight invented metrics of every aggregate, with as many digits as an evaluation script would write."""
    rng = np.random.default_rng(seed)
    model, case = (axis.ravel() for axis in np.indices((models, cases)))
    skill, ease = rng.uniform(0.2, 0.8, models)[model], rng.normal(0, 0.06, cases)[case]

    def quality() -> np.ndarray:
        return (skill + ease + rng.normal(0, 0.05, len(model))).clip(0.01, 0.99)

    def spent(usual: float) -> np.ndarray:
        return (
            usual
            * np.exp(3 * skill)
            * rng.lognormal(0, 0.5, models)[model]
            * rng.lognormal(0, 0.3, len(model))
        )

    columns = {
        "psnr": (18 + 16 * quality()).round(4),
        "ssim": quality().round(5),
        "lpips": (1 - quality()).round(5),
        "fscore": quality().round(5),
        "chamfer": (0.004 * (1 - quality())).round(8),
        "bytes": spent(5e6).astype(int),
        "seconds": spent(60).round(2),
        "fps": (1e4 / spent(20)).round(2),
    }
    metrics = {
        "psnr": {"name": "PSNR", "unit": "dB", "decimals": 2},
        "ssim": {"name": "SSIM"},
        "lpips": {"name": "LPIPS", "better": "lower"},
        "fscore": {"name": "F-score"},
        "chamfer": {"name": "Chamfer", "better": "lower", "aggregate": "median"},
        "size": {"column": "bytes", "better": "lower", "unit": "MB", "scale": 1e-6, "aggregate": "geometric"},
        "seconds": {"name": "Time", "better": "lower", "unit": "s", "aggregate": "sum"},
        "fps": {"name": "Speed", "unit": "fps", "aggregate": "harmonic"},
    }
    table = pd.DataFrame({"model": model, "case": case, **columns})
    table["model"], table["case"] = (
        table["model"].map("method-{}".format),
        table["case"].map("scene-{}".format),
    )
    site = {"sample": True, "metrics": metrics, "tracks": {"all": {"against": "size"}}}
    write_snapshot(folder, table.to_csv(index=False), site)
    return folder


def snapshot_with_media(folder: Path, models: int, cases: int, seed: int) -> Path:
    """Every model has a small scene and four pictures for every case, and no two files are alike."""
    snapshot = snapshot_with_scenes(folder, Size("", models, cases, models, cases, 0), seed)
    rng = np.random.default_rng(seed)
    for scene in sorted(snapshot.glob("scenes/*/*.glb")):
        renders = snapshot / "gallery/img" / scene.parent.name / scene.stem
        renders.mkdir(parents=True)
        for view in range(1, 5):
            picture = Image.fromarray(rng.integers(0, 256, (6, 8, 3), np.uint8)).resize((48, 36))
            picture.save(renders / f"{view}.png")
    return snapshot
