"""Draws the sample's renders, small enough to commit: `python -m scripts.example.pictures`."""

from pathlib import Path

from PIL import Image

from sceneboard.rendering import render
from scripts.example import SNAPSHOT

POSTER_WIDTH = 640
OTHER_VIEW_SIZE = (480, 360)


def shrink_other_views(folder: Path) -> None:
    """The first view is the poster, and keeps its size."""
    for path in folder.glob("gallery/img/*/*/view-[234].webp"):
        with Image.open(path) as view:
            if view.size != OTHER_VIEW_SIZE:
                smaller = view.resize(OTHER_VIEW_SIZE, Image.Resampling.LANCZOS)
                smaller.save(path, quality=66, alpha_quality=60)


if __name__ == "__main__":
    # A video takes about 1 MB, so the sample keeps only the harbour's, from `sceneboard render --width 640`.
    render(SNAPSHOT, width=POSTER_WIDTH, videos=False)
    shrink_other_views(SNAPSHOT)
