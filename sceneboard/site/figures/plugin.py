"""The Markdown parser's rules for figures. They get each file from the Embedder in the parser's `env`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.container import container_plugin

from sceneboard.site.figures.arranging import Illustration, figcaption, figure_set, single
from sceneboard.site.figures.blocks import LAYOUT, FigureBlock, Shown, gather_figures


def figures_plugin(parser: MarkdownIt) -> None:
    """Add it after the rule that gives each token its line. It also renders tables."""
    parser.use(container_plugin, "figures", validate=lambda info, *_: bool(LAYOUT.fullmatch(info)))
    parser.core.ruler.push("figures", gather_figures)
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("figures", _render_figures)
    parser.add_render_rule("figure_cell", _render_figure_cell)
    parser.add_render_rule("table_open", _render_table_open)
    parser.add_render_rule("table_close", _render_table_close)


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
) -> Illustration:
    """Its caption is its title or, if it is `described`, its description."""
    image = shown.image
    description = renderer.renderInlineAsText(image.children, options, env)
    address = unquote(str(image.attrs["src"]))
    figure: Illustration = env["embedder"].figure(address, description, image.meta.get("line", 1), row)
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
