"""No container runs here: Harbor's own models load the trees, and their scripts are run directly."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sceneboard
from tests.install.interpreters import find_python
from tests.snapshots import standings_of

pytestmark = pytest.mark.browser
LOAD = """
import sys
from harbor.models.task.task import Task
for folder in sys.argv[1:]:
    task = Task(folder)
    assert Task.is_valid_dir(folder) and task.config.verifier.environment_mode == "separate"
    print(task.name, len(task.config.environment.mcp_servers))
"""


@pytest.fixture
def trees(tasks, tmp_path):
    return {tree.name: tree for tree in sceneboard.export_harbor(tasks, tmp_path / "harbor")}


def verified(task, logs, *, with_oracle):
    environment = os.environ | {
        "LOGS": str(logs),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for script in [*(["solution/solve.sh"] if with_oracle else []), "tests/test.sh"]:
        subprocess.run([task / script], env=environment, check=True)
    return json.loads((logs / "verifier/reward.json").read_text())


def test_each_setting_gives_only_its_own_access_and_the_oracle_scores_one(trees, tmp_path):
    assert len(trees) == 7
    for setting, tree in trees.items():
        task = tree / "span"
        given = sorted(path.name for path in (task / "environment/data").rglob("*.*"))
        views = int(setting.removeprefix("views-")) if setting.startswith("views") else 0
        assert given == (
            ["bracket.step"] if "code" in setting else [f"view_{at:02}.png" for at in range(views)]
        )
        assert (task / "environment/tools/data/assets/bracket.step").exists() == ("tools" in setting)
        seen = [
            task / "instruction.md",
            task / "task.toml",
            *filter(Path.is_file, (task / "environment").rglob("*")),
        ]
        assert not any(
            secret in path.read_bytes() for path in seen for secret in (b"31337", b"withheld", b"key.step")
        )

        trial = tmp_path / "job" / f"span__{setting}"
        rewards = verified(task, trial, with_oracle=True)
        result = {
            "trial_name": trial.name,
            "task_name": "sceneboard/span",
            "source": setting,
            "agent_info": {"name": "oracle"},
        }
        (trial / "result.json").write_text(json.dumps(result | {"verifier_result": {"rewards": rewards}}))
    assert verified(trees["code"] / "gap", tmp_path / "idle", with_oracle=False)["reward"] == 0

    sceneboard.import_results([tmp_path / "job"], tmp_path / "snapshot")
    boards = standings_of(tmp_path / "snapshot")[0].boards
    assert {board.id: board.rows[0].score.value for board in boards} == dict.fromkeys(trees, 1)


@pytest.mark.slow
def test_harbor_loads_every_tree(trees, tmp_path):
    subprocess.run([find_python("3.12"), "-m", "venv", tmp_path / "venv"], check=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", "harbor"], check=True)
    folders = [task for tree in trees.values() for task in sorted(tree.iterdir())]
    loaded = subprocess.run([python, "-c", LOAD, *folders], check=True, capture_output=True, text=True).stdout
    assert loaded.splitlines() == [
        f"sceneboard/{task.name} {int('tools' in task.parent.name)}" for task in folders
    ]
