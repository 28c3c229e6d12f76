"""MP4 videos. The site gets the same frames, without the paths and places that editors and cameras leave."""

from pathlib import Path

from sceneboard.artifacts.kinds.flat import FlatKind
from sceneboard.artifacts.kinds.kind import PackedFile
from sceneboard.artifacts.mp4 import Mp4
from sceneboard.artifacts.raster import Footage
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache

_CONVERT = "`ffmpeg -i IN -map 0:v:0 -map '0:a?' -map_chapters -1 -c:v libx264 -pix_fmt yuv420p OUT.mp4`"
_PLAYED_WIDELY = ("avc1", "avc3", "vp09", "av01")
"""H.264, VP9 and AV1. OpenCV's usual mp4v plays in next to no browser."""


class VideoKind(FlatKind):
    id = "video"
    suffixes = (".mp4", ".m4v")
    is_output = False
    recipe = 2
    fix = f"export it again as MP4, or run {_CONVERT}."
    threads = 1

    def open(self, source: Source) -> Path:
        """Its checked path, for a decoder of the caller's own: the core install has none."""
        return source.use(source.path)

    def convert(self, data: bytes, cache: Cache) -> PackedFile:
        return PackedFile(cache.add_blob(Mp4(data).cleaned(), ".mp4"), moves=True)

    def convert_output(self, data: bytes, cache: Cache, path: Path) -> PackedFile:
        track = Mp4(data).video_track()
        footage: Footage = {"seconds": track.seconds, "count": track.frame_count}
        warning = f"Many browsers cannot play the codec {track.codec!r}. Run {_CONVERT} on"
        return self.convert(data, cache)._replace(
            raster={"width": track.width, "height": track.height, "video": footage},
            warning="" if track.codec in _PLAYED_WIDELY else warning,
        )
