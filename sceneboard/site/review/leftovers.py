"""Refuses an output folder in which anything but the anonymous site would be left."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sceneboard.output.plan import plan_changes
from sceneboard.output.record import RECORD_NAME, Record, UnusableRecord, read_record
from sceneboard.output.writer import DRAFTS_NAME
from sceneboard.problems import Problems
from sceneboard.wording import name_some

_WRITERS_OWN = (RECORD_NAME, DRAFTS_NAME, ".sceneboard-lock")


def refuse_leftovers(files: Mapping[str, bytes | Path], out: Path, problems: Problems) -> None:
    """A build removes only what builds wrote. Whatever else is there would go to the reviewers too."""
    if not out.is_dir():
        return
    record = Record()
    with suppress(UnusableRecord):
        record = read_record(out)
    plan = plan_changes(files, out, record)
    ours = {*plan.kept, *plan.to_write, *plan.to_remove, *_WRITERS_OWN}
    folders = {parent.as_posix() for path in ours for parent in Path(path).parents}

    left, waiting = [], [out]
    while waiting:
        for path in sorted(waiting.pop().iterdir()):
            name = path.relative_to(out).as_posix()
            if name in folders and path.is_dir() and not path.is_symlink():
                waiting.append(path)
            elif name not in ours:
                left.append(name)
    if left:
        message = (
            f"these would stay beside the anonymous site, and may name its authors: {name_some(left, 10)}."
        )
        problems.add(out, "", message, "build into a new folder with --out, or move them away.")
