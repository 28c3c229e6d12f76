"""What a built site holds, read from its files."""

import html
import re
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sceneboard.artifacts.manifest import StageName
from sceneboard.browser.site_files import site_file
from sceneboard.output.paths import is_page, is_site_path
from sceneboard.output.record import RECORD_NAME, read_record
from sceneboard.problems import CheckFailed
from sceneboard.site.model_address import MODELS_PAGE

SCENE_LIST = "data/progressive-scenes.json"

# These pages show quite different things under other queries.
OTHER_VIEWS: dict[str, tuple[str, ...]] = {
    "cases.html": ("?view=heat-map", "?view=head-to-head"),
    "gallery/index.html": ("?by=model",),
}


class _Stage(BaseModel):
    name: StageName
    files: list[str]


class ListedScene(BaseModel):
    track: str
    case: str
    model: str
    manifest: str
    stages: list[_Stage]

    def files(self, *stages: StageName) -> list[str]:
        return [file for stage in self.stages if stage.name in stages for file in stage.files]

    @property
    def shapes(self) -> list[str]:
        return self.files("preview", "geometry")

    @property
    def label(self) -> str:
        return " / ".join(filter(None, (self.track, self.case, self.model)))


class _SceneList(BaseModel):
    scenes: list[ListedScene]


def site_paths(folder: Path) -> list[str]:
    """What the build recorded or, in a copy without the record, what lies where a build writes."""
    if (folder / RECORD_NAME).is_file():
        paths = list(read_record(folder).files)
    else:
        paths = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    return sorted(path for path in paths if is_site_path(path))


def servable_paths(folder: Path) -> list[str]:
    """Every path that the host might answer. Without a record, that includes files that no build writes."""
    if (folder / RECORD_NAME).is_file():
        return sorted(read_record(folder).paths())
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())


def pages(folder: Path) -> list[str]:
    """The home page comes first."""
    return sorted(filter(is_page, site_paths(folder)), key=lambda path: path != "index.html")


def first_model_query(folder: Path) -> tuple[str, ...]:
    """The query of one model's page, which stands for all. Empty if the site lists no model."""
    file = site_file(folder, MODELS_PAGE)
    link = (
        re.search(rf'href="{MODELS_PAGE}(\?id=[^"]+)"', file.read_text("ascii", "replace")) if file else None
    )
    return (html.unescape(link[1]),) if link else ()


def listed_scenes(folder: Path) -> list[ListedScene]:
    """One entry for each distinct scene."""
    if not (file := site_file(folder, SCENE_LIST)):
        return []
    try:
        scenes = _SceneList.model_validate_json(file.read_bytes()).scenes
    except ValidationError as error:
        raise CheckFailed(f"{SCENE_LIST} is damaged: {error.errors()[0]['msg']}.") from None
    return list({scene.manifest: scene for scene in scenes}.values())
