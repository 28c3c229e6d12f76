"""Reads numbers, dates and names as people type them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Literal

from dateutil import parser as date_parser

DecimalMark = Literal[".", ","]

LARGEST = 1e18
_TRUE = ("true", "yes", "y", "pass", "passed", "✓")
_FALSE = ("false", "no", "n", "fail", "failed", "✗")
_WORDS = dict.fromkeys(_TRUE, 1.0) | dict.fromkeys(_FALSE, 0.0)
BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "none", "\\n"}
_DECORATION = re.compile(r"\s+#.*|us\$|usd|\$|^'")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other} '’_]\d{{3}})+|\d+)"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[+-]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, other in ((".", ","), (",", "."))
}


def fold(name: str) -> str:
    """Reduce a name so that letter case, spacing and separators no longer matter."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def words(name: str) -> list[str]:
    """The words of a header, in lower case: 'meanAbsRel_2' has mean, abs, rel and 2."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).lower())


def closest(name: str, known: Iterable[str]) -> str:
    """The known name that `name` is most likely a slip for, or ''."""
    by_fold = {fold(candidate): candidate for candidate in known}
    close = get_close_matches(fold(name), by_fold, n=1, cutoff=0.7)
    return by_fold[close[0]] if close else ""


def suggestion(name: str, known: Iterable[str]) -> str:
    """'did you mean X? If not, ' for the start of a fix, or nothing."""
    return f"did you mean '{close}'? If not, " if (close := closest(name, known)) else ""


def read_number(text: str, mark: DecimalMark = ".") -> float | None:
    """Read '0.5', '50%', '$1.20', '1,200' or 'true'. A blank is None; anything else is a ValueError."""
    plain = _DECORATION.sub("", unicodedata.normalize("NFKC", text).strip().lower()).replace("−", "-").strip()
    if plain in BLANKS:
        return None
    if plain in _WORDS:
        return _WORDS[plain]
    digits = plain.removesuffix("%").rstrip()
    if not _NUMBER[mark].fullmatch(digits):
        raise ValueError(f"{text.strip()[:60]!r} is not a number")
    value = Decimal(re.sub(rf"[^\de+\-{mark}]", "", digits).replace(",", "."))
    if abs(value) > LARGEST:
        raise ValueError(f"{text.strip()[:60]!r} is too large")
    return float(value.scaleb(-2) if plain.endswith("%") else value)


def read_date(text: str) -> datetime.date:
    """Read a whole date in any usual spelling, unless day and month could be swapped."""
    year_first = re.match(r"\s*\d{4}", text) is not None
    # Two different defaults expose a missing day, month or year.
    try:
        readings = {
            date_parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
            for day_first in (False, not year_first)
        }
    except (ValueError, OverflowError):
        readings = set()
    if len(readings) != 1:
        raise ValueError(f"{text!r} does not name one day; write it as YYYY-MM-DD")
    return readings.pop()
