"""Words that may give an author away, but are as often innocent: a citation, or the Stanford bunny."""

import re
from collections.abc import Iterator, Sequence

from sceneboard.site.review.readings import folded

_KIND_OF_PLACE = re.compile(r"\b(?:universi\w+|college|institute?)\b", re.IGNORECASE)
_COMMON_WORDS = re.compile(
    r"\b(?:the|of|for|de|di|at|and|state|national|technical|technology|science)\b", re.IGNORECASE
)


def short_names(affiliation: str) -> Iterator[str]:
    """`Tsinghua`, for `Dept. of Optics, Tsinghua University`."""
    for part in filter(_KIND_OF_PLACE.search, re.split(r"[,;/|()]", affiliation)):
        if words := _COMMON_WORDS.sub("", _KIND_OF_PLACE.sub("", part)).split():
            yield " ".join(words)


def hints_in(text: str, hints: Sequence[str], allowed: Sequence[str]) -> list[str]:
    """Those that `text` has as typed or in capitals, outside the `allowed` phrases."""
    left = folded(text)
    for phrase in allowed:
        left = left.replace(phrase, " ")
    return [
        hint
        for hint in hints
        if re.search(rf"\b(?:{re.escape(hint)}|{re.escape(hint.upper())})\b", text)
        and re.search(rf"\b{re.escape(folded(hint))}\b", left)
    ]
