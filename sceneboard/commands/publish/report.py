"""What a publish did, or would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from sceneboard.output.size import bytes_text


@dataclass(frozen=True)
class Publication:
    url: str
    dry_run: bool
    created: bool
    private: bool
    uploaded: dict[str, int]
    """The bytes of each new or changed file."""
    deleted: list[str]
    unchanged: int
    leaderboard_changes: str
    """Filled in by a dry run."""
    notes: list[str]
    commits: int = 0
    shortfalls: Sequence[str] = ()
    """What would not fit, each with its fix. Only a dry run returns any: a publish raises CheckFailed."""

    def as_text(self) -> str:
        if not self.uploaded and not self.deleted:
            return f"{self.url} is up to date."
        counts = (
            f"{len(self.uploaded):,} uploaded ({bytes_text(sum(self.uploaded.values()))}), "
            f"{len(self.deleted):,} deleted, {self.unchanged:,} unchanged"
        )
        if not self.dry_run:
            return f"Published {self.url}\nFiles: {counts}."
        kind = "private" if self.private else "public"
        lines = [
            *([f"create  the {kind} Space {self.url}"] if self.created else []),
            *(f"upload  {size:>13,} B  {path}" for path, size in self.uploaded.items()),
            *(f"delete  {'':>15}  {path}" for path in self.deleted),
            "",
            *([self.leaderboard_changes, ""] if self.leaderboard_changes else []),
            f"Commits: {self.commits}.",
            f"Dry run: nothing was changed. Files would be: {counts}.",
        ]
        return "\n".join(lines)
