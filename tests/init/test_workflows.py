import os
import shutil
import subprocess

import pytest
import yaml

from sceneboard import InputError
from sceneboard.cli import main
from sceneboard.commands.init.workflows import WORKFLOWS, draft_workflows
from tests.snapshots import write_snapshot

SOURCE = "https://git.example/lab/sceneboard@v1"


def git(folder, *arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def text_of(kind, snapshot):
    return next(iter(draft_workflows(snapshot, [kind], SOURCE).texts.values()))


def test_init_adds_workflows_at_the_top_of_the_repository_and_overwrites_none(tmp_path):
    git(tmp_path, "init")
    src = write_snapshot(tmp_path / "bench", "model,case,score\na,b,1\n")
    for code in (0, 2):
        with pytest.raises(SystemExit) as stop:
            main(["init", str(src), "--workflow", "pages", "--install-from", SOURCE])
        assert stop.value.code == code
    workflow = yaml.safe_load((tmp_path / ".github/workflows/sceneboard-pages.yml").read_text())
    assert list(workflow["env"].values()) == ["bench", "https://git.example/lab/sceneboard", "v1"]
    assert [path.name for path in src.iterdir()] == ["data.csv"]


@pytest.mark.parametrize("source", ["https://me:token@git.example/a", "https://git.example/${{ secrets.A }}"])
def test_neither_a_password_nor_an_expression_gets_into_one(tmp_path, source):
    with pytest.raises(InputError, match="not a repository's address"):
        draft_workflows(tmp_path, ["pages"], source)


def test_a_fork_meets_no_secret_and_no_right_to_write(tmp_path):
    for kind in WORKFLOWS:
        text = text_of(kind, tmp_path)
        workflow = yaml.safe_load(text)
        assert ("pull_request" in workflow[True]) == (kind == "submissions")  # YAML reads `on` as true.
        scripts = [step["run"] for job in workflow["jobs"].values() for step in job["steps"] if "run" in step]
        assert "pull_request_target" not in text and not any("${{" in script for script in scripts)
    assert "secrets" not in text and "vars." not in text and ": write" not in text


@pytest.mark.parametrize(
    ("paths", "found"),
    [
        (["submissions/osprey/model.yaml", "submissions/osprey/scenes/a b/osprey.glb"], "id=osprey\n"),
        (["submissions/osprey/model.yaml", "site.yaml"], None),
        (["submissions/osprey/model.yaml", "submissions/kite/model.yaml"], None),
        (["submissions/$(true)/model.yaml"], None),
        (["submissions/osprey"], None),
    ],
)
def test_a_pull_request_may_touch_one_submission_and_nothing_else(tmp_path, paths, found):
    repository = write_snapshot(tmp_path / "pull", "model,case,score\n")
    git(repository, "init")
    for files in ({}, dict.fromkeys(paths, "x")):
        write_snapshot(repository, None, None, files)
        git(repository, "add", ".")
        git(repository, "commit", "-m", "Add")
    workflow = yaml.safe_load(text_of("submissions", repository))
    script = next(step["run"] for step in workflow["jobs"]["check"]["steps"] if step.get("id") == "found")
    places = {
        "RUNNER_TEMP": tmp_path,
        "GITHUB_OUTPUT": tmp_path / "out",
        "GITHUB_STEP_SUMMARY": tmp_path / "sum",
    }
    ran = subprocess.run(["bash", "-ec", script], cwd=repository, env=os.environ | workflow["env"] | places)
    assert ran.returncode == (0 if found else 2)
    assert not found or (tmp_path / "out").read_text() == found


@pytest.mark.slow
def test_actionlint_accepts_them(tmp_path):
    tools = tmp_path / "tools"
    if not shutil.which("actionlint"):
        if not shutil.which("micromamba"):
            pytest.skip("needs actionlint, or micromamba to install it")
        create = ["micromamba", "create", "-yq", "-p", tools, "-c", "conda-forge", "actionlint", "shellcheck"]
        subprocess.run(create, check=True)
    drafts = draft_workflows(tmp_path, WORKFLOWS, SOURCE)
    drafts.write()
    path = f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(["actionlint", *drafts.texts], env=os.environ | {"PATH": path}, capture_output=True)
    assert (ran.returncode, ran.stdout.decode()) == (0, "")
