"""Packs one file into a folder of its own."""

import re
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from sceneboard.artifacts.formats import GLTF, VOLUME_FORMATS, default_root, scene_suffix
from sceneboard.artifacts.gltf.layout import assemble
from sceneboard.artifacts.gltf.packed import PackedScene
from sceneboard.artifacts.gltf.packing import RECIPE, draft_file
from sceneboard.artifacts.splats.recognising import holds_splats
from sceneboard.cache import NAME_DIGITS, Cache
from sceneboard.cache.scratch import ScratchCache
from sceneboard.executor.helpers import helper_threads
from sceneboard.files import contained
from sceneboard.model.stated_frame import StatedFrame, read_unit, read_up_axis
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.writing import write_whole

MANIFEST = "scene.json"
_OUR_NAME = re.compile(rf"[0-9a-f]{{{NAME_DIGITS}}}\.(glb|bin)(\.gz)?")


def pack(
    file: str | Path,
    out: str | Path,
    *,
    detail: bool = False,
    cache: str | Path | None = None,
    up: str | None = None,
    unit: str | None = None,
) -> PackedScene:
    """Write `out`/scene.json and the files that it lists, in place of an earlier pack's and of nothing else.

    The scene may name only files in or below its own folder, or its ROS package. A folder is a DICOM series.
    `detail` adds textures of up to 2048 px. `up`, such as "-y", and `unit`, such as "mm", replace the
    file's own.
    """
    file, out = Path(file), Path(out)
    # A link that the user names is theirs to follow.
    file = file.resolve() if file.is_symlink() else file
    if not file.is_dir():
        contained(file, file.parent)
    frame = _stated_frame(file, up, unit)
    is_lone_gltf = scene_suffix(file) in GLTF and not (cache or up or unit or holds_splats(file))
    earlier = _earlier_files(out)
    cache_type = ScratchCache if is_lone_gltf else Cache
    with TemporaryDirectory() as scratch, closing(cache_type(Path(cache or scratch))) as store:
        scene = _pack_once(file, store, detail) if is_lone_gltf else _pack_cached(file, store, detail, frame)
        for name in scene.blobs:
            write_whole(out / name, store.blob_path(name).read_bytes())
        store.prune()
    write_whole(out / MANIFEST, orjson.dumps(scene.manifest))
    for name in earlier - set(scene.blobs):
        if (out / name).resolve() != file.resolve():
            (out / name).unlink(missing_ok=True)
    return scene


def _stated_frame(file: Path, up: str | None, unit: str | None) -> StatedFrame:
    if (up or unit) and scene_suffix(file) in VOLUME_FORMATS:
        message = "a volume's axes and unit come from its header."
        raise InputError(Problem(file, "", message, "leave out --up and --unit."))
    try:
        return StatedFrame(read_up_axis(up) if up else None, read_unit(unit) if unit else "")
    except ValueError as error:
        cause, _, fix = str(error).partition(". Write")
        raise InputError(Problem(file, "", f"{cause}.", f"write{fix}.")) from error


def _pack_cached(file: Path, store: Cache, detail: bool, frame: StatedFrame) -> PackedScene:
    from sceneboard.artifacts.packing import pack_assets

    problems = Problems()
    packed = pack_assets(
        [file], root=default_root(file), cache=store, problems=problems, detail=detail, frames={file: frame}
    )
    problems.raise_if_any()
    return packed[file]


def _pack_once(file: Path, store: Cache, detail: bool) -> PackedScene:
    """With nothing to look up, the file need not be hashed."""
    with helper_threads() as pool:
        draft = draft_file(file, file.parent, store, pool, detail, show=True).value
    return PackedScene(assemble([draft], [file], store, RECIPE)[0], draft["copyright"], draft["credit"])


def _earlier_files(out: Path) -> set[str]:
    if out.exists() and not out.is_dir():
        raise InputError(Problem(out, "", "this is a file, not a folder.", "name a folder with --out."))
    if not (out / MANIFEST).exists():
        return set()
    with suppress(orjson.JSONDecodeError, KeyError, TypeError):
        manifest = orjson.loads((out / MANIFEST).read_bytes())
        if manifest["stages"]:
            return set(filter(_OUR_NAME.fullmatch, manifest["bytes"]))
    message = "this file was not written by `sceneboard pack`, and would be replaced."
    raise InputError(Problem(out / MANIFEST, "", message, "move it, or name another folder with --out."))
