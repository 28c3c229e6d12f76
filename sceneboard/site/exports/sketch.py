"""A stand-alone SVG, made a shape at a time. Lengths are pixels, at the scale of the page's own charts."""

import re
from collections.abc import Iterable
from html import escape

from sceneboard.site.charts.lettering import text_width
from sceneboard.site.exports import MARK

INK, MUTED, RULE, PAPER = "#16181b", "#55595f", "#dcdde0", "#fff"
TEXT_SIZE, SMALL_SIZE, LINE_HEIGHT = 12, 11, 15
POINTS_PER_PIXEL = 0.6
"""In print, so that labels are 7.2 pt and the smallest text is 6.6 pt."""
COLUMN, PAGE = 400, 840
"""The widths of one column and of two: 240 pt and 504 pt."""

_FAMILIES = "Inter,Helvetica,Arial,sans-serif"
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Sketch:
    """Whoever draws on it sets `height`. Attributes are named as in SVG, with _ for -."""

    def __init__(self, title: str, width: float) -> None:
        self.title, self.width, self.height = title, width, 0.0
        self.letters: set[str] = set()
        """Those that its texts use."""
        self._elements: list[str] = []

    def shape(self, tag: str, **attributes: object) -> None:
        self._elements.append(f"<{tag}{_attributes(attributes)}/>")

    def line(self, points: Iterable[tuple[float, float]], stroke: str, **attributes: object) -> None:
        corners = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
        self.shape("polyline", points=corners, fill="none", stroke=stroke, **attributes)

    def text(self, text: str, x: float, middle: float, anchor: str = "start", **attributes: object) -> None:
        """`middle` is halfway up its capitals."""
        self.letters.update(text)
        placed = {"x": x, "y": middle + 4, "text_anchor": None if anchor == "start" else anchor}
        self._elements.append(f"<text{_attributes(placed | attributes)}>{_xml(text)}</text>")

    def footer(self, sentences: Iterable[str], left: float = 0) -> None:
        """Add small print below all that is drawn, and grow to hold it."""
        for line in wrapped(" ".join(sentences), (self.width - 2 * left) * TEXT_SIZE / SMALL_SIZE):
            self.text(line, left, self.height + LINE_HEIGHT / 2, fill=MUTED, font_size=SMALL_SIZE)
            self.height += LINE_HEIGHT

    def svg(self, *, font_faces: str = "", unit: str = "px", scale: float = 1) -> str:
        """The whole file. It has its own white ground, and so reads on a dark page too."""
        size = {"width": self.width, "height": self.height}
        outer = {name: f"{round(length * scale, 1):g}{unit}" for name, length in size.items()}
        style = {"font_family": _FAMILIES, "font_size": TEXT_SIZE, "fill": INK, "role": "img"}
        opening = _attributes({**outer, "viewBox": f"0 0 {self.width:g} {self.height:g}", **style})
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg"{opening}>',
                f"<!-- {MARK}. -->",
                f"<title>{_xml(self.title)}</title>",
                # Texts are measured letter by letter, which holds only without kerning and ligatures.
                f"<style>{font_faces}text{{font-kerning:none;font-variant-ligatures:none}}</style>",
                f"<rect{_attributes({**size, 'fill': PAPER})}/>",
                *self._elements,
                "</svg>\n",
            ]
        )


def wrapped(text: str, most_pixels: float) -> list[str]:
    """The text in lines, broken at spaces. A word that is too long has a line of its own."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}") <= most_pixels:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _attributes(attributes: dict[str, object]) -> str:
    given = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    texts = {
        name: f"{round(own, 2):g}" if isinstance(own, float) else str(own) for name, own in given.items()
    }
    return "".join(f' {name}="{escape(text)}"' for name, text in texts.items())


def _xml(text: str) -> str:
    """In ASCII, as pages are."""
    return escape(_NOT_IN_XML.sub(" ", text), quote=False).encode("ascii", "xmlcharrefreplace").decode()
