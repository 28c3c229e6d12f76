"""Says which media files match no trial, and what they were probably meant to be called."""

from collections.abc import Collection, Sequence
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from sceneboard.formats.kinds import scene_stem
from sceneboard.snapshot.keys import GROUND_TRUTH, REFERENCES, path_part
from sceneboard.snapshot.spelling import closest, fold

MOST_LISTED = 20
_GROUND_TRUTH_NAMES = ("gt", "ref", "reference", "target", "truth")
_LAYOUTS = {
    "scenes": "scenes/<case>/<model>.glb",
    "gallery": "gallery/img/<case>/<model>/<any name>.png",
    "grids": "grids/<case>-compare.mp4",
    "usage": "usage/<case>/<model>.jsonl",
}


def unmatched_note(paths: Sequence[Path], folder: Path, trials: pd.DataFrame) -> str:
    cases, subjects = list(trials["case"].unique()), [*trials["model"].unique(), *REFERENCES]
    lines = ["These files match no trial and are left out:"]
    for path in paths[:MOST_LISTED]:
        top, *parts = path.relative_to(folder).parts
        meant = _meant_scene(parts, cases, subjects) if top == "scenes" else None
        if meant and meant != parts:
            lines.append(f"  {path}: did you mean {'/'.join([top, *meant])}?")
        else:
            lines.append(f"  {path}: expected {_LAYOUTS[top]}, for a row of the table.")
    if len(paths) > MOST_LISTED:
        lines.append(f"  and {len(paths) - MOST_LISTED:,} more.")
    return "\n".join(lines)


def _meant_scene(parts: Sequence[str], cases: Collection[str], subjects: Collection[str]) -> list[str] | None:
    """Mends a slip in either name, or the two the wrong way round."""
    if len(parts) < 2:
        return None
    *level, above, name = parts
    stem = scene_stem(Path(name))
    for case, subject in ((above, stem), (stem, above)):
        case = closest(unquote(case), cases)
        subject = (
            GROUND_TRUTH if fold(subject) in _GROUND_TRUTH_NAMES else closest(unquote(subject), subjects)
        )
        if case and subject:
            return [*level, path_part(case), path_part(subject) + name.removeprefix(stem)]
    return None
