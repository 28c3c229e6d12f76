"""The record, kept in the Space, of which files there a publish uploaded. Only those are ever deleted."""

import orjson

from sceneboard.output.paths import is_hashed, is_site_path
from sceneboard.problems import InputError, Problem

CLAIMS_NAME = ".sceneboard-published.json"
VERSION = 1

Claims = dict[str, str]
"""The SHA-256 of what was uploaded to each path. An asset's may be empty, since its name says as much."""


def claim_for(path: str, sha256: str) -> str:
    """Without the assets' hashes, the record of the largest site stays out of large-file storage."""
    return "" if is_hashed(path) else sha256


def claims_to_bytes(claims: Claims) -> bytes:
    """The file that tells a later publish which of the Space's files are Sceneboard's."""
    options = orjson.OPT_SORT_KEYS | orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps({"version": VERSION, "files": claims}, option=options)


def parse_claims(data: bytes | None, space: str) -> Claims:
    """A missing or damaged record claims nothing."""
    try:
        stored = orjson.loads(data or b"")
        if stored["version"] > VERSION:
            message = "a later release of Sceneboard published this Space."
            raise InputError(Problem(space, CLAIMS_NAME, message, "upgrade Sceneboard."))
        return {path: str(sha256) for path, sha256 in stored["files"].items() if is_site_path(path)}
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}
