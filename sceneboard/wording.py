"""Counts, lists and names, as they read in messages and on pages."""

import re
from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def name_some(names: Iterable[object], most: int = 5) -> str:
    """List names in a message: 'a, b, c and 7 more'."""
    texts = [str(name) for name in names]
    shown = ", ".join(texts[:most])
    return f"{shown} and {len(texts) - most:,} more" if len(texts) > most else shown


def escaped_markdown(text: str) -> str:
    """One line of Markdown that shows `text` as it is."""
    return re.sub(r"[\\`*_\[\]<>|&$~#@]", r"\\\g<0>", " ".join(text.split()))
