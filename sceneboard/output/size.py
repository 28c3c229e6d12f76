"""A site's size, against the limits of a Hugging Face Space."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sceneboard.output.card import is_large_file
from sceneboard.output.paths import folders_of

LARGE_FILE_STORAGE = 1_000_000_000
LARGEST_IN_GIT = 10_000_000
FOLDER_ENTRIES = 10_000
MOST_FILES = 100_000


@dataclass(frozen=True)
class SiteSize:
    files: int
    total_bytes: int
    large_file_bytes: int
    crowded_folders: dict[str, int]
    """The folders that a Space would refuse, with their number of entries."""

    @classmethod
    def of(cls, sizes: Mapping[str, int]) -> "SiteSize":
        # A folder's entries are its files, and then the folders in it.
        per_folder = Counter([path.rpartition("/")[0] for path in sizes])
        folders = folders_of(f"{folder}/" for folder in per_folder)
        per_folder.update(folder.rpartition("/")[0] for folder in folders)
        return cls(
            len(sizes),
            sum(sizes.values()),
            sum(size for path, size in sizes.items() if is_stored_apart(path, size)),
            {folder: count for folder, count in sorted(per_folder.items()) if count >= FOLDER_ENTRIES},
        )

    def __str__(self) -> str:
        share = self.large_file_bytes / LARGE_FILE_STORAGE
        limit = f" ({share:.1%} of a Space's {bytes_text(LARGE_FILE_STORAGE)} for large files)"
        return f"{self.files:,} files, {bytes_text(self.total_bytes)}{limit if share >= 0.01 else ''}"

    def warnings(self) -> list[str]:
        found = [
            f"{folder}/ holds {count:,} entries, and a Space takes fewer than {FOLDER_ENTRIES:,} in a folder."
            for folder, count in self.crowded_folders.items()
        ]
        if self.large_file_bytes > LARGE_FILE_STORAGE:
            found.append(
                f"Scenes, pictures and videos come to {bytes_text(self.large_file_bytes)}. Spaces are "
                f"reported to stop at {bytes_text(LARGE_FILE_STORAGE)}, old revisions included."
            )
        if self.files >= MOST_FILES:
            found.append(f"The site has {self.files:,} files; the Hub is reported to stop at {MOST_FILES:,}.")
        return found


def is_stored_apart(path: str, size: int) -> bool:
    """Whether a file counts against a Space's large-file storage."""
    return size > LARGEST_IN_GIT or is_large_file(path)


def bytes_text(size: int) -> str:
    """A size for people, in powers of 1,000: 1500 gives "1.5 kB"."""
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"
