"""Writes a site in an order that keeps every page working, wherever the work is cut short."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sceneboard.files.looking_ahead import NO_FILES, Looking
from sceneboard.output.card import NO_JEKYLL_TEXT, folder_attributes, space_card
from sceneboard.output.destination import check_destination, locked
from sceneboard.output.links import check_links
from sceneboard.output.paths import ATTRIBUTES, NO_JEKYLL, README, folders_above, is_page, misplaced
from sceneboard.output.plan import WritePlan, plan_changes, size_of
from sceneboard.output.record import RECORD_NAME, FileFacts, Record, UnusableRecord, read_record
from sceneboard.output.size import SiteSize
from sceneboard.problems import SceneboardError
from sceneboard.wording import name_some

if TYPE_CHECKING:  # Importing it loads pandas, which `qa` and `publish` do not need.
    from sceneboard.model.settings import SiteConfig

DRAFTS_NAME = ".sceneboard-drafts"


@dataclass(frozen=True)
class WrittenSite:
    written: list[str]
    """The files that were new or had changed."""
    removed: list[str]
    size: SiteSize
    notes: list[str]


def write_site(
    files: Mapping[str, bytes | Path],
    out: Path,
    *,
    sources: Path,
    config: "SiteConfig",
    approve: Callable[[list[str]], None] | None = None,
    standing: Looking = NO_FILES,
) -> WrittenSite:
    """Make `out` hold `files`, with those that hosts look for, and remove what earlier builds left.

    Each key is a path from the top of the site. Names under assets/ must change with their content.
    `sources` is the snapshot's folder. Raises CheckFailed for a broken link and InputError for a folder
    that cannot safely be used, in both cases before anything changes. `approve` gets the site's notes at
    that point too, and may raise.

    The site also keeps the `standing` files, which lie under assets/. If one is not as the last build left
    it, NotStanding is raised, and nothing changes. `approve` is not told of their size.
    """
    # 1. Check all that can be checked without touching the folder.
    if strays := misplaced(files):
        raise ValueError(f"a site has no place for {name_some(strays)}")
    check_destination(out, sources)
    card = space_card(config)
    paths = {*files, *standing.paths}
    notes = check_links({path: _text(files[path]) for path in files if is_page(path)}, paths)
    files = {
        **files,
        README: card.encode(),
        ATTRIBUTES: folder_attributes(paths).encode(),
        NO_JEKYLL: NO_JEKYLL_TEXT,
    }
    if approve:
        approve(notes + SiteSize.of({path: size_of(content) for path, content in files.items()}).warnings())

    # 2. Under the lock, compare with the last build, and write only what differs.
    out.mkdir(parents=True, exist_ok=True)
    with locked(out):
        try:
            old = read_record(out)
        except UnusableRecord:
            old = Record()
        plan = plan_changes(files, out, old, standing)
        _discard(out / DRAFTS_NAME)
        new = Record(plan.kept, card)
        if plan.to_write or new != old:
            new = _carry_out(plan, files, out, old, card)
        elif plan.rechecked:
            os.utime(out / RECORD_NAME)

    size = SiteSize.of({path: facts.size for path, facts in new.files.items()})
    return WrittenSite(plan.to_write, plan.to_remove, size, notes + size.warnings())


def _carry_out(
    plan: WritePlan, files: Mapping[str, bytes | Path], out: Path, old: Record, card: str
) -> Record:
    with _drafts_folder(out) as drafts:
        # 1. Everything that needs room is drafted first, so that a full disk changes nothing.
        drafted = {path: _draft(files[path], drafts / str(n)) for n, path in enumerate(plan.to_write)}
        new = Record(plan.kept | drafted, card)
        claims = {path: [*old.unfinished.get(path, ()), facts.sha256] for path, facts in drafted.items()}
        _draft(replace(old, unfinished=old.unfinished | claims).to_bytes(tidy=False), drafts / "claim")
        _draft(new.to_bytes(), drafts / "record")

        # 2. Claim the paths before using them, so that the next build knows them for its own.
        (drafts / "claim").replace(out / RECORD_NAME)
        for folder in sorted({folder for path in drafted for folder in folders_above(path)}):
            (out / folder).mkdir(exist_ok=True)

        # 3. Hashed files, then data, then pages; and removals the other way round.
        for n, path in enumerate(plan.to_write):
            (drafts / str(n)).replace(out / path)
        for path in plan.to_remove:
            (out / path).unlink(missing_ok=True)
        for folder in sorted({f for path in plan.to_remove for f in folders_above(path)}, reverse=True):
            with suppress(OSError):
                (out / folder).rmdir()

        (drafts / "record").replace(out / RECORD_NAME)
    return new


@contextmanager
def _drafts_folder(out: Path) -> Iterator[Path]:
    drafts = out / DRAFTS_NAME
    try:
        drafts.mkdir()
        yield drafts
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise SceneboardError(
            f"{out}: there is no room for the site ({error.strerror}). The pages there still work.\n"
            "  Fix: free some space, and build again."
        ) from None
    finally:
        _discard(drafts)


def _discard(drafts: Path) -> None:
    if drafts.is_symlink() or drafts.is_file():
        drafts.unlink()
    elif drafts.exists():
        shutil.rmtree(drafts)


def _draft(content: bytes | Path, draft: Path) -> FileFacts:
    if isinstance(content, bytes):
        draft.write_bytes(content)
        return FileFacts.of(content)
    shutil.copyfile(content, draft)
    return FileFacts.of(draft)


def _text(content: bytes | Path) -> str:
    return (content if isinstance(content, bytes) else content.read_bytes()).decode()
