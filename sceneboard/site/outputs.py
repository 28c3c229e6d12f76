"""Settles which artifacts the site shows, and in what order."""

import re

from sceneboard.artifacts.highlighting import PROSE
from sceneboard.artifacts.kinds import KINDS, SCENE_KINDS
from sceneboard.artifacts.side_files import side_files
from sceneboard.cache import Cache
from sceneboard.model.artifact import SCENE, Artifact, ArtifactRole
from sceneboard.snapshot import Snapshot


def shown_artifacts(snapshot: Snapshot, cache: Cache) -> list[Artifact]:
    """The public ones, less the pictures under outputs/ that are only a scene's textures."""
    outputs = [each for each in snapshot.artifacts if each.role is ArtifactRole.OUTPUT]
    with_pictures = {each.path.parent for each in outputs if each.kind == "picture"}
    if not with_pictures:
        return snapshot.artifacts
    scenes = {each.path for each in outputs if each.kind in SCENE_KINDS and each.path.parent in with_pictures}
    parts = {part.resolve() for scene in scenes for part in side_files(scene, snapshot.folder, cache)}
    if not parts:
        return snapshot.artifacts
    textures = {each for each in outputs if each.kind == "picture" and each.path.resolve() in parts}
    return [each for each in snapshot.artifacts if each not in textures]


def showing_order(artifact: Artifact) -> tuple[object, ...]:
    """Scenes, then pictures, videos and text; code before prose; and view-2 before view-10."""
    if artifact.role is ArtifactRole.RENDER:
        return ()
    kind = -1 if artifact.kind in SCENE_KINDS else list(KINDS).index(artifact.kind)
    is_prose = artifact.path.suffix.lower() in PROSE
    return (
        artifact.name != SCENE,
        kind,
        is_prose,
        re.sub(r"\d+", lambda digits: digits[0].zfill(20), artifact.name),
    )
