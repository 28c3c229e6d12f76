import subprocess
import sys

import pytest

from sceneboard.commands.export.steps import export
from sceneboard.problems import InputError
from tests.export.inputs import METRICS, TOTALS
from tests.snapshots import write_snapshot


@pytest.mark.parametrize("pasted", [False, True])
def test_an_authors_own_file_is_never_replaced(exported, tmp_path, pasted):
    table = exported(TOTALS, METRICS)[0]["results.tex"]
    own, numbers = "\\section{Results}\n" + table * pasted, tmp_path / "out/numbers.tex"
    (tmp_path / "out/results.tex").write_text(own)
    numbers.unlink()
    with pytest.raises(InputError, match=r"results\.tex: .* not from an export"):
        exported(TOTALS, METRICS)
    assert (tmp_path / "out/results.tex").read_text() == own and not numbers.exists()


def test_a_second_export_replaces_the_first_and_names_what_is_left_over(exported, no_browser):
    exported(TOTALS, METRICS, figures=True)
    files, notes = exported(TOTALS.replace("27.209", "28"), METRICS, figures=True)
    assert "28.00" in files["results-ranking.svg"] and "earlier export" not in notes
    assert "may be out of date: results-leaders.svg" in exported(TOTALS, METRICS)[1]


@pytest.mark.parametrize("out", [".", "content/paper", "data.csv"])
def test_a_folder_that_a_build_reads_is_refused(tmp_path, out):
    with pytest.raises(InputError, match="--out"):
        export(write_snapshot(tmp_path, TOTALS, METRICS), tmp_path / out, cache=tmp_path / ".cache")


def test_the_core_install_gets_all_but_the_pdfs(tmp_path):
    write_snapshot(tmp_path / "snapshot", TOTALS, METRICS)
    program = "import sys; sys.modules['playwright'] = None; from sceneboard.cli import main; main()"
    options = ["--src", tmp_path / "snapshot", "--out", tmp_path / "out", "--cache", tmp_path / "cache"]
    done = subprocess.run([sys.executable, "-c", program, "export", *options], capture_output=True, text=True)
    assert done.returncode == 0 and "No PDFs were made" in done.stderr and "'browser' extra" in done.stderr
    assert {path.suffix for path in (tmp_path / "out").iterdir()} == {".tex", ".md", ".svg"}
