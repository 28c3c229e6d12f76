"""What the site itself offers of each board: its table as LaTeX, and its leaders for a README."""

from collections.abc import Callable

from sceneboard.site.assets import Assets
from sceneboard.site.content import Content
from sceneboard.site.exports.file_names import file_stems
from sceneboard.site.exports.latex import latex_table
from sceneboard.site.exports.ranking import leaders_card
from sceneboard.site.exports.table import printed_table
from sceneboard.site.providers import model_looks
from sceneboard.standings.board import Board


def offers_context(content: Content, assets: Assets) -> dict[str, Callable[[Board], str]]:
    """For templates: the two addresses of a board that has rows. Neither costs a page until it is opened."""

    def latex_address(board: Board) -> str:
        table = printed_table(board, is_sample=content.config.sample)
        return assets.add("tables", latex_table(table).encode(), ".txt") if table else ""

    return {"latex_address": latex_address, "leaders_address": lambda board: _card_paths(content)[board.id]}


def leaders_files(content: Content) -> dict[str, bytes]:
    """The card of each board that has rows, by its path in the site."""
    looks, paths = model_looks(content.standings), _card_paths(content)
    return {
        paths[board.id]: leaders_card(board, looks, is_sample=content.config.sample).svg().encode()
        for board in content.standings.boards
        if board.rows
    }


def _card_paths(content: Content) -> dict[str, str]:
    """By track id. They have no hash, so that a README that shows one keeps up with the results."""
    stems = file_stems(board.id for board in content.standings.boards)
    return {track: f"data/{stem}-leaders.svg" for track, stem in stems.items()}
