import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markupsafe import Markup

from sceneboard.problems import InputError
from sceneboard.site.exports.file_names import file_stems
from sceneboard.site.exports.latex_text import latex_text
from sceneboard.site.exports.markdown_table import markdown_text
from tests.export.inputs import AWKWARD_NAMES, METRICS, TOTALS

CASES = (
    "model,case,score,cost,private\n"
    "heron,open,0.9,2,\nheron,ajar,0.8,2,\nheron,vault,0.6123,2,yes\nheron,safe,0.7,2,yes\n"
    "tern,open,0.5,1,\ntern,ajar,0.4,1,\ntern,vault,0.3456,1,yes\ntern,safe,0.2,1,yes\n"
)


def test_a_table_has_the_pages_figures_with_the_best_marked_in_each_direction(exported):
    files, _ = exported(TOTALS, METRICS)
    assert files["results.tex"].split("\\midrule\n")[1].split("\n\\bottomrule")[0].splitlines() == [
        r"1 & heron & \textbf{27.20} & \underline{0.201} & \underline{12.0} \\",
        r"2 & tern & \underline{26.50} & \textbf{0.180} & 700.0 \\",
        r"3 & kite & 25.00 & 0.300 & \textbf{5.0} \\",
        r"4 & wren & 24.00 & 0.400 & \textendash{} \\",
    ]
    assert r"PSNR\,$\uparrow$ & LPIPS\,$\downarrow$" in files["results.tex"]
    assert "| 2 | tern | <ins>26.50</ins> | **0.180** | 700.0 |" in files["results.md"]


def test_a_lone_score_marks_every_leader_unless_all_tie(exported):
    files, _ = exported("model,score\nheron,0.5\ntern,0.5\nkite,-0.1\n")
    assert files["results.md"].count("**0.500**") == 2
    assert r"kite & \ensuremath{{-}}0.100" in files["results.tex"]
    files, _ = exported("model,score\nheron,0.5\ntern,0.5\n")
    assert "**" not in files["results.md"]


def test_a_shortened_table_keeps_the_whole_boards_marks_and_says_so(exported):
    table = exported(TOTALS, METRICS, top=2, columns=["size"])[0]["results.md"]
    assert "| 1 | heron | **27.20** | <ins>12.0</ins> |" in table
    assert "kite" not in table and "The best 2 of 4 ranked models." in table


def test_footnotes_and_sample_data_are_said_under_the_table(exported):
    footnotes = [{"metric": "size", "text": "Not *yet* [out](https://example.org): $\\input{x}$"}]
    files, _ = exported(TOTALS, METRICS | {"sample": True, "models": {"wren": {"footnotes": footnotes}}})
    assert r"\textendash{}\textsuperscript{a} \\" in files["results.tex"]
    assert r"\textsuperscript{a}\,Not yet out: \$\textbackslash{}input\{x\}\$" in files["results.tex"]
    assert "Sample data." in files["results.tex"] and "Sample data." in files["results.md"]


def test_macros_hold_the_same_texts(exported):
    numbers = exported(TOTALS, METRICS)[0]["numbers.tex"]
    for line in (
        "{Model{results}{heron}{score}}{27.20}",
        "{Model{results}{heron}{lpips}}{0.201}",
        "{Rank{results}{2}{name}}{tern}",
        "{Best{results}{size}{name}}{kite}",
        "{Best{results}{lpips}{score}}{0.180}",
        "{Track{results}{models}}{4}",
    ):
        assert f"\\sbSet{line}\n" in numbers
    assert "{wren}{size}" not in numbers


def test_no_two_macros_share_a_key(exported):
    rows = [{"model": name, "rank_": 1, "score": at} for at, name in enumerate(["50%", "50+25", "a  b"])]
    site = {"metrics": {"score": {}, "name": {"column": "rank_"}}}
    keys = re.findall(r"^\\sbSet\{(.*?\})\}", exported(rows, site)[0]["numbers.tex"], re.MULTILINE)
    assert len(keys) == len(set(keys)) and "Model{results}{50+25}{score}" in keys


def test_private_cases_count_but_appear_nowhere(exported, no_browser):
    files, _ = exported(CASES, figures=True)
    assert "{Model{results}{heron}{score}}{0.753}" in files["numbers.tex"]
    texts = re.sub(r"base64,[\w+/=]+", "", "".join(files.values()))
    assert not re.search(r"vault|safe|0\.612|0\.345", texts)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_markdown(name):
    html = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(f"|a|\n|-|\n|{markdown_text(name)}|")
    )
    [cell] = re.findall("<td>(.*)</td>", html)
    assert "<" not in cell and Markup(cell).unescape() == name


@given(st.text(st.sampled_from("\\{}$&#^_%~[]*ai-'\n\x00\u0301é＼｛％ŉǆﬁ中") | st.characters()))
def test_latex_has_balanced_braces_and_no_live_sign(text):
    latex = re.sub(
        r"\\ensuremath\{\{.*?\}\}\}?(?<!\\\})", lambda found: re.sub("[_^]", "", found[0]), latex_text(text)
    )
    bare = re.sub(r"\\[^a-zA-Z]", "", latex)
    assert not set(bare) & set("$&#^_%~\n") and bare.count("{") == bare.count("}")
    assert re.sub(r"\\sbUnicode\{[^}]+", "", latex).isascii()


def test_letters_that_pdflatex_lacks_are_noted(exported):
    files, notes = exported("model,score\n千问,1\nÉcole,0\n")
    assert r"\sbUnicode{千问}{{[}U+5343{]}{[}U+95EE{]}}" in files["results.tex"]
    assert r"\'{E}cole" in files["results.tex"] and "no font for 千问," in notes


def test_file_names_are_safe_and_distinct():
    stems = file_stems(["numbers", "../a b", "A/B", "..", "v1.2"], taken=["numbers"])
    assert list(stems.values()) == ["numbers-2", "a-b", "A-B-2", "untitled", "v1.2"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"tracks": ["result"]}, "did you mean 'results'"),
        ({"columns": ["pnsr"]}, "no column 'pnsr'"),
        ({"cases": ["a"]}, "--no-figures leaves it out"),
        ({"round_id": "v1"}, "v1"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_written(exported, tmp_path, options, said):
    with pytest.raises(InputError, match=said):
        exported(TOTALS, METRICS, **options)
    assert not (tmp_path / "out").exists()
