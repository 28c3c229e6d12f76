"""The change that `replace` makes to site.yaml."""

import datetime
import json
from pathlib import Path

import yaml
from pydantic import ValidationError

from sceneboard.commands.replace.yaml_editing import with_setting
from sceneboard.model.settings import SiteConfig, TrackConfig
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.site_file import YamlText


def with_replacement(
    path: Path, config: SiteConfig, tracks: list[str], track_id: str, table: str, date: datetime.date
) -> tuple[str, SiteConfig]:
    """The new text of the site.yaml at `path`, and its settings. `tracks` are in page order."""
    # Listed tracks come first on the page, so those before this one must be listed too.
    unlisted = [name for name in tracks[: tracks.index(track_id)] if name not in config.tracks]
    own = config.tracks.get(track_id, TrackConfig())
    tables = [*(name for name in own.replaced_by if name != table), table]
    changed = own.model_copy(update={"replaced_by": tables, "date": date})
    wanted = config.tracks | dict.fromkeys(unlisted, TrackConfig()) | {track_id: changed}
    values = {"replaced_by": json.dumps(tables, ensure_ascii=False), "date": date.isoformat()}

    text = path.read_bytes().decode() if path.exists() else ""
    try:
        for name in unlisted:
            text = with_setting(text, ("tracks", name), "{}")
        for key, value in values.items():
            text = with_setting(text, ("tracks", track_id, key), value)
        document = YamlText(text.removeprefix("\ufeff"), path)
        edited = None if document.problems else SiteConfig.model_validate(document.value)
    except (yaml.YAMLError, ValidationError, InputError):
        edited = None
    if edited is None or edited.model_dump() != config.model_copy(update={"tracks": wanted}).model_dump():
        message = "these settings cannot be edited without changing others, as when they use an alias."
        raise InputError(Problem(path, f"tracks.{track_id}", message, "write them out, and try again."))
    return text, edited
