"""The settings under which a trial was run, in a form that is safe to store and to publish in an id."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from sceneboard.cache import content_hash

Settings = tuple[tuple[str, str], ...]
"""Names and values, sorted."""

EFFORTS = ("reasoning_effort", "effort", "reasoning_tokens")
# Any other text could be a prompt, a path or a secret, so only its hash is kept.
SHOWN_IN_WORDS = (
    *EFFORTS,
    "split",
    "subset",
    "reducer",
    "version",
    "verbosity",
    "provider",
    "solver",
    "dataset",
)
_WORD = re.compile(r"[\w+.-]{1,40}")
_HASH_DIGITS = 6
_MOST_LEVELS = 3
# Where and as whom a model is reached does not change what it does.
_CONNECTION = re.compile(
    r"(api_?key|access_key(_id)?|token|secret|password|url|api_base|headers)$", re.IGNORECASE
)


class Setup(NamedTuple):
    task: Settings
    """What was asked. Trials that differ here belong on different tracks."""
    model: Settings
    """Who answered, and how. Trials that differ here belong in different rows."""

    @classmethod
    def of(cls, task: Mapping[str, Any], model: Mapping[str, Any]) -> "Setup":
        """From nested settings as a log has them. Unset ones are left out."""
        return cls(tuple(sorted(_described(task))), tuple(sorted(_described(model))))

    def without(self, names: Collection[str]) -> "Setup":
        """Drop these settings, and those nested under them."""

        def kept(settings: Settings) -> Settings:
            return tuple(pair for pair in settings if not any(is_under(pair[0], name) for name in names))

        return Setup(kept(self.task), kept(self.model))


def is_under(setting: str, name: str) -> bool:
    return setting == name or setting.startswith(f"{name}.")


def _described(settings: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if value in (None, "", [], {}) or _CONNECTION.search(key):
            continue
        names = (*above, re.sub(r"[^\w.]", "_", key) or "_")
        if isinstance(value, dict) and len(names) < _MOST_LEVELS:
            yield from _described(value, names)
        else:
            yield ".".join(names), _text(key, value)


def _text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:.15g}"
    if key in SHOWN_IN_WORDS and isinstance(value, str) and _WORD.fullmatch(value):
        return value
    return content_hash(json.dumps(value, sort_keys=True).encode())[:_HASH_DIGITS]
