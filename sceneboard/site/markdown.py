"""Markdown with tables, figures, video and maths. Raw HTML stays text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sceneboard.site.figures.arranging import Illustration
from sceneboard.site.figures.plugin import figures_plugin

_HOME = "index.html"
_QUOTE = re.compile(r"\{\{([^{}\n]*)\}\}")


@dataclass(frozen=True)
class Embedder:
    """Supplies what Markdown alone cannot. Each function also gets the line number, for messages."""

    figure: Callable[[str, str, int, int], Illustration]
    """A published file, given its path and description. After the line comes its row of a table, or 0."""
    quote: Callable[[str, int], str]
    """The text for a live figure, given what stands between the braces."""
    bad_maths: Callable[[str, int], None]


def markdown(text: str, embedder: Embedder | None = None, page: str = _HOME) -> Markup:
    """Without an embedder, a picture shows as its description and braces stay as they are.

    Authors write links as from the home page. They are made to lead to the same place from `page`.
    """
    return Markup(_parser().render(text, {"embedder": embedder, "page": page}))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(
        ["table", "strikethrough", "smartquotes"]
    )
    # With spaces and digits disallowed at the edges, "$1.20 or $3" is not maths.
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
    )
    parser.inline.ruler.before("escape", "quote", _read_quote)
    parser.core.ruler.push("arrange", _arrange)
    parser.use(figures_plugin)
    for name in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(name, _render_maths)
    parser.add_render_rule("quote", _render_quote)
    return parser


def _read_quote(state: StateInline, silent: bool) -> bool:
    found = _QUOTE.match(state.src, state.pos, state.posMax) if state.env["embedder"] else None
    if found and not silent:
        state.push("quote", "", 0).content = found[1]
    state.pos = found.end() if found else state.pos
    return found is not None


def _arrange(state: StateCore) -> None:
    line = 1
    for block in state.tokens:
        line = block.map[0] + 1 if block.map else line
        block.meta["line"] = line
        if block.tag == "h1":  # The page has its own, and this one would outsize its section's title.
            block.tag = "h2"
        children = block.children or []
        for child in children:
            line += child.type.endswith("break")
            child.meta["line"] = line
            if child.type == "link_open":
                _aim_link(child, state.env["page"])


def _aim_link(link: Token, page: str) -> None:
    address = str(link.attrs["href"])
    parts, root = urlsplit(address), "../" * page.count("/")
    if parts.netloc:
        # The Hub frames a Space, and many sites refuse to be framed.
        link.attrs |= {"target": "_blank", "rel": "noopener"}
    elif address.startswith("#") and page != _HOME:
        link.attrs["href"] = root + _HOME + address
    elif parts.path and not parts.scheme and not address.startswith("/"):
        link.attrs["href"] = root + address


def _render_quote(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return str(escape(env["embedder"].quote(tokens[at].content, tokens[at].meta.get("line", 1))))


def _render_maths(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    from latex2mathml.converter import convert_to_element

    token = tokens[at]
    try:
        element = convert_to_element(
            token.content, display="inline" if token.type == "math_inline" else "block"
        )
    except Exception:  # The converter's errors share no base class.
        if env["embedder"]:
            env["embedder"].bad_maths(token.content, token.meta.get("line", 1))
        return f"<code>{escape(token.content)}</code>"
    # The converter's own serialiser would let \text{<script>} through, and \href and \style set attributes.
    for node in element.iter():
        node.text = re.sub(r"&#x([0-9A-Fa-f]{2,5});", lambda code: chr(int(code[1], 16)), node.text or "")
        for attribute in ("href", "style", "class", "id", "xmlns"):
            node.attrib.pop(attribute, None)
    mathml = ElementTree.tostring(element, encoding="unicode")
    return f'<div class="math" tabindex="0">{mathml}</div>' if token.type == "math_block" else mathml
