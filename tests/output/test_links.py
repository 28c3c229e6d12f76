import html
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.output import links
from sceneboard.output.links import check_links
from sceneboard.problems import CheckFailed
from tests.output.sites import write

PATHS = {"index.html", "gallery/index.html", "assets/a.png", "assets/a b.png"}


def check(markup):
    return check_links({"index.html": '<p id="board">', "gallery/index.html": markup}, PATHS)


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="../index.html?track=a&amp;models=b#board">',
        '<a href="../index.html#track=a"><a href="#"><a href="?a=b"><a href="">',
        "<img src='../assets/a%20b.png'><video poster=../assets/a.png>",
        '<img srcset="../assets/a.png 1x,../assets/a%20b.png 2x, data:image/png;base64,AAAA 3x">',
        '<a href="https://example.org/x"><a href="mailto:a@example.org"><a href="//example.org">',
        '<p data-src="gone.png">',
    ],
)
def test_good_links_pass_without_a_full_parse(markup, monkeypatch):
    monkeypatch.delattr(links, "_parsed_links")
    assert check(markup) == []


@pytest.mark.parametrize(
    "markup",
    [
        "<code>a href='gone.html'</code>",
        '<!-- <a href="gone"> -->',
        '<script>x = `<img src="${y}">`</script>',
    ],
)
def test_text_that_only_looks_like_a_link_passes(markup):
    assert check(markup) == []


@pytest.mark.parametrize(
    ("markup", "complaint"),
    [
        ('<img src="assets/a.png">', "no file gallery/assets/a.png"),
        ('<img\nsrc = "../assets/A.png">', "no file assets/A.png"),
        ('<img srcset="../assets/a.png 1x, gone.png 2x">', "no file gallery/gone.png"),
        ('<scene-view poster="gone.webp">', "no file gallery/gone.webp"),
        ('<a href="../../index.html">', "no file ../index.html"),
        ('<a href="/index.html">', "sub-path"),
        ('<a href="../">', "link to index.html"),
        ('<a href="../gallery">', "link to gallery/index.html"),
    ],
)
def test_a_broken_link_is_named_with_its_page(markup, complaint):
    with pytest.raises(CheckFailed, match=f"(?s)gallery/index.html, the link .*{complaint}"):
        check(markup)


def test_a_missing_anchor_is_a_note():
    assert "#gone" in check('<a href="../index.html#gone">')[0]


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="/"), min_size=1))
def test_a_link_passes_exactly_when_its_file_exists(name):
    path = f"assets/{name}.png"
    pages = {"index.html": f'<img src="{html.escape(quote(path))}">'}
    assert check_links(pages, {path}) == []
    with pytest.raises(CheckFailed):
        check_links(pages, {path + "x"})


def test_a_site_with_a_broken_link_is_not_written(tmp_path):
    with pytest.raises(CheckFailed):
        write({"index.html": b'<a href="gone.html">'}, tmp_path / "site")
    assert not (tmp_path / "site").exists()
