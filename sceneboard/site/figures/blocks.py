"""Finds the figures in parsed Markdown: single ones, rows, grids, carousels and tables of them."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

LAYOUT = re.compile(r"\s*(?P<name>row|grid|carousel)(?:\s+(?P<columns>[1-9]\d?))?\s*", re.IGNORECASE)
"""What may follow the ::: that opens a block."""


@dataclass(frozen=True)
class Shown:
    image: Token
    link: Token | None = None


@dataclass
class FigureBlock:
    lines: list[list[Shown]]
    """The files, as they stand on the lines of the source."""
    caption: list[Token] = field(default_factory=list)
    layout: str = ""
    columns: int = 0


def gather_figures(state: StateCore) -> None:
    """Replace each paragraph of pictures by one `figures` token, whose `block` is a FigureBlock."""
    if not state.env["embedder"]:
        return
    tokens: list[Token] = []
    layout: re.Match[str] | None = None
    opened_at = 0
    for token in state.tokens:
        if token.type.startswith("container_figures"):
            layout, opened_at = LAYOUT.fullmatch(token.info), len(tokens)
            continue
        tokens.append(token)
        if token.type == "table_close":
            _mark_table(tokens)
        elif token.type == "paragraph_close":
            _take_paragraph(tokens, layout, is_inside=layout is not None and len(tokens) - 3 > opened_at)
    state.tokens = tokens


def _take_paragraph(tokens: list[Token], layout: re.Match[str] | None, is_inside: bool) -> None:
    """The paragraph is the last three tokens. `is_inside`: what is before it is in the same ::: block."""
    children = tokens[-2].children or []
    before = tokens[-4].meta.get("block") if len(tokens) > 3 else None
    open_block: FigureBlock | None = before if before and not before.caption else None
    lines, caption = _split(children)
    if lines and open_block and is_inside and tokens[-4].type == "figures":
        open_block.lines += lines
        open_block.caption = _without_italics(caption)
        del tokens[-3:]
    elif lines:
        name, columns = (layout["name"].lower(), int(layout["columns"] or 0)) if layout else ("", 0)
        block = FigureBlock(lines, _without_italics(caption), name, columns)
        tokens[-3:] = [Token("figures", "", 0, meta={"block": block}, block=True)]
    elif open_block and (is_inside or _without_italics(children) != children):
        open_block.caption = _without_italics(children)
        del tokens[-3:]


def _split(children: list[Token]) -> tuple[list[list[Shown]], list[Token]]:
    """The opening lines that hold only pictures, and the rest."""
    lines, at = [], 0
    for is_break, group in groupby(children, lambda child: child.type.endswith("break")):
        line = list(group)
        if not is_break:
            if not (shown := _pictures(line)):
                break
            lines.append(shown)
        at += len(line)
    return lines, children[at:]


def _pictures(line: list[Token]) -> list[Shown]:
    """Empty if the line holds anything else."""
    shown, link = [], None
    for token in line:
        if token.type == "image":
            shown.append(Shown(token, link))
        elif token.type in ("link_open", "link_close"):
            link = token if token.nesting == 1 else None
        elif token.type != "text" or token.content.strip():
            return []
    return [] if link else shown


def _without_italics(caption: list[Token]) -> list[Token]:
    """People write a caption in italics because Markdown has no other way to say so."""
    said = [token for token in caption if token.type != "text" or token.content]
    is_italic = said and said[0].type == "em_open" and all(token.level for token in said[1:-1])
    return said[1:-1] if is_italic and said[-1].type == "em_close" else caption


def _mark_table(tokens: list[Token]) -> None:
    """Turn the cells that hold only pictures into figures. The table ends with the last token."""
    start = next(at for at in reversed(range(len(tokens))) if tokens[at].type == "table_open")
    row, column, columns = 0, 0, set()
    for at in range(start, len(tokens)):
        token = tokens[at]
        if token.type == "tr_open":
            row, column = token.meta["line"], 0
        elif token.type == "inline":
            if shown := _pictures(token.children or []):
                tokens[at] = Token("figure_cell", "", 0, meta={"shown": shown, "row": row})
                columns.add(column)
            column += 1
    if columns:
        block = FigureBlock([], layout="" if 0 in columns else "labelled", columns=len(columns))
        tokens[start].meta["block"] = tokens[-1].meta["block"] = block
