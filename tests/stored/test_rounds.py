"""A round that a release stored opens with the same figures in every later one. Never edit round-1/.

Its published.json is the round's leaderboard.json as the site had it on the day. Keys may be added since.
"""

import json
import shutil
from pathlib import Path

import pytest

import sceneboard
from tests.rounds.reading import tables

STORED = Path(__file__).parent / "round-1"
PUBLISHED = json.loads((STORED / "published.json").read_text(encoding="utf-8"))


def as_far_as(then, now):
    """`now`, without the keys that `then` lacks."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def texts_of(track):
    for row in track["rows"]:
        yield from (own["text"] for own in row["metrics"].values())
        yield from filter(None, [row["score_text"], row["cost_text"]])


def test_a_round_of_version_1_has_the_same_figures_on_its_page_and_in_its_data(tmp_path):
    sceneboard.build(STORED, tmp_path / "site", tmp_path / "cache")
    folder = tmp_path / "site/rounds/every-kind"
    assert as_far_as(PUBLISHED, json.loads((folder / "leaderboard.json").read_bytes())) == PUBLISHED
    for track, table in zip(PUBLISHED["tracks"], tables(folder / "index.html"), strict=True):
        assert set(texts_of(track)) <= set(table.split())


def test_a_round_of_version_1_exports_the_same_figures(tmp_path):
    sceneboard.export(STORED, tmp_path / "paper", round_id="every-kind", figures=False)
    for track in PUBLISHED["tracks"]:
        table = (tmp_path / "paper" / f"{track['id']}.tex").read_text(encoding="utf-8")
        assert [text for text in texts_of(track) if text.lstrip("$") not in table] == []


def test_a_round_of_version_1_still_knows_its_private_cases(tmp_path):
    src = Path(shutil.copytree(STORED, tmp_path / "snapshot"))
    with (src / "data.csv").open("a") as table:
        table.writelines(f"{model},held-new,a,true,0.5,0.5,,,\n" for model in ("heron", "tern", "kite"))
    with pytest.raises(sceneboard.InputError, match=r"round 'every-kind'.*'held-new'"):
        sceneboard.build(src, tmp_path / "site", tmp_path / "cache")
