"""A small benchmark, and submissions to it."""

from sceneboard import check_submission
from tests.snapshots import write_snapshot

SCORES = {"heron": (0.9, 0.8, 0.7), "tern": (0.6, 0.5, 0.4), "wren": (0.3, 0.2, 0.1)}
TABLE = "model,case,score\n" + "".join(
    f"{model},{case},{score}\n"
    for model, own in SCORES.items()
    for case, score in zip("abc", own, strict=True)
)
GOOD = "case,score,cost\na,0.7,1\nb,0.6,2\nc,0.5,3\n"


def with_private(first=0.25, second=0.75, ids=("held-1", "held-2")):
    """The table and settings of the benchmark with two private cases."""
    rows = "".join(f"{model},{ids[0]},{first}\n{model},{ids[1]},{second}\n" for model in SCORES)
    return TABLE + rows, {"cases": {case: {"private": True} for case in ids}}


def submit(place, results=GOOD, files=None, model="name: Osprey\n", name="osprey"):
    own = {"model.yaml": model} | ({"results.csv": results} if results else {}) | (files or {})
    return write_snapshot(place / name, None, None, own)


def checked(folder, src, **options):
    return check_submission(folder, src, src / ".cache", **options)
