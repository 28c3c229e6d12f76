"""Turns any text into ASCII LaTeX that prints it, and needs no package, under any engine or font encoding."""

import re
import unicodedata
from functools import cache
from itertools import groupby

UNICODE_MACRO = r"\sbUnicode"
_UNICODE_DEFINITION = (
    r"\providecommand{\sbUnicode}[2]{\ifdefined\Umathchar#1\else#2\fi}% XeTeX and LuaTeX print the first."
)


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1]
    return "\\" + (name.lower() if letter.islower() else name.capitalize())


_SPELLINGS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    # After a row's \\, these would be read as its options.
    **{sign: "{" + sign + "}" for sign in "[]*"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\`{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"{\ttfamily\char34}",
    "–": r"\textendash{}", "—": r"\textemdash{}", "‐": "{-}", "‑": "{-}", "…": r"\dots{}",
    "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "¡": "{!`}", "¿": "{?`}",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}",
    "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "£": r"\pounds{}", "€": r"\texteuro{}", "¥": r"\textyen{}",
    "§": r"\S{}", "©": r"\copyright{}", "®": r"\textregistered{}", "™": r"\texttrademark{}",
}  # fmt: skip
_MATHS = {
    **{letter: _greek_command(letter) for letter in "αβγδζηθικμνξπρστυχψωΓΔΘΞΠΣΥΦΨΩ"},
    "ε": r"\varepsilon", "φ": r"\varphi", "λ": r"\lambda", "Λ": r"\Lambda",
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", (rf"\mathrm{{{twin}}}" for twin in "ABEZHIKMNOPTX"), strict=True)),
    **dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", (f"^{{{sign}}}" for sign in "0123456789+-"), strict=True)),
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", (f"_{digit}" for digit in "0123456789"), strict=True)),
    "ο": "o", "ς": r"\varsigma", "ϵ": r"\epsilon", "ϕ": r"\phi", "ℓ": r"\ell", "∞": r"\infty", "−": "-",
    "×": r"\times", "÷": r"\div", "±": r"\pm", "·": r"\cdot", "•": r"\bullet", "°": r"^\circ", "′": "'",
    "≤": r"\leq", "≥": r"\geq", "≈": r"\approx", "≠": r"\neq", "√": r"\surd", "∇": r"\nabla",
    "↑": r"\uparrow", "↓": r"\downarrow", "→": r"\rightarrow", "←": r"\leftarrow", "↔": r"\leftrightarrow",
    "†": r"\dagger", "‡": r"\ddagger", "★": r"\star", "∗": r"\ast", "∂": r"\partial",
}  # fmt: skip
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True)
)
_MARKS_BELOW = {"\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c", "\u0331": "b"}
_ONLY_IN_T1 = {
    "ą": r"\k{a}", "Ą": r"\k{A}", "ę": r"\k{e}", "Ę": r"\k{E}", "į": r"\k{i}", "ų": r"\k{u}",
    "đ": r"\dj", "Đ": r"\DJ", "ð": r"\dh", "Ð": r"\DH", "þ": r"\th", "Þ": r"\TH", "ŋ": r"\ng", "Ŋ": r"\NG",
    "«": r"\guillemotleft", "»": r"\guillemotright", "„": r"\quotedblbase",
}  # fmt: skip
# Where each letter lies in wncyr10, the AMS font that comes with every TeX.
_CYRILLIC = {
    **dict(enumerate("ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя")),
    **dict(enumerate("АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ", 65)),
    **dict(enumerate("абцдефгхијклмнопчрстувщшыз", 97)),
    94: "Ь", 95: "Ъ", 126: "ь", 127: "ъ",
}  # fmt: skip
_CYRILLIC_SLOTS = {letter: slot for slot, letter in _CYRILLIC.items()}
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)|(?<=(?<![{\\])')(?=')")


def latex_text(text: str) -> str:
    r"""For running text or a table's cell: 'R&D é' is 'R\&D \'{e}'. Line breaks become spaces.

    Letters for which pdfLaTeX has no font, such as Chinese, go into UNICODE_MACRO with a stand-in.
    A file that holds the result must start with its `definitions`.
    """
    pieces = []
    for is_known, run in groupby(_printing(text), lambda letter: _spelling(letter) is not None):
        letters = "".join(run)
        if is_known:
            pieces.append("".join(str(_spelling(letter)) for letter in letters))
        else:
            pieces.append(f"{UNICODE_MACRO}{{{letters}}}{{{''.join(map(_stand_in, letters))}}}")
    return _LIGATURE.sub("{}", "".join(pieces))


def latex_figure(text: str) -> str:
    """A figure's own text, in which a hyphen before a digit is set as the minus sign that it is."""
    return latex_text(re.sub(r"(?<!\S)-(?=[\d$])", "−", text))


def definitions(latex: str) -> list[str]:
    """The lines that must come before LaTeX made by `latex_text`. Usually there are none."""
    return [_UNICODE_DEFINITION] if unprintable(latex) else []


def unprintable(latex: str) -> list[str]:
    """The runs of letters, in LaTeX made by `latex_text`, that have only a stand-in under pdfLaTeX."""
    return re.findall(rf"{re.escape(UNICODE_MACRO)}\{{([^}}]+)", latex)


def _printing(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter) != "Cc")


@cache
def _spelling(letter: str) -> str | None:
    """None if pdfLaTeX cannot print it."""
    if letter in _SPELLINGS or letter.isascii():
        return _SPELLINGS.get(letter, letter)
    if letter in _MATHS:
        return rf"\ensuremath{{{{{_MATHS[letter]}}}}}"
    if letter in _ONLY_IN_T1:
        return rf"{{\fontencoding{{T1}}\selectfont{_ONLY_IN_T1[letter]}}}"
    if letter in _CYRILLIC_SLOTS:
        return rf"{{\font\sbCyrillic=wncyr10 at 1em\sbCyrillic\char{_CYRILLIC_SLOTS[letter]}}}"
    # Such as a ligature, a full-width sign or the micro sign.
    plainer = unicodedata.normalize("NFKC", letter)
    if plainer != letter and letter.isalpha() and all(_spelling(own) for own in plainer):
        return "".join(str(_spelling(own)) for own in plainer)
    return _accented(letter)


def _accented(letter: str) -> str | None:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    above = [_ACCENTS[mark] for mark in marks if mark in _ACCENTS]
    below = [_MARKS_BELOW[mark] for mark in marks if mark in _MARKS_BELOW]
    # TeX puts only one accent over a letter.
    if not base.isascii() or not base.isalpha() or len(above) > 1 or len(above + below) < len(marks):
        return None
    spelled = "\\" + base if above and base in "ij" else base
    for command in above + below:
        spelled = f"\\{command}{{{spelled}}}"
    return spelled


def _stand_in(letter: str) -> str:
    """The letter with fewer accents, or else its number in Unicode, which at least says what it was."""
    parts = unicodedata.normalize("NFD", letter)
    for kept in range(len(parts) - 1, 0, -1):
        simpler = unicodedata.normalize("NFC", parts[:kept])
        if len(simpler) == 1 and simpler.isalpha() and (spelled := _spelling(simpler)):
            return spelled
    return f"{{[}}U+{ord(letter):04X}{{]}}"
