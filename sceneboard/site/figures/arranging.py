"""Lays figures out. styles/paper/figures.css does the rest, from the few numbers that are given here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

MOST_IN_A_ROW = 5
"""Of files that are listed one to a line. More make a grid."""
_FITS_A_PHONE = 4.1
"""A row's width over its height."""


@dataclass(frozen=True)
class Illustration:
    """One published file, as prose shows it."""

    element: Markup = field(default_factory=Markup)
    ratio: float = 4 / 3
    """Its width over its height."""
    is_scene: bool = False
    credit: Markup = field(default_factory=Markup)
    caption: Markup = field(default_factory=Markup)


def single(figure: Illustration, caption: Markup = Markup()) -> Markup:  # noqa: B008
    """`caption` is for the whole block, and follows the file's own."""
    text = Markup(" ").join(filter(None, (figure.caption, caption, figure.credit)))
    tag = Markup('<figure style="--ratio:{:.4g}">{}{}</figure>')
    return tag.format(figure.ratio, figure.element, figcaption(text))


def figure_set(lines: Sequence[Sequence[Illustration]], caption: Markup, layout: str, columns: int) -> Markup:
    """Several figures under one caption. `layout` and `columns` are from a ::: line, if there is one."""
    figures = [figure for line in lines for figure in line]
    is_listed = len(lines) == len(figures)
    if layout == "carousel":
        track = Markup(
            '<div class="carousel" role="group" aria-label="Carousel" tabindex="0" '
            'style="--columns:{}">{}</div>'
        )
        body = track.format(columns or min(3, len(figures)), Markup().join(map(single, figures)))
    elif columns or (is_listed and layout != "row" and (layout or len(figures) > MOST_IN_A_ROW)):
        body = _group("figure-grid", figures, columns or _even_columns(len(figures)))
    else:
        body = Markup().join(
            _group("figure-row", row, len(row)) for row in ([figures] if is_listed else lines)
        )
    return Markup('<figure class="figure-set">{}{}</figure>').format(body, figcaption(caption))


def figcaption(text: Markup) -> Markup:
    return Markup("<figcaption>{}</figcaption>").format(text) if text else Markup()


def _group(name: str, figures: Sequence[Illustration], columns: int) -> Markup:
    ratio = sum(figure.ratio for figure in figures) / len(figures)
    on_phone = _phone_columns(figures, columns, ratio)
    if on_phone < columns:
        # Equal columns would give figures of different shapes different heights.
        is_mixed = len({round(figure.ratio, 1) for figure in figures}) > 1
        name += " wraps" if is_mixed and name == "figure-row" else " folds"
    return Markup('<div class="{}" style="--columns:{};--few:{};--span:{:.4g}">{}</div>').format(
        name,
        columns,
        on_phone,
        ratio * columns,
        Markup().join(map(single, figures)),
    )


def _phone_columns(figures: Sequence[Illustration], columns: int, ratio: float) -> int:
    if any(figure.is_scene for figure in figures):
        return 1
    if columns <= 3 and columns * ratio <= _FITS_A_PHONE:
        return columns
    fitting = [count for count in (2, 3) if count < columns and count * ratio <= _FITS_A_PHONE]
    return min(fitting, key=lambda count: -len(figures) % count, default=1)


def _even_columns(count: int) -> int:
    """The number of columns that leaves the fewest gaps in the last row."""
    return 2 if count <= 4 and count != 3 else min((4, 3, 5), key=lambda columns: -count % columns)
