"""Cleans an SVG for publishing, so that it holds what is drawn and nothing else.

The sanitiser guards against scripts, not against what a file tells of its author. So titles, links and
paths are taken out first.
"""

import re
from base64 import b64decode, b64encode
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sceneboard.artifacts.gltf.names import has_path
from sceneboard.artifacts.kinds.flat import FlatKind
from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.cache import Cache
from sceneboard.site.svg_sanitiser import HOLDERS_OF_TEXT, HREFS, SVG, sanitised

_NOT_DRAWN = (f"{SVG}title", f"{SVG}desc", f"{SVG}color-profile")
_DESCRIPTIVE = re.compile(r"aria-.*|title|description|name")
_CSS_COMMENT = re.compile(r"/\*.*?(\*/|$)", re.DOTALL)
_CSS_URL = re.compile(r"""url\(\s*("[^"]*"|'[^']*'|[^)]*)\s*\)?""", re.IGNORECASE)
_REFERENCES = (re.compile(r"url\(#([^()]+)\)"), re.compile(r"#([\w-]+)"))
"""To an id: from a property, and from a selector."""
_NUMBER = re.compile(r"\d{0,9}\.\d+|\d{1,9}")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LENGTH = re.compile(rf"(\d{{1,6}}(?:\.\d*)?)({'|'.join(_PIXELS)})")


class DrawingKind(FlatKind):
    """An SVG in prose, or as the logo. No trial's artifact is one, so it is not in the registry."""

    id = "drawing"
    suffixes = (".svg",)
    recipe = 4

    def convert(self, data: bytes, cache: Cache) -> PackedFile:
        cleaned = clean_svg(data)
        return PackedFile(cache.add_blob(cleaned, ".svg"), None, *_size(cleaned))


def _size(svg: bytes) -> tuple[int, int]:
    """In CSS pixels. One that states none fills its place, so it gets a large size in its proportions."""
    root = ElementTree.fromstring(svg)
    lengths = (_LENGTH.fullmatch(root.get(side, "").strip()) for side in ("width", "height"))
    width, height = (round(float(own[1]) * _PIXELS[own[2]]) if own else 0 for own in lengths)
    if width and height:
        return width, height
    for text in (root.get("viewBox", ""), f"{root.get('width')} {root.get('height')}"):
        size = [round(1000 * float(number)) for number in _NUMBER.findall(text)[-2:]]
        if len(size) == 2 and all(size):
            return size[0], size[1]
    return 300, 150  # What browsers assume.


def clean_svg(data: bytes) -> bytes:
    """Raises ValueError if it is not an SVG."""
    try:
        root = ElementTree.fromstring(data)
        if root.tag != f"{SVG}svg":
            raise ValueError('it does not start with <svg xmlns="http://www.w3.org/2000/svg">')
        _keep_what_is_drawn(root, in_text=False)
        _drop_unused_ids(root)
        return sanitised(root)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(error) from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def _keep_what_is_drawn(element: Element, in_text: bool) -> None:
    in_text = in_text or element.tag in HOLDERS_OF_TEXT
    element.attrib = {
        name: kept for name, value in element.attrib.items() if (kept := _attribute(name, value)) is not None
    }
    if element.tag == f"{SVG}style":
        element.text = _css(element.text or "")
    elif not in_text:
        element.text = None
    for child in element:
        if child.tag in _NOT_DRAWN:
            # The sanitiser drops this element, and keeps the text after it.
            child.tag = f"{SVG}metadata"
        child.tail = child.tail if in_text else None
        _keep_what_is_drawn(child, in_text)


def _attribute(name: str, value: str) -> str | None:
    if name in HREFS:
        return _address(value)
    if _DESCRIPTIVE.fullmatch(name):
        return None
    if name == "style" or "url(" in value.lower():
        return _css(value)
    return None if has_path(value) else value


def _css(text: str) -> str:
    def url(found: re.Match[str]) -> str:
        address = _address(found[1].strip("\"' "))
        return f"url({address or '#'})"

    return _CSS_URL.sub(url, _CSS_COMMENT.sub("", text))


def _address(address: str) -> str | None:
    """A page shows an SVG as a picture, which can reach nothing outside itself."""
    address = address.strip()
    if address.startswith("#"):
        return None if has_path(address) else address
    header, _, body = address.partition(",")
    if not header.lower().startswith("data:"):
        return None
    if not header.lower().startswith("data:image/"):
        return address
    from sceneboard.site.metadata import clean_picture

    data = unquote_to_bytes(body)
    data = b64decode(data + b"==") if header.lower().endswith(";base64") else data
    kind, cleaned = ("svg+xml", clean_svg(data)) if "svg" in header.lower() else clean_picture(data)
    return f"data:image/{kind};base64,{b64encode(cleaned).decode()}"


def _drop_unused_ids(root: Element) -> None:
    """Editors make ids from the names of layers, and those from the names of files."""
    used: set[str] = set()
    for element in root.iter():
        used.update(unquote(element.get(name, "")[1:]) for name in HREFS)
        used.update(re.findall(r"([\w-]+)\.", f"{element.get('begin')} {element.get('end')}"))
        for text in (*element.attrib.values(), element.text or ""):
            used.update(unquote(name) for pattern in _REFERENCES for name in pattern.findall(text))
    for element in root.iter():
        if element.get("id") not in used:
            element.attrib.pop("id", None)
