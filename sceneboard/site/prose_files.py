"""Reads which section and track a file in content/ is for, and its front matter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sceneboard.model.spelling import closest, fold
from sceneboard.model.trial import path_id, path_part, plain_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import YamlText, site_file
from sceneboard.wording import name_some

TAKEAWAYS = "takeaways"
TEASER = "teaser"
ABSTRACT = "abstract"
_FRONT_MATTER = re.compile(r"(\s*)---[ \t]*(\n.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"(\s*)#{1,2}[ \t\xa0]+(.+)")
_ROUND = "round"


@dataclass(frozen=True)
class ProseFile:
    path: Path
    section: str
    track: str
    """Empty unless the file is one track's tab."""
    title: str
    body: str
    """This and the title start with blank lines, so that their line numbers are the file's."""
    round: str
    """The earlier round that the text describes, if any."""
    is_past: bool
    """Whether it describes one, or tries to say so with a misspelt key."""
    key: str = ""
    """The setting that holds the text, if it is from site.yaml."""

    def place(self, line: int) -> str:
        return self.key or f"line {line}"


def prose_files(snapshot: Snapshot, problems: Problems) -> Iterator[ProseFile]:
    """Those that are meant for the page. Any other gets a note."""
    names = {path: _section_and_track(path, snapshot) for path in snapshot.prose}
    sections = {TAKEAWAYS, *(section for section, _ in names.values())}
    owners: dict[tuple[str, str], Path] = {}
    for file in _from_settings(snapshot):
        owners[file.section, ""] = file.path
        yield file
    for path, (section, track) in names.items():
        if owners.setdefault((section, track), path) != path:
            message = f"this is ambiguous: {owners[section, track]} stands for the same section."
            problems.add(path, "", message, "keep one.")
        if track or not _is_lost_tab(path, section, sections, snapshot, problems):
            with problems.collecting():
                front, text = _take(_FRONT_MATTER, snapshot.prose[path])
                title, body = _take(_TITLE, text)
                yield ProseFile(path, section, track, title, body, *_read_round(front, path, problems))


def _from_settings(snapshot: Snapshot) -> Iterator[ProseFile]:
    """The teaser's caption and the abstract."""
    config, path = snapshot.config, site_file(snapshot.folder)
    if config.teaser:
        yield ProseFile(path, TEASER, "", "", config.teaser.caption, "", False, key=TEASER)
    if config.abstract:
        yield ProseFile(path, ABSTRACT, "", "", config.abstract, "", False, key=ABSTRACT)


def _section_and_track(path: Path, snapshot: Snapshot) -> tuple[str, str]:
    """A track's id may hold a dot, so the longest one that fits is meant."""
    stem = plain_id(path.stem)
    for dot in re.finditer(r"\.", stem):
        if (track := path_id(stem[dot.end() :])) in snapshot.tracks:
            return stem[: dot.start()], track
    return stem, ""


def _is_lost_tab(path: Path, name: str, sections: set[str], snapshot: Snapshot, problems: Problems) -> bool:
    """Whether `name` is a tab for a track that is not there. As a section, it would misquote."""
    section, dot, ending = name.partition(".")
    if not dot or name in (snapshot.config.sections or ()):
        return False
    track = path_id(ending)
    meant = closest(track, snapshot.tracks)
    if track in snapshot.config.tracks:
        problems.note(f"{path} is left out, because track '{track}' has no results.")
    elif meant or section in sections:
        tracks = f"The tracks are {name_some(snapshot.tracks, 10)}."
        hint = f"Did you mean {section}.{path_part(meant)}.md?" if meant else tracks
        problems.note(f"{path} is left out, because there is no track '{track}'. {hint}")
    else:
        hint = "If that is meant, take the dot out of its name, or list it under `sections`."
        problems.note(f"{path} is a section of its own, because there is no track '{track}'. {hint}")
        return False
    return True


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """What the pattern captures at the start, and the rest, both with their line numbers unchanged."""
    found = pattern.match(text)
    if not found:
        return "", text
    return "\n" * found[1].count("\n") + found[2], "\n" * found[0].count("\n") + text[found.end() :]


def _read_round(front: str, path: Path, problems: Problems) -> tuple[str, bool]:
    """The round that the front matter names, and whether it names one or tries to."""
    document = YamlText(front.replace("\xa0", " "), path)
    problems.found += document.problems
    if not isinstance(document.value, dict):
        if document.value is not None:
            problems.note(f"{path}: the text between the two --- lines is not `key: value`, and is left out.")
        return "", fold(front).startswith(_ROUND)

    label, is_past = "", False
    for key, value in document.value.items():
        if fold(key) != _ROUND:
            place = f"{path}, {document.place((key,))}"
            problems.note(f"{place}: this key is not used. Front matter takes only `{_ROUND}`.")
        elif isinstance(value, str):
            label = value
        else:
            fix = f"write it like `{_ROUND}: May 2026`."
            raise InputError(Problem(path, document.place((key,)), "this should be text.", fix))
        is_past = is_past or bool(closest(key, [_ROUND]))
    return label, is_past
