"""Reads per-call usage logs: JSON Lines with OpenAI- or Anthropic-style `usage` objects."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import KEYS, TOKENS
from sceneboard.snapshot.media import PathMatcher
from sceneboard.snapshot.tables.records import read_json_lines

CALL_COLUMNS = (*KEYS, "called", "file", "row", *TOKENS)


def read_calls(matcher: PathMatcher) -> pd.DataFrame:
    """One row per call, with tokens counted as the data table counts them.

    `called` is the model that answered, or ''. `run` is '' where the path names none.
    """
    calls: dict[tuple[object, ...], tuple[object, ...]] = {}
    for path, parts in matcher.files("usage", (".jsonl",)):
        for key in matcher.match(path, parts):
            with matcher.problems.collecting():
                found = list(_calls_in(path))
                if not found:
                    matcher.problems.note(f"{path} has no call with a `usage` object, so it gives no cost.")
                for line, call_id, called, tokens in found:
                    # A streamed reply is logged once per part, each time with its running total.
                    calls[key, call_id or (path, line)] = (
                        key.track,
                        key.subject,
                        key.case,
                        key.run,
                        called,
                        str(path),
                        line,
                        *tokens,
                    )
    return pd.DataFrame(list(calls.values()), columns=CALL_COLUMNS)


def _calls_in(path: Path) -> Iterator[tuple[int, str, str, tuple[int, ...]]]:
    for line, record in read_json_lines(path).items():
        if not isinstance(record, dict):
            raise InputError(
                Problem(path, f"line {line}", "this is not an object.", "log one object per call.")
            )
        holders = (record, record.get("message"), record.get("response"))
        reply = next((holder for holder in holders if isinstance(holder, dict) and holder.get("usage")), None)
        # Claude Code ends a transcript with a result line that repeats the calls' total.
        if reply is None or record.get("type") == "result":
            continue
        try:
            tokens = _token_counts(reply["usage"])
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            fix = (
                "give whole counts as input_tokens and output_tokens, or prompt_tokens and completion_tokens."
            )
            raise InputError(Problem(path, f"line {line}", "the usage cannot be read.", fix)) from error
        yield line, str(reply.get("id") or ""), str(reply.get("model") or record.get("model") or ""), tokens


def _token_counts(usage: dict[str, Any]) -> tuple[int, ...]:
    def count(source: dict[str, Any] | None, name: str) -> int:
        value = float((source or {}).get(name) or 0)
        if not (0 <= value < 10**15 and value.is_integer()):
            raise ValueError(name)
        return int(value)

    inward, outward = ("prompt", "completion") if "prompt_tokens" in usage else ("input", "output")
    if usage.get(f"{inward}_tokens") is None or usage.get(f"{outward}_tokens", 0) is None:
        raise KeyError(inward)
    details = usage.get(f"{inward}_tokens_details")
    read, written = count(usage, "cache_read_input_tokens"), count(usage, "cache_creation_input_tokens")
    # Anthropic's input count leaves the cache out. OpenAI's includes it, even beside Anthropic's keys.
    outside = read + written if inward == "input" and not details else 0
    return (
        count(usage, f"{inward}_tokens") + outside,
        count(details, "cached_tokens") or count(usage, "cached_input_tokens") or read,
        count(details, "cache_write_tokens") or written,
        count(usage, f"{outward}_tokens"),
        count(usage.get(f"{outward}_tokens_details"), "reasoning_tokens"),
    )
