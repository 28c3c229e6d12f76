"""Finds the mean colour that a texture gives a material.

Only the texels that its surfaces use count: the mean of a whole atlas or palette is mud.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from sceneboard.artifacts.gltf.batches import Batch
from sceneboard.artifacts.gltf.reading.materials import ImageUse, Material, Slot
from sceneboard.artifacts.gltf.reading.properties import TRANSFORM
from sceneboard.artifacts.gltf.writing.images import THUMBNAIL_PIXELS, PackedImage
from sceneboard.artifacts.srgb import linear
from sceneboard.artifacts.transforms import Array

LEVELS = np.arange(256) / 255
LINEAR = linear(LEVELS)
_CLAMP = 33071


def slot_means(
    batches: list[Batch], materials: Mapping[int | None, Material], images: Mapping[ImageUse, PackedImage]
) -> dict[int, list[list[float]]]:
    """Linear RGBA for each slot of each material."""
    users = defaultdict(list)
    for batch in batches:
        users[batch.material].append(batch)
    return {
        index: [_mean(slot, _texels(images[slot.use]), users[index]) for slot in material.slots]
        for index, material in materials.items()
        if index is not None
    }


def _texels(image: PackedImage) -> Array:
    return np.frombuffer(image.thumbnail, np.uint8).reshape(THUMBNAIL_PIXELS, -1, 4)


def _mean(slot: Slot, thumbnail: Array, batches: list[Batch]) -> list[float]:
    if slot.use.content == "normal":
        return [0.5, 0.5, 1, 1]
    sampled = [batch for batch in batches if slot.uv_set in batch.shape.uv_samples]
    if sampled:
        texels = _look_up(
            np.concatenate([batch.shape.uv_samples[slot.uv_set] for batch in sampled]), slot, thumbnail
        )
        counts = [len(batch.shape.uv_samples[slot.uv_set]) for batch in sampled]
        weights = np.repeat([batch.area + 1e-30 for batch in sampled], counts)
    else:
        texels = thumbnail.reshape(-1, 4)
        weights = np.ones(len(texels))
    colour, alpha = (LINEAR if slot.use.content == "colour" else LEVELS)[texels[:, :3]], LEVELS[texels[:, 3]]
    seen = weights * (alpha + 1e-6) if slot.use.alpha in ("cutout", "blend") else weights
    # A mean alpha below the cutoff would hide the whole surface.
    opacity = 1 if slot.use.alpha in ("cutout", "ignored") else np.average(alpha, 0, weights)
    return [round(float(part), 4) for part in (*np.average(colour, 0, seen), opacity)]


def _look_up(uvs: Array, slot: Slot, thumbnail: Array) -> Array:
    transform = slot.holder[slot.name].get("extensions", {}).get(TRANSFORM, {})
    cos, sin = np.cos(angle := transform.get("rotation", 0)), np.sin(angle)
    uvs = (uvs * transform.get("scale", 1)) @ np.array([[cos, -sin], [sin, cos]]) + transform.get("offset", 0)
    size = len(thumbnail)
    x, y = (
        ((values if slot.sampler.get(wrap) == _CLAMP else values % 1) * size)
        .clip(0, size - 1)
        .astype(np.intp)
        for values, wrap in zip(uvs.T, ("wrapS", "wrapT"), strict=True)
    )
    return np.asarray(thumbnail[y, x])
