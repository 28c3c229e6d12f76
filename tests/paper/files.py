"""Small figures that carry their maker's marks."""

import base64
import struct

from PIL import Image

from sceneboard.artifacts.gltf.writing.glb import glb_container
from tests.artifacts.media_files import encoded


def triangle(name="triangle", **asset):
    positions = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    document = {
        "asset": {"version": "2.0", **asset},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": name}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [positions | {"min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36}],
    }
    return glb_container(document, bytearray(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)))


def marked_svg(mark=b"", text=""):
    picture = base64.b64encode(encoded(Image.new("RGB", (2, 2)), "JPEG", icc_profile=mark, comment=mark))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><title>{mark.decode()}</title>'
        f'<image href="data:image/jpeg;base64,{picture.decode()}"/><text>{text}</text></svg>'
    )
