"""Keeps a submission from passing for another entry, by its id or by its name."""

import re
import unicodedata
from collections.abc import Iterable

from sceneboard.model.trial import REFERENCES
from sceneboard.snapshot import Snapshot

ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._+-]{0,62}[A-Za-z0-9+])?")
_ALIKE = str.maketrans("01i", "oll")


def taken_names(snapshot: Snapshot) -> list[str]:
    """The ids and names of the entries that the site shows, and of their methods and prices."""
    config = snapshot.config
    tables = [snapshot.trials, snapshot.totals, *([snapshot.votes.mentions] if snapshot.votes else [])]
    ids = list(dict.fromkeys(model for rows in tables for model in rows["model"].unique()))
    models = [config.models[model] for model in ids if model in config.models]
    names = [
        *ids,
        *(text for model in models for text in (model.name, model.method, model.price)),
        *(f"{model.name} {model.effort}" for model in models if model.name),
        *config.methods,
        *(method.name for method in config.methods.values()),
        *snapshot.variants["model"].unique(),
        *REFERENCES,
    ]
    return list(filter(None, dict.fromkeys(names)))


def lookalike(name: str, taken: Iterable[str]) -> str:
    """The taken name that a reader could mistake `name` for, or ''."""
    own = skeleton(name)
    for other in taken:
        theirs = skeleton(other)
        if len(own) == len(theirs) and all(map(_may_pass_for, own, theirs)):
            return other
    return ""


def skeleton(name: str) -> str:
    """Without letter case, accents, spacing and punctuation, and with 0 as o, 1 and i as l, and rn as m."""
    letters = (
        sign for sign in unicodedata.normalize("NFKD", name).casefold() if sign.isalnum() or sign == "+"
    )
    return "".join(letters).translate(_ALIKE).replace("rn", "m")


def _may_pass_for(one: str, other: str) -> bool:
    """Many alphabets have twins of Latin letters, so any narrow foreign letter may be any Latin one."""
    plain, foreign = sorted((one, other))
    is_twin = plain.isascii() and not foreign.isascii() and unicodedata.east_asian_width(foreign) != "W"
    return one == other or is_twin
