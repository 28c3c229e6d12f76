"""Takes the one piece of metadata that packing keeps, a glTF file's copyright line, out of a packed scene."""

import gzip
import struct
from typing import cast

import orjson

from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.gltf.writing.glb import glb_container
from sceneboard.artifacts.manifest import Manifest, stage_files
from sceneboard.cache import Cache, Entry

_RECIPE = 1
_JSON_START = 20
_CHUNK_HEADER = 8


def without_notice(scene: PackedScene, cache: Cache) -> PackedScene:
    """The same scene, with no copyright line in its files and no credit taken from them."""
    if not scene.copyright:
        return PackedScene(scene.manifest, None)
    # The scene's own document comes first. The other files hold only bytes, which scenes may share.
    old = stage_files(scene.manifest, "geometry")[0]
    (new,) = cache.remember(("without notice", _RECIPE, old), lambda: _rewritten(old, cache)).blobs
    stages = [
        {**stage, "files": [new if name == old else name for name in stage["files"]]}
        for stage in scene.manifest["stages"]
    ]
    sizes = {name: size for name, size in scene.manifest["bytes"].items() if name != old}
    manifest = {**scene.manifest, "stages": stages, "bytes": sizes | {new: cache.size(new)}}
    return PackedScene(cast(Manifest, manifest), None)


def _rewritten(blob: str, cache: Cache) -> Entry:
    glb = gzip.decompress(cache.blob_path(blob).read_bytes())
    json_end = _JSON_START + struct.unpack_from("<I", glb, 12)[0]
    document = orjson.loads(glb[_JSON_START:json_end])
    del document["asset"]["copyright"]
    binary = bytearray(glb[json_end + _CHUNK_HEADER :])
    return Entry(None, (cache.add_gzipped(glb_container(document, binary), ".glb"),))
