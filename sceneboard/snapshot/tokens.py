"""Counts the tokens of a usage object, whoever wrote it. Logs, imports and the harness all count here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sceneboard.snapshot.columns import TOKENS

MOST_TOKENS = 10**15

# Each count's names, in lower case without underscores. A dot leads into a nested object.
_INPUT = ("prompttokens", "inputtokens", "prompttokencount", "ninputtokens", "promptevalcount")
_OUTPUT = ("completiontokens", "outputtokens", "candidatestokencount", "noutputtokens", "evalcount")
_TOTAL = ("totaltokens", "totaltokencount")
_REASONING = (
    "completiontokensdetails.reasoningtokens",
    "outputtokensdetails.reasoningtokens",
    "outputtokensdetails.thinkingtokens",
    "outputtokendetails.reasoning",
    "reasoningtokens",
    "reasoningoutputtokens",
)
_READ_WITHIN_INPUT = (
    "prompttokensdetails.cachedtokens",
    "inputtokensdetails.cachedtokens",
    "inputtokendetails.cacheread",
    "cachedtokens",
    "cachedinputtokens",
    "promptcachehittokens",
    "cachedcontenttokencount",
    "ncachetokens",
)
_WRITTEN_WITHIN_INPUT = (
    "prompttokensdetails.cachewritetokens",
    "inputtokensdetails.cachewritetokens",
    "inputtokendetails.cachecreation",
    "cachewritetokens",
    "cachewriteinputtokens",
)
_ANTHROPIC_READ, _ANTHROPIC_WRITTEN = "cachereadinputtokens", "cachecreationinputtokens"
_FIVE_MINUTES, _ONE_HOUR = "cachecreation.ephemeral5minputtokens", "cachecreation.ephemeral1hinputtokens"
_INSPECT_READ, _INSPECT_WRITTEN = "inputtokenscacheread", "inputtokenscachewrite"
_GEMINI_THOUGHTS, _GEMINI_TOOL_RESULTS = "thoughtstokencount", "tooluseprompttokencount"
_READ = (*_READ_WITHIN_INPUT, _ANTHROPIC_READ, _INSPECT_READ)
_WRITTEN = (*_WRITTEN_WITHIN_INPUT, _ANTHROPIC_WRITTEN, _INSPECT_WRITTEN)
_KNOWN = {*_INPUT, *_OUTPUT, *_TOTAL, *_REASONING, *_READ, *_WRITTEN, _GEMINI_THOUGHTS, _GEMINI_TOOL_RESULTS}


class Tokens(NamedTuple):
    """Cached and cache-write tokens are part of the input, and reasoning is part of the output."""

    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0
    cache_write_1h_tokens: int = 0
    """The part of the cache writes that lasts an hour."""

    def columns(self) -> dict[str, int]:
        """The counts that a results table has columns for."""
        return {name: getattr(self, name) for name in TOKENS}


def count_tokens(usage: Mapping[str, Any]) -> Tokens:
    """Count each token of `usage` once. Raises ValueError, with the reason, if that cannot be done.

    >>> count_tokens({"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 30}).output_tokens
    20
    """
    fields = _flattened(usage)

    def count(*names: str) -> int:
        for name in names:
            if name in fields and (number := _whole(fields[name] or 0)):
                return number
        return 0

    # 1. A count that is null, or goes by a name that we do not know, must not pass for 0.
    if all(fields.get(name) is None for name in _INPUT):
        raise ValueError("it has no count of input tokens")
    outputs = [fields[name] for name in _OUTPUT if name in fields]
    if all(value is None for value in outputs) and not count(*_TOTAL) and (outputs or unknown_counts(usage)):
        raise ValueError("it has no count of output tokens")

    # 2. Gemini lists tool results beside the input, and thoughts beside the output.
    inward = count(*_INPUT) + count(_GEMINI_TOOL_RESULTS)
    outward = count(*_OUTPUT) + count(_GEMINI_THOUGHTS)
    reasoning = count(*_REASONING, _GEMINI_THOUGHTS)

    # 3. Some list the cache beside the input.
    read, written = count(*_READ), count(*_WRITTEN) or count(_FIVE_MINUTES) + count(_ONE_HOUR)
    unexplained = count(*_TOTAL) - inward - outward if count(*_TOTAL) else None
    if _cache_is_apart(fields, read + written, unexplained, reasoning):
        inward += read + written

    # 4. Whatever else the total holds is reasoning, which Gemini and xAI leave out of `completion_tokens`.
    hidden = max(0, count(*_TOTAL) - inward - outward)
    if unexplained is None and reasoning > outward:
        hidden = reasoning
    return Tokens(
        inward, read, written, outward + hidden, max(reasoning, hidden), min(count(_ONE_HOUR), written)
    )


def is_count_name(name: str) -> bool:
    """Whether a key of this name holds a count of tokens that `count_tokens` reads."""
    return _plain(name) in _KNOWN


def unknown_counts(usage: Mapping[str, Any]) -> list[str]:
    """The keys of `usage` that seem to count tokens, and that `count_tokens` does not read."""
    return [
        name
        for name, value in usage.items()
        if isinstance(value, int | float)
        and value > 0
        and "token" in name.lower()
        and not is_count_name(name)
        # DeepSeek's misses are the rest of its input, and a maximum is a setting.
        and not _plain(name).startswith(("promptcachemiss", "max"))
    ]


def _cache_is_apart(fields: Mapping[str, Any], cache: int, unexplained: int | None, reasoning: int) -> bool:
    """`unexplained` is what the total, if there is one, holds beyond the input and output counts."""
    if fields.get(_INSPECT_READ) or fields.get(_INSPECT_WRITTEN):
        # Inspect's versions and providers differ, but its total holds each token once.
        return unexplained in (None, cache) or (cache < (unexplained or 0) != reasoning)
    if any(name in fields for name in (_ANTHROPIC_READ, _ANTHROPIC_WRITTEN, _FIVE_MINUTES, _ONE_HOUR)):
        # Gateways put Anthropic's keys beside an OpenAI-style count, which includes the cache.
        is_openai_style = "prompttokens" in fields or bool(fields.get("inputtokensdetails"))
        return not is_openai_style or unexplained == cache
    return False


def _flattened(usage: Mapping[str, Any]) -> dict[str, Any]:
    fields = {_plain(name): value for name, value in usage.items()}
    nested = {
        f"{name}.{_plain(inner)}": value
        for name, details in fields.items()
        if isinstance(details, dict)
        for inner, value in details.items()
    }
    return fields | nested


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _whole(value: Any) -> int:
    try:
        if not isinstance(value, bool) and 0 <= float(value) < MOST_TOKENS and float(value).is_integer():
            return int(float(value))
    except (OverflowError, TypeError, ValueError):
        pass
    raise ValueError(f"{value!r:.40} is not a count of tokens")
