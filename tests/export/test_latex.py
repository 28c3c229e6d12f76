"""Compiles exports with pdflatex. Debian's texlive-latex-recommended and poppler-utils are enough."""

import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from benchmarks.bench_page_weight import survey_snapshot
from sceneboard.commands.export.steps import export
from sceneboard.site.exports.latex_text import definitions, latex_text
from tests.export.inputs import AWKWARD_NAMES, METRICS, TOTALS
from tests.snapshots import standings_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="TeX is not installed"
    ),
]
SAMPLE = Path(__file__).parents[2] / "snapshot"
PREAMBLE = (
    r"\documentclass[twocolumn]{article}\usepackage[margin=0.75in]{geometry}\usepackage{booktabs,graphicx}"
)


def compiled(folder, body, preamble=r"\input{numbers}"):
    """The PDF's text. It fails on an error, a missing letter, or anything too large for its place."""
    (folder / "paper.tex").write_text(
        f"{PREAMBLE}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}", "utf-8"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    subprocess.run(command, cwd=folder, capture_output=True)
    log = (folder / "paper.log").read_text("latin-1")
    assert not re.findall(r"^!.*|Overfull.*|Missing character.*|Float too large.*", log, re.MULTILINE)
    text = subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder, text=True)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def whole_export(src, tmp_path, **options):
    """Every table and PDF of an export, compiled into one paper."""
    floats = []
    for path in export(src, tmp_path / "paper", cache=tmp_path / "cache", **options).written:
        if path.suffix == ".tex" and path.stem != "numbers":
            floats.append(rf"\begin{{table*}}\caption{{Ours}}\input{{{path.stem}}}\end{{table*}}")
        elif path.suffix == ".pdf":
            kind = "figure*" if path.stem.endswith(("wide", "qualitative")) else "figure"
            floats.append(rf"\begin{{{kind}}}\includegraphics{{{path.name}}}\end{{{kind}}}")
    return compiled(tmp_path / "paper", "\\clearpage\n".join(floats))


def assert_has_every_row(text, board):
    for row in board.rows:
        # The older font encoding draws an underscore as a rule.
        name = ".?".join(map(re.escape, row.model.label.split("_")))
        assert re.search(f"{name} {re.escape(row.score.text)}", text), row.model.label


@pytest.mark.browser
def test_the_sample_compiles_with_its_figures(tmp_path):
    src = shutil.copytree(SAMPLE, tmp_path / "snapshot")
    text = whole_export(src, tmp_path, models=["marlin", "heron-high", "juniper", "basalt"])
    for board in standings_of(src)[0].boards:
        assert_has_every_row(text, board)
    assert "one camera" in text and "Sample data." in text


@pytest.mark.browser
def test_the_survey_fits_a_page(corpus, tmp_path):
    src = survey_snapshot(corpus, tmp_path / "survey")
    text = whole_export(src, tmp_path, tracks=["overall"])
    assert_has_every_row(text, standings_of(src)[0].boards[0])
    assert "no room" not in text


@pytest.mark.parametrize("encoding", ["", r"\usepackage[T1]{fontenc}"])
def test_awkward_names_and_ids_compile_as_text(exported, tmp_path, encoding):
    rows = [{"track": "a b&c", "model": name, "score": -at} for at, name in enumerate(AWKWARD_NAMES)]
    exported(rows, {"tracks": {"a b&c": {"name": "100% \\end\n\\bad", "metric": "[Long] *name of a metric"}}})
    quote = r"Lead \sbModel{a b&c}{Nguyễn}{rank} and \sbModel{a b&c}{通义千问 🦙}{rank}."
    table = r"\begin{table*}\input{a-b-c}\end{table*}"
    text = compiled(tmp_path / "out", quote + table, encoding + r"\input{numbers}")
    assert "Lead 8 and 7." in text and "[U+901A]" in text and "Nguy" in text
    assert r"\input{/nowhere} \\ [1cm] *" in text and "<script>alert(1)</script>" in text
    assert "50% #1 {x}" in text and "--x" in text


def test_every_letter_compiles(tmp_path):
    points = (*range(0x20, 0x530), *range(0x1E00, 0x1F00), *range(0x2000, 0x2300), *range(0xFF01, 0xFF5F))
    body = "\\raggedright " + " ".join(latex_text(chr(point)) for point in points)
    assert "A B C" in compiled(tmp_path, body, "\n".join([*definitions(body), ""]))


def test_macros_print_their_figures_and_refuse_one_that_has_gone(exported, tmp_path):
    exported(TOTALS, METRICS)
    body = r"\section{\sbRank{results}{1}{name} wins}"
    body += r"\sbModel{results}{tern}{lpips} by \sbBest{results}{size}{name}."
    assert "heron wins 0.180 by kite." in compiled(tmp_path / "out", body)
    with pytest.raises(AssertionError, match=r"numbers.tex has no Model\{results\}\{wren\}\{size\}"):
        compiled(tmp_path / "out", r"\sbModel{results}{wren}{size}")
