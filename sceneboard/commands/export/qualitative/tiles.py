"""Gets the picture for each cell: a scene drawn by the page's viewer, or the page's copy of a picture."""

import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.kinds import KINDS
from sceneboard.artifacts.kinds.kind import PackedFile, PackJob
from sceneboard.artifacts.packing import pack_assets
from sceneboard.browser.studio import Framing, open_studio
from sceneboard.cache import Cache
from sceneboard.commands.export.qualitative.choosing import GridRow, is_scene
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.trial import GROUND_TRUTH, INPUT
from sceneboard.problems import Problems
from sceneboard.progress import progress
from sceneboard.site.private_files import refuse_private_files
from sceneboard.site.sources import credit_for, own_credit
from sceneboard.snapshot import Snapshot
from sceneboard.wording import name_some

SCENE_PIXELS = (640, 480)
"""Over 300 to the inch, even with only three columns across a page."""

Tiles = dict[Artifact, Image.Image]


def picture_tiles(rows: Sequence[GridRow], snapshot: Snapshot, cache: Cache, problems: Problems) -> Tiles:
    """With none of their metadata. The depth maps or masks of a case share one grey scale."""
    by_row = [[each for each in _shown(row) if not is_scene(each)] for row in rows]
    paths = list(dict.fromkeys(each.path for row in by_row for each in row))
    outputs = frozenset(each.path for row in by_row for each in row if each.role is ArtifactRole.OUTPUT)
    refuse_private_files(snapshot, paths, problems)
    job = PackJob(snapshot.folder, cache, problems, detail=False, frames={}, outputs=outputs)
    packed = {
        path: own for path, own in KINDS["picture"].pack(paths, job).items() if isinstance(own, PackedFile)
    }
    _note_credits(dict.fromkeys(outputs), snapshot, problems)
    tiles = {}
    for row in by_row:
        files = {each: packed[each.path] for each in row if each.path in packed}
        peaks = {each: file.raster.get("peak", 0) if file.raster else 0 for each, file in files.items()}
        for each, file in files.items():
            is_exact = file.exact and not peaks[each] and not file.moves
            with Image.open(cache.blob_path(file.exact[0] if is_exact else file.blob)) as opened:
                image = opened.convert("RGBA")
            image.thumbnail((2 * SCENE_PIXELS[0],) * 2)
            if peaks[each]:
                share = peaks[each] / max(peaks[own] for own in files if own.name == each.name)
                image = (
                    image.convert("L").point([round(level * share) for level in range(256)]).convert("RGBA")
                )
            tiles[each] = image
    return tiles


def scene_tiles(
    rows: Sequence[GridRow], view: int, snapshot: Snapshot, cache: Cache, problems: Problems
) -> Tiles:
    """A row's scenes all have one camera. Raises InputError if Chromium does not start."""
    shown = [(row, scenes) for row in rows if (scenes := list(filter(is_scene, _shown(row))))]
    if not shown:
        return {}
    paths = [each.path for _, scenes in shown for each in scenes]
    frames = case_frames(snapshot.folder, snapshot.config.scenes, problems)
    needed = [*paths, *(path for row, scenes in shown for path in _framed_on(row, scenes))]
    packed = pack_assets(
        needed, root=snapshot.folder, cache=cache, problems=problems, detail=True, frames=frames
    )
    if problems.found:
        return {}
    tiles = {}
    with open_studio(cache) as studio, progress("Drawing", len(paths)) as step:
        for row, scenes in shown:
            boxes = [packed[path].manifest["focus"] for path in _framed_on(row, scenes)]
            boxes.sort(key=lambda box: math.dist(box["min"], box["max"]))
            framing = Framing(boxes[len(boxes) // 2], row.case.config.camera)
            for scene in scenes:
                studio.open(scene.path, packed[scene.path], framing)
                tiles[scene] = Image.open(io.BytesIO(studio.picture(view - 1, *SCENE_PIXELS))).convert("RGBA")
                step()
    _note_credits({path: packed[path] for path in paths}, snapshot, problems)
    return tiles


def _shown(row: GridRow) -> list[Artifact]:
    return [cell.artifact for cell in row.cells if cell.artifact]


def _framed_on(row: GridRow, shown: list[Artifact]) -> list[Path]:
    """As in the gallery: a reference, or failing that every scene of the case."""
    for reference in (GROUND_TRUTH, INPUT):
        if found := [each.path for each in row.scenes if each.owner.model == reference]:
            return found[:1]
    return [each.path for each in row.scenes or shown]


def _note_credits(shown: Mapping[Path, PackedScene | None], snapshot: Snapshot, problems: Problems) -> None:
    credits = (
        credit_for(path, own_credit(scene), snapshot.folder, snapshot.config.credits)
        for path, scene in shown.items()
    )
    if names := {own.author + (f" ({own.licence})" if own.licence else "") for own in credits if own}:
        problems.note(f"The qualitative figure's caption should credit {name_some(sorted(names), 20)}.")
