"""Turns content/*.md into sections, and settles the order of the home page."""

from markupsafe import Markup

from sceneboard.model.spelling import suggestion
from sceneboard.model.trial import plain_id
from sceneboard.problems import Problems
from sceneboard.site.content import ProseSection
from sceneboard.site.figures.arranging import Illustration, single
from sceneboard.site.figures.publishing import ProseFigures, figure_file
from sceneboard.site.markdown import Embedder, markdown
from sceneboard.site.media import PLAYER, Published
from sceneboard.site.prose_files import ABSTRACT, TAKEAWAYS, TEASER, ProseFile, prose_files
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.quotes import BadQuote, EmptyBoard, quote_figure, read_quote
from sceneboard.site.rounds.quoting import round_label, standings_quoted
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.board import Standings
from sceneboard.standings.labels import heading
from sceneboard.wording import name_some

BUILT_IN = ("leaderboard", "task", "featured", "citation")


def prose_sections(
    snapshot: Snapshot, standings: Standings, publisher: MediaPublisher, problems: Problems
) -> list[ProseSection]:
    """Call it straight after the standings: if `problems` has a fault by then, no figure is looked up."""
    # Faulty results would make sound sentences look wrong, and hide the cause among them.
    figures = None if problems.found else standings
    titles = {TEASER: ""}
    pictures: dict[str, Published] = {}
    bodies: dict[str, dict[str, Markup]] = {}
    textless = []
    for file in prose_files(snapshot, problems):
        if file.section in BUILT_IN:
            message = f"'{file.section}' is the name of a built-in section."
            problems.add(file.path, "", message, "rename the file.")
        shown = ProseFigures(snapshot, publisher, problems, is_first=file.section == TEASER)
        embedder = _embedder(file, snapshot, figures, shown, problems)
        title, html = markdown(file.title, embedder).striptags(), markdown(file.body, embedder)
        if file.key == TEASER and (teaser := snapshot.config.teaser):
            html = single(
                embedder.figure(teaser.file, teaser.alt or html.striptags() or "Teaser", 0, 0), html
            )
        if shown.pictures:
            pictures.setdefault(file.section, shown.pictures[0])
        if html:
            label = round_label(file.round, standings) if file.round else Markup()
            bodies.setdefault(file.section, {})[file.track] = label + html
        elif not file.body.strip():
            textless.append(file)
        if title and (not file.track or file.section not in titles):
            titles[file.section] = title
    # A heading alone may give the title to a section's tabs.
    if idle := [file.path for file in textless if file.track or file.section not in bodies]:
        problems.note(f"These have no text, and are left out: {name_some(idle)}.")
    return [
        ProseSection(
            section,
            titles.get(section, heading(section)),
            by_track.pop("", Markup()),
            by_track,
            pictures.get(section),
        )
        for section, by_track in bodies.items()
    ]


def _embedder(
    file: ProseFile,
    snapshot: Snapshot,
    standings: Standings | None,
    shown: ProseFigures,
    problems: Problems,
) -> Embedder:
    path = file.path

    def quote(source: str, line: int) -> str:
        try:
            wanted = read_quote(source)
            if standings is None:
                return ""
            return quote_figure(wanted, standings_quoted(wanted, source, file, standings), file.track)
        except EmptyBoard as error:
            problems.add(snapshot.folder, "", error.message, error.fix)
        except BadQuote as error:
            problems.add(path, file.place(line), error.message, error.fix)
        return ""

    def figure(address: str, description: str, line: int, row: int) -> Illustration:
        if source := figure_file(address, path.parent, snapshot.folder):
            return shown.figure(source, description, link=f"{path.stem}-{row}" if row else "")
        fix = "put the file in the snapshot and give its relative path. Pages load nothing from elsewhere."
        problems.add(path, file.place(line), f"there is no file '{address[:100]}'.", fix)
        return Illustration()

    def bad_maths(source: str, line: int) -> None:
        fix = "correct the LaTeX, or write a plain dollar sign as \\$."
        problems.add(path, file.place(line), f"the maths {source.strip()[:60]!r} cannot be read.", fix)

    return Embedder(figure, quote, bad_maths)


def section_order(snapshot: Snapshot, prose: list[ProseSection], problems: Problems) -> list[str]:
    """The home page's sections: those that `sections` lists, or else all, in the usual order."""
    names = [section.id for section in prose]
    opening = [name for name in (TEASER, ABSTRACT) if name in names]
    takeaways = [TAKEAWAYS] if TAKEAWAYS in names else []
    others = [name for name in names if name not in opening + takeaways]
    usual = [*opening, "leaderboard", *takeaways, "task", "featured", *others, "citation"]
    if not snapshot.tracks:
        usual.remove("leaderboard")
    if snapshot.config.sections is None:
        return usual
    usual.append(PLAYER)
    for name in snapshot.config.sections:
        if name not in usual and not any(plain_id(path.stem) == name for path in snapshot.prose):
            fix = f"{suggestion(name, usual)}add content/{name}.md, or use one of {name_some(usual, 12)}."
            problems.add(site_file(snapshot.folder), "sections", f"there is no section '{name}'.", fix)
    has_videos = any(
        artifact.kind == "video" or str(artifact.file).lower().endswith(".gif")
        for artifact in snapshot.artifacts
    )
    if PLAYER in snapshot.config.sections and PLAYER not in names and not has_videos:
        problems.note(f"`sections` in site.yaml lists {PLAYER}, but no public case has a video or a GIF.")
    # What site.yaml itself holds need not be listed there a second time.
    listed = [
        name for name in opening if getattr(snapshot.config, name) and name not in snapshot.config.sections
    ]
    listed += snapshot.config.sections
    if unlisted := [name for name in names if name not in listed]:
        problems.note(f"`sections` in site.yaml leaves out {name_some(unlisted)}.")
    return [name for name in dict.fromkeys(listed) if name in usual]
