"""What packing gives back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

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


class StageSizes(NamedTuple):
    """What some scenes weigh, by stage."""

    stored: Mapping[str, Mapping[str, int]] = {}
    """The size of each file, so that one which scenes share counts once."""
    largest: Mapping[str, int] = {}
    """The most that one scene loads."""

    def adding(self, scenes: Collection[PackedScene]) -> "StageSizes":
        stored: dict[str, Mapping[str, int]] = {}
        largest: dict[str, int] = {}
        for stage in STAGES:
            by_scene = [scene.files(stage) for scene in scenes]
            added = {name: size for files in by_scene for name, size in files.items()}
            stored[stage] = {**self.stored.get(stage, {}), **added}
            largest[stage] = max([self.largest.get(stage, 0), *(sum(files.values()) for files in by_scene)])
        return StageSizes(stored, largest)

    def table(self) -> str:
        """Empty if there is no scene."""
        rows = [
            f"{stage:<10}{len(files):>7,}{sum(files.values()):>16,}{self.largest[stage]:>16,}"
            for stage, files in self.stored.items()
            if files
        ]
        header = f"{'Stage':<10}{'Files':>7}{'Stored bytes':>16}{'Largest scene':>16}"
        return "\n".join([header, *rows]) if rows else ""
