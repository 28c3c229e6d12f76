"""Exports tasks as Harbor task trees, one tree for each access setting."""

import json
import re
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from sceneboard.artifacts.reading import read_asset
from sceneboard.artifacts.source import Source
from sceneboard.harness.conditions import under_setting
from sceneboard.harness.exam import Exam
from sceneboard.harness.exams import read_exams
from sceneboard.harness.settings import SETTINGS, AccessSetting, Prompt, papers_for
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import say
from sceneboard.scoring.registry import find_scorer
from sceneboard.snapshot.marks.records import MarkKind, marks_in
from sceneboard.wording import name_some

ANSWER = "artifacts/answer.txt"
TOOLS_PORT = 8765
_TASK_NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)
_IMAGE = """# Put a Sceneboard wheel in this folder, then: docker build -t {image} .
FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends chromium && rm -rf /var/lib/apt/lists/*
COPY sceneboard-*.whl /tmp/
RUN pip install --no-cache-dir "$(echo /tmp/sceneboard-*.whl)[all]"
"""
_TASK = """[task]
name = "sceneboard/{case}"

[agent]
timeout_sec = 900

[verifier]
timeout_sec = 300
environment_mode = "separate"

[verifier.environment]
network_mode = "no-network"

[environment]
build_timeout_sec = 600
"""
_TOOLS = f"""
[[environment.mcp_servers]]
name = "sceneboard"
transport = "streamable-http"
url = "http://127.0.0.1:{TOOLS_PORT}/mcp"
"""
# The tools run beside the agent, with its loopback but not its disk, so the files stay out of its reach.
_COMPOSE = f"""services:
  tools:
    build: ./tools
    network_mode: "service:main"
    command: sceneboard mcp /data --task /task.json --port {TOOLS_PORT}
"""
_TEST = f"""#!/bin/sh
logs="${{LOGS:-/logs}}"
exec python -m sceneboard.harness.verifier "$(dirname "$0")/task.json" "$logs/{ANSWER}" "$logs/verifier"
"""
_SOLVE = f"""#!/bin/sh
set -e
mkdir -p "${{LOGS:-/logs}}/artifacts"
cp "$(dirname "$0")/answer.txt" "${{LOGS:-/logs}}/{ANSWER}"
"""

Content = str | bytes | Path


def export_harbor(
    tasks: str | Path,
    out: str | Path,
    *,
    settings: Collection[str] = tuple(SETTINGS),
    split: str = "test",
    image: str = "sceneboard",
) -> list[Path]:
    """Write `out`/<setting>/<case>/ for each task, and return the trees. `image` has Sceneboard installed."""
    out, exams = Path(out), read_exams(Path(tasks), split)
    if unknown := [name for name in settings if name not in SETTINGS]:
        fix = f"use one of {', '.join(SETTINGS)}."
        raise InputError(Problem("--setting", "", f"there is no setting '{unknown[0]}'.", fix))
    if unfit := [exam.case for exam in exams if not _TASK_NAME.fullmatch(exam.case) or ".." in exam.case]:
        fix = "use letters, digits, dots, hyphens and underscores."
        raise InputError(Problem(tasks, "", f"Harbor cannot name the tasks {name_some(unfit)}.", fix))
    if taken := [name for name in settings if (out / name).exists()]:
        fix = "remove it, or export elsewhere."
        raise InputError(Problem(out / taken[0], "", "this folder is in the way.", fix))

    fitted = {}
    for name in settings:
        problems = Problems()
        fitted[name] = [exam for exam in under_setting(exams, SETTINGS[name], problems) if not exam.blocked]
        for note in problems.notes:
            say(f"Note: {name}: {note}")

    _write(out / "image" / "Dockerfile", _IMAGE.format(image=image))
    for name in settings:
        for exam, prompt in papers_for(fitted[name], SETTINGS[name]):
            for path, content in (
                *_agent_side(exam, prompt, SETTINGS[name], image),
                *_gold_side(exam, image),
            ):
                _write(out / name / exam.case / path, content)
    return [out / name for name in settings]


def _agent_side(
    exam: Exam, prompt: Prompt, setting: AccessSetting, image: str
) -> Iterator[tuple[str, Content]]:
    lines = [exam.system] if exam.system else []
    pictures = 0
    for part in prompt:
        if isinstance(part, bytes):
            yield f"environment/data/view_{pictures:02}.png", part
            lines[-1] += f" See /data/view_{pictures:02}.png"
            pictures += 1
        else:
            lines.append(part)
    yield "instruction.md", "\n\n".join([*lines, f"Write your final reply to /logs/{ANSWER}.\n"])
    yield "task.toml", _TASK.format(case=exam.case) + (_TOOLS if setting.tools else "")

    # The agent's image has the format libraries only where it is given the files.
    base = image if setting.sources else "python:3.12-slim"
    data = "COPY data /data\n" if setting.sources or pictures else ""
    yield "environment/Dockerfile", f"FROM {base}\n{data}WORKDIR /work\n"
    files = _files_behind(exam) if setting.sources or setting.tools else {}
    if setting.sources:
        yield from ((f"environment/data/{name}", path) for name, path in files.items())
    if setting.tools and exam.shelf.task:
        yield from ((f"environment/tools/data/{name}", path) for name, path in files.items())
        offered = [asset for asset in exam.shelf.task.assets if asset.repo_path in exam.shelf.assets()]
        yield (
            "environment/tools/task.json",
            exam.shelf.task.model_copy(update={"assets": offered}).model_dump_json(),
        )
        yield "environment/tools/Dockerfile", f"FROM {image}\nCOPY data /data\nCOPY task.json /task.json\n"
        yield "environment/docker-compose.yaml", _COMPOSE


def _gold_side(exam: Exam, image: str) -> Iterator[tuple[str, Content]]:
    yield "tests/Dockerfile", f"FROM {image}\nCOPY . /tests/\n"
    yield "tests/test.sh", _TEST
    marks = marks_in(exam.contract, (exam.case,), Path())
    is_private = any(mark.kind in (MarkKind.PRIVATE, MarkKind.UNCLEAR) for mark in marks)
    task = {"scorer": exam.scorer, "task": exam.contract} | ({"private": True} if is_private else {})
    yield "tests/task.json", json.dumps(task, default=str)
    scorer, _ = find_scorer(exam.scorer)
    gold = scorer.gold(scorer.prepare(exam.contract))
    yield "solution/answer.txt", gold if isinstance(gold, str) else json.dumps(gold)
    yield "solution/solve.sh", _SOLVE


def _files_behind(exam: Exam) -> dict[str, Path]:
    """The offered assets with the textures and meshes that they name, by path under the tasks' folder."""
    shelf = exam.shelf
    sources = [Source(shelf.file(asset), shelf.root, shelf.may_read) for asset in shelf.assets()]
    for source in sources:
        read_asset(source)
    return {
        path.resolve().relative_to(shelf.root).as_posix(): path for source in sources for path in source.used
    }


def _write(path: Path, content: Content) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    if path.suffix == ".sh":
        path.chmod(0o755)
