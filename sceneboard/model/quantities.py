"""Reads times and sizes that carry their own units, as a README's table has them: '1h 3m', '26.8 GB'."""

import re
from collections.abc import Mapping
from decimal import Decimal

from sceneboard.model.spelling import bare

_TIMES = {
    "ms": "0.001",
    "s sec secs second seconds": "1",
    "m min mins minute minutes": "60",
    "h hr hrs hour hours": "3600",
    "d day days": "86400",
}
SECONDS = {name: Decimal(size) for names, size in _TIMES.items() for name in names.split()}
BYTES = {"bytes": Decimal(1)} | {
    f"{prefix}{ending}": Decimal(base) ** power
    for power, prefix in enumerate("kmgt", 1)
    for ending, base in (("b", 1000), ("ib", 1024))
}
_PART = r"(\d{1,18}(?:\.\d{1,18})?) ?([a-z]+) ?"


def amount_of(text: str, units: Mapping[str, Decimal]) -> Decimal | None:
    """With `SECONDS`, '1m 30s' is 90. None unless the whole text is numbers, each with one of `units`."""
    plain = bare(text)
    parts = re.findall(_PART, plain) if re.fullmatch(f"(?:{_PART})+", plain, re.ASCII) else []
    if not parts or any(unit not in units for _, unit in parts):
        return None
    return sum((Decimal(number) * units[unit] for number, unit in parts), Decimal(0))


def in_unit(text: str, unit: str) -> float | None:
    """'1h 30m' in 'min' is 90, and '27.3 dB' in 'dB' is 27.3. None if the text is no amount of that kind."""
    wanted = unit.lower()
    # A metric in `m` is in metres, and one in `Mb` may be in megabits.
    is_time, is_size = wanted in SECONDS and wanted != "m", wanted in BYTES and not unit.endswith("b")
    units = SECONDS if is_time else BYTES if is_size else {wanted: Decimal(1)}
    amount = amount_of(text, units)
    return None if amount is None else float(amount / units[wanted])
