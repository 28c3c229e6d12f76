"""Turns glTF files into scenes that load in stages. numpy and Pillow load only when there is work to do."""

from sceneboard.artifacts.gltf.packed import PackedScene, StageSizes
from sceneboard.artifacts.gltf.packing import pack_scenes

__all__ = ["PackedScene", "StageSizes", "pack_scenes"]
