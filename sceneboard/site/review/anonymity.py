"""The two steps that `build --anonymous` adds: one before any page is made, and one after the last."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from sceneboard.bundle import DIST
from sceneboard.cache import Cache
from sceneboard.files import as_stored
from sceneboard.model.spelling import fold, suggestion
from sceneboard.output.card import space_card
from sceneboard.output.paths import README
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.review.anonymous_settings import anonymous_settings
from sceneboard.site.review.hints import hints_in
from sceneboard.site.review.identity import Identity, Sighting, identity_of
from sceneboard.site.review.leftovers import refuse_leftovers
from sceneboard.site.review.outside_links import check_outside_links
from sceneboard.site.review.readings import file_readings, folded, text_readings
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.wording import name_some

MOST_FILES_NAMED = 5
_ABOUT_THE_AUTHORS = re.compile(r"acknowledge?ments?|authors|contact|funding|team")
_FIX = (
    "reword it, or rename what it names. If it gives nobody away, list the phrase under `review.allow` "
    "in site.yaml. No anonymous site was written."
)


class Anonymity:
    """Serves one build. It holds the names, so that nothing from which pages are made needs to."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._identity = Identity([], [], [])
        self._logo_address = ""

    def hide_in(self, snapshot: Snapshot, problems: Problems) -> Snapshot:
        """The snapshot without its authors. A name that is still in its prose goes to `problems`."""
        config = snapshot.config
        self._identity = identity_of(config)
        if not (config.authors or config.review.hide):
            problems.note("site.yaml has no `authors` or `review.hide`, so no name could be looked for.")
        if config.logo:
            # Packed apart from the site, to learn the name that any copy of it would get.
            publisher = MediaPublisher(snapshot.folder, self._cache, Assets(), {})
            with problems.collecting():
                self._logo_address = publisher.illustration(as_stored(snapshot.folder / config.logo)).url

        left_out = _sections_left_out(snapshot, problems)
        prose = {path: text for path, text in snapshot.prose.items() if _section(path) not in left_out}
        for path, text in prose.items():
            self._check_prose(path, text, problems)
        sections = config.sections and [name for name in config.sections if fold(name) not in left_out]
        settings = anonymous_settings(config.model_copy(update={"sections": sections}), self._identity)
        typed = settings.model_dump_json(exclude={"review", "authors"}, exclude_defaults=True)
        self._note_hints(site_file(snapshot.folder), typed.replace("\\n", " "), problems)
        return replace(snapshot, config=settings, prose=prose)

    def check_site(
        self, files: Mapping[str, bytes | Path], snapshot: Snapshot, out: Path, problems: Problems
    ) -> None:
        """Raise an InputError if any of `files`, or what would stay in `out`, tells of the authors."""
        files = {**files, README: space_card(snapshot.config).encode()}
        places: dict[str, list[tuple[str, Sighting]]] = {}
        for path, content in files.items():
            if isinstance(content, Path) and content.parent == DIST:
                continue  # Every site has these scripts and fonts, and the names in them are their makers'.
            data = content if isinstance(content, bytes) else content.read_bytes()
            for sighting in self._identity.find(chain(text_readings(path), file_readings(data))):
                places.setdefault(sighting.clue.source, []).append((path, sighting))
        for found in places.values():
            paths = name_some((path for path, _ in found), MOST_FILES_NAMED)
            problems.add(snapshot.folder, f"in the site's {paths}", _message(found[0][1]), _FIX)
        buttons = map(folded, snapshot.config.links.values())
        check_outside_links(files, [*self._identity.allowed, *buttons], snapshot.folder, problems)
        if self._logo_address in files:
            message = "the prose, the teaser or a case shows this picture too."
            problems.add(site_file(snapshot.folder), "logo", message, "take it out there.")
        with problems.collecting():
            refuse_leftovers(files, out, problems)
        problems.raise_if_any()

    def _check_prose(self, path: Path, text: str, problems: Problems) -> None:
        """`check_site` would find these too, but could not say on which line they were typed."""
        # A figure is published under a hashed name, so its path tells nothing.
        lines = re.sub(r"(!\[[^\]\n]*\]\()[^\s)]+", r"\1", text).split("\n")
        sightings = self._identity.find(text_readings("\n".join(lines)))
        for sighting in sightings:
            alone = replace(self._identity, clues=[sighting.clue])
            numbers = [number for number, line in enumerate(lines, 1) if alone.is_in(line)]
            problems.add(
                path, f"line {name_some(map(str, numbers))}" if numbers else "", _message(sighting), _FIX
            )
        if not sightings:
            self._note_hints(path, text, problems)

    def _note_hints(self, path: Path, text: str, problems: Problems) -> None:
        if hints := hints_in(text, self._identity.hints, self._identity.allowed):
            problems.note(
                f"{path} has an author's surname or place: {name_some(hints)}. See that it gives nobody away."
            )


def _message(sighting: Sighting) -> str:
    return f"{sighting.clue.source!r} would be given away by {sighting.context!r}."


def _section(path: Path) -> str:
    return fold(path.name.partition(".")[0])


def _sections_left_out(snapshot: Snapshot, problems: Problems) -> set[str]:
    sections = set(map(_section, snapshot.prose))
    stated = snapshot.config.review.leave_out
    for name in stated:
        if _section(Path(name)) not in sections:
            fix = f"{suggestion(name, sections)}give the name of a file in content/."
            problems.add(
                site_file(snapshot.folder), "review.leave_out", f"there is no section '{name}'.", fix
            )
    return {*(_section(Path(name)) for name in stated), *filter(_ABOUT_THE_AUTHORS.fullmatch, sections)}
