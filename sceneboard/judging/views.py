"""The pictures that the judge sees of an output: saved ones, or those that the site's viewer draws."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from sceneboard.artifacts.packing import pack_assets
from sceneboard.artifacts.pictures.decoding import decoding, in_colour
from sceneboard.artifacts.side_files import side_files
from sceneboard.browser.studio import Framing, open_studio
from sceneboard.cache import Entry
from sceneboard.files import contained
from sceneboard.files.data_files import read_bytes
from sceneboard.files.json_values import as_list, as_object
from sceneboard.judging.questions import Picture
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import progress
from sceneboard.rendering.jobs import RECIPE
from sceneboard.suites.code4scene.bundle import open_bundle
from sceneboard.suites.judge.entries import Docket, JudgedTrial

VIEWS = 4
DRAWN_SIZE = (1024, 768)
MOST_PIXELS = 1280
SKY = "#dfe5ec"


class Sight(NamedTuple):
    """Where an output's views come from."""

    scene: Path | None
    pictures: tuple[Path, ...]
    files: tuple[Path, ...]
    """All that a verdict on them depends on."""


def sight_of(entry: JudgedTrial, docket: Docket, saved_views: bool) -> Sight:
    """A bundle's own views; else its 3D file, unless `saved_views`; else its pictures."""
    own: tuple[Path, ...] = ()
    saved = []
    if entry.bundle:
        bundle = open_bundle(entry.bundle.manifest, docket.folder)
        own = (bundle.path,)
        saved = [
            bundle.files[name] for name in as_list(as_object(bundle.manifest.get("overview")).get("views"))
        ]
    scenes = [file for scene in entry.scenes for file in _made_of(scene, docket)]
    if not saved and entry.scenes and not saved_views:
        if len(entry.scenes) > 1:
            message = "this trial has several 3D files, and a judge is shown one."
            raise InputError(Problem(entry.scenes[1], "", message, "keep one, or pass --saved-views."))
        return Sight(entry.scenes[0], (), (*own, *scenes))
    pictures = tuple((saved or entry.pictures)[:VIEWS])
    if not pictures:
        fix = "add its pictures under gallery/img/<case>/<model>/" + (
            "." if saved_views else ", or its scene."
        )
        raise InputError(Problem(entry.path, "", "there is no view of this to show a judge.", fix))
    return Sight(None, pictures, (*own, *pictures, *(() if saved else scenes)))


def prepare_views(sights: Iterable[Sight], docket: Docket) -> dict[Sight, list[Path]]:
    """Each sight's views, as files in the cache. A browser starts only for a scene that has none there."""
    cache, problems, views, undrawn = docket.cache, Problems(), {}, {}

    def key_of(sight: Sight) -> list[object]:
        frame = docket.frames.get(sight.scene) if sight.scene else None
        hashes = [cache.file_hash(contained(file, docket.folder)) for file in sight.files]
        return ["judged views", RECIPE, bool(sight.scene), frame and frame.up, hashes]

    def keep(sight: Sight, pictures: Iterable[Picture]) -> None:
        blobs = tuple(cache.add_blob(picture, ".jpg") for picture in pictures)
        cache.store(key_of(sight), Entry(None, blobs))
        views[sight] = list(map(cache.blob_path, blobs))

    for sight in dict.fromkeys(sights):
        if stored := cache.recall(key_of(sight)):
            views[sight] = list(map(cache.blob_path, stored.blobs))
        elif sight.scene:
            undrawn[sight] = sight.scene
        else:
            with problems.collecting():
                keep(sight, (_as_view(read_bytes(path), path) for path in sight.pictures))
    packed = pack_assets(
        undrawn.values(),
        root=docket.folder,
        cache=cache,
        problems=problems,
        detail=False,
        frames=docket.frames,
    )
    problems.raise_if_any()
    if undrawn:
        with open_studio(cache) as studio, progress("Drawing", len(undrawn), logged=True) as advance:
            for sight, scene in undrawn.items():
                studio.open(scene, packed[scene], Framing(packed[scene].manifest["focus"], None))
                keep(sight, (_as_view(studio.picture(view, *DRAWN_SIZE), scene) for view in range(VIEWS)))
                advance()
    return views


def _made_of(scene: Path, docket: Docket) -> list[Path]:
    if scene.is_dir():
        return sorted(filter(Path.is_file, scene.rglob("[!.]*")))
    top = docket.folder.resolve()
    sides = (file.resolve() for file in side_files(scene, docket.folder, docket.cache))
    return [scene, *(docket.folder / file.relative_to(top) for file in sides if file.is_relative_to(top))]


def _as_view(data: bytes, path: Path) -> Picture:
    """Opaque, of a size that every provider takes, and without metadata that could name its maker."""
    try:
        with decoding(data) as opened:
            picture = in_colour(ImageOps.exif_transpose(opened)).convert("RGBA")
    except ValueError as error:
        raise InputError(Problem(path, "", f"this cannot be shown: {error}.", "save it again.")) from error
    picture.thumbnail((MOST_PIXELS, MOST_PIXELS))
    view = Image.new("RGB", picture.size, SKY)
    view.paste(picture, mask=picture)
    encoded = io.BytesIO()
    view.save(encoded, "JPEG", quality=92)
    return encoded.getvalue()
