"""Assembles each track's qualitative figure."""

import base64
import io
import math
from collections.abc import Sequence
from statistics import median

from PIL import Image

from sceneboard.cache import Cache
from sceneboard.commands.export.qualitative.choosing import (
    Files,
    GridPlan,
    GridRow,
    GridWishes,
    drawable_files,
    is_scene,
    plan_grid,
)
from sceneboard.commands.export.qualitative.tiles import Tiles, picture_tiles, scene_tiles
from sceneboard.commands.export.wishes import refuse_unknown
from sceneboard.model.artifact import ArtifactRole
from sceneboard.model.trial import REFERENCES
from sceneboard.problems import InputError, Problems
from sceneboard.site.charts.lettering import shortened, shortened_apart
from sceneboard.site.exports import SAMPLE_NOTE
from sceneboard.site.exports.sketch import COLUMN, LINE_HEIGHT, MUTED, PAGE, Sketch, wrapped
from sceneboard.site.outputs import shown_artifacts
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board

_GROUND = "#f2f3f5"
_GAP, _CASE_ROOM = 4, 20
_MOST_IN_ONE_COLUMN = 3
_MOST_MODELS, _MOST_CASES = 10, 12
_HEADING_LINES = 3
_LEAST_PIXELS = 400


def qualitative_figures(
    snapshot: Snapshot, boards: Sequence[Board], wishes: GridWishes, cache: Cache, problems: Problems
) -> dict[str, Sketch]:
    """By track id, for the tracks that have something to show. Faults go to `problems`."""
    artifacts = shown_artifacts(snapshot, cache)
    files = {board.id: drawable_files(board, artifacts, snapshot.folder) for board in boards}
    _check_wishes(wishes, boards, list(files.values()), problems)
    if problems.found:
        return {}
    plans = {board.id: plan for board in boards if (plan := plan_grid(board, files[board.id], wishes))}
    if wishes.are_stated and not plans:
        message = "none of those models has a scene or a picture for those cases."
        problems.add("The qualitative figure", "", message, "choose others with --case and --model.")

    rows = [row for plan in plans.values() for row in plan.rows]
    tiles = picture_tiles(rows, snapshot, cache, problems)
    try:
        tiles |= scene_tiles(rows, wishes.view, snapshot, cache, problems)
    except InputError as error:
        problems.note(f"No qualitative figure of scenes was made. {error}")
    return {
        board.id: _sketch(board, plan, tiles, snapshot.config.sample)
        for board in boards
        if (plan := plans.get(board.id))
        and all(cell.artifact in tiles for row in plan.rows for cell in row.cells if cell.artifact)
    }


def _check_wishes(
    wishes: GridWishes, boards: Sequence[Board], files: list[Files], problems: Problems
) -> None:
    results = [board.results for board in boards if board.results]
    cases = dict.fromkeys(case.id for own in results for case in own.cases)
    models = dict.fromkeys(model.id for own in results for model in own.models)
    artifacts = (each for own in files for found in own.values() for each in found)
    names = dict.fromkeys(each.name for each in artifacts if each.role is ArtifactRole.OUTPUT)
    refuse_unknown("--case", "public case", wishes.cases, list(cases), problems)
    refuse_unknown("--model", "model with public cases called", wishes.models, list(models), problems)
    refuse_unknown(
        "--output", "scene or picture called", filter(None, [wishes.output]), list(names), problems
    )
    for option, chosen, most in (
        ("--case", wishes.cases, _MOST_CASES),
        ("--model", wishes.models, _MOST_MODELS),
    ):
        if len(chosen) > most:
            problems.add(option, "", f"a legible figure holds at most {most}.", "make two, in two folders.")


def _sketch(board: Board, plan: GridPlan, tiles: Tiles, is_sample: bool) -> Sketch:
    count = len(plan.headings)
    sketch = Sketch(f"{board.name}: outputs", PAGE if count > _MOST_IN_ONE_COLUMN else COLUMN)
    width = (sketch.width - _CASE_ROOM + _GAP) / count - _GAP
    lefts = [_CASE_ROOM + at * (width + _GAP) for at in range(count)]

    headings = [wrapped(own, width) for own in shortened_apart(plan.headings, width * (_HEADING_LINES - 1))]
    sketch.height = LINE_HEIGHT * max(map(len, headings)) + _GAP
    for left, lines in zip(lefts, headings, strict=True):
        for up, line in enumerate(reversed(lines)):
            y = sketch.height - _GAP - LINE_HEIGHT * (up + 0.5)
            sketch.text(shortened(line, width), left + width / 2, y, "middle", font_weight=600)
    for row in plan.rows:
        _draw_row(sketch, row, tiles, lefts, width)
    sketch.footer([*plan.key, *_camera_key(plan), *([SAMPLE_NOTE] if is_sample else [])], left=_CASE_ROOM)
    return sketch


def _draw_row(sketch: Sketch, row: GridRow, tiles: Tiles, lefts: list[float], width: float) -> None:
    images = [tiles[cell.artifact] if cell.artifact else None for cell in row.cells]
    shape = median([image.height / image.width for image in images if image] or [0.75])
    top, height = sketch.height, round(width * min(max(shape, 0.5), 1.5))
    middle = top + height / 2
    name = shortened(row.case.name, height + LINE_HEIGHT)
    sketch.text(name, 0, 0, "middle", transform=f"translate({_CASE_ROOM / 2 - 2} {middle})rotate(-90)")
    for left, cell, image in zip(lefts, row.cells, images, strict=True):
        box = {"x": left, "y": top, "width": width, "height": height}
        sketch.shape("rect", **box, fill=_GROUND)
        if image:
            sketch.shape("image", **box, href=_data_address(image))
        else:
            sketch.text(
                "No output" if cell.caption else "None", left + width / 2, middle, "middle", fill=MUTED
            )
        weight = 600 if cell.is_best else None
        sketch.text(cell.caption, left + width / 2, top + height + 9, "middle", font_weight=weight)
    sketch.height = top + height + LINE_HEIGHT + 2 * _GAP


def _camera_key(plan: GridPlan) -> list[str]:
    """It claims one camera only where it drew every model's cell itself."""
    shown = [cell.artifact for row in plan.rows for cell in row.cells if cell.artifact]
    of_models = [each for each in shown if each.owner.model not in REFERENCES]
    return ["Each row's scenes have one camera."] if all(map(is_scene, of_models)) else []


def _data_address(image: Image.Image) -> str:
    """Lossless, since readers judge these pixels. A small picture is enlarged here, where it stays sharp."""
    factor = math.ceil(_LEAST_PIXELS / max(image.size))
    image = image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)
    flat, file = Image.alpha_composite(Image.new("RGBA", image.size, _GROUND), image), io.BytesIO()
    flat.convert("RGB").save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
