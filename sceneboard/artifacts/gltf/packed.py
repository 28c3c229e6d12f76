"""What packing gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypedDict

from sceneboard.artifacts.manifest import STAGES, Manifest, StageName, stage_files

Json = dict[str, Any]


class FileCredit(TypedDict):
    """A credit that a file carries, with the keys of one under `credits` in site.yaml."""

    author: str
    licence: str
    url: str | None


@dataclass(frozen=True)
class PackedScene:
    """A scene that is ready for the viewer. Its files are in the cache."""

    manifest: Manifest
    """The value of scene.json. Its file names are relative to it, and are also blob names in the cache."""
    copyright: str | None
    credit: FileCredit | None = None
    """The same, in parts."""

    @property
    def blobs(self) -> list[str]:
        """The name of every file that the manifest lists."""
        return list(self.manifest["bytes"])

    @property
    def stage_bytes(self) -> dict[str, int]:
        """How much each stage downloads."""
        return {stage: sum(self.files(stage).values()) for stage in STAGES}

    def files(self, stage: StageName) -> dict[str, int]:
        """The names and sizes of a stage's files."""
        return {name: self.manifest["bytes"][name] for name in stage_files(self.manifest, stage)}


def stage_table(scenes: Iterable[PackedScene]) -> str:
    """Bytes per stage: what the site stores, with shared files counted once, and the most one scene loads."""
    scenes = list(scenes)
    lines = [f"{'Stage':<10}{'Files':>7}{'Stored bytes':>16}{'Largest scene':>16}"]
    for stage in STAGES:
        by_scene = [scene.files(stage) for scene in scenes]
        if stored := {name: size for files in by_scene for name, size in files.items()}:
            largest = max(sum(files.values()) for files in by_scene)
            lines.append(f"{stage:<10}{len(stored):>7,}{sum(stored.values()):>16,}{largest:>16,}")
    return "\n".join(lines)
