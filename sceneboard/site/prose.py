"""Turns content/*.md into sections, and settles the order of the home page."""

import re
from os.path import isfile
from pathlib import Path

from markupsafe import Markup

from sceneboard.problems import Problems
from sceneboard.site.content import ProseSection
from sceneboard.site.markdown import Embedder, markdown
from sceneboard.site.pictures import MediaPublisher
from sceneboard.site.quotes import BadQuote, quote_figure
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.keys import path_part
from sceneboard.snapshot.site_file import YamlText, site_file
from sceneboard.snapshot.spelling import suggestion
from sceneboard.standings.board import Standings
from sceneboard.standings.sub_scores import heading
from sceneboard.wording import name_some

BUILT_IN = ("leaderboard", "task", "featured", "citation")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"\s*#{1,2}[ \t]+(.+)")


def prose_sections(
    snapshot: Snapshot, standings: Standings, publisher: MediaPublisher, problems: Problems
) -> list[ProseSection]:
    titles: dict[str, str] = {}
    bodies: dict[str, dict[str, Markup]] = {}
    for path, text in snapshot.prose.items():
        track = next((track for track in snapshot.tracks if path.stem.endswith(f".{path_part(track)}")), "")
        section = path.stem.removesuffix(f".{path_part(track)}") if track else path.stem
        if section in BUILT_IN:
            problems.add(path, "", f"'{section}' is the name of a built-in section.", "rename the file.")
        with problems.collecting():
            title, html = _render(
                path, text, _embedder(path, track, snapshot, standings, publisher, problems)
            )
            if html:
                bodies.setdefault(section, {})[track] = html
            if title and (not track or section not in titles):
                titles[section] = title
    return [
        ProseSection(section, titles.get(section, heading(section)), by_track.pop("", Markup()), by_track)
        for section, by_track in bodies.items()
    ]


def _render(path: Path, text: str, embedder: Embedder) -> tuple[str, Markup]:
    front, text = _take(_FRONT_MATTER, text)
    title, text = _take(_TITLE, text)
    settings = YamlText(front, path).value
    html = markdown(text, embedder)
    if html and isinstance(settings, dict) and "round" in settings:
        html = (
            Markup('<p class="round">Describes an earlier evaluation round: {}.</p>').format(
                settings["round"]
            )
            + html
        )
    return markdown(title, embedder).striptags(), html


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """What the pattern captures at the start, and the rest with its line numbers unchanged."""
    found = pattern.match(text)
    return (found[1], "\n" * found[0].count("\n") + text[found.end() :]) if found else ("", text)


def _embedder(
    path: Path,
    track: str,
    snapshot: Snapshot,
    standings: Standings,
    publisher: MediaPublisher,
    problems: Problems,
) -> Embedder:
    def quote(source: str, line: int) -> str:
        try:
            # A track without a board has been reported already.
            if len(standings.boards) == len(snapshot.tracks):
                return quote_figure(source, standings, snapshot.config, track)
        except BadQuote as error:
            problems.add(path, f"line {line}", error.message, error.fix)
        return ""

    def figure(address: str, description: str, line: int) -> Markup:
        beside = path.parent / address
        # Path.is_file raises on an address too long for a name, such as a pasted data: picture.
        source = beside if isfile(beside) else snapshot.folder / address  # noqa: PTH113
        if "://" in address or not isfile(source):  # noqa: PTH113
            fix = (
                "put the file in the snapshot and give its relative path. Pages load nothing from elsewhere."
            )
            problems.add(path, f"line {line}", f"there is no file '{address[:100]}'.", fix)
            return Markup()
        with problems.collecting():
            return publisher.element(source, description)
        return Markup()

    def bad_maths(source: str, line: int) -> None:
        fix = "correct the LaTeX, or write a plain dollar sign as \\$."
        problems.add(path, f"line {line}", f"the maths {source.strip()[:60]!r} cannot be read.", fix)

    return Embedder(figure, quote, bad_maths)


def section_order(snapshot: Snapshot, prose: list[ProseSection], problems: Problems) -> list[str]:
    names = [section.id for section in prose]
    takeaways = [name for name in names if name == "takeaways"]
    usual = [
        "leaderboard",
        *takeaways,
        "task",
        "featured",
        *(name for name in names if name not in takeaways),
        "citation",
    ]
    if snapshot.config.sections is None:
        return usual
    for name in snapshot.config.sections:
        if name not in usual and not any(path.stem == name for path in snapshot.prose):
            fix = f"{suggestion(name, usual)}add content/{name}.md, or use one of {name_some(usual, 12)}."
            problems.add(site_file(snapshot.folder), "sections", f"there is no section '{name}'.", fix)
    if unlisted := [name for name in names if name not in snapshot.config.sections]:
        problems.note(f"`sections` in site.yaml leaves out {name_some(unlisted)}.")
    return [name for name in dict.fromkeys(snapshot.config.sections) if name in usual]
