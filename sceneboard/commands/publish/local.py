"""Reads what may be published from a site's folder: the files that its build recorded, and no others."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sceneboard.commands.publish.cards import check_serves_site, is_space_card
from sceneboard.output.card import git_attributes
from sceneboard.output.paths import ATTRIBUTES, README, REPOSITORY_FILES, is_hashed
from sceneboard.output.record import FileFacts, read_record
from sceneboard.problems import InputError, Problem
from sceneboard.wording import name_some

_HOLDING_PAGE = b"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Being updated</title></head>
<body style="font: 1.125rem system-ui; text-align: center; margin: 30vh 1rem">
<p>This site is being updated. Please come back in a while.</p></body></html>
"""


@dataclass(frozen=True)
class Upload:
    content: bytes | Path
    facts: FileFacts

    @classmethod
    def of(cls, content: bytes) -> "Upload":
        return cls(content, FileFacts.of(content))

    def read(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.read_bytes()


@dataclass(frozen=True)
class LocalSite:
    files: dict[str, Upload]
    has_own_card: bool
    """Whether README.md is a Space card by the user, not the generated one."""

    def read(self, path: str) -> bytes | None:
        return self.files[path].read() if path in self.files else None

    def holding_page(self, stays: Callable[[str, Upload], bool]) -> "LocalSite":
        """A site of one page that says to come back, with those of this site's assets that `stays` keeps."""
        kept = {
            path: upload
            for path, upload in self.files.items()
            if path in REPOSITORY_FILES or (is_hashed(path) and stays(path, upload))
        }
        return LocalSite(kept | {"index.html": Upload.of(_HOLDING_PAGE)}, self.has_own_card)


def read_local_site(folder: Path) -> LocalSite:
    """The files of a built site to upload, with its card.

    Raises InputError unless every recorded file is exactly as the build left it.
    """
    record = read_record(folder)
    folder = folder.resolve()
    if record.unfinished or "index.html" not in record.files:
        raise InputError(Problem(folder, "", "the last build did not finish.", "build the site again."))
    files = {
        path: Upload(folder / path, facts)
        for path, facts in record.files.items()
        if path not in REPOSITORY_FILES
    }
    altered = [
        path
        for path, upload in files.items()
        if not _is_plain_file(folder / path) or FileFacts.of(upload.content) != upload.facts
    ]
    if altered:
        message = f"missing or changed since the build: {name_some(altered)}."
        raise InputError(Problem(folder, "", message, "build the site again."))

    card = record.card.encode()
    readme = (folder / README).read_bytes() if _is_plain_file(folder / README) else b""
    has_own_card = readme != card and is_space_card(readme, folder / README)
    if has_own_card:
        check_serves_site(readme, folder / README)
    files[ATTRIBUTES] = Upload.of(git_attributes(files).encode())
    files[README] = Upload.of(readme if has_own_card else card)
    return LocalSite(files, has_own_card)


def _is_plain_file(path: Path) -> bool:
    """A symbolic link, at any level, could lead to a file that is no part of the site."""
    return path.is_file() and path.resolve() == path
