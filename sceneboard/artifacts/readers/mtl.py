"""The materials of an OBJ file."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sceneboard.artifacts.geometry import Floats, Surface
from sceneboard.artifacts.readers.textures import find_named, is_normal_map, read_texture
from sceneboard.artifacts.source import Source
from sceneboard.artifacts.srgb import linear
from sceneboard.problems import InputError

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_OPTION = re.compile(
    rf"""(?<!\S)-(?:
        (?P<name>[ost]|mm|bm|boost|texres)(?P<numbers>(?:\s+{_NUMBER}(?!\S)){{1,3}})
      | (?:blendu|blendv|cc|clamp|imfchan|type|colorspace)\s+\S+
    )""",
    re.VERBOSE,
)
_LONGEST_LINE = 2000
_NORMAL_KEYS = ("norm", "map_kn", "map_bump", "bump")
"""The last two may name a map of heights, but Blender writes its normal maps there."""


class TextureMap(NamedTuple):
    """A line such as `map_Kd -s 2 2 1 old oak.png`."""

    file: str
    scale: tuple[float, ...]
    offset: tuple[float, ...]

    @classmethod
    def read(cls, text: str) -> "TextureMap":
        options = {found["name"]: found["numbers"] for found in _OPTION.finditer(text)}

        def pair(name: str, default: float) -> tuple[float, ...]:
            return (*map(float, options.get(name, "").split()), default, default)[:2]

        return cls(_OPTION.sub("", text).strip(), pair("s", 1), pair("o", 0))


@dataclass
class MtlMaterial:
    """One `newmtl`. Its pictures are read only if a face uses it."""

    name: str
    folder: Path
    is_linear: bool
    """Blender writes colours as linear light, and other programs as sRGB."""
    settings: dict[str, str] = field(default_factory=dict)

    def surface(self, source: Source, has_uvs: bool) -> Surface:
        """How it looks on a mesh with or without texture coordinates."""
        plain = Surface(self.name)
        levels = self._colour("kd")
        colour = levels or plain.colour[:3]
        roughness, metallic = [*self._numbers("pr"), plain.roughness][0], [*self._numbers("pm"), 0][0]
        surface = Surface(self.name, (*colour, self._opacity()), None, roughness, metallic)
        surface = self._with_details(surface, source) if has_uvs else surface
        picture, mask = self._map("map_kd"), self._map("map_d")
        # An even glow would wash a picture out. Beside `map_Ke`, `Ke` is only a tint.
        if not (picture or self._map("map_ke")):
            surface = replace(surface, glow=tuple(self._colour("ke")) or plain.glow)
        if not (has_uvs and picture):
            return surface
        # Under a picture, a grey or black Kd is only what the exporter had left over. A coloured one tints.
        if len(set(levels)) < 2:
            surface = replace(surface, colour=(1, 1, 1, surface.colour[3]))
        opacity = find_named(mask.file, source, self.folder) if mask else None
        texture = read_texture(find_named(picture.file, source, self.folder), opacity)
        return replace(surface, texture=texture, is_cut_out=bool(mask))

    def placed(self, uvs: Floats) -> Floats:
        """Texture coordinates after the picture's own scale and offset."""
        picture = self._map("map_kd", "map_ke", *_NORMAL_KEYS)
        return uvs * picture.scale + picture.offset if picture else uvs

    def _with_details(self, surface: Surface, source: Source) -> Surface:
        """Adds the normal and emissive maps. Models are often passed on without them, so none is required."""
        with suppress(InputError, ValueError, OSError):
            if (normals := self._picture(source, *_NORMAL_KEYS)) and is_normal_map(normals):
                surface = replace(surface, normal_texture=normals)
        with suppress(InputError, ValueError, OSError):
            if glow := self._picture(source, "map_ke"):
                tint = self._colour("ke")
                surface = replace(surface, glow=tuple(tint) if any(tint) else (1, 1, 1), glow_texture=glow)
        return surface

    def _picture(self, source: Source, *keys: str) -> bytes | None:
        found = self._map(*keys)
        return read_texture(find_named(found.file, source, self.folder)) if found else None

    def _colour(self, key: str) -> list[float]:
        """Linear RGB, or empty if it is not given."""
        levels = (self._numbers(key) * 3)[:3]
        return levels if self.is_linear else linear(levels).tolist()

    def _opacity(self) -> float:
        """`Tr` is 1 - `d`, but many programs swap them, and nobody means a surface to be invisible."""
        given = [*self._numbers("d"), *(1 - clear for clear in self._numbers("tr")), 1]
        return given[0] or 1

    def _numbers(self, key: str) -> list[float]:
        words = self.settings.get(key, "").partition("#")[0].split()
        if any(re.fullmatch(r"\d+,\d+", word) for word in words):
            raise ValueError(f"its material {self.name!r} has a decimal comma. Write decimals with a point")
        return [float(np.clip(float(word), 0, 1)) for word in words if re.fullmatch(_NUMBER, word)]

    def _map(self, *keys: str) -> TextureMap | None:
        """The first of these that names a file."""
        maps = (TextureMap.read(self.settings.get(key, "")) for key in keys)
        return next((found for found in maps if found.file), None)


def read_materials(reference: str, source: Source) -> dict[str, MtlMaterial]:
    """The materials of one `mtllib` line, which names a file that may have spaces in it, or several files."""
    is_one = source.exists(source.path.parent / reference) or reference.lower().count(".mtl") < 2
    materials: dict[str, MtlMaterial] = {}
    for name in [reference] if is_one else reference.split():
        path = find_named(name, source)
        text = path.read_text("utf-8-sig", errors="replace")
        settings: dict[str, str] = {}
        for line in text.splitlines():
            key, value, *_ = *line[:_LONGEST_LINE].strip().split(maxsplit=1), "", ""
            if key.lower() == "newmtl":
                materials[value] = MtlMaterial(value, path.parent, text.startswith("# Blender"))
                settings = materials[value].settings
            else:
                settings[key.lower()] = value
    return materials
