"""Chooses the qualitative figure's cases and models, and the file and score in each of its cells.

It sees only `Snapshot.artifacts` and `Board.results`, which hold no private case and no secret ground truth.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.commands.export.qualitative.captions import caption, captions_key
from sceneboard.files import as_stored
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.trial import GROUND_TRUTH, INPUT, REFERENCES, TrialId
from sceneboard.site.outputs import showing_order
from sceneboard.standings.board import Board, Case, CaseResults

_USUAL_CASES, _USUAL_MODELS = 4, 5


@dataclass(frozen=True)
class GridWishes:
    """What the author asked for. Whatever is empty is chosen for them."""

    cases: Sequence[str] = ()
    models: Sequence[str] = ()
    output: str | None = None
    view: int = 1

    @property
    def are_stated(self) -> bool:
        return bool(self.cases or self.models or self.output)


@dataclass(frozen=True)
class GridCell:
    artifact: Artifact | None
    caption: str
    """The trial's score, or how it ended. Empty for a reference."""
    is_best: bool = False


@dataclass(frozen=True)
class GridRow:
    case: Case
    cells: list[GridCell]
    scenes: list[Artifact]
    """All of the case's that bear the shown name, chosen or not. The camera is framed on these."""


@dataclass(frozen=True)
class GridPlan:
    headings: list[str]
    rows: list[GridRow]
    key: list[str]


Files = dict[tuple[str, str], list[Artifact]]
"""By case and model, in the order of showing."""


def is_scene(artifact: Artifact) -> bool:
    return isinstance(KINDS[artifact.kind], SceneKind)


def drawable_files(board: Board, artifacts: Sequence[Artifact], folder: Path) -> Files:
    """The board's scenes and pictures. Outputs come before renders, and a first run before later ones."""
    files: Files = defaultdict(list)
    cases = board.results.cases if board.results else []
    own = [each for each in artifacts if each.owner.track == board.id]
    for role in (ArtifactRole.OUTPUT, ArtifactRole.RENDER):
        shown = (each for each in own if each.role is role and (is_scene(each) or each.kind == "picture"))
        for each in sorted(shown, key=lambda each: (showing_order(each), each.owner.run.zfill(20))):
            files[each.owner.case, each.owner.model].append(each)
    for case in cases:
        for image in case.config.images[:1]:
            owner, path = TrialId(board.id, case.id, INPUT), as_stored(folder / image)
            files[case.id, INPUT].append(Artifact(owner, ArtifactRole.RENDER, image, "picture", path))
    return dict(files)


def plan_grid(board: Board, files: Files, wishes: GridWishes) -> GridPlan | None:
    """None if no chosen model has anything to show on a chosen case.

    By default: the featured cases, or else the first; the best-ranked models; their commonest output.
    """
    if (results := board.results) is None:
        return None
    labels = {model.id: model.label for model in results.models}
    candidates = [model for model in wishes.models or labels if model in labels]

    def shows(case: str, model: str) -> bool:
        return any(wishes.output in (None, each.name) for each in files.get((case, model), ()))

    cases = {case.id: case for case in results.cases}
    if wishes.cases:
        rows = [cases[case] for case in wishes.cases if case in cases]
    else:
        rows = [case for case in results.cases if any(shows(case.id, model) for model in candidates)]
        rows = ([case for case in rows if case.config.featured] or rows)[:_USUAL_CASES]
    showing = [model for model in candidates if any(shows(case.id, model) for case in rows)]
    if not showing:
        return None
    models = candidates if wishes.models else showing[:_USUAL_MODELS]

    columns = [
        own
        for own in (INPUT, *models, GROUND_TRUTH)
        if own in models or any((case.id, own) in files for case in rows)
    ]
    return GridPlan(
        [labels.get(own) or REFERENCES[own] for own in columns],
        [_row(results, case, columns, files, wishes) for case in rows],
        captions_key(results),
    )


def _row(results: CaseResults, case: Case, columns: list[str], files: Files, wishes: GridWishes) -> GridRow:
    firsts = [files[case.id, own][0] for own in columns if own not in REFERENCES and (case.id, own) in files]
    names = Counter(each.name for each in firsts if each.role is ArtifactRole.OUTPUT)
    name = wishes.output or next((name for name, _ in names.most_common(1)), "")

    def shown(subject: str) -> Artifact | None:
        """Only files of one name are comparable, but an input is often of another kind altogether."""
        own = files.get((case.id, subject), [])
        named = [each for each in own if each.role is ArtifactRole.OUTPUT and each.name == name]
        renders = [each for each in own if each.role is ArtifactRole.RENDER and not wishes.output]
        return next(iter(named or (own if subject == INPUT else renders)), None)

    artifacts = [shown(subject) for subject in columns]
    scores = [
        caption(results, case, subject, own.owner.run if own else "")
        for subject, own in zip(columns, artifacts, strict=True)
    ]
    merits = [None if value is None else results.metric.sign * value for value, _ in scores]
    known = {merit for merit in merits if merit is not None}
    best = max(known) if len(known) > 1 else float("inf")
    cells = [
        GridCell(artifact, text, merit == best)
        for artifact, (_, text), merit in zip(artifacts, scores, merits, strict=True)
    ]
    of_case = (each for (own, _), found in files.items() if own == case.id for each in found)
    return GridRow(case, cells, [each for each in of_case if is_scene(each) and each.name == name])
