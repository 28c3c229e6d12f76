import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygltflib import GLTF2

from sceneboard.cli import main
from sceneboard.commands.init.draft import draft_site_file
from sceneboard.commands.init.folder import init
from sceneboard.commands.init.guesses import Guess
from sceneboard.commands.init.metrics import direction, metric_name
from sceneboard.commands.init.tracks import TrackGuess
from sceneboard.pipeline import build
from sceneboard.problems import InputError
from sceneboard.snapshot.site_file import read_site_config
from tests.output.sites import tree
from tests.snapshots import standings_of, write_snapshot


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "snapshot"


def drafted(folder, table, name="results.csv"):
    (folder.parent / name).write_text(table, encoding="utf-8")
    return init(folder, folder.parent / name)


def answer(folder, word):
    """Fill in what init left open, as its author would."""
    draft = (folder / "site.yaml").read_text(encoding="utf-8")
    assert "'?'" in draft
    with pytest.raises(InputError, match=r"in place of the \?"):
        standings_of(folder)
    (folder / "site.yaml").write_text(draft.replace("'?'", word, 1), encoding="utf-8")


def rankings(folder):
    return {board.id: [row.model.id for row in board.rows] for board in standings_of(folder)[0].boards}


def test_the_sample_builds_as_it_stands_and_says_that_it_is_a_sample(folder, tmp_path):
    init(folder)
    assert build(folder, tmp_path / "site", tmp_path / "cache").notes == []
    assert rankings(folder) == {"rebuild": ["heron", "kite", "finch", "wren"]}
    assert "sample data" in (tmp_path / "site/index.html").read_text().lower()
    assert len(json.loads((tmp_path / "site/data/progressive-scenes.json").read_bytes())["scenes"]) == 29


def test_the_samples_scores_are_those_of_its_scenes(folder):
    init(folder)

    def blocks(name):
        nodes = GLTF2.load(folder / f"scenes/arch/{name}.glb").nodes
        return {tuple(node.matrix[12:15]) for node in nodes}

    built, target = blocks("finch"), blocks("ground-truth")
    assert f"finch,arch,{len(built & target) / len(built | target):.4f}," in (folder / "data.csv").read_text()


@pytest.mark.parametrize("name", ["site.yaml", "site.yml", "data.xlsx", "content/method.md", "scenes"])
def test_nothing_is_overwritten_or_mixed_with_the_sample(folder, name):
    write_snapshot(folder, None, files={name: "mine"})
    with pytest.raises(InputError, match=f"overwrites nothing: .*{name}"):
        init(folder)
    assert tree(folder) == {name: b"mine"}


def test_a_dangling_link_is_not_written_through(folder, tmp_path):
    folder.mkdir()
    (folder / "site.yaml").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError):
        init(folder)
    assert tree(tmp_path) == {}


def test_a_folder_with_other_files_is_fine(folder):
    write_snapshot(folder, None, files={"README.md": "mine"})
    assert folder / "site.yaml" in init(folder).files
    assert (folder / "README.md").read_text() == "mine"


def test_a_copy_that_fails_leaves_no_half_table(folder, monkeypatch):
    def full_disk(path, data):
        if b"title" in data:
            raise OSError("No space left on device")
        return write_bytes(path, data)

    write_bytes = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError):
        drafted(folder, "model,case,score\na,x,1\n")
    assert [name for name in tree(folder) if not name.startswith(".")] == []


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("model,case,score\na,x,0.1\nb,x,0.9", {"results": ["b", "a"]}),
        ("Our results\n\nMethod;Task ID;Accuracy\na;x;0,1\nb;x;0,9", {"results": ["b", "a"]}),
        ("agent,scene,rmse,rmse_std\na,x,0.1,9\nb,x,0.9,1", {"results": ["a", "b"]}),
        (
            "method,scene,LPIPS,PSNR,size\na,x,0.9,30,5\nb,x,0.1,20,6",
            {"results": ["b", "a"]},
        ),
        ("llm,benchmark,id,error,f1\na,1,x,5,1\nb,1,x,2,0\na,no,x,1,1", {"1": ["b", "a"], "no": ["a"]}),
        ("model,task,seed,resolved\na,x,1,true\na,x,2,false\nb,x,1,true", {"results": ["b", "a"]}),
        ("Contender,Accuracy\na,10%\nb,90%", {"results": ["b", "a"]}),
        ("id,model,accuracy\n1,a,0.1\n2,b,0.9", {"results": ["b", "a"]}),
        ("model,scene,latency\na,x,1\nb,x,2", {"results": ["a", "b"]}),
        ("Method,Submethod,PSNR\na,low,20\na,high,30", {"results": ["a high", "a low"]}),
        (
            "model,scene,metric,value\na,x,psnr,20\nb,x,psnr,30\na,x,lpips,0.1\nb,x,lpips,0.2",
            {"psnr": ["b", "a"], "lpips": ["a", "b"]},
        ),
        ("model,track,case,score\na,distance,x,0\nb,distance,x,1", {"distance": ["b", "a"]}),
        ("model,case,drift ↓\na,x,1\nb,x,2", {"results": ["a", "b"]}),
    ],
)
def test_the_draft_ranks_a_table_as_its_author_would(folder, table, expected):
    assert drafted(folder, table).problems == []
    assert rankings(folder) == expected
    assert (folder / "data.csv").read_text(encoding="utf-8") == table
    assert "sample" not in (folder / "site.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("scene,a,b\nx,0.1,0.9\ny,0.2,0.8", {"results": ["b", "a"]}),
        ("model,room,neatness\na,x,1\na,y,1\nb,x,2\nb,y,2", {"results": ["b", "a"]}),
        ("Method,x,y,z,Avg.\na,9,1,1,3.7\nb,5,5,5,5", {"results": ["b", "a"]}),
        ("method,speed,weight_kg,Overall\na,900,1,2\nb,5,1,3", {"results": ["b", "a"]}),
        ("scene,CD-Net,b,c\nx,0.1,0.9,0.5", {"results": ["b", "c", "CD-Net"]}),
        (
            "model,detail,layout,physics,Overall\na,0.9,0.3,0.9,0.54\nb,0.4,0.8,0.4,0.64",
            {"results": ["b", "a"]},
        ),
    ],
)
def test_a_direction_that_no_name_gives_is_left_for_the_author(folder, table, expected):
    assert len(drafted(folder, table).problems) == 1
    answer(folder, "higher")
    assert rankings(folder) == expected


def test_each_guess_is_said(folder):
    notes = drafted(folder, '[{"method": "a", "case": "x", "neatness": 1, "cost_usd": 2}]', "r.JSON").notes
    assert notes[0] == "Reading 'method' as model, 'cost_usd' as cost, 'neatness' as score."
    assert notes[1] == "Ranking by 'neatness', where the direction is still open."


def test_other_columns_are_suggested_but_not_published_until_uncommented(folder):
    rows = [f"a,{case},0.5,0.2,{domain}" for case, domain in zip("xyz", ["in", "in", "out"], strict=True)]
    drafted(folder, "\n".join(["model,case,score,detail,domain", *rows]))
    track = read_site_config(folder).tracks["results"]
    assert (track.components, track.groups) == ({}, [])

    lines = (folder / "site.yaml").read_text().replace("    # To show", "# To show").replace("    # ", "    ")
    (folder / "site.yaml").write_text(lines)
    track = read_site_config(folder).tracks["results"]
    assert (track.components, track.groups) == ({"detail": "detail"}, ["domain"])
    assert rankings(folder) == {"results": ["a"]}


def test_a_table_already_in_the_folder_gets_only_its_site_file(folder):
    write_snapshot(folder, "method,case,score\na,x,1")
    assert init(folder, folder / "data.csv").files == [folder / "site.yaml"]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("", "empty"),
        ("model,score", "no rows"),
        ("a,b,score\nx,z,1", "clearly the model"),
        ("model,case\na,x", "scores"),
    ],
)
def test_an_unusable_table_writes_nothing(folder, table, complaint):
    with pytest.raises(InputError, match=complaint):
        drafted(folder, table)
    assert not folder.exists()


def test_the_command_names_what_would_stop_the_build(folder, tmp_path, capsys):
    (tmp_path / "r.csv").write_text("model,case,score\na,x,1\na,y,oops\n")
    with pytest.raises(SystemExit) as stopped:
        main(["init", str(folder), "--from", str(tmp_path / "r.csv")])
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out) == (0, f"{folder / 'site.yaml'}\n")
    assert "row 3, column 'score'" in printed.err


@given(
    name=st.text(min_size=1).filter(lambda text: text.isprintable() and text == text.strip()), other=st.text()
)
def test_any_name_from_the_table_stays_text_in_the_draft(tmp_path_factory, name, other):
    tracks = {name: TrackGuess(name, name, "lower", cases=[name])}
    guess = Guess(
        {"model": name},
        tracks,
        {name: {"column": name}},
        name,
        models=[other],
        other_numbers=[other],
        other_metrics={other: {"name": other}},
        groupings=[other],
        unread=[name],
    )
    config = read_site_config(
        write_snapshot(tmp_path_factory.mktemp("draft"), None, draft_site_file(guess, name))
    )
    assert config.columns == {"model": name}
    assert (config.tracks[name].better, config.metrics[name].column) == ("lower", name)
    assert (config.title, config.models) == (name, {})


def test_a_real_table_of_three_metrics_gets_all_three(folder, corpus):
    assert init(folder, corpus / "results/nerfbaselines-papers/mipnerf360.csv").problems == []
    metrics = read_site_config(folder).metrics
    assert {name: metric.better for name, metric in metrics.items()} == {
        "psnr": "higher",
        "ssim": "higher",
        "lpips": "lower",
    }


def test_a_file_for_each_dataset_gets_metrics_with_units_and_curves(folder, tmp_path):
    table = "Method,Submethod,PSNR,LPIPS ↓,Size [Bytes],train_s\n"
    table += "a,,20,0.3,1e6,5\na,,22,0.2,2e6,6\na,big,30,0.1,9e6,7\n"
    for name in ("garden", "room"):
        (tmp_path / f"{name}.csv").write_text(table, encoding="utf-8")
    assert init(folder, tmp_path / "{track}.csv").problems == []
    garden, room = standings_of(folder)[0].boards
    shown = [
        (own.label, own.metric.unit, own.metric.better, room.rows[0].figures[own.id].value)
        for own in room.table
    ]
    assert shown == [
        ("PSNR", "dB", "higher", 30),
        ("LPIPS", "", "lower", 0.1),
        ("Size", "MB", "lower", 9),
        ("Train", "s", "lower", 7),
    ]
    assert (garden.charts, len(garden.points)) == ([("metric:size", "metric:psnr")], 2)


@pytest.mark.parametrize(
    ("better", "headers"),
    [
        ("lower", ["CD", "Chamfer-L1", "AbsRel", "ATE (cm)", "FID score", "Acc. (cm)", "rotationError"]),
        ("higher", ["F-Score@1%", "mIoU", "Error reduction ↑", "error_detection_accuracy", "CLIP score"]),
        ("", ["psnr_std", "error_outputs", "collision_free", "Time (s)", "pass_num"]),
    ],
)
def test_a_metrics_direction_follows_its_name(better, headers):
    assert {header: direction(header) for header in headers} == dict.fromkeys(headers, better)


def test_metrics_are_named_as_a_paper_would():
    assert list(map(metric_name, ["psnr ↑", "pass_rate", "mIoU"])) == ["PSNR", "Pass rate", "mIoU"]


def test_a_wide_tables_direction_comes_from_its_file_name(folder):
    drafted(folder, "scene,a,b\nx,0.1,0.9", "lpips.csv")
    assert rankings(folder) == {"results": ["a", "b"]}


def test_a_whole_runs_cost_is_not_shown_as_the_cost_of_a_case(folder):
    notes = drafted(folder, "model,accuracy,total_cost\na,0.5,120").notes
    assert standings_of(folder)[0].boards[0].rows[0].cost.figures == {}
    assert notes[-1] == "Not ranking by 'total_cost'."


def test_a_track_named_after_a_metric_takes_its_direction(folder):
    drafted(folder, "track,model,case,score\nlpips,a,x,0.1\nlpips,b,x,0.2\nssim,a,x,0.1\nssim,b,x,0.2")
    assert rankings(folder) == {"lpips": ["a", "b"], "ssim": ["b", "a"]}


def scores(folder):
    boards = standings_of(folder)[0].boards
    return {board.id: [(row.model.id, row.score.value) for row in board.rows] for board in boards}


def test_a_failed_run_is_never_the_least_error(folder):
    table = (
        "method,scene,ATE\nheron,a,3.0\nheron,b,failed\nheron,c,failed\nwren,a,2.0\nwren,b,2.5\nwren,c,2.2"
    )
    (problem,) = drafted(folder, table).problems
    assert "invalid_score" in problem.fix


def test_a_speed_beside_the_scenes_is_no_case(folder):
    drafted(folder, "Method,bike,garden,room,FPS\nheron,30,31,32,30\nwren,25,26,27,200")
    answer(folder, "higher")
    assert scores(folder) == {"results": [("heron", 31), ("wren", 26)]}
    assert standings_of(folder)[1] == []


@pytest.mark.parametrize(
    "table",
    [
        "method,dataset,metric,value\nheron,tanks,psnr,27.1\nheron,tanks,ssim,0.9\nheron,tanks,lpips,0.1\n"
        "wren,tanks,psnr,27.0\nwren,tanks,ssim,0.8\nwren,tanks,lpips,0.5",
        "method,item,value\nheron,psnr,27.1\nheron,ssim,0.9\nheron,lpips,0.1\n"
        "wren,psnr,27.0\nwren,ssim,0.8\nwren,lpips,0.5",
        ",heron,wren\npsnr,27.1,27.0\nssim,0.9,0.8\nlpips,0.1,0.5",
        "scene,metric,heron,wren\ntanks,psnr,27.1,27.0\ntanks,ssim,0.9,0.8\ntanks,lpips,0.1,0.5",
        ",psnr,ssim,lpips\nheron,27.1,0.9,0.1\nwren,27.0,0.8,0.5",
        ",psnr,psnr,ssim,ssim,lpips,lpips\nmethod,heron,wren,heron,wren,heron,wren\nscene,,,,,,\n"
        "tanks,27.1,27.0,0.9,0.8,0.1,0.5",
    ],
)
def test_metrics_are_never_averaged_as_cases(folder, table):
    assert drafted(folder, table).problems == []
    # Metrics down the side become tracks, and those across the top become columns.
    assert {
        column.label.lower(): [(row.model.id, row.figures[column.id].value) for row in board.rows]
        for board in standings_of(folder)[0].boards
        for column in board.table
    } == {
        "psnr": [("heron", 27.1), ("wren", 27)],
        "ssim": [("heron", 0.9), ("wren", 0.8)],
        "lpips": [("heron", 0.1), ("wren", 0.5)],
    }


@pytest.mark.parametrize(
    "table",
    [
        ",psnr,psnr,psnr\nmodel,heron,kite,wren\ncase,,,\nbike,30,20,25\ngarden,31,21,26",
        "scene,bike,garden\nmethod,,\nheron,30,31\nkite,20,21\nwren,25,26",
        ",psnr,psnr\nscene,bike,garden\nmethod,,\nheron,30,31\nkite,20,21\nwren,25,26",
    ],
)
def test_a_pivot_is_read_the_right_way_round(folder, table):
    assert drafted(folder, table).problems == []
    assert scores(folder) == {"results": [("heron", 30.5), ("wren", 25.5), ("kite", 20.5)]}


def test_names_down_and_names_across_are_left_for_the_author(folder):
    drafted(folder, ",heron,wren\nbike,30,25\ngarden,31,26", "psnr.csv")
    answer(folder, "case")
    assert rankings(folder) == {"results": ["heron", "wren"]}


def test_a_figure_with_its_spread_outranks_a_time(folder):
    drafted(folder, "Method,PSNR,Time\nheron,30.1 ± 0.2,12\nwren,27.0 ± 0.1,3")
    assert scores(folder) == {"results": [("heron", 30.1), ("wren", 27)]}


def test_sizes_times_and_speeds_each_have_their_direction(folder):
    names = ["Size [MB]", "train (min)", "Solve time", "FPS", "psnr", "tidiness"]
    drafted(folder, "model,metric,value\n" + "".join(f"a,{name},2\n" for name in names))
    answer(folder, "lower")
    tracks = read_site_config(folder).tracks
    assert [tracks[name].better for name in names] == ["lower", "lower", "lower", "higher", "higher", "lower"]
    assert next(iter(tracks)) == "psnr"


@pytest.mark.parametrize(
    ("header", "cell", "bounds"),
    [
        ("Accuracy (%)", "72.5", (0, 100)),
        ("Accuracy (%)", "0.9", (0, 100)),
        ("Accuracy (%)", "72.5%", (0, 1)),
        ("F-Score@1%", "0.9", (0, 1)),
        ("PSNR", "27", None),
        ("Chamfer", "0.02", None),
    ],
)
def test_the_range_is_written_down(folder, header, cell, bounds):
    assert drafted(folder, f"model,{header}\na,{cell}").problems == []
    assert read_site_config(folder).tracks["results"].range == bounds


def test_the_models_of_a_wide_table_are_written_down_and_a_doubtful_one_is_asked_about(folder):
    table = "scene,faces,a,b,stars\nx,9000,0.1,0.3,1\ny,800,0.2,0.6,3"
    (problem,) = drafted(folder, table, "iou.csv").problems
    config = read_site_config(folder)
    assert (list(config.models), config.ignore.columns, problem.place) == (
        ["a", "b"],
        ["faces"],
        "column 'stars'",
    )


def test_a_column_that_may_mark_private_cases_is_left_for_the_author(folder):
    (problem,) = drafted(folder, "model,case,score,held_out,remark\na,x,1,no,easy\na,y,0,yes,hard").problems
    assert (problem.place, read_site_config(folder).ignore.columns) == ("column 'held_out'", ["remark"])


def test_a_column_that_the_models_do_not_share_is_not_their_case(folder):
    (problem,) = drafted(folder, "Method,PSNR,Source\na,20,p\na,21,q\nb,22,r\nc,23,s").problems
    assert "this duplicates row 2" in problem.message


def test_a_column_of_ranks_is_no_case(folder):
    drafted(
        folder, "Method,a,b,c,Rank\nant,3.1,2.2,3.5,2\nbee,2.5,3.3,3.1,1\ncat,4.1,3.9,3.7,3", "chamfer.csv"
    )
    assert rankings(folder) == {"results": ["ant", "bee", "cat"]}


def test_accuracy_beside_completeness_may_be_a_distance(folder):
    drafted(folder, "Method,Acc.,Comp.\na,0.3,0.4\nb,0.5,0.6")
    answer(folder, "lower")
    assert rankings(folder) == {"results": ["a", "b"]}


def test_the_drafted_range_does_not_hide_a_model_in_fractions(folder):
    (problem,) = drafted(folder, "model,Error (%)\nant,9\nbee,0.35\ncat,17").problems
    assert "'bee' look like fractions" in problem.message


def test_a_count_of_tokens_is_not_one_of_a_papers_cases(folder):
    drafted(folder, "Method,x,y,z,prompt_tokens\na,61,62,63,900\nb,72,73,74,100")
    answer(folder, "higher")
    assert rankings(folder) == {"results": ["b", "a"]}


def test_real_files_by_scene_give_the_published_means(folder, corpus):
    init(folder, corpus / "results/3dgs-survey/sources/*/MipNeRF360/{case}.csv")
    psnr = {row.model.id: row.score.value for row in standings_of(folder)[0].boards[0].rows}
    published = {"HEMGS-highrate": 27.93, "HEMGS-lowrate": 27.75, "CodecGS": 27.30, "3DGS-30K": 27.205}
    assert psnr == pytest.approx(published, abs=0.005)


def test_a_papers_table_ranks_only_the_models_that_have_every_case(folder):
    drafted(folder, "Method,x,y,z,Avg.\na,25.1,26.2,27.4,26.23\nb,30,-,31,30.5")
    answer(folder, "higher")
    assert read_site_config(folder).tracks["results"].cases == ["x", "y", "z"]
    assert rankings(folder) == {"results": ["a"]}


def test_the_drafts_comment_turns_cases_into_categories(folder):
    notes = drafted(folder, "Method,One thing,Two things,Rooms,Avg.\na,9,1,2,4\nb,5,5,5,5").notes
    assert any("categories" in note for note in notes)
    answer(folder, "higher")
    draft = (folder / "site.yaml").read_text()
    draft = re.sub(r"    cases: .*\n", "", draft)
    (folder / "site.yaml").write_text(re.sub(r"# (weights:|  .*: 0\.3)", r"\1", draft))
    board = standings_of(folder)[0].boards[0]
    assert (board.kind, board.rows[0].score.value) == ("reported", 5)
    assert [column.metric.name for column in board.columns] == ["One thing", "Two things", "Rooms"]


def test_beside_metrics_another_column_is_suggested_as_a_metric_with_its_own_direction(folder):
    drafted(folder, "model,iou,cd,Op count\na,0.8,0.03,42\nb,0.6,0.05,25")
    draft = (folder / "site.yaml").read_text()
    draft = re.sub(r"(?m)^  # (Op count:|  )", r"  \1", draft).replace("[Op count]", "[]")
    (folder / "site.yaml").write_text(draft)
    answer(folder, "lower")
    shown = standings_of(folder)[0].boards[0].table[-1].metric
    assert (shown.name, shown.better) == ("Op count", "lower")


def test_hardware_is_named_in_capitals():
    assert metric_name("gpu_memory") == "GPU memory"


@pytest.mark.parametrize("source", ["README.md", "{track}.md"])
def test_links_on_the_names_of_a_markdown_table_become_the_models_urls(folder, source):
    rows = [
        "| [Method](https://example.org/header) | PSNR |",
        "| --- | --- |",
        "| **[heron](https://example.org/heron)** | [27.1](https://example.org/log) |",
        "| [kite](docs/kite.md) | 26.0 |",
    ]
    (folder.parent / "README.md").write_text("\n".join(rows))
    assert init(folder, folder.parent / source).problems == []
    (board,) = standings_of(folder)[0].boards
    assert [row.model.config.url for row in board.rows] == ["https://example.org/heron", None]


def test_of_several_columns_of_text_the_one_called_name_is_the_model(folder):
    assert drafted(folder, "colour,name,psnr\nred,a,20\nblue,b,30").problems == []
    assert rankings(folder) == {"results": ["b", "a"]}


def test_a_known_metric_keeps_its_spelling_among_other_words():
    assert [metric_name(name) for name in ("miou", "surface_iou", "gpu time")] == [
        "mIoU",
        "Surface IoU",
        "GPU time",
    ]
