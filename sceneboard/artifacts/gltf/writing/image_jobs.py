"""Decides which encodings a scene's images need, and starts each once."""

from collections import Counter
from collections.abc import Collection, Mapping
from concurrent.futures import Executor, Future
from threading import Lock

from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.materials import ImageUse
from sceneboard.artifacts.gltf.writing.images import PackedImage, pack_image
from sceneboard.cache import Cache, content_hash
from sceneboard.problems import InputError

_queueing = Lock()
"""Queues one scene's images together. Versions share images, so mixed jobs would wait for each other."""


def start_images(
    source: GltfFile, uses: Collection[ImageUse], cache: Cache, pool: Executor, recipe: int, detail: bool
) -> dict[ImageUse, Future[PackedImage]]:
    """A job for each use. Uses that one encoding can serve have the same job."""
    # 1. Find each image's data. A fault waits in its job, to be reported with those of the others.
    files: dict[int, memoryview] = {}
    failed: dict[int, Future[PackedImage]] = {}
    for image in dict.fromkeys(use.image for use in uses):
        try:
            files[image] = _file_of(source, image)
        except InputError as error:
            failed[image] = Future()
            failed[image].set_exception(error)

    # 2. Equal files are one image, and a material that ignores alpha can share it with one that does not.
    firsts = _first_equals(files)
    same = {use: use._replace(image=firsts[use.image], alpha="ignored") for use in uses if use.image in files}
    with_alpha = {shared for use, shared in same.items() if use.alpha != "ignored"}

    # 3. The longest jobs go first, so that no core is left to finish one alone.
    jobs = {}
    with _queueing:
        for shared in sorted(dict.fromkeys(same.values()), key=lambda use: -len(files[use.image])):
            needed = shared._replace(alpha="data") if shared in with_alpha else shared
            jobs[shared] = pool.submit(pack_image, source, files[shared.image], needed, cache, recipe, detail)
    return {use: jobs[same[use]] if use in same else failed[use.image] for use in uses}


def _file_of(source: GltfFile, image: int) -> memoryview:
    entry, place = source.item("images", image), f"images[{image}]"
    with source.reading(place):
        if "uri" in entry:
            return source.resolve(entry["uri"], place)
        return source.span(source.item("bufferViews", entry["bufferView"]), place)


def _first_equals(files: Mapping[int, memoryview]) -> dict[int, int]:
    """For each image, the first one with the same bytes. Only files that share a length are read."""
    lengths = Counter(map(len, files.values()))
    firsts: dict[int | str, int] = {}
    return {
        image: firsts.setdefault(content_hash(data) if lengths[len(data)] > 1 else len(data), image)
        for image, data in files.items()
    }
