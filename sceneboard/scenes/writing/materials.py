"""Writes materials that show their textures' mean colours."""

from collections.abc import Mapping
from copy import deepcopy

from sceneboard.scenes.packed import Json
from sceneboard.scenes.reading.materials import Material, texture_places
from sceneboard.scenes.writing.document import Document
from sceneboard.scenes.writing.images import ImageUse, PackedImage, one_pixel_png


def image_name(image: PackedImage) -> str:
    """Ties a one-pixel image to the card and detail images that replace it."""
    return image.card.removesuffix(".webp")


def with_stand_ins(material: Material, images: Mapping[ImageUse, PackedImage], document: Document) -> Json:
    """The whole material, with a one-pixel image in each slot, so its shader is final from the start."""
    copy = deepcopy(material)
    for holder, name, use, sampler in copy.slots:
        view = document.view(one_pixel_png(images[use].mean, use), "pixel")
        image = {"name": image_name(images[use]), "mimeType": "image/png", "bufferView": view}
        texture = {"source": document.intern("images", image)}
        if sampler:
            texture["sampler"] = document.intern("samplers", sampler)
        holder[name]["index"] = document.intern("textures", texture)
    return copy.json


def untextured(material: Material, images: Mapping[ImageUse, PackedImage]) -> Json:
    """The material with each texture's mean folded into its factor."""
    copy = deepcopy(material)
    for holder, name, use, _ in copy.slots:
        mean, factor = images[use].mean, name.replace("Texture", "Factor")
        if name == "metallicRoughnessTexture":
            holder["roughnessFactor"] = round(holder.get("roughnessFactor", 1) * mean[1], 2)
            holder["metallicFactor"] = round(holder.get("metallicFactor", 1) * mean[2], 2)
        elif use.content == "colour":
            default = {"baseColorFactor": [1] * 4, "specularColorFactor": [1] * 3}.get(factor, [0] * 3)
            holder[factor] = [
                round(a * b, 3) for a, b in zip(holder.get(factor, default), mean, strict=False)
            ]
    for holder, name in list(texture_places(copy.json)):
        del holder[name]
    copy.json.pop("name", None)
    # Anisotropy needs tangents, which the preview lacks.
    copy.json.get("extensions", {}).pop("KHR_materials_anisotropy", None)
    return copy.json
