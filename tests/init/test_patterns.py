"""`init --from` with a pattern, over many files or inside a JSON file."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.commands.init.folder import init
from sceneboard.commands.init.gathering import gathered_csv
from sceneboard.commands.init.patterns import ResultsPattern
from sceneboard.problems import InputError
from tests.init.test_init import rankings
from tests.snapshots import standings_of, write_snapshot


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "snapshot"


def gathered(folder, document, steps):
    (folder / "r.json").write_text(json.dumps(document))
    return gathered_csv(ResultsPattern.of(folder / f"r.json#{steps}")).decode().splitlines()


@pytest.mark.parametrize(
    ("pattern", "files"),
    [
        (
            "*/{case}.csv",
            {"p/x.csv": "method,f1\na,0", "p/y.csv": "method,f1\na,1", "q/x.csv": "method,f1\nb,1"},
        ),
        ("{model}.json", {"a.json": '{"x": {"f1": 0}, "y": {"f1": 1}}', "b.json": '{"x": {"f1": 1}}'}),
        ("{model}/{case}.json", {"a/x.json": '{"f1": 0}', "a/y.json": '{"f1": 1}', "b/x.json": '{"f1": 1}'}),
    ],
)
def test_a_pattern_joins_many_files_and_takes_ids_from_their_paths(folder, tmp_path, pattern, files):
    write_snapshot(tmp_path / "runs [1]", None, files=files | {"._a.json": "junk"})
    assert init(folder, tmp_path / "runs [1]" / pattern).problems == []
    (board,) = standings_of(folder)[0].boards
    assert [(row.model.id, row.score.value) for row in board.rows] == [("a", 0.5)]
    assert [each.model.id for each in board.excluded] == ["b"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("", "this is a folder"),
        ("{model}.tsv", "no file matches"),
        ("{method}.csv", "at most once"),
        ("{model}.csv", "a model of its own"),
    ],
)
def test_a_folder_or_a_bad_pattern_writes_nothing(folder, tmp_path, source, complaint):
    (tmp_path / "a.csv").write_text("model,score\na,1\n")
    with pytest.raises(InputError, match=complaint):
        init(folder, tmp_path / source)
    assert not folder.exists()


def test_the_name_of_many_files_gives_the_direction_as_that_of_one_does(folder, tmp_path):
    files = {"a/lpips.csv": "case,value\nx,0.1\n", "b/lpips.csv": "case,value\nx,0.2\n"}
    write_snapshot(tmp_path / "runs", None, files=files)
    init(folder, tmp_path / "runs/{model}/lpips.csv")
    assert rankings(folder) == {"results": ["a", "b"]}


@pytest.mark.parametrize(
    ("document", "steps", "table"),
    [
        ({"on": "May", "s": {"lab/a": {"x": 0.10}}}, "s/{model}/{case}", ["model,case,score", "lab/a,x,0.1"]),
        ([{"a": 1}, {"a": None}], "{track}/{model}", ["track,model,score", "0,a,1", "1,a,"]),
        ([{"model": "a", "mean": {"iou": 1}}], "", ["model,mean iou", "a,1"]),
        ({"a_runs": [{"f1": 1}, {"f1": 0}], "b": 2}, "{model}_runs", ["model,f1", "a,1", "a,0"]),
        ({"f1": {"a": 1}, "cd": {"b": 2, "a": 3}}, "{metric}/{model}", ["model,f1,cd", "a,1,3", "b,,2"]),
        (
            {
                "iou": [{"name": "a", "seed": 1, "value": 0.5, "std": 0.1}],
                "cd": [{"name": "a", "seed": 1, "value": "invalid"}],
            },
            "{metric}",
            ["name,seed,iou,iou std,cd", "a,1,0.5,0.1,invalid"],
        ),
        (
            {"f1": {"a": {"score": 1, "weight": 3, "cost": 2}}, "cd": {"a": {"score": 0, "weight": 3}}},
            "{metric}/{model}",
            ["model,weight,cost,f1,cd", "a,3,2,1,0"],
        ),
        (
            {
                "f1": {"a": {"value": 1, "date": "May"}},
                "cd": {"a": {"value": 0, "date": "June", "unit": "m"}},
            },
            "{metric}/{model}",
            ["model,unit,f1,f1 date,cd,cd date", "a,m,1,May,0,June"],
        ),
        (
            {"f1": [{"who": "a", "x": 1}, {"who": "b", "x": 2}], "cd": [{"who": "b", "x": 3}]},
            "{metric}",
            ["who,f1,cd", "a,1,", "b,2,3"],
        ),
        (
            {"x": {"Private": True, "s": {"a": 1}}, "y": {"private": False, "s": {"a": 0}}},
            "{case}/s/{model}",
            ["case,model,score,private", "x,a,1,True", "y,a,0,"],
        ),
        ({"x": {"private": True, "a": 1}}, "{case}/{model}", ["case,model,score,private", "x,a,1,True"]),
        (
            {"x": {"is_private": True, "s": {"a": 1}}, "y": {"isPrivate": True, "s": {"a": 0}}},
            "{case}/s/{model}",
            ["case,model,score,private", "x,a,1,True", "y,a,0,True"],
        ),
        (
            {"f1": [{"model": "a", "value": 1}, {"model": "a", "value": 0}]},
            "{metric}",
            ["model,f1", "a,1", "a,0"],
        ),
    ],
)
def test_a_pattern_goes_on_inside_a_json_file(tmp_path, document, steps, table):
    assert gathered(tmp_path, document, steps) == table


NAMES = st.text("abc /#{*,", min_size=1, max_size=3).map("n{}n".format)


@given(st.dictionaries(NAMES, st.dictionaries(NAMES, st.integers(), min_size=1), min_size=1))
def test_each_figure_lands_under_its_own_metric_and_model(tmp_path_factory, by_metric):
    rows = csv.DictReader(gathered(tmp_path_factory.mktemp("json"), by_metric, "{metric}/{model}"))
    found = {(metric, row["model"]): row[metric] for row in rows for metric in by_metric if row[metric]}
    assert found == {
        (metric, model): str(value) for metric, own in by_metric.items() for model, value in own.items()
    }


def test_files_and_the_keys_inside_them_both_give_ids(folder, tmp_path):
    values = {"a/psnr": 20, "a/ssim": 0.9, "b/psnr": 30, "b/ssim": 0.8}
    files = {f"{name}.json": json.dumps({"cases": {"x": own, "y": own}}) for name, own in values.items()}
    write_snapshot(tmp_path / "runs", None, files=files)
    assert init(folder, tmp_path / "runs/{model}/{metric}.json#cases/{case}").problems == []
    assert rankings(folder) == {"results": ["b", "a"]}


@pytest.mark.parametrize(
    ("text", "steps", "complaint"),
    [
        ('{"scores": {"a": 1}}', "", "r.json#{model}/{case}'. Its top has scores"),
        ('{"scores": {"a": 1}}', "#results/{model}", "Its top has scores"),
        ('{"f1": {"a": []}}', "#{metric}/{model}", "the table is empty"),
        ('{"f1": {"a": {"weight": 1}}, "cd": {"a": {"weight": 2}}}', "#{metric}/{model}", "its 'weight'"),
        ('{"a": [1, 2]}', "#{model}", "an array of plain values"),
        ('{"a": {"Model": "b", "f1": 1}}', "#{model}", "a model of its own"),
        ('{"a": {"x y": 1, "x": {"y": 2}}}', "#{model}", "two of its keys read as 'x y'"),
        ('{"a": ' * 200 + "1" + "}" * 200, "#{model}", "nested more than 100 deep"),
    ],
)
def test_json_that_the_pattern_does_not_fit_writes_nothing(folder, tmp_path, text, steps, complaint):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(InputError) as raised:
        init(folder, tmp_path / f"r.json{steps}")
    assert complaint in str(raised.value)
    assert not folder.exists()
