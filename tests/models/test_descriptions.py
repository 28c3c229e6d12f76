"""Descriptions of models and methods that are kept as files."""

import pytest

import sceneboard
from sceneboard.problems import InputError
from tests.snapshots import write_snapshot

TABLE = "model,case,score\nlab/heron,x,1\nkite-s,x,0.5\nkite-l,x,0.6\nwren,x,0\n"
SETTINGS = """\
authors: [Ana Perez]
models: {kite-s: {method: kite}, kite-l: {method: kite}, wren: {description: Typed in the settings.}}
"""


def built(tmp_path, texts, **options):
    files = {f"content/models/{name}.md": text for name, text in texts.items()}
    snapshot = write_snapshot(tmp_path / "snapshot", TABLE, SETTINGS, files)
    result = sceneboard.build(snapshot, tmp_path / "site", tmp_path / "cache", **options)
    return result, (tmp_path / "site/models.html").read_text(encoding="utf-8")


def test_a_file_describes_the_model_or_the_method_that_it_is_named_after(tmp_path):
    result, page = built(tmp_path, {"lab%2Fheron": "Wades **slowly**.", "kite": "Soars <i>high</i>."})
    described = {row.model.id: row.model.config.description for row in result.standings.boards[0].rows}
    assert described["kite-s"] == described["kite-l"] == "Soars <i>high</i>."
    assert "Wades <strong>slowly</strong>." in page
    assert "<i>high" not in page
    assert not result.notes


def test_a_file_that_describes_nothing_is_named_and_not_published(tmp_path):
    result, page = built(tmp_path, {"wren": "A rival text.", "osprey": "Not entered yet."})
    assert result.unused == ["content/models/osprey.md", "content/models/wren.md"]
    assert "Typed in the settings." in page
    assert "A rival text" not in page


def test_an_anonymous_build_searches_the_files_too(tmp_path):
    with pytest.raises(InputError, match="Ana Perez"):
        built(tmp_path, {"kite": "Made by Ana Perez."}, anonymous=True)
