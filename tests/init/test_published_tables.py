"""Tables in the shapes that benchmarks publish, from `init` to their figures."""

import warnings

import pytest

from sceneboard.commands.init.folder import init
from sceneboard.model.quantities import in_unit
from sceneboard.problems import InputError
from tests.snapshots import standings_of, write_snapshot

README = """\
| Method | PSNR | SSIM | Time | GPU mem. |
| --- | --- | --- | --- | --- |
| heron | **28.5** | 0.82 | 5h 30m 30s | 26.8 GB |
| tern | 27.9 | 0.83 | *41m 6s* | 900 MB |
| kite | 27.2 | 0.79 | 30s | - |
"""


def drafted(tmp_path, table, name="results.csv"):
    (tmp_path / name).write_text(table, encoding="utf-8")
    init(tmp_path / "snapshot", tmp_path / name)
    return tmp_path / "snapshot"


def edit(folder, *replacements):
    draft = (folder / "site.yaml").read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in draft
        draft = draft.replace(old, new)
    (folder / "site.yaml").write_text(draft, encoding="utf-8")


def boards(folder):
    return standings_of(folder)[0].boards


def column(board, name):
    found = next(own for own in board.table if own.metric.name == name)
    return found.metric.unit, [row.figures[found.id].text for row in board.rows if found.id in row.figures]


def test_times_and_sizes_with_their_own_units_become_metrics(tmp_path):
    (board,) = boards(drafted(tmp_path, README, "README.md"))
    assert column(board, "Time") == ("min", ["330.5", "41.1", "0.5"])
    assert column(board, "GPU mem.") == ("GB", ["26.8", "0.9"])


def test_millions_of_parameters_are_not_minutes(tmp_path):
    (board,) = boards(drafted(tmp_path, "model,psnr,ssim,params\nheron,28,0.8,7M\ntern,27,0.7,13M\n"))
    assert [own.metric.name for own in board.metric_columns] == ["PSNR", "SSIM"]


@pytest.mark.parametrize(
    ("text", "unit", "amount"),
    [
        ("1h30m", "min", 90),
        ("250 ms", "s", 0.25),
        ("1 GiB", "MB", 1073.741824),
        ("27.3 dB", "dB", 27.3),
        ("3 m", "m", 3),
        ("3 s", "m", None),
        ("3 GB", "s", None),
        ("1,200 MB", "MB", None),
        ("1h 30", "min", None),
    ],
)
def test_an_amount_is_converted_only_where_it_has_one_reading(text, unit, amount):
    assert in_unit(text, unit) == amount


@pytest.mark.parametrize("time", [{}, {"unit": "GB"}, {"unit": "min", "scale": 0.5}])
def test_a_time_that_its_metric_cannot_convert_stops_the_build(tmp_path, time):
    folder = write_snapshot(
        tmp_path, "model,psnr,time\nheron,28,9m 8s\n", {"metrics": {"psnr": {}, "time": time}}
    )
    with pytest.raises(InputError, match=r"(?s)'9m 8s' has a unit.*`unit`"):
        standings_of(folder)


def test_categories_get_equal_weights_and_a_mean_as_fine_as_they_are(tmp_path):
    folder = drafted(tmp_path, "Method,One,Set,Many\nheron,49.4,44.8,35.8\ntern,37.0,35.4,25.7\n")
    edit(folder, ("'?'", "higher"), ("    cases:", "    # cases:"), ("# weights:", "weights:"))
    (board,) = boards(folder)
    assert [row.score.text for row in board.rows] == ["43.3", "32.7"]
    assert {own.detail for own in board.columns} == {"weight 1/3"}


FAMILIES = """\
Model,Input,Family,IoU,Chamfer
heron,Mesh,Base,0.9,0.03
tern,Image,Base,0.5,0.09
heron,Mesh,Organic,0.7,0.05
tern,Image,Organic,0.1,0.2
"""


def test_families_become_tracks_which_a_comment_combines(tmp_path):
    folder = drafted(tmp_path, FAMILIES)
    edit(folder, ("# overall:", "overall:"))
    scores = {board.id: [row.score.value for row in board.rows] for board in boards(folder)}
    assert scores == {"Base": [0.9, 0.5], "Organic": [0.7, 0.1], "overall": [0.8, 0.3]}


def test_the_one_column_that_tells_a_models_rows_apart_is_the_case(tmp_path):
    (board,) = boards(drafted(tmp_path, FAMILIES.replace("Family", "Object")))
    assert (board.kind, [row.score.value for row in board.rows]) == ("cases", [0.8, 0.3])


def test_repeated_rows_of_several_metrics_are_reported_with_no_warning(tmp_path):
    folder = write_snapshot(tmp_path, FAMILIES, {"metrics": {"iou": {}, "chamfer": {}}})
    with warnings.catch_warnings(action="error"), pytest.raises(InputError, match="duplicates row 2"):
        standings_of(folder)


def test_the_sides_of_a_vote_may_have_any_name(tmp_path):
    votes = """\
file_a,file_b,generator_a,generator_b,winner
h1,t1,heron,tern,a
t1,h1,tern,heron,a
h2,t2,heron,tern,a
"""
    (board,) = boards(drafted(tmp_path, votes))
    assert (board.kind, [row.model.id for row in board.rows]) == ("votes", ["heron", "tern"])
