"""Writes GitHub workflows that publish a snapshot's site, or check its submissions."""

import json
import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some
from sceneboard.writing import taking_turns, write_new

WORKFLOWS = ("pages", "space", "submissions")
_PLAIN_PATH = re.compile(r"[\w.][\w. /-]*")
_SOURCE = re.compile(r"(?:git\+)?(?P<git>https://[\w.:-]+/[\w./~-]+)(?:@(?P<revision>\w[\w./-]*))?", re.ASCII)


class NewWorkflows(NamedTuple):
    texts: dict[Path, str]
    notes: list[str]

    def write(self) -> None:
        for path, text in self.texts.items():
            with taking_turns(path.parent):
                write_new(path, text.encode())


def draft_workflows(snapshot: Path, kinds: Iterable[str], install_from: str = "") -> NewWorkflows:
    """For the Git repository around `snapshot`, or else for the snapshot as a repository of its own.

    `install_from` is the address of Sceneboard's repository, with an optional @REVISION.
    Raises InputError if a file is in the way. Nothing is written until `write`.
    """
    # 1. Only plain text goes into a workflow, where `${{` would be run.
    snapshot = snapshot.resolve()
    top = next((folder for folder in (snapshot, *snapshot.parents) if (folder / ".git").exists()), snapshot)
    relative = snapshot.relative_to(top).as_posix()
    if not _PLAIN_PATH.fullmatch(relative):
        fix = "name it with letters, digits, spaces, dots and hyphens."
        raise InputError(Problem(snapshot, "", "a workflow cannot safely name this folder.", fix))
    source = _SOURCE.fullmatch(install_from)
    if install_from and not source:
        fix = "write https://HOST/OWNER/NAME, with @COMMIT after it, and no password."
        raise InputError(Problem("--install-from", "", "this is not a repository's address.", fix))

    # 2. Fill in the files.
    values = {
        "SNAPSHOT": relative,
        "PATHS": f"{relative}/submissions/**".removeprefix("./"),
        "GIT": source["git"] if source else "",
        "REVISION": (source and source["revision"]) or "HEAD",
    }
    texts = {
        top / ".github/workflows" / f"sceneboard-{kind}.yml": _filled(
            kind, values | {"CHECKOUT": "benchmark" if kind == "submissions" else "."}
        )
        for kind in kinds
    }
    if taken := [path for path in texts if path.exists() or path.is_symlink()]:
        message = f"this is in the way, and init overwrites nothing: {name_some(taken)}."
        raise InputError(Problem(top, "", message, "delete it to get a new one."))
    notes = [f"Wrote {path}. Its first lines say what to set up." for path in texts]
    if not source and not (top / "sceneboard/cli.py").is_file():
        notes.append(
            "To settle before it runs: set SCENEBOARD_GIT there to the address of Sceneboard's repository."
        )
    return NewWorkflows(texts, notes)


def _filled(name: str, values: dict[str, str]) -> str:
    """%NAME% stands for one of the values, or else for the part in name.yml."""

    def part(found: re.Match[str]) -> str:
        key = found[1]
        return (
            json.dumps(values[key], ensure_ascii=False)
            if key in values
            else _filled(key.lower(), values).rstrip()
        )

    text = (files(__package__) / "workflow_files" / f"{name}.yml").read_text(encoding="utf-8")
    return re.sub(r"%([A-Z]+)%", part, text)
