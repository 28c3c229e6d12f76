"""Sets a printed table in LaTeX, with booktabs."""

import textwrap

from sceneboard.site.exports.latex_text import definitions, latex_figure, latex_text
from sceneboard.site.exports.table import PrintedCell, PrintedHeading, PrintedTable

_PLACE_COMMANDS = (r"\textbf", r"\underline", r"\textit")
_ARROWS = {"higher": r"\,$\uparrow$", "lower": r"\,$\downarrow$", "": ""}
_HEADING_LETTERS = 12
_MOST_COLUMNS_SET_LOOSE = 10
_SHRINK_TO_FIT = r"\ifdim\wd2>\linewidth\ifdefined\resizebox\sbox2{\resizebox{\linewidth}{!}{\usebox2}}\fi\fi"


def latex_table(table: PrintedTable) -> str:
    r"""A tabular and its key, to \input in a table environment. The caption stays the author's own."""
    is_tight = len(table.headings) > _MOST_COLUMNS_SET_LOOSE
    alignments = "".join("l" if heading.is_text else "r" for heading in table.headings)
    body = [
        r"\begingroup\small\centering",
        rf"\setlength{{\tabcolsep}}{{{2.5 if is_tight else 4}pt}}",
        rf"\sbox2{{\begin{{tabular}}{{@{{}}{alignments}@{{}}}}",
        r"\toprule",
        *_family_lines(table),
        _row([_heading(heading) for heading in table.headings]),
        *_detail_lines(table),
        r"\midrule",
        *(_row([_cell(*pair) for pair in zip(row, table.headings, strict=True)]) for row in table.rows),
        r"\bottomrule",
        r"\end{tabular}}",
        _SHRINK_TO_FIT,
        r"\smallskip\usebox2\par",
        *_key_lines(table),
        r"\endgroup",
    ]
    comments = [
        f"% {latex_text(table.title)}: the ranking, from Sceneboard.",
        r"% It needs \usepackage{booktabs}. With graphicx too, a wide table shrinks to fit.",
        "% For the caption:",
        *(f"%   {latex_text(note)}" for note in table.notes),
    ]
    return "\n".join([*comments, *definitions("".join(body)), *body, ""])


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _family_lines(table: PrintedTable) -> list[str]:
    cells, rules, first = [], [], 1
    for name, count in table.families:
        last = first + count - 1
        cells.append(rf"\multicolumn{{{count}}}{{c}}{{{latex_text(name)}}}")
        if name:
            rules.append(rf"\cmidrule({'l' if last == len(table.headings) else 'lr'}){{{first}-{last}}}")
        first = last + 1
    return [_row(cells), " ".join(rules)] if rules else []


def _heading(heading: PrintedHeading) -> str:
    lines = textwrap.wrap(heading.name, _HEADING_LETTERS, break_long_words=False, break_on_hyphens=False)
    text = r"\\".join(map(latex_text, lines)) + _ARROWS[heading.better]
    return rf"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{text}\end{{tabular}}" if lines[1:] else text


def _detail_lines(table: PrintedTable) -> list[str]:
    details = [_small(heading.detail) for heading in table.headings]
    return [_row(details)] if any(details) else []


def _cell(cell: PrintedCell, heading: PrintedHeading) -> str:
    text = _marked((latex_text if heading.is_text else latex_figure)(cell.text), cell.place)
    if cell.footnotes:
        text += rf"\textsuperscript{{{cell.footnotes}}}"
    return " ".join(filter(None, (_small(cell.before), text, _small(cell.after))))


def _marked(latex: str, place: int) -> str:
    return f"{_PLACE_COMMANDS[place - 1]}{{{latex}}}" if place else latex


def _small(text: str) -> str:
    return rf"{{\scriptsize {latex_text(text)}}}" if text else ""


def _key_lines(table: PrintedTable) -> list[str]:
    places = ", ".join(_marked(name, place) for place, name in enumerate(table.place_names, 1))
    sentences = [
        *([f"{places} in each column."] if places else []),
        *map(latex_text, table.key),
        *(rf"\textsuperscript{{{mark}}}\,{latex_text(text)}" for mark, text in table.footnotes),
    ]
    return [r"\smallskip{\scriptsize", *sentences, r"\par}"] if sentences else []
