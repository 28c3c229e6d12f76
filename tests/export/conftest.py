import pytest

from sceneboard.commands.export.steps import export
from sceneboard.problems import InputError, Problem
from tests.snapshots import write_snapshot


@pytest.fixture
def exported(tmp_path):
    """Exports a snapshot made on the spot. Returns the text files by name, and the notes."""

    def run(rows, site=None, files=None, figures=False, **options):
        src = write_snapshot(tmp_path / "src", rows, site, files)
        result = export(src, tmp_path / "out", cache=tmp_path / "cache", figures=figures, **options)
        texts = {path.name: path.read_text("utf-8") for path in result.written if path.suffix != ".pdf"}
        return texts, " ".join(result.notes)

    return run


@pytest.fixture
def no_browser(monkeypatch):
    def refuse():
        raise InputError(Problem("Chromium", "", "it did not start.", "install it."))

    monkeypatch.setattr("sceneboard.commands.export.printing.chromium", refuse)
    monkeypatch.setattr("sceneboard.browser.studio.chromium", refuse)
