"""A file to convert, and the only way for its reader to reach other files."""

from pathlib import Path

from sceneboard.files import check_readable, contained

MOST_MEGABYTES = 4000


class Source:
    def __init__(self, path: Path, root: Path) -> None:
        self.path, self.root = path, root
        self.used: dict[Path, None] = {}
        """Every file that was read, in order: what a cached conversion depends on."""

    def use(self, path: Path) -> Path:
        check_readable(contained(path, self.root), MOST_MEGABYTES)
        self.used[path] = None
        return path

    def beside(self, reference: str, folder: Path | None = None) -> Path:
        """Follow a relative path that the file names. Windows tools write backslashes."""
        return self.use((folder or self.path.parent) / reference.strip().replace("\\", "/"))
