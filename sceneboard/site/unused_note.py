"""Says why each unused file was left out, and what it was probably meant to be called."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sceneboard.artifacts.kinds import companion_rule, kind_of, stem_of
from sceneboard.artifacts.listing import OUTPUTS
from sceneboard.model.spelling import closest, fold
from sceneboard.model.trial import FRAMES, GROUND_TRUTH, REFERENCES, path_id, path_part
from sceneboard.site.templates import built_in_templates
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.descriptions import DESCRIPTIONS
from sceneboard.snapshot.tables import SUFFIXES as TABLE_SUFFIXES
from sceneboard.wording import counted

MOST_LISTED = 20
_GROUND_TRUTH_NAMES = ("gt", "ref", "reference", "target", "truth")
_SAVE_AS = {
    **dict.fromkeys((".webm", ".mov", ".avi", ".mkv"), "MP4, with the command in docs/outputs.md"),
    **dict.fromkeys((".tif", ".tiff", ".exr", ".hdr", ".bmp"), "PNG, of 8 or 16 bits"),
    **dict.fromkeys((".fbx", ".blend"), "GLB"),
}
_BY_FOLDER = {
    "scenes": "expected scenes/<case>/<model>.glb, for a row of the table.",
    OUTPUTS: "expected outputs/<case>/<model>/<name>.<suffix>, for a row of the table.",
    "gallery": "expected gallery/img/<case>/<model>/<any name>.png, .jpg or .webp, for a row of the table.",
    "grids": "expected grids/<case>-compare.mp4, for a case of the table.",
    "usage": "expected usage/<case>/<model>.jsonl, for a row of the table.",
    "content": "it is not content/<name>.md, and no prose shows it as a figure.",
    "templates": "it replaces no template that these pages use, and none includes it.",
    "bundles": "no bundle.json lists it.",
    "receipts": "`sceneboard run` did not write it.",
    FRAMES: "it is not a picture of a tool's step.",
}
_FOLDERS = (*_BY_FOLDER, "tasks", "answers")
_UNNAMED = "no scene, prose or setting refers to it."


def unused_note(unused: Sequence[str], snapshot: Snapshot) -> str:
    """`unused` holds paths from the snapshot's top. Each top folder gets a share of the note's few lines."""
    by_folder = defaultdict(list)
    for name in unused:
        by_folder[name.partition("/")[0] if "/" in name else ""].append(name)
    share = max(1, MOST_LISTED // len(by_folder)) if len(unused) > MOST_LISTED else MOST_LISTED

    lines = ["These files are not used:"]
    groups = list(by_folder.items())
    for top, names in groups[:MOST_LISTED]:
        lines += [f"{snapshot.folder / name}: {_reason(name, snapshot)}" for name in names[:share]]
        if len(names) > share:
            lines.append(f"and {len(names) - share:,} more in {snapshot.folder / top}.")
    if others := groups[MOST_LISTED:]:
        count = sum(len(names) for _, names in others)
        lines.append(f"and {count:,} more in {counted(len(others), 'other folder')}.")
    # A name may hold a line break, or a terminal's control codes.
    return "\n  ".join(line if line.isprintable() else repr(line)[1:-1] for line in lines)


def _reason(name: str, snapshot: Snapshot) -> str:
    path = snapshot.folder / name
    top, _, below = name.partition("/")
    # Unlike Path's methods, these take a file that may not be looked at.
    if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114
        return f"this link leads to {path.readlink()}, where there is no file."
    if os.path.isdir(path):  # noqa: PTH112
        return "this link leads outside the snapshot." if path.is_symlink() else "it cannot be opened."
    if not below:
        return _reason_at_top(path)
    if top not in _BY_FOLDER:
        meant = closest(top, _FOLDERS)
        return f"{top}/ is not read. Did you mean {meant}/?" if meant else _UNNAMED
    if top == "scenes":
        return _reason_in_scenes(path, below.split("/"), snapshot)
    if top == OUTPUTS:
        return _reason_in_outputs(path, below.split("/"), snapshot)
    if name.startswith(f"{DESCRIPTIONS}/"):
        return (
            f"expected {DESCRIPTIONS}/<id>.md, for a model or method of the tables that has no `description`."
        )
    if top == "templates" and (meant := closest(below, built_in_templates())) not in ("", below):
        return f"it replaces no template. Did you mean templates/{meant}?"
    return _BY_FOLDER[top]


def _reason_at_top(path: Path) -> str:
    if path.suffix.lower() == ".md":
        return "prose goes in content/."
    if path.suffix.lower() in (".yaml", ".yml"):
        return "settings go in site.yaml, and a YAML table is read only where there is no other."
    if path.suffix.lower() in TABLE_SUFFIXES:
        return "only the tables named data, components, totals, votes and imported are read."
    if path.name.lower().startswith(("data.", "components.", "totals.")):
        return f"a table is read only as {', '.join(TABLE_SUFFIXES)}."
    return _UNNAMED


def _reason_in_scenes(path: Path, parts: list[str], snapshot: Snapshot) -> str:
    kind = kind_of(path)
    if not kind or not kind.is_output:
        return "it is in no known 3D format, and no scene on the site refers to it."
    if rule := companion_rule(kind.stem(path)):
        return rule
    meant = _meant_place([*parts[:-1], stem := stem_of(path)], snapshot)
    if meant and meant != [*parts[:-1], stem]:
        return f"did you mean scenes/{'/'.join(meant)}{path.name.removeprefix(stem)}?"
    return _BY_FOLDER["scenes"]


def _reason_in_outputs(path: Path, parts: list[str], snapshot: Snapshot) -> str:
    if not kind_of(path):
        if wanted := _SAVE_AS.get(path.suffix.lower()):
            return f"{path.suffix} files are not read as outputs. Save it as {wanted}."
        return "it is of no kind that docs/outputs.md lists, and no scene on the site refers to it."
    meant = _meant_place(parts[:-1], snapshot)
    if meant and meant != parts[:-1]:
        return f"did you mean {OUTPUTS}/{'/'.join(meant)}/{path.name}?"
    return companion_rule(stem_of(path)) or _BY_FOLDER[OUTPUTS]


def _meant_place(place: Sequence[str], snapshot: Snapshot) -> list[str] | None:
    """Mends a slip in the case's name or the model's, or the two the wrong way round."""
    if len(place) < 2:
        return None
    cases = set(snapshot.trials["case"].unique()) - snapshot.private_cases
    subjects = [*snapshot.trials["model"].unique(), *REFERENCES]
    *level, above, below = place
    for case, subject in ((above, below), (below, above)):
        case = closest(path_id(case), sorted(cases))
        subject = (
            GROUND_TRUTH if fold(subject) in _GROUND_TRUTH_NAMES else closest(path_id(subject), subjects)
        )
        if case and subject:
            return [*level, path_part(case), path_part(subject)]
    return None
