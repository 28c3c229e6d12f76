"""Names exported files after ids, which may hold anything."""

import re
from collections.abc import Iterable
from itertools import count

_LONGEST = 60


def file_stems(ids: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    r"""For each id, the start of a file's name that both a URL and \input can hold: 'a/b c' is 'a-b-c'.

    No two differ only in letter case, and none is one of `taken`: a later one gains '-2'.
    """
    stems, used = {}, {name.casefold() for name in taken}
    for identifier in dict.fromkeys(ids):
        stem = re.sub(r"[^\w.+-]+", "-", identifier)[:_LONGEST].strip(".-") or "untitled"
        spellings = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        stems[identifier] = next(own for own in spellings if own.casefold() not in used)
        used.add(stems[identifier].casefold())
    return stems
