"""Every way in which a reader could get text out of a file: unpacked, unescaped and folded for comparing."""

import html
import re
import unicodedata
import zlib
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

import orjson

MOST_LAYERS = 4
"""Of packing, and of escaping. A build itself makes two at most."""

_BASE64 = re.compile(r"(?<=;base64,)[A-Za-z0-9+/]+")
_ZLIB_STREAM = re.compile(rb"(?:stream\r?\n|(?:zTXt|iCCP|iTXt).{0,200}?\0)(?=x[\x01\x5e\x9c\xda])", re.DOTALL)
_UTF8_RUN = re.compile(rb"(?:[\t\n -~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){6,}")
_UTF16_RUN = re.compile(rb"(?:[ -~\xc0-\xff]\0){5,}[ -~\xc0-\xff]")
_BACKSLASHED = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt](?![a-z]{3,}\{))")
_TEX_ACCENT = re.compile(
    r"""\\+(?:['"`^~=.]|[cvuHkrdb](?=[{ ]) ?)|\\+(?=(?:ss|ae|oe|aa|[olijOL])\b|[&_#%/])|[{}]"""
)
_TAG = re.compile(r"<[^<>]*>")
_TAG_NAME = re.compile(r"(?<=<)/?[a-zA-Z][\w:-]*(?=[\s/>])")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


class Reading(NamedTuple):
    text: str
    """Folded."""
    is_noisy: bool
    """Whether it was picked out of binary data, in which any short word turns up by chance."""


def folded(text: str) -> str:
    """In lower case, with single spaces, and without accents or invisible characters."""

    def plain(letters: re.Match[str]) -> str:
        apart = unicodedata.normalize("NFKD", letters[0]).casefold().translate(_LETTERS)
        return "".join(letter for letter in apart if unicodedata.category(letter) not in ("Mn", "Cf"))

    return " ".join(_NOT_ASCII.sub(plain, text).lower().split())


def without_tex(text: str) -> str:
    """`P{\\'e}rez` gives `Perez`."""
    return _TEX_ACCENT.sub("", text)


def file_readings(data: bytes, layers: int = MOST_LAYERS) -> Iterator[Reading]:
    """The text of a file of any type, and of the files packed inside it."""
    inner: list[bytes] = []
    if data.startswith(b"\x1f\x8b"):
        inflater = zlib.decompressobj(wbits=31)
        with suppress(zlib.error):
            inner.append(inflater.decompress(data))
            # What is left is its header, which may hold a file's name, and whatever follows the stream.
            data = data[:512] + inflater.unused_data
    elif data.startswith((b"%PDF", b"\x89PNG")):
        for start in _ZLIB_STREAM.finditer(data):
            with suppress(zlib.error):
                inner.append(zlib.decompressobj().decompress(memoryview(data)[start.end() :]))
    elif data.startswith(b"glTF"):
        # Names are in the JSON chunk, where a short one is no accident.
        inner.append(data[20 : 20 + int.from_bytes(data[12:16], "little")])

    if (text := _as_text(data)) is None:
        runs = [*_UTF8_RUN.findall(data), *(_from_utf16(run) for run in _UTF16_RUN.findall(data))]
        yield Reading(folded(b" <> ".join(runs).decode(errors="replace")), is_noisy=True)
        # Volumes and error maps start with a header in JSON, after its length.
        if data[4:6] == b'{"':
            inner.append(data[4 : 4 + int.from_bytes(data[:4], "little")])
    else:
        inner += [
            b64decode(body[: len(body) - (len(body) % 4 == 1)] + "==") for body in _BASE64.findall(text)
        ]
        for own in (_BASE64.sub("", text), _listed_text(text)):
            yield from text_readings(own)
    for packed in inner if layers else ():
        yield from file_readings(packed, layers - 1)


def text_readings(text: str) -> Iterator[Reading]:
    """The text as it stands, and after each layer of escapes; with its tags' attributes, and without tags."""
    for _ in range(MOST_LAYERS):
        views = [_TAG_NAME.sub("", text), _TAG.sub("", text), _TAG.sub(" ", text)] if "<" in text else [text]
        if "\\" in text:
            views.append(without_tex(views[0]))
        yield from (Reading(folded(view), is_noisy=False) for view in views)
        unescaped = _BACKSLASHED.sub(_unescaped, unquote(html.unescape(text)))
        if unescaped == text:
            return
        text = unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else " "


def _as_text(data: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        return None if b"\0" in data else data.decode()
    return None


def _from_utf16(run: bytes) -> bytes:
    return run[::2].decode("latin-1").encode()


def _listed_text(text: str) -> str:
    """A code listing is stored in runs of one colour, which may split a name or a link."""
    with suppress(ValueError, KeyError, TypeError):
        return "".join(part for _, part in orjson.loads(text)["runs"]) if '"runs":' in text else ""
    return ""
