"""Tools that say which assets there are. They name only what may be opened."""

from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Field

from sceneboard.artifacts.kinds import kind_of
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.artifacts.listing import of_known_kinds
from sceneboard.inspection.access import Shelf
from sceneboard.inspection.catalogue import Json, ToolError, folder_tool
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import Problems

TOP = "."
"""The domain of the files that lie in no folder."""


@folder_tool
def list_domains(workbench: Workbench) -> Json:
    """The top folders that hold assets, and how many each holds."""
    counts = Counter(record["domain"] for record in _records(workbench.shelf))
    return {
        "domains": [{"domain": domain, "count": count} for domain, count in sorted(counts.items())],
        "total": len(counts),
    }


@folder_tool
def list_assets(
    workbench: Workbench,
    domain: str = "",
    format: Annotated[str, Field(description="A file ending, such as 'step' or 'nii.gz'.")] = "",
    offset: Annotated[int, Field(ge=0)] = 0,
    limit: Annotated[int, Field(ge=0, le=500)] = 50,
) -> Json:
    """The assets that can be opened: all, or those of one `domain` (a top folder) or `format`."""
    records = [
        record
        for record in _records(workbench.shelf)
        if domain in ("", record["domain"]) and format.lower().lstrip(".") in ("", record["format"])
    ]
    return {
        "records": records[offset : offset + limit],
        "total": len(records),
        "offset": offset,
        "limit": limit,
    }


@folder_tool
def get_asset(workbench: Workbench, path: str) -> Json:
    """An asset's domain, format, kind and size in bytes, without opening it."""
    shelf, reference = workbench.shelf, path.lstrip("/")
    file = shelf.file(reference)
    record = _record(reference, file)
    if record is None:
        raise ToolError(f"'{path[:200]}' is not in a known 3D format.")
    files = filter(shelf.may_read, filter(Path.is_file, file.iterdir())) if file.is_dir() else [file]
    return {"record": record | {"bytes": sum(each.stat().st_size for each in files)}}


def _records(shelf: Shelf) -> list[Json]:
    if shelf.task:
        paths = [shelf.root / asset for asset in shelf.assets()]
    else:
        paths = [path for path, _ in of_known_kinds(shelf.root, shelf.root, Problems()) if shelf.offers(path)]
    records = (_record(path.relative_to(shelf.root).as_posix(), path) for path in paths if path.exists())
    return list(filter(None, records))


def _record(reference: str, path: Path) -> Json | None:
    kind = kind_of(path)
    if not isinstance(kind, SceneKind):
        return None
    *folders, _ = PurePosixPath(reference).parts or [""]
    return {
        "path": reference,
        "domain": folders[0] if folders else TOP,
        "format": path.name.removeprefix(kind.stem(path)).lower().lstrip("."),
        "kind": kind.id,
    }
