"""Decides which encodings a scene's images need, and starts each once."""

from collections.abc import Collection
from concurrent.futures import Executor, Future

from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.materials import ImageUse
from sceneboard.artifacts.gltf.writing.images import PackedImage, pack_image
from sceneboard.cache import Cache


def start_images(
    source: GltfFile, uses: Collection[ImageUse], cache: Cache, pool: Executor, recipe: int, detail: bool
) -> dict[ImageUse, Future[PackedImage]]:
    """A job for each use. Uses that one encoding can serve have the same job."""
    # 1. Several images may name the same data.
    firsts: dict[object, int] = {}
    same: dict[ImageUse, ImageUse] = {}
    for use in uses:
        entry = source.item("images", use.image)
        with source.reading(f"images[{use.image}]"):
            first = firsts.setdefault(entry["uri"] if "uri" in entry else entry["bufferView"], use.image)
        same[use] = use._replace(image=first, alpha="ignored")

    # 2. A material that ignores alpha can use the copy that another needs with it.
    with_alpha = {same[use] for use in uses if use.alpha != "ignored"}

    # 3. The longest jobs go first, so that no core is left to finish one alone.
    distinct = sorted(dict.fromkeys(same.values()), key=lambda use: -_embedded_bytes(source, use.image))
    jobs = {
        use: pool.submit(
            pack_image,
            source,
            use._replace(alpha="data") if use in with_alpha else use,
            cache,
            recipe,
            detail,
        )
        for use in distinct
    }
    return {use: jobs[same[use]] for use in uses}


def _embedded_bytes(source: GltfFile, image: int) -> int:
    entry = source.item("images", image)
    with source.reading(f"images[{image}]"):
        return 0 if "uri" in entry else int(source.item("bufferViews", entry["bufferView"])["byteLength"])
