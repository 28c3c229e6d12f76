"""Makes files of sketches: an SVG that holds its fonts, and the PDF that Chromium prints from it."""

import base64
import re
from collections.abc import Iterator, Sequence
from functools import cache

from sceneboard.browser.chromium import chromium
from sceneboard.bundle import DIST, bundle_entry
from sceneboard.problems import CheckFailed, InputError, Problems
from sceneboard.progress import progress
from sceneboard.site.exports import MARK
from sceneboard.site.exports.sketch import POINTS_PER_PIXEL, Sketch
from sceneboard.wording import name_some

_BASIC_LATIN = re.compile("[\x00-\xff\u2010-\u201f\u2026↑↓−]*")
_IN_INTER = re.compile("[\x00-\u02ff\u0370-\u045f\u1e00-\u1eff\u2000-\u206f€™↑↓−]")
_DATES = re.compile(rb"/(?:CreationDate|ModDate) \(D:[^)]*\)")


def figure_files(sketches: Sequence[tuple[str, Sketch]], problems: Problems) -> dict[str, bytes]:
    """By file name. Where Chromium does not start, a note says so and there are only the SVGs."""
    drawn = {name: (sketch, _paper_svg(sketch)) for name, sketch in sketches}
    files = {f"{name}.svg": svg.encode() for name, (_, svg) in drawn.items()}
    letters = sorted({letter for _, sketch in sketches for letter in sketch.letters})
    if foreign := [letter for letter in letters if not _IN_INTER.match(letter)]:
        problems.note(f"The figures' font lacks {name_some(foreign)}. Check that they were drawn.")
    try:
        files |= {f"{name}.pdf": pdf for name, pdf in zip(drawn, _printed(list(drawn.values())), strict=True)}
    except InputError as error:
        problems.note(f"No PDFs were made. {error}")
    return files


def _paper_svg(sketch: Sketch) -> str:
    is_plain = _BASIC_LATIN.fullmatch("".join(sketch.letters)) is not None
    return sketch.svg(font_faces=_font_faces(is_plain), unit="pt", scale=POINTS_PER_PIXEL)


@cache
def _font_faces(only_basic_latin: bool) -> str:
    """The rules of figure-fonts.css, with each font in place of its address."""
    stylesheet = (DIST / bundle_entry("figure-fonts.css").files[0]).read_text(encoding="utf-8")
    faces = []
    for face, name in re.findall(r"(@font-face\{[^}]*?\./([\w.-]+\.woff2)[^}]*\})", stylesheet):
        if not only_basic_latin or re.match(r"inter-latin-\d", name):
            data = base64.b64encode((DIST / name).read_bytes()).decode()
            faces.append(face.replace(f"./{name}", f"data:font/woff2;base64,{data}"))
    return "".join(faces)


def _printed(drawings: list[tuple[Sketch, str]]) -> Iterator[bytes]:
    with chromium() as browser, progress("Printing", len(drawings)) as step:
        from playwright.sync_api import Error

        try:
            page = browser.new_page()
            for sketch, svg in drawings:
                width, height = (length * POINTS_PER_PIXEL for length in (sketch.width, sketch.height))
                style = (
                    f"@page{{size:{width:.1f}pt {height:.1f}pt;margin:0}}svg{{position:fixed;top:0;left:0}}"
                )
                page.set_content(f"<!doctype html><title>{MARK}</title><style>{style}</style>{svg}")
                page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => {})")
                pdf = page.pdf(prefer_css_page_size=True, print_background=True)
                # Equal figures then make equal files. Spaces keep the offsets that a PDF lists.
                yield _DATES.sub(lambda date: b" " * len(date[0]), pdf)
                step()
        except Error as error:
            raise CheckFailed(f"Chromium stopped printing: {error.message.splitlines()[0]}") from error
