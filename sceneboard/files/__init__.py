"""Opens a snapshot's files, and only those, and keeps account of which were used.

A reader that goes through `contained`, `check_readable` or `read_text` needs to do no more: the file counts
as used. One that caches its work calls `contained` on a cached run too.
"""

from sceneboard.files.account import Account, keeping_account, mark_used
from sceneboard.files.links import Folders, allowing_links
from sceneboard.files.listing import files_under
from sceneboard.files.opening import (
    as_stored,
    check_readable,
    contained,
    each_contained,
    not_utf8,
    read_text,
    statuses_of,
)

__all__ = [
    "Account",
    "Folders",
    "allowing_links",
    "as_stored",
    "check_readable",
    "contained",
    "each_contained",
    "files_under",
    "keeping_account",
    "mark_used",
    "not_utf8",
    "read_text",
    "statuses_of",
]
