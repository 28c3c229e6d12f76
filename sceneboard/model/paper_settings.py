"""The parts of site.yaml that belong to the paper: its teaser, and its anonymous copy for review."""

# ruff: noqa: RUF012  (pydantic copies each default)

from typing import Annotated, Any

from pydantic import BeforeValidator

from sceneboard.model.setting_values import Link, Settings, Texts


class Teaser(Settings):
    file: str
    """A picture, animation, video or 3D file, as a path inside the snapshot."""
    caption: str = ""
    """Shown under it, in Markdown."""
    alt: str = ""
    """Describes it to those who cannot see it. Defaults to the caption."""


def _as_file(value: Any) -> Any:
    return {"file": value} if isinstance(value, str) else value


TeaserOrFile = Annotated[Teaser, BeforeValidator(_as_file, json_schema_input_type=Teaser | str)]


class ReviewConfig(Settings):
    """Applies only to `build --anonymous`."""

    hide: Texts = []
    """More names, phrases or links that must appear nowhere, such as a lab's name or a grant's number."""
    allow: Texts = []
    """Phrases or links that may stay although they hold a hidden name, such as 'MIT licence'."""
    links: dict[str, Link] = {}
    """The buttons under the title, in place of `links`."""
    leave_out: Texts = []
    """More sections to leave out, besides acknowledgements, authors, contact, funding and team."""
