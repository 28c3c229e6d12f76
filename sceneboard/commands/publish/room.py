"""Works out, before anything is sent, whether a site fits the Space, and what would make it fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from sceneboard.commands.publish.claims import CLAIMS_NAME
from sceneboard.commands.publish.plan import UploadPlan
from sceneboard.commands.publish.state import SpaceState
from sceneboard.output import size as limits
from sceneboard.output.size import SiteSize, bytes_text, is_stored_apart

COMMITS_AN_HOUR = 128
"""The lowest figure that users report."""
_NEARLY_FULL = 0.8


class Remedy(Enum):
    FREE_STORAGE = auto()
    """Delete the large files of old revisions."""
    TAKE_DOWN = auto()
    """Remove the old site before the new one goes up."""
    SHRINK = auto()


_FIXES = {
    Remedy.FREE_STORAGE: "add --make-room, which deletes the scenes and pictures of old revisions for good.",
    Remedy.TAKE_DOWN: "publish to a new Space, or add --make-room, which takes the old site down first "
    "and deletes its scenes and pictures for good.",
    Remedy.SHRINK: "leave out some scenes, pictures, videos or originals, or use another file host.",
}


@dataclass(frozen=True)
class Shortfall:
    message: str
    remedy: Remedy
    is_documented: bool = False
    """The other limits are known only from users' reports, and some accounts have more."""

    def __str__(self) -> str:
        doubt = "" if self.is_documented else " If this Space has a higher limit, add --ignore-limits."
        return f"{self.message}\n  Fix: {_FIXES[self.remedy]}{doubt}"


class Room:
    """A Space during a publish, when the old and new assets lie side by side, and after it."""

    def __init__(self, plan: UploadPlan, state: SpaceState) -> None:
        self._commits = len(plan.commits())
        before = {path: stored.size for path, stored in state.files.items()}
        sent, deleted = plan.uploads(), set(plan.deletions())
        during = before | {path: upload.facts.size for path, upload in sent.items()} | {CLAIMS_NAME: 0}
        after = {path: size for path, size in during.items() if path not in deleted}
        self._adds_files = not sent.keys() <= before.keys()
        self._during, self._after = SiteSize.of(during), SiteSize.of(after)
        self._stored_during, self._stored_after = _stored_bytes(during), _stored_bytes(after)
        self._added_bytes = self._stored_during - _stored_bytes(before)
        self._used = max(state.used_storage + self._added_bytes, self._stored_during)

    def shortfalls(self) -> list[Shortfall]:
        """A publish that adds nothing is never stopped: it may be the one that makes room."""
        return [*(self._of_files() if self._adds_files else ()), *self._of_storage()]

    def notes(self) -> Iterator[str]:
        limit = limits.LARGE_FILE_STORAGE
        if _NEARLY_FULL * limit < self._used <= limit:
            yield (
                f"With its old revisions, the Space comes to about {bytes_text(self._used)}, and Spaces are "
                f"reported to stop at {bytes_text(limit)}. Once a publish does not fit, add --make-room."
            )
        if self._commits > COMMITS_AN_HOUR:
            yield (
                f"This takes {self._commits} commits, and the Hub is reported to allow {COMMITS_AN_HOUR} an "
                "hour. If it stops, run the command again an hour later."
            )

    def _of_files(self) -> Iterator[Shortfall]:
        for folder, count in self._during.crowded_folders.items():
            alone = self._after.crowded_folders.get(folder)
            limit = f"The Hub takes fewer than {limits.FOLDER_ENTRIES:,} in one folder."
            yield _shortfall(f"{folder}/ would hold {alone or count:,} entries", bool(alone), limit, True)
        if self._during.files > limits.MOST_FILES:
            is_alone = self._after.files > limits.MOST_FILES
            count = (self._after if is_alone else self._during).files
            limit = f"The Hub is reported to stop at {limits.MOST_FILES:,}."
            yield _shortfall(f"The Space would hold {count:,} files", is_alone, limit)

    def _of_storage(self) -> Iterator[Shortfall]:
        most = limits.LARGE_FILE_STORAGE
        if self._added_bytes <= 0 or self._used <= most:
            return
        limit = f"Spaces are reported to stop at {bytes_text(most)}."
        if self._stored_during <= most:
            amount = f"Large files would come to {bytes_text(self._used)}"
            old = bytes_text(self._used - self._stored_during)
            yield Shortfall(f"{amount}, of which old revisions hold {old}. {limit}", Remedy.FREE_STORAGE)
        else:
            is_alone = self._stored_after > most
            amount = bytes_text(self._stored_after if is_alone else self._stored_during)
            yield _shortfall(f"Large files would come to {amount}", is_alone, limit)


def _shortfall(amount: str, is_alone: bool, limit: str, is_documented: bool = False) -> Shortfall:
    """`is_alone` says that it is too much even without the old site."""
    if is_alone:
        return Shortfall(f"{amount}. {limit}", Remedy.SHRINK, is_documented)
    return Shortfall(f"{amount} with the old site's. {limit}", Remedy.TAKE_DOWN, is_documented)


def _stored_bytes(sizes: Mapping[str, int]) -> int:
    """The Hub stores equal content once, and an asset's name stands for its content in any folder."""
    large = ((path, size) for path, size in sizes.items() if is_stored_apart(path, size))
    return sum(size for _, size in {(path.rpartition("/")[2], size) for path, size in large})
