"""Small scenes whose pixels are easy to check."""

from io import BytesIO

import numpy as np
import pygltflib as gltf
from PIL import Image


def ball(colour=(1, 1, 1), radius=1, rings=8, texture_size=0, cut_out=False):
    """A GLB of a sphere standing on the origin. A texture is half red, half cyan, so its mean is grey.

    With `cut_out`, it leaves only the sphere's lowest quarter.
    """
    v, u = np.meshgrid(np.linspace(0, 1, rings + 1), np.linspace(0, 1, 2 * rings + 1), indexing="ij")
    polar, around = np.pi * v, -2 * np.pi * u
    normals = np.stack([np.sin(polar) * np.cos(around), np.cos(polar), np.sin(polar) * np.sin(around)], -1)
    positions = ((normals + np.array([0, 1, 0])) * radius).reshape(-1, 3).astype("f4")
    at = np.arange(u.size).reshape(u.shape)
    corners = [at[:-1, :-1], at[1:, :-1], at[:-1, 1:], at[:-1, 1:], at[1:, :-1], at[1:, 1:]]
    arrays = {
        "VEC3": positions,
        "VEC2": np.stack([u, v], -1).reshape(-1, 2).astype("f4"),
        "SCALAR": np.stack(corners, -1).ravel().astype("u4"),
    }

    surface = gltf.PbrMetallicRoughness(baseColorFactor=[*colour, 1], metallicFactor=0)
    primitive = gltf.Primitive(attributes=gltf.Attributes(POSITION=0, TEXCOORD_0=1), indices=2, material=0)
    document = gltf.GLTF2(
        scene=0,
        scenes=[gltf.Scene(nodes=[0])],
        nodes=[gltf.Node(mesh=0)],
        meshes=[gltf.Mesh(primitives=[primitive])],
        materials=[gltf.Material(pbrMetallicRoughness=surface)],
    )
    blob = bytearray()

    def add_view(data):
        document.bufferViews.append(gltf.BufferView(buffer=0, byteOffset=len(blob), byteLength=len(data)))
        blob.extend(data)
        return len(document.bufferViews) - 1

    for kind, array in arrays.items():
        component = gltf.UNSIGNED_INT if kind == "SCALAR" else gltf.FLOAT
        view = add_view(array.tobytes())
        document.accessors.append(
            gltf.Accessor(bufferView=view, componentType=component, count=len(array), type=kind)
        )
    document.accessors[0].min, document.accessors[0].max = (
        positions.min(0).tolist(),
        positions.max(0).tolist(),
    )

    if texture_size:
        picture, png = Image.new("RGB", (texture_size, texture_size), "cyan"), BytesIO()
        picture.paste("red", (0, 0, texture_size, texture_size // 2))
        if cut_out:
            picture.putalpha(255)
            picture.paste((0, 0, 0, 0), (0, 0, texture_size, texture_size * 3 // 4))
            document.materials[0].alphaMode = "MASK"
        picture.save(png, "PNG")
        document.images.append(gltf.Image(bufferView=add_view(png.getvalue()), mimeType="image/png"))
        document.textures.append(gltf.Texture(source=0))
        surface.baseColorTexture = gltf.TextureInfo(index=0)

    document.buffers.append(gltf.Buffer(byteLength=len(blob)))
    document.set_binary_blob(bytes(blob))
    return b"".join(document.save_to_bytes())


def share_of(picture, channel=None):
    """The share of a picture that is solid and, if a channel is given, clearly of that primary colour."""
    pixels = np.asarray(picture.convert("RGBA")).astype(int)
    counted = pixels[..., 3] > 250
    if channel is not None:
        others = np.delete(pixels[..., :3], channel, axis=-1).max(axis=-1)
        counted &= pixels[..., channel] > others + 60
    return counted.mean()
