"""The build's `pack` step: turns every file that the pages show into assets of the site."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from sceneboard.artifacts.case_frames import case_frames
from sceneboard.artifacts.gltf import stage_table
from sceneboard.cache import Cache
from sceneboard.files import as_stored
from sceneboard.model.artifact import SCENE, Artifact, ArtifactRole
from sceneboard.model.explanation import Explanation
from sceneboard.model.trial import TrialId
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.content import ProseSection
from sceneboard.site.error_maps import publish_error_maps
from sceneboard.site.feeds import as_json
from sceneboard.site.figures.publishing import scenes_in_prose
from sceneboard.site.frames import with_frames
from sceneboard.site.media import Media, Published, Showing
from sceneboard.site.outputs import showing_order, shown_artifacts
from sceneboard.site.private_files import refuse_private_files
from sceneboard.site.private_names import refuse_private_names
from sceneboard.site.prose import prose_sections
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.sources import ORIGINALS, credit_for, original_url
from sceneboard.site.submit import with_submit_section
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Standings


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
    snapshot: Snapshot, standings: Standings, cache: Cache, assets: Assets, problems: Problems
) -> Packed:
    """Add the snapshot's public files to `assets`. A file that fails is reported, and the rest go on."""
    patterns = snapshot.config.scenes
    in_prose = scenes_in_prose(snapshot) if patterns else ()
    frames = case_frames(snapshot.folder, patterns, problems, in_prose, snapshot.listed)
    publisher = MediaPublisher(snapshot.folder, cache, assets, frames, snapshot.config.is_anonymous)

    # 1. Artifacts, a kind at a time, since the files of one kind may share work and bytes.
    shown = shown_artifacts(snapshot, cache)
    outputs = dict.fromkeys(each.path for each in shown if each.role is ArtifactRole.OUTPUT)
    by_kind = defaultdict(list)
    for artifact in shown:
        by_kind[artifact.kind].append(artifact.path)
    published = publisher.artifacts(by_kind, problems, frozenset(outputs), _further_views(shown))
    assets.expect(ORIGINALS, len(publisher.scenes))
    refuse_private_names(snapshot, [path for path in by_kind.get("text", ()) if path in published], problems)

    # 2. An output says where it came from, and a scene where it stands.
    for path in outputs:
        if path in published:
            scene = publisher.scenes.get(path)
            published[path] = published[path]._replace(
                focus=scene.manifest["focus"] if scene else None,
                credit=credit_for(path, scene.credit if scene else None, snapshot),
                original_url=original_url(path, snapshot, cache, assets, problems)
                if published[path].is_scene
                else None,
            )

    # 3. Files that the settings, the prose or a run name by their paths. Any might be a private case's.
    media = Media(
        _by_owner(shown, published),
        _case_images(snapshot, publisher, problems),
        _logo_url(snapshot, publisher, problems),
        publish_error_maps(snapshot, assets),
    )
    prose = prose_sections(snapshot, standings, publisher, problems)
    prose = with_submit_section(prose, snapshot, problems)
    explanations = with_frames(snapshot, publisher, problems)
    refuse_private_files(snapshot, publisher.published, problems)

    files = {"data/progressive-scenes.json": _scene_index(snapshot, published, publisher)}
    table = stage_table(publisher.scenes.values()) if publisher.scenes else ""
    return Packed(media, prose, explanations, files, table)


def _further_views(artifacts: list[Artifact]) -> set[Path]:
    """The renders that are nobody's first."""
    renders = [each for each in artifacts if each.role is ArtifactRole.RENDER]
    posters = {each.owner: each.path for each in reversed(renders)}
    return {each.path for each in renders} - set(posters.values())


def _by_owner(artifacts: list[Artifact], published: dict[Path, Published]) -> dict[TrialId, Showing]:
    by_owner: dict[TrialId, Showing] = defaultdict(Showing)
    for artifact in sorted(artifacts, key=showing_order):
        if file := published.get(artifact.path):
            if artifact.role in (ArtifactRole.RENDER, ArtifactRole.POSTER):
                by_owner[artifact.owner].stills.append(file)
            else:
                by_owner[artifact.owner].works[artifact.name] = file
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


def _scene_index(snapshot: Snapshot, published: dict[Path, Published], publisher: MediaPublisher) -> bytes:
    scenes = [
        {
            **artifact.owner._asdict(),
            **({} if artifact.name == SCENE else {"name": artifact.name}),
            "manifest": published[artifact.path].url,
            "stages": [
                {"name": name, "files": urls} for name, urls in publisher.stages(artifact.path).items()
            ],
        }
        for artifact in snapshot.artifacts
        if artifact.path in publisher.scenes
    ]
    return as_json({"scenes": scenes})
