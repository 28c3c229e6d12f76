"""Finds the columns of times and sizes whose cells carry their own units, and picks one unit for each."""

from statistics import median

from sceneboard.commands.init.metrics import is_expense
from sceneboard.model.quantities import BYTES, SECONDS, amount_of
from sceneboard.model.spelling import BLANKS, bare
from sceneboard.snapshot.tables import Table

_CHOICES = ((SECONDS, ("ms", "s", "min", "h")), (BYTES, ("kB", "MB", "GB", "TB")))


def units_in_cells(table: Table, headers: list[str]) -> dict[str, str]:
    """By header, the largest unit that the column's median fills: 'min' for '9m 8s', '41m' and '5h 21m'."""
    found = {}
    # The header must agree, since '7m' may be a length, or a count of parameters.
    for header in filter(is_expense, headers):
        texts = [
            text for text in table.frame[header].dropna().astype(str).unique() if bare(text) not in BLANKS
        ]
        for sizes, names in _CHOICES:
            amounts = [amount for text in texts if (amount := amount_of(text, sizes)) is not None]
            is_count = all(text.rstrip().endswith("M") for text in texts)
            if len(amounts) > len(texts) / 2 and not is_count:
                filled = [name for name in names if sizes[name.lower()] <= median(amounts)]
                found[header] = filled[-1] if filled else names[0]
    return found
