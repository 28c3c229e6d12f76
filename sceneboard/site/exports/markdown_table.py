"""Sets a printed table in the Markdown of GitHub and the Hub."""

import re

from sceneboard.site.exports import MARK
from sceneboard.site.exports.table import PrintedCell, PrintedHeading, PrintedTable

_PLACE_FORMS = ("{}", "**{}**", "<ins>{}</ins>", "*{}*")
_ARROWS = {"higher": "&nbsp;↑", "lower": "&nbsp;↓", "": ""}
# A full stop, a colon or an at sign is markup only where it would start a link or an emoji.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|(?<=www)\.|:(?=\S)|@", re.IGNORECASE)


def markdown_table(table: PrintedTable) -> str:
    """The table, its key and the board's notes, for a README."""
    places = ", ".join(_PLACE_FORMS[place].format(name) for place, name in enumerate(table.place_names, 1))
    key = [*([f"{places} in each column."] if places else []), *map(markdown_text, table.key)]
    lines = [
        _row([_heading(heading) for heading in table.headings]),
        _row([":--" if heading.is_text else "--:" for heading in table.headings]),
        *(_row([_cell(cell) for cell in row]) for row in table.rows),
    ]
    paragraphs = [
        f"<!-- {MARK}. -->",
        "\n".join(lines),
        " ".join(key),
        *(f"<sup>{mark}</sup> {markdown_text(text)}" for mark, text in table.footnotes),
        f"<sub>{markdown_text(' '.join(table.notes))}</sub>" if table.notes else "",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def markdown_text(text: str) -> str:
    """For use inside a line or a table's cell. Line breaks become spaces."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _heading(heading: PrintedHeading) -> str:
    """Markdown has no heading over several columns, so each repeats its family."""
    name = markdown_text(heading.name) + _ARROWS[heading.better]
    return "<br>".join(filter(None, (_small(heading.family), name, _small(heading.detail))))


def _cell(cell: PrintedCell) -> str:
    text = _PLACE_FORMS[cell.place].format(markdown_text(cell.text))
    if cell.footnotes:
        text += f"<sup>{cell.footnotes}</sup>"
    return " ".join(filter(None, (markdown_text(cell.before), text, markdown_text(cell.after))))


def _small(text: str) -> str:
    return f"<sub>{markdown_text(text)}</sub>" if text else ""
