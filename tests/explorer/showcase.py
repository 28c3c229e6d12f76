"""A small snapshot with one of everything that the explorer and the gallery show."""

from io import BytesIO

from PIL import Image

from sceneboard.model.trial import path_part
from tests.snapshots import write_snapshot
from tests.viewer.shapes import ball

ODD_MODEL = 'x/<img src=x onerror="window.hacked=1">&\''
ODD_CASE = "</script><b>..?a=1#b"
ODD_PROMPT = "Build <b>this</b> & </script>"

CASES = ("harbour", "village", ODD_CASE)
SCORES = {
    "heron": (0.9, 0.7249, 0.5),
    "tern": (0.4, 0.7249, 0.6),
    "kite": (0.3, "invalid", 0.2),
    ODD_MODEL: (0.2, 0.1, 0.1),
    "wren": (0.95, None, None),
}

SITE = {
    "title": "Showcase",
    "sample": True,
    "tracks": {
        "build": {"name": "Build", "components": {"layout": "Layout"}},
        "error": {"name": "Error", "metric": "Error", "better": "lower"},
    },
    "models": {
        "heron": {"name": "Heron", "provider": "Lab A"},
        "tern": {"name": "Tern", "provider": "Lab B"},
        "kite": {"name": "Kite", "self_hosted": True},
    },
    "cases": {
        "harbour": {
            "name": "Harbour",
            "prompt": "Build a harbour.",
            "links": {"<b>Demo": "https://example.org/demo"},
        },
        ODD_CASE: {"prompt": ODD_PROMPT},
        "secret-a": {"private": True, "prompt": "hidden words"},
        "secret-b": {"private": True},
    },
    "credits": {"scenes/build/harbour/*": {"author": "Sample Studio", "licence": "CC0"}},
    "originals": {"download": True, "viewer": "https://viewer.example/?model={url}"},
}


def picture(colour):
    saved = BytesIO()
    Image.new("RGB", (64, 48), colour).save(saved, "PNG")
    return saved.getvalue()


def _rows():
    for model, scores in SCORES.items():
        for case, score in zip((*CASES, "secret-a", "secret-b"), (*scores, 0.5, 0.5), strict=True):
            trial = {"track": "build", "model": model, "case": case, "cost": None if model == "kite" else 1.5}
            if score == "invalid":
                yield trial | {"status": "invalid"}
            elif score is not None:
                yield trial | {"score": score, "layout": 0.25}
    for model, scores in {"heron": ((1, 3), (8, 8)), "tern": ((4, 6), (7, 7))}.items():
        for case, runs in zip(("harbour", "village"), scores, strict=True):
            for run, score in enumerate(runs, 1):
                yield {"track": "error", "model": model, "case": case, "run": run, "score": score}


def showcase(folder):
    files = {
        "scenes/build/harbour/heron.glb": ball(texture_size=1024),
        "scenes/build/harbour/tern.glb": ball((0, 0, 1)),
        "scenes/build/harbour/input.glb": ball((0, 1, 0)),
        "scenes/build/harbour/ground-truth.glb": ball((1, 0, 0)),
        "scenes/error/harbour/heron@1.glb": ball((1, 0, 0)),
        "scenes/error/harbour/heron@2.glb": ball((0, 0, 1)),
        "grids/build/harbour-compare.jpg": picture("navy"),
        "grids/build/village-compare.jpg": picture("teal"),
    }
    pictured = [("harbour", "heron"), ("village", "heron"), ("village", "tern"), (ODD_CASE, ODD_MODEL)]
    for case, model in pictured:
        for view, colour in enumerate(("red", "green", "blue", "gray"), 1):
            files[f"gallery/img/build/{path_part(case)}/{path_part(model)}/{view}.png"] = picture(colour)
    return write_snapshot(folder, list(_rows()), SITE, files)
