"""Publishes the artifacts of a snapshot's public trials, which are the bulk of a site."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sceneboard.artifacts.case_frames import Frames
from sceneboard.artifacts.gltf import StageSizes
from sceneboard.cache import Cache
from sceneboard.model.artifact import SCENE, Artifact, ArtifactRole
from sceneboard.model.settings import Credit, Originals
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.feeds import as_json
from sceneboard.site.media import Published
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.sources import ORIGINALS, credit_for, original_url


class ArtifactRequest(NamedTuple):
    """With the files that it leads to, this is all that the result depends on."""

    folder: Path
    artifacts: list[Artifact]
    frames: Frames
    credits: dict[str, Credit]
    originals: Originals
    anonymous: bool


@dataclass(frozen=True)
class PublishedArtifacts:
    files: list[Published | None]
    """One for each of the request's artifacts. None for one that failed."""
    assets: Assets
    scene_index: bytes
    """The site's data/progressive-scenes.json."""
    stage_sizes: StageSizes


def publish_artifacts(request: ArtifactRequest, cache: Cache, problems: Problems) -> PublishedArtifacts:
    """A file that fails is reported, and the rest go on."""
    folder, artifacts, assets = request.folder, request.artifacts, Assets()
    publisher = MediaPublisher(folder, cache, assets, request.frames, request.anonymous)

    # Each render's Path is made once, since it is needed many times.
    artifacts = [artifact._replace(file=artifact.path) for artifact in artifacts]

    # 1. A kind at a time, since the files of one kind may share work and bytes.
    outputs = dict.fromkeys(each.path for each in artifacts if each.role is ArtifactRole.OUTPUT)
    by_kind = defaultdict(list)
    for artifact in artifacts:
        by_kind[artifact.kind].append(artifact.path)
    published = publisher.artifacts(by_kind, problems, frozenset(outputs), _further_views(artifacts))

    # 2. An output says where it came from.
    assets.expect(ORIGINALS, len(publisher.scenes))
    for path in outputs:
        if file := published.get(path):
            published[path] = file._replace(
                credit=credit_for(path, file.credit, folder, request.credits),
                original_url=original_url(path, folder, request.originals, cache, assets, problems)
                if file.is_scene
                else None,
            )

    files = [published.get(artifact.path) for artifact in artifacts]
    index = _scene_index(artifacts, files, publisher)
    return PublishedArtifacts(files, assets, index, StageSizes().adding(publisher.scenes.values()))


def _further_views(artifacts: list[Artifact]) -> set[Path]:
    """The renders that are nobody's first."""
    renders = [each for each in artifacts if each.role is ArtifactRole.RENDER]
    posters = {each.owner: each.path for each in reversed(renders)}
    return {each.path for each in renders} - set(posters.values())


def _scene_index(
    artifacts: list[Artifact], files: list[Published | None], publisher: MediaPublisher
) -> bytes:
    scenes = [
        {
            **artifact.owner._asdict(),
            **({} if artifact.name == SCENE else {"name": artifact.name}),
            "manifest": file.url,
            "stages": [
                {"name": name, "files": urls} for name, urls in publisher.stages(artifact.path).items()
            ],
        }
        for artifact, file in zip(artifacts, files, strict=True)
        if file and file.is_scene
    ]
    return as_json({"scenes": scenes})
