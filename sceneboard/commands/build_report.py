"""What a finished build tells its author, the same under `build` and `serve`."""

from typing import TYPE_CHECKING

from sceneboard.wording import name_some

if TYPE_CHECKING:
    from sceneboard.pipeline import BuildResult


def report_lines(result: "BuildResult") -> list[str]:
    """The notes, who is ranked on each board, and what the scenes and the site weigh."""
    lines = [f"Note: {note}" for note in result.notes]
    if not result.standings.boards:
        lines.append("There are no results, so this is a paper page with no leaderboard.")
    for board in result.standings.boards:
        left_out = name_some((f"{each.model.id} ({each.reason})" for each in board.excluded), 3)
        lines.append(
            f"{board.name}: {len(board.rows)} ranked{f'; not ranked: {left_out}' if left_out else ''}."
        )
    if result.scene_table:
        lines.append(result.scene_table)
    return [*lines, str(result.site.size)]
