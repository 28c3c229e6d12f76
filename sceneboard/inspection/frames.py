"""Gives an asset the up axis and unit that it has on its snapshot's site."""

from pathlib import Path

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.model.settings import SiteConfig
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.problems import Problems
from sceneboard.snapshot.site_file import read_site_config, site_file


def snapshot_of(root: Path) -> tuple[Path, SiteConfig] | None:
    """The nearest folder at or above `root` that has a site.yaml, and its settings."""
    folder = next((folder for folder in (root, *root.parents) if site_file(folder).is_file()), None)
    return (folder, read_site_config(folder)) if folder else None


def stated_frame(path: Path, root: Path) -> StatedFrame:
    """For a file under `root`. It is not scaled to its case's unit, since tools speak the file's own."""
    snapshot = snapshot_of(root)
    if snapshot is None or not path.is_relative_to(snapshot[0]):
        return StatedFrame()
    folder, config = snapshot
    frame = case_frames(folder, config.scenes, Problems(), [path])[path]
    return StatedFrame(frame.up, frame.unit)
