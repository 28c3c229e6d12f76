"""The places that a site's files may have. No record can make Sceneboard delete or upload any other."""

import re
from collections.abc import Iterable
from itertools import filterfalse

README = "README.md"
ATTRIBUTES = ".gitattributes"
NO_JEKYLL = ".nojekyll"
REPOSITORY_FILES = (ATTRIBUTES, NO_JEKYLL, README)
"""Generated for the host, but only where the user has none of their own."""

SITE_FOLDERS = ("assets", "data", "gallery")

# A leading dot would allow `..` and `.git`; a backslash or a colon leaves the folder on Windows.
_NAME = r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*"
# Only inside a round's own folder, so that no record can reach a snapshot's rounds/<id>.json.
_OF_A_ROUND = rf"rounds/{_NAME}/{_NAME}"
_SITE_PATH = re.compile(rf"{_NAME}\.html|{_OF_A_ROUND}|(?:{'|'.join(SITE_FOLDERS)})(?:/{_NAME})+")


def is_site_path(path: str) -> bool:
    """Whether a build may write, and later remove, this path from the top of a site."""
    return not misplaced([path])


def misplaced(paths: Iterable[str]) -> list[str]:
    """Those that a build may not write."""
    return [path for path in filterfalse(_SITE_PATH.fullmatch, paths) if path not in REPOSITORY_FILES]


def is_hashed(path: str) -> bool:
    """Whether the file's name changes with its content, so that an equal name means equal bytes."""
    return path.startswith("assets/")


def is_page(path: str) -> bool:
    """Whether this is one of the site's HTML pages."""
    return path.endswith(".html") and not is_hashed(path)


def writing_order(path: str) -> tuple[bool, bool, bool, str]:
    """Sorts each file before whatever may refer to it. Files are removed in the reverse order."""
    return (not is_hashed(path), is_page(path), path == "index.html", path)


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder above any of these paths."""
    parents = {path.rpartition("/")[0] for path in paths} - {""}
    return parents.union(*map(folders_above, parents))


def folders_above(path: str) -> list[str]:
    """'a/b/c' lies in 'a' and in 'a/b'."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]
