"""Markdown with tables, figures, video and maths. Raw HTML stays text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sceneboard.site.figure_blocks import LAYOUT, FigureBlock, Shown, gather_figures
from sceneboard.site.figure_html import Figure, figcaption, figure_set, single

_QUOTE = re.compile(r"\{\{([^{}\n]*)\}\}")


@dataclass(frozen=True)
class Embedder:
    """Supplies what Markdown alone cannot. Each function also gets the line number, for messages."""

    figure: Callable[[str, str, int, int], Figure]
    """A published file, given its path and description. After the line comes its row of a table, or 0."""
    quote: Callable[[str, int], str]
    """The text for a live figure, given what stands between the braces."""
    bad_maths: Callable[[str, int], None]


def markdown(text: str, embedder: Embedder | None = None) -> Markup:
    """Without an embedder, a picture shows as its description and braces stay as they are."""
    return Markup(_parser().render(text, {"embedder": embedder}))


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
    parser.use(container_plugin, "figures", validate=lambda info, *_: bool(LAYOUT.fullmatch(info)))
    parser.core.ruler.push("figures", gather_figures)
    for name in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(name, _render_maths)
    parser.add_render_rule("quote", _render_quote)
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("figures", _render_figures)
    parser.add_render_rule("figure_cell", _render_figure_cell)
    parser.add_render_rule("table_open", _render_table_open)
    parser.add_render_rule("table_close", _render_table_close)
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
        children = block.children or []
        for child in children:
            line += child.type.endswith("break")
            child.meta["line"] = line
            if child.type == "link_open" and urlsplit(str(child.attrs["href"])).netloc:
                # The Hub frames a Space, and many sites refuse to be framed.
                child.attrs |= {"target": "_blank", "rel": "noopener"}


def _render_quote(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return str(escape(env["embedder"].quote(tokens[at].content, tokens[at].meta.get("line", 1))))


def _render_image(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """A picture among words."""
    if not env["embedder"]:
        return str(escape(renderer.renderInlineAsText(tokens[at].children, options, env)))
    figure = _figure(renderer, Shown(tokens[at]), options, env)
    return str(figure.element + figure.credit)


def _render_figures(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    block: FigureBlock = tokens[at].meta["block"]
    caption = Markup(renderer.renderInline(block.caption, options, env))
    is_single = [len(line) for line in block.lines] == [1]
    # A lone figure with a caption of its own keeps its description for those who cannot see it.
    described = not (is_single and caption)
    lines = [[_figure(renderer, shown, options, env, described) for shown in line] for line in block.lines]
    if is_single:
        return str(single(lines[0][0], caption))
    return str(figure_set(lines, caption, block.layout, block.columns))


def _render_figure_cell(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any
) -> str:
    meta = tokens[at].meta
    return "".join(single(_figure(renderer, shown, options, env, row=meta["row"])) for shown in meta["shown"])


def _figure(
    renderer: RendererHTML, shown: Shown, options: Any, env: Any, described: bool = False, row: int = 0
) -> Figure:
    """Its caption is its title or, if it is `described`, its description."""
    image = shown.image
    description = renderer.renderInlineAsText(image.children, options, env)
    address = unquote(str(image.attrs["src"]))
    figure: Figure = env["embedder"].figure(address, description, image.meta.get("line", 1), row)
    caption = escape(image.attrs.get("title", ""))
    if described and not caption:
        caption = Markup(renderer.renderInline(image.children or [], options, env))
    element = figure.element
    if shown.link:
        element = Markup(f"<a{renderer.renderAttrs(shown.link)}>{element}</a>")
    return replace(figure, element=element, caption=caption)


def _render_table_open(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any
) -> str:
    table = '<div class="table-scroll" tabindex="0"><table>'
    if block := tokens[at].meta.get("block"):
        classes = f"figure-set figure-table {block.layout}".strip()
        return f'<figure class="{classes}" style="--columns:{block.columns}">{table}'
    return table


def _render_table_close(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any
) -> str:
    if block := tokens[at].meta.get("block"):
        return (
            f"</table></div>{figcaption(Markup(renderer.renderInline(block.caption, options, env)))}</figure>"
        )
    return "</table></div>"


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
