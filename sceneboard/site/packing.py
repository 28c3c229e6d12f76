"""The build's `pack` step: turns every file that the pages show into assets of the site."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.cache import Cache
from sceneboard.files import as_stored
from sceneboard.files.looking_ahead import looking_ahead
from sceneboard.model.artifact import Artifact, ArtifactRole
from sceneboard.model.explanation import Explanation
from sceneboard.model.trial import TrialId
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.content import ProseSection
from sceneboard.site.error_maps import publish_error_maps
from sceneboard.site.figures.publishing import scenes_in_prose
from sceneboard.site.frames import with_frames
from sceneboard.site.media import Media, Published, Showing
from sceneboard.site.outputs import showing_order, shown_artifacts
from sceneboard.site.private_files import refuse_private_files
from sceneboard.site.private_names import refuse_private_names
from sceneboard.site.prose import prose_sections
from sceneboard.site.published_artifacts import ArtifactRequest, publish_artifacts
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.submit import with_submit_section
from sceneboard.site.unchanged_artifacts import is_worth_remembering, own_files, publish_unless_unchanged
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Standings

_STILLS = (ArtifactRole.RENDER, ArtifactRole.POSTER)


@dataclass(frozen=True)
class Packed:
    media: Media
    prose: list[ProseSection]
    """With its figures published."""
    explanations: dict[TrialId, Explanation]
    """With the pictures of their steps published."""
    files: dict[str, bytes]
    """Data files about the artifacts, by their paths in the site."""
    scene_table: str
    """Bytes for each stage of the scenes; empty if there are none."""


def pack(
    snapshot: Snapshot,
    standings: Standings,
    cache: Cache,
    assets: Assets,
    problems: Problems,
    last_site: Path | None = None,
) -> Packed:
    """Add the snapshot's public files to `assets`. A file that fails is reported, and the rest go on.

    Artifacts that the last build wrote into `last_site` may be left standing there.
    """
    folder, config = snapshot.folder, snapshot.config

    # 1. The trials' artifacts.
    shown = shown_artifacts(snapshot, cache)
    last_site = last_site if is_worth_remembering(shown) else None
    with looking_ahead(own_files(shown) if last_site else []) as files:
        in_prose = scenes_in_prose(snapshot) if config.scenes else ()
        frames = case_frames(folder, config.scenes, problems, in_prose, snapshot.listed)
        request = ArtifactRequest(
            folder, shown, frames, config.credits, config.originals, config.is_anonymous
        )
        if last_site:
            bulk = publish_unless_unchanged(request, files, last_site, cache, problems)
        else:
            bulk = publish_artifacts(request, cache, problems)
    assets.update(bulk.assets)
    published = [(artifact, file) for artifact, file in zip(shown, bulk.files, strict=True) if file]
    refuse_private_names(snapshot, (each.path for each, _ in published if each.kind == "text"), problems)

    # 2. Files that the settings, the prose or a run name by their paths. Any might be a private case's.
    publisher = MediaPublisher(folder, cache, assets, frames, config.is_anonymous)
    publisher.trial_scenes = {artifact.path: file for artifact, file in published if file.is_scene}
    media = Media(
        _by_owner(published),
        _case_images(snapshot, publisher, problems),
        _logo_url(snapshot, publisher, problems),
        publish_error_maps(snapshot, assets),
    )
    prose = prose_sections(snapshot, standings, publisher, problems)
    prose = with_submit_section(prose, snapshot, problems)
    explanations = with_frames(snapshot, publisher, problems)
    refuse_private_files(snapshot, publisher.published, problems, shown)

    table = bulk.stage_sizes.adding(publisher.scenes.values()).table()
    return Packed(media, prose, explanations, {"data/progressive-scenes.json": bulk.scene_index}, table)


def _by_owner(published: list[tuple[Artifact, Published]]) -> dict[TrialId, Showing]:
    by_owner: dict[TrialId, Showing] = defaultdict(Showing)
    works = defaultdict(list)
    for artifact, file in published:
        if artifact.role in _STILLS:
            by_owner[artifact.owner].stills.append(file)
        else:
            works[artifact.owner].append((artifact, file))
    for owner, own in works.items():
        if len(own) > 1:
            own.sort(key=lambda work: showing_order(work[0]))
        by_owner[owner].works.update((artifact.name, file) for artifact, file in own)
    return dict(by_owner)


def _case_images(
    snapshot: Snapshot, publisher: MediaPublisher, problems: Problems
) -> dict[str, list[Published]]:
    with_results = set(snapshot.trials["case"].unique()) - snapshot.private_cases
    inputs = {
        case_id: [as_stored(snapshot.folder / path) for path in case.images]
        for case_id, case in snapshot.config.cases.items()
        if case.images and case_id in with_results
    }
    pictures = publisher.files("picture", (path for paths in inputs.values() for path in paths), problems)
    return {case: [pictures[path] for path in paths if path in pictures] for case, paths in inputs.items()}


def _logo_url(snapshot: Snapshot, publisher: MediaPublisher, problems: Problems) -> str | None:
    if snapshot.config.logo:
        with problems.collecting():
            return publisher.illustration(as_stored(snapshot.folder / snapshot.config.logo)).url
    return None
