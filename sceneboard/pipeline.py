"""The build, from snapshot to site, as a list of steps: read, evaluate, rank, pack, pages, write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.files import Account, Folders, allowing_links, keeping_account
from sceneboard.files.looking_ahead import looking_ahead
from sceneboard.output import NotStanding, WrittenSite, check_destination, space_card, write_site
from sceneboard.problems import CheckFailed, Problems
from sceneboard.scoring.evaluation import evaluate
from sceneboard.site.assets import Assets
from sceneboard.site.content import Content
from sceneboard.site.feeds import standings_files
from sceneboard.site.packing import pack
from sceneboard.site.pages import page_files
from sceneboard.site.prose import section_order
from sceneboard.site.templates import Templates
from sceneboard.site.unused_files import unused_files
from sceneboard.site.unused_note import unused_note
from sceneboard.snapshot import Snapshot, read_snapshot
from sceneboard.snapshot.private_cases import public_settings
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.standings.board import Standings
from sceneboard.standings.compute import compute_standings
from sceneboard.standings.unfinished import without_unfinished
from sceneboard.submissions.admitting import with_submissions
from sceneboard.wording import counted

if TYPE_CHECKING:
    from sceneboard.rounds.stored import Round
    from sceneboard.site.review.anonymity import Anonymity


@dataclass(frozen=True)
class BuildResult:
    standings: Standings
    notes: list[str]
    """What the author should know, though it did not stop the build."""
    site: WrittenSite
    unused: list[str]
    """Every file that the build did not use, as a path from the snapshot's top. The notes name a few."""
    scene_table: str
    """Bytes for each stage of the scenes; empty if there are none."""


def build(
    src: str | Path,
    out: str | Path = "site",
    cache: str | Path | None = None,
    *,
    strict: bool = False,
    anonymous: bool = False,
    allow_links: Folders = (),
) -> BuildResult:
    """Build the snapshot in `src` into a site in `out`.

    Bad input raises an InputError that lists every problem, and leaves `out` as it was.
    Under `strict`, any note raises CheckFailed, and leaves it as it was too.
    `anonymous` leaves out who made it, and raises an InputError if anything would still tell.
    `allow_links` names folders outside the snapshot into which its links may lead.
    """
    with allowing_links(allow_links), keeping_account() as account:
        store, problems = Cache(Path(cache or DEFAULT_CACHE)), Problems()
        anonymity = _anonymity(store) if anonymous else None
        check_destination(Path(out), Path(src))
        snapshot, standings = read_evaluate_rank(Path(src), store, problems, anonymity)
        make_site = partial(
            _make_site,
            snapshot,
            standings,
            Path(out),
            store,
            account,
            problems,
            strict=strict,
            anonymity=anonymity,
        )
        try:
            # These two kinds of build judge the whole site before they write any of it.
            result = make_site(reuse=not (strict or anonymous))
        except NotStanding:
            result = make_site(reuse=False)
        store.prune()
        return result


def read_evaluate_rank(
    src: Path, store: Cache, problems: Problems, anonymity: "Anonymity | None" = None
) -> tuple[Snapshot, Standings]:
    """The first three steps, which every command that needs a leaderboard shares.

    Each step goes on past the faults of the one before, so that `problems` lists them all.
    """
    # 1. Read the settings and the stored rounds, and find the files.
    files = read_snapshot(src, problems)
    rounds = []
    if (src / "rounds").is_dir():
        # Imported here, as below, so that a site without rounds does not pay for their format.
        from sceneboard.rounds.store import read_rounds

        rounds = read_rounds(src, problems)
    return evaluate_and_rank(files, rounds, store, problems, anonymity)


def evaluate_and_rank(
    files: SnapshotFiles,
    rounds: Sequence["Round"],
    store: Cache,
    problems: Problems,
    anonymity: "Anonymity | None" = None,
) -> tuple[Snapshot, Standings]:
    """Steps 2 and 3, for a command that tries out settings or a round before it stores them."""
    # 2. Evaluate what has no score yet, and join it and the submissions to the tables.
    snapshot = evaluate(files, store, problems)
    earlier, past = [], []
    if rounds:
        from sceneboard.rounds.cases import earlier_tracks
        from sceneboard.rounds.thawing import past_round

        earlier, past = earlier_tracks(rounds, snapshot), list(map(past_round, rounds))
    snapshot = with_submissions(files, snapshot, earlier, store, problems)
    if anonymity:
        snapshot = anonymity.hide_in(snapshot, problems)
    # 3. Rank. What the rounds have published limits what may be said of private cases.
    standings = replace(compute_standings(snapshot, problems, earlier), rounds=past)
    return without_unfinished(snapshot, standings, problems)


def _make_site(
    snapshot: Snapshot,
    standings: Standings,
    out: Path,
    store: Cache,
    account: Account,
    problems: Problems,
    *,
    strict: bool,
    anonymity: "Anonymity | None",
    reuse: bool,
) -> BuildResult:
    """Steps 4 to 6. With `reuse`, unchanged artifacts are left in `out`, or NotStanding is raised."""
    src, assets = snapshot.folder, Assets()

    # 4. Pack all that the pages will show.
    packed = pack(snapshot, standings, store, assets, problems, out if reuse else None)
    sections = section_order(snapshot, packed.prose, problems)
    templates = Templates(src, problems)
    with problems.collecting():
        space_card(snapshot.config)
    problems.raise_if_any()

    with looking_ahead(assets.standing, f"{out}/") as standing:
        # 5. Make the pages and data files, in memory.
        settings = public_settings(snapshot.config, snapshot.private_cases)
        content = Content(settings, standings, packed.media, packed.prose, sections, packed.explanations)
        pages = page_files(content, assets, templates)
        files = {
            **assets.files,
            **standings_files(standings),
            **packed.files,
            **pages,
        }

        # 6. Write them. No file may be added after the check for names.
        if anonymity:
            anonymity.check_site(files, snapshot, out, problems)
        if unused := unused_files(snapshot, account, store):
            problems.note(unused_note(unused, snapshot))
        notes = list(dict.fromkeys(problems.notes))
        approve = (lambda site_notes: _refuse_any(notes + site_notes)) if strict else None
        site = write_site(files, out, sources=src, config=snapshot.config, approve=approve, standing=standing)
    return BuildResult(standings, notes + site.notes, site, unused, packed.scene_table)


def _anonymity(store: Cache) -> "Anonymity":
    from sceneboard.site.review.anonymity import Anonymity

    return Anonymity(store)


def _refuse_any(notes: list[str]) -> None:
    if notes:
        error = CheckFailed(
            f"This strict build has {counted(len(notes), 'note')}, so no site was written.\n"
            "  Fix: do as each note says, or build without --strict."
        )
        error.notes = notes
        raise error
