"""Brings in the tracks that a model judged, from its verdicts in the snapshot. No model is called here."""

from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name

from sceneboard.cache import Cache
from sceneboard.model.settings import SiteConfig, TrackConfig
from sceneboard.problems import Problems
from sceneboard.scoring.trials import ScoredTrack
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.tasks.files import FilesToScore

JUDGE = "judge"
"""The scorer's name."""
JUDGING = "judging"
"""The snapshot's folder for all that a judge said."""


@dataclass
class Judged:
    tracks: dict[str, ScoredTrack] = field(default_factory=dict)
    bundles: set[Path] = field(default_factory=set)
    """The manifests of those tracks' bundles."""
    notes: dict[str, str] = field(default_factory=dict)
    """What each board must say of its judge, in Markdown. Tracks of votes are among them."""

    def others(self, files: FilesToScore) -> FilesToScore:
        """What is left for the other scorers."""
        left = {
            name: [path for path in paths if path not in self.bundles]
            for name, paths in files.bundles.items()
        }
        return files._replace(bundles={name: paths for name, paths in left.items() if paths})

    def noted_in(self, config: SiteConfig) -> SiteConfig:
        """A copy of the settings in which each judged track, and each that combines one, has its note."""
        tracks = config.tracks | {name: TrackConfig() for name in self.notes if name not in config.tracks}
        for name, track in tracks.items():
            if notes := [self.notes[part] for part in (name, *track.combine) if part in self.notes]:
                opening = (
                    ["This track combines others, of which some are model-judged."] if track.combine else []
                )
                text = "\n\n".join([*opening, *dict.fromkeys(notes), track.note]).strip()
                tracks[name] = track.model_copy(update={"note": text})
        return config.model_copy(update={"tracks": tracks}) if self.notes else config


def read_judged(files: SnapshotFiles, cache: Cache, problems: Problems) -> Judged:
    """Raises InputError for a faulty verdict. A snapshot with no judge loads none of that code."""
    is_named = any(track.scorer == JUDGE for track in files.config.tracks.values())
    if not is_named and not (files.folder / JUDGING).is_dir():
        return Judged()
    judged: Judged = resolve_name("sceneboard.suites.judge.tracks:judged_tracks")(files, cache, problems)
    return judged
