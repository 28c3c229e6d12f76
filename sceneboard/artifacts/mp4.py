"""Reads an MP4 file's boxes (ISO/IEC 14496-12), and blanks those that describe and do not show."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

MOST_BOXES = 100_000
"""Side by side. A fragmented file has two for each fragment."""
_DESCRIPTIVE = (b"udta", b"meta", b"uuid", b"free", b"skip")
"""Editors turn old metadata into free space without wiping it."""
_DATED = (b"mvhd", b"tkhd", b"mdhd")
_NEXT_CONTAINER = {b"file": b"moov", b"moov": b"trak", b"trak": b"mdia"}
_HARMLESS_TRACKS = (b"vide", b"soun", b"auxv", b"tmcd")
"""The last two are an alpha channel and a timecode. Cameras keep their GPS readings in others."""


class Box(NamedTuple):
    kind: bytes
    start: int
    body: int
    """Where its header ends."""
    end: int


@dataclass(frozen=True)
class VideoTrack:
    codec: str
    """Four letters, such as 'avc1'."""
    width: int
    height: int
    seconds: float
    frame_count: int
    """0 in a fragmented file, as `seconds` may be."""


class Mp4:
    """Every method raises a ValueError that says why, if the file is damaged."""

    def __init__(self, data: bytes) -> None:
        if data[4:8] != b"ftyp":
            raise ValueError("it is not an MP4 file")
        self._data = data
        self._whole = Box(b"file", 0, 0, len(data))

    def cleaned(self) -> bytes:
        """Descriptive boxes become free space of the same size, so that the offsets of frames still hold."""
        if any(self._handler(track) not in _HARMLESS_TRACKS for track in self._tracks()):
            raise ValueError("it has a track of data or subtitles, which may say where it was taken")
        copy = bytearray(self._data)
        self._blank(copy, self._whole)
        return bytes(copy)

    def video_track(self) -> VideoTrack:
        """The first, with its size as it is shown."""
        track = next((track for track in self._tracks() if self._handler(track) == b"vide"), None)
        if not track:
            raise ValueError("it has no video track, or was not written to its end")
        header, clock = self._find(track, b"tkhd"), self._find(track, b"mdia", b"mdhd")
        samples = self._find(track, b"mdia", b"minf", b"stbl")
        # The header ends with a matrix of nine numbers and the size, in 16.16 fixed point.
        cosine, width, height = self._read(header, ">i32xH2xH2x", 52 if self._is_long(header) else 40)
        ticks_a_second, ticks = self._read(clock, ">20xIQ" if self._is_long(clock) else ">12xII")
        (codec,) = self._read(self._find(samples, b"stsd"), ">12x4s")
        (count,) = self._read(self._find(samples, b"stsz"), ">8xI")
        if not (width and height and ticks_a_second):
            raise ValueError("its header gives no size or no clock")
        size = (width, height) if cosine else (height, width)
        return VideoTrack(codec.decode("latin-1"), *size, ticks / ticks_a_second if count else 0, count)

    def _blank(self, copy: bytearray, parent: Box) -> None:
        for box in self._children(parent):
            if box.kind in _DESCRIPTIVE:
                copy[box.start + 4 : box.start + 8] = b"free"
                _zero(copy, box, 0, box.end)
            elif box.kind in _DATED:
                _zero(copy, box, 4, 16 if self._is_long(box) else 8)
            elif box.kind == b"hdlr":
                # Its name may be that of the file which the track was imported from.
                _zero(copy, box, 24, box.end)
            elif box.kind == _NEXT_CONTAINER.get(parent.kind):
                self._blank(copy, box)

    def _tracks(self) -> Iterator[Box]:
        for movie in (box for box in self._children(self._whole) if box.kind == b"moov"):
            yield from (box for box in self._children(movie) if box.kind == b"trak")

    def _handler(self, track: Box) -> bytes:
        return bytes(self._read(self._find(track, b"mdia", b"hdlr"), ">8x4s")[0])

    def _is_long(self, box: Box) -> bool:
        """Version 1 has times of 64 bits."""
        return self._read(box, "B") == (1,)

    def _read(self, box: Box, layout: str, offset: int = 0) -> tuple[Any, ...]:
        if box.body + offset + struct.calcsize(layout) > box.end:
            raise ValueError("it is cut short")
        return struct.unpack_from(layout, self._data, box.body + offset)

    def _find(self, box: Box, *path: bytes) -> Box:
        for kind in path:
            found = next((child for child in self._children(box) if child.kind == kind), None)
            if not found:
                raise ValueError(f"a track lacks its {kind.decode()} box")
            box = found
        return box

    def _children(self, parent: Box) -> Iterator[Box]:
        start = parent.body
        for _ in range(MOST_BOXES):
            if start + 8 > parent.end:
                return
            size, kind = struct.unpack_from(">I4s", self._data, start)
            header = 8
            if size == 1:  # The real size follows, in 64 bits.
                header, size = 16, int.from_bytes(self._data[start + 8 : start + 16])
            elif size == 0:  # The box runs to the end of its parent.
                size = parent.end - start
            if size < header or start + size > parent.end:
                raise ValueError("it is cut short")
            yield Box(kind, start, start + header, start + size)
            start += size
        raise ValueError(f"it has more than {MOST_BOXES:,} boxes in a row")


def _zero(copy: bytearray, box: Box, offset: int, length: int) -> None:
    start, end = (min(box.body + at, box.end) for at in (offset, offset + length))
    copy[start:end] = bytes(end - start)
