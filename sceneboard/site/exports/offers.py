"""What the site itself offers of each board: its table as LaTeX, and its leaders for a README."""

from sceneboard.site.assets import Assets
from sceneboard.site.exports.file_names import file_stems
from sceneboard.site.exports.latex import latex_table
from sceneboard.site.exports.ranking import leaders_card
from sceneboard.site.exports.table import printed_table
from sceneboard.site.providers import model_looks
from sceneboard.standings.board import Board, Standings


def latex_address(assets: Assets, is_sample: bool, board: Board) -> str:
    """Add the table of a board with rows to the site. It is fetched only when a reader asks for it."""
    table = printed_table(board, is_sample=is_sample)
    assert table is not None
    return assets.add("tables", latex_table(board, table).encode(), ".tex")


def leaders_paths(standings: Standings) -> dict[str, str]:
    """By track id, where its card lies in the site. With no hash, so a README that shows it keeps up."""
    stems = file_stems(board.id for board in standings.boards)
    return {track: f"data/{stem}-leaders.svg" for track, stem in stems.items()}


def leaders_files(standings: Standings, is_sample: bool) -> dict[str, bytes]:
    """The card of each board that has rows, by its path in the site."""
    looks, paths = model_looks(standings), leaders_paths(standings)
    return {
        paths[board.id]: leaders_card(board, looks, is_sample=is_sample).svg().encode()
        for board in standings.boards
        if board.rows
    }
