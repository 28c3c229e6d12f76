"""Finds the prose that is about a track's old results, and ties it to the round that has them."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sceneboard.problems import Problems
from sceneboard.site.prose_files import TAKEAWAYS, ProseFile, prose_files
from sceneboard.site.quotes import BadQuote, read_quote
from sceneboard.snapshot import Snapshot

_QUOTE = re.compile(r"(?<!\\)\{\{([^{}\n]*)\}\}")
_OPENING_OF_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(?=.*?^---[ \t]*\r?$)", re.DOTALL | re.MULTILINE)
_COUNTS = ("models", "cases", "date")
"""These stay true when they follow the results, as a sentence about who leads does not."""


def prose_about(snapshot: Snapshot, changed: Collection[str], problems: Problems) -> dict[Path, set[str]]:
    """The takeaways of the `changed` tracks, and any text that quotes their results.

    Each comes with the tracks whose figures it quotes. Text that names a round already is left out.
    """
    first = next(iter(snapshot.tracks))
    found = {}
    for file in prose_files(snapshot, problems):
        quoted = _quoted(file, first)
        is_about = file.track in changed if file.track else set(snapshot.tracks) <= set(changed)
        quotes_results = any(track in changed and name not in _COUNTS for track, name in quoted)
        if file.key and quotes_results:
            problems.note(
                f"`{file.key}` in {file.path} now quotes the new results. Check that it still holds."
            )
        elif not file.is_past and (quotes_results or (file.section == TAKEAWAYS and is_about)):
            found[file.path] = {track for track, _ in quoted}
    return found


def pinned(text: str, round_id: str) -> str:
    """The text of a prose file, with `round:` in its front matter."""
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    end = "\r\n" if "\r\n" in text else "\n"
    round_id = f'"{round_id}"' if round_id.lower() == "null" else round_id  # YAML's word for no value.
    if opening := _OPENING_OF_FRONT_MATTER.match(text):
        return f"{mark}{opening[0]}round: {round_id}{end}{text[opening.end() :]}"
    return f"{mark}---{end}round: {round_id}{end}---{end}{text}"


def _quoted(file: ProseFile, first_track: str) -> set[tuple[str, str]]:
    """The track and the name of each figure that it takes from today's results."""
    quoted = set()
    for source in _QUOTE.findall(f"{file.title}\n{file.body}"):
        with suppress(BadQuote):  # The build reports it.
            quote = read_quote(source)
            if quote.changes_with_results and "round" not in quote.arguments:
                quoted.add((quote.arguments.get("track") or file.track or first_track, quote.name))
    return quoted
