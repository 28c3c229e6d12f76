import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from sceneboard.commands.import_.inspect_logs import zipfile
from sceneboard.commands.import_.merge import import_results
from sceneboard.problems import InputError
from tests.import_.logs import scores, stored
from tests.snapshots import standings_of, write_snapshot


def harbor_job(folder, *trials):
    files = {"result.json": json.dumps({"id": "job", "n_total_trials": len(trials), "stats": {}})}
    for number, (task, reward, exception, details) in enumerate(trials):
        name = f"{task}__{number:07}"
        result = {
            "trial_name": name,
            "task_name": f"org/{task}",
            "source": "bench",
            "trial_uri": "file:///home/someone/secret",
            "agent_info": {"name": "cli", "model_info": {"name": "heron"}},
            "agent_result": {
                "n_input_tokens": 100,
                "n_cache_tokens": 40,
                "n_output_tokens": 5,
                "cost_usd": None,
            },
            "verifier_result": None
            if reward is None
            else {"rewards": {"reward": reward, "process_rendered": 1}},
            "exception_info": exception and {"exception_type": exception},
            "finished_at": "2026-01-01T00:00:00",
        }
        files |= {f"{name}/result.json": json.dumps(result), f"{name}/agent/notes.json": "not JSON"}
        if details:
            files[f"{name}/verifier/sci3d_scores.json"] = json.dumps(details)
    return write_snapshot(folder, None, files=files)


def test_a_blocked_harbor_trial_is_not_a_zero(tmp_path):
    job = harbor_job(
        tmp_path / "job",
        ("a", 0, None, {"evaluation_eligible": True}),
        ("b", 0, None, {"evaluation_eligible": False}),
        ("c", 1, "AgentTimeoutError", None),
        ("d", None, "AgentTimeoutError", None),
        ("e", None, "EnvironmentStartTimeoutError", None),
        ("f", 0, "ApiRateLimitError", None),
        ("g", None, "CancelledError", None),
    )
    import_results([job], tmp_path)
    assert stored(tmp_path, "case", "status", "score") == [
        ("a", "scored", 0),
        ("b", "blocked", None),
        ("c", "scored", 1),
        ("d", "invalid", None),
        ("e", "blocked", None),
        ("f", "blocked", None),
        ("g", "pending", None),
    ]
    assert "secret" not in (tmp_path / "imported.jsonl").read_text()


def test_repeated_trials_become_runs_and_importing_twice_changes_nothing(tmp_path):
    job = harbor_job(tmp_path / "job", ("a", 1, None, None), ("a", 0, None, None))
    snapshot = write_snapshot(
        tmp_path / "snapshot", "method,case,score\nmine,x,1\n", "columns: {model: method}"
    )
    first = import_results([job], snapshot)
    before = first.path.read_bytes()
    again = import_results([job], snapshot)
    assert (first.added, again.added, again.unchanged, again.path.read_bytes()) == (2, 0, 2, before)
    own, imported = standings_of(snapshot)[0].boards
    (row,) = imported.rows
    assert (own.rows[0].model.id, row.model.name, row.model.config.agent, row.score.value) == (
        "mine",
        "heron",
        "cli",
        0.5,
    )


def inspect_log(path, status, samples):
    spec = {"task": "t", "task_id": "id", "model": "m", "dataset": {"sample_ids": [1, 2, 3]}, "config": {}}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_ZSTANDARD) as archive:
        archive.writestr("header.json", json.dumps({"status": status, "eval": spec}))
        for number, sample in enumerate(samples, start=1):
            archive.writestr(
                f"samples/{number}_epoch_1.json", json.dumps({"id": number, "epoch": 1} | sample)
            )
    return path


def graded(value, **more):
    return {"scores": {"match": {"value": value}}} | more


def test_a_retry_completes_an_unfinished_log_in_either_order(tmp_path):
    failed = inspect_log(
        tmp_path / "a.eval", "error", [graded("C"), {"error": {"message": "RateLimitError"}}]
    )
    retry = inspect_log(tmp_path / "b.eval", "success", [graded("C"), graded("P"), graded("I")])
    import_results([failed], tmp_path)
    assert stored(tmp_path, "status") == [("scored",), ("blocked",), ("pending",)]
    import_results([retry], tmp_path)
    import_results([failed], tmp_path)
    assert stored(tmp_path, "run", "score") == [(1, 1), (1, 0.5), (1, 0)]


@pytest.mark.parametrize("full_rate_input", [100, 60])
def test_inspect_input_counts_hold_the_cache_exactly_once(tmp_path, full_rate_input):
    usage = {
        "input_tokens": full_rate_input,
        "input_tokens_cache_read": 40,
        "output_tokens": 5,
        "total_tokens": 105,
    }
    import_results(
        [inspect_log(tmp_path / "a.eval", "success", [graded("C", model_usage={"m": usage})])], tmp_path
    )
    assert stored(tmp_path, "input_tokens", "cached_tokens", "output_tokens")[0] == (100, 40, 5)


def test_several_scores_need_a_choice(tmp_path):
    log = inspect_log(tmp_path / "a.eval", "success", [graded({"f1": 0.5, "exact": 0})])
    with pytest.raises(InputError, match="--metric"):
        import_results([log], tmp_path)
    import_results([log], tmp_path, metric="match.f1")
    assert stored(tmp_path, "score")[0] == (0.5,)


def test_code4scene_case_scores_and_rows(corpus, tmp_path):
    examples = corpus / "code4scene/examples"
    import_results(examples.glob("case-score.*.json"), tmp_path / "scores")
    assert sorted(stored(tmp_path / "scores", "track", "case", "score", "environment", "physics")) == [
        ("i2s", "yard", 0.6, "outdoor", 1),
        ("t2s", "quay", 0.6175, None, 0.75),
    ]
    import_results([examples / "case-rows.csv"], tmp_path / "rows")
    site = "tracks: {all: {combine: {t2s: 0.5, i2s: 0.5}}, t2s: {missing: zero}, i2s: {groups: environment}}"
    overall = standings_of(write_snapshot(tmp_path / "rows", None, site))[0].boards[0]
    assert [row.score.value for row in overall.rows] == [0.5873, 0.51325]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.eval", "not a zip"),
        ("a.json", "{"),
        ("a.json", '{"eval": {}, "samples": [1]}'),
        ("a.json", "7"),
        ("a.json", '{"trial_name": 5, "task_name": "a", "agent_info": {"name": "cli"}}'),
        ("a.json", '{"eval": {"task": [], "task_id": 1, "model": "m"}, "samples": [{"id": 1, "epoch": 1}]}'),
        pytest.param("a.json", "9" * 5000, id="long-number"),
        pytest.param("a.jsonl", "9" * 5000, id="long-number-in-lines"),
        ("a.txt", ""),
    ],
)
def test_bad_sources_add_nothing(tmp_path, name, text):
    good = harbor_job(tmp_path / "job", ("a", 1, None, None))
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=name):
        import_results([good, tmp_path / name], tmp_path / "snapshot")
    assert not (tmp_path / "snapshot").exists()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD])
@pytest.mark.parametrize("damage", [b"\xff" * 4, b""])
def test_a_damaged_or_bottomless_eval_file_is_refused(tmp_path, method, damage):
    log = tmp_path / "a.eval"
    with zipfile.ZipFile(log, "w", method) as archive:
        archive.writestr("header.json", "[" * 1_000_000)
    head, name, rest = log.read_bytes().partition(b"header.json")
    log.write_bytes(head + name + damage + rest[len(damage) :])
    with pytest.raises(InputError, match="not a whole"):
        import_results([log], tmp_path / "snapshot")


def test_a_table_of_ones_own_is_sent_to_init(tmp_path):
    write_snapshot(tmp_path, "method,scene,psnr\na,x,20\n")
    with pytest.raises(InputError, match="sceneboard init DIR --from"):
        import_results([tmp_path / "data.csv"], tmp_path / "snapshot")


def test_a_table_in_the_snapshots_own_columns_joins_its_data_table(tmp_path):
    site = (
        "columns: {model: method, score: PSNR}\ntracks: {nvs: {groups: [domain], components: {ssim: SSIM}}}"
    )
    header = "method,case,PSNR,ssim,domain,cost\n"
    snapshot = write_snapshot(tmp_path / "snapshot", header + "a,007,20,0.5,in,1\na,y,22,0.5,out,1\n", site)
    table = tmp_path / "new.csv"
    table.write_text(header + "b,007,30,0.9,in,2\nb,y,31,0.7,out,4\nb,Mean,30.5,0.8,,3\n")
    assert [import_results([table], snapshot).added for _ in range(2)] == [2, 0]
    first = standings_of(snapshot)[0].boards[0].rows[0]
    assert (first.model.id, first.score.value, first.cost.figures["mean"].value) == ("b", 30.5, 3)
    assert stored(snapshot, "case", "ssim", "domain") == [("007", 0.9, "in"), ("y", 0.7, "out")]

    table.write_text(header + "b,y,33,0.7,out,4\n")
    assert (import_results([table], snapshot).updated, scores(snapshot)["nvs"]["b"]) == (1, 31.5)


def test_a_table_with_a_column_for_each_track(tmp_path):
    snapshot = write_snapshot(tmp_path / "snapshot", None, "tracks: {p: {column: PSNR}, ssim: {}}")
    (tmp_path / "t.csv").write_text("case,run,PSNR,ssim\nx,a,30,0.5\nx,b,20,0.7\n")
    import_results([tmp_path / "t.csv"], snapshot, model="heron")
    assert scores(snapshot) == {"p": {"heron": 25}, "ssim": {"heron": 0.6}}
    assert stored(snapshot, "run") == [("a",), ("b",)] * 2


def test_a_tables_private_marks_come_along_and_a_near_miss_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text("model,case,score,is_private\na,x,1,true\n")
    with pytest.raises(InputError, match="is_private"):
        import_results([tmp_path / "t.csv"], tmp_path / "snapshot")
    for text, kept in (
        ("private\na,x,1,true\n", (1, 1)),
        ("cost\na,x,0.5,1\n", (0.5, 1)),
        ("private\na,x,0.25,\n", (0.25, 1)),
        ("private\na,x,0.25,false\n", (0.25, 0)),
        ("private\na,x,,true\n", (0.25, 1)),
    ):
        (tmp_path / "t.csv").write_text(f"model,case,score,{text}")
        import_results([tmp_path / "t.csv"], tmp_path / "snapshot")
        assert stored(tmp_path / "snapshot", "score", "private") == [kept]


def test_two_scores_for_one_row_of_a_table_are_refused(tmp_path):
    (tmp_path / "t.csv").write_text("model,case,score\na,x,1\na,x,0\n")
    with pytest.raises(InputError, match=r"second score(.|\n)*`run` column"):
        import_results([tmp_path / "t.csv"], tmp_path / "snapshot")


def test_files_of_a_searched_folder_that_are_not_imported_are_named(tmp_path):
    files = {
        "t.csv": "model,case,score\nb,x,1\n",
        "a.json": "{}",
        "sub/b.csv": "p,q\n1,2\n",
        "c.txt": "",
        "d.xlsx": "?",
    }
    write_snapshot(tmp_path, "model,case,score\na,x,1\n", None, files)
    (tmp_path / "loop").symlink_to(tmp_path)
    result = import_results([tmp_path], tmp_path)
    assert result.added == 1 and result.notes[0].endswith("a.json, c.txt, d.xlsx, data.csv, loop, sub/b.csv.")


def test_imports_at_once_lose_no_rows(tmp_path):
    def start(model):
        table = tmp_path / f"{model}.csv"
        table.write_text("model,case,score\n" + "".join(f"{model},c{case},1\n" for case in range(500)))
        return import_results([table], tmp_path / "snapshot").added

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, "abcd")) == [500] * 4
    assert len(stored(tmp_path / "snapshot")) == 2000
