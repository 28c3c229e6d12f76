"""Every command as a whole process, on a small benchmark and on ten times the usual one, beside its floor.

A floor is a process that does only what no implementation could avoid.
Usage: python -m benchmarks.bench_commands [COMMAND ...] [--seed N] [--size small|large]
"""

import argparse
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import NamedTuple

import sceneboard
from benchmarks.bench_build import FLOOR as READ_TABLE
from benchmarks.bench_scoring import fields_line, write_answers
from benchmarks.measure import SCENEBOARD, Command, print_table, run, side_by_side
from benchmarks.workloads import RUNS, SIZES, Size, harbor_job, snapshot_with_scenes
from sceneboard.rendering.plan import MOST_TILES
from tests.publish.hub import SPACE, TOKEN, Hub

GRID_TASKS = 35
PARSE_FILES = "import json, glob\nfor name in glob.glob('job/*/result.json'): json.load(open(name))"
PARSE_LINES = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
HASH_SITE = f"""import hashlib, pathlib
from huggingface_hub import HfApi
HfApi().repo_exists({SPACE!r}, repo_type="space")
for path in filter(pathlib.Path.is_file, pathlib.Path('site').rglob('*')): hashlib.sha256(path.read_bytes())
"""
OPEN_BROWSER = """from sceneboard.browser.chromium import chromium
with chromium() as browser: browser.new_page().evaluate("!new OffscreenCanvas(1, 1).getContext('webgl2')")
"""
EMPTY_EVAL = """import sys, inspect_ai
from inspect_ai.dataset import Sample
samples = [Sample('?') for _ in range(int(sys.argv[1]))]
inspect_ai.eval(inspect_ai.Task(samples, solver=[]), model=None, display='none', log_dir='out/logs')
"""
FIRST_PAGE = """import re, subprocess, sys, urllib.request
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
    address = next(found[0] for line in server.stdout if (found := re.search(r'http://[\\d.:]+', line)))
    urllib.request.urlopen(address).read()
    server.terminate()
"""


class Job(NamedTuple):
    name: str
    amount: str
    ours: Command
    floor: Command
    rounds: int = 3


def python(*arguments: str | Path) -> Command:
    return [sys.executable, "-c", *arguments]


def command(line: str) -> Command:
    return [SCENEBOARD, *line.split()]


def jobs(size: Size, seed: int) -> Iterator[Job]:
    """In the working folder. What a command writes goes to out/, which is emptied before each run."""
    snapshot_with_scenes(Path("snapshot"), size, seed)
    sceneboard.build("snapshot", "site")
    rows, table = f"{size.trials:,} rows", python(READ_TABLE, "snapshot/data.csv")
    both = f"{rows}, {size.scenes} scenes"
    yield Job("init --from", rows, command("init out --from snapshot/data.csv"), table)
    yield Job("build", both, command("build --out out/site --cache out/cache"), table)
    yield Job("build, unchanged", both, command("build"), table)
    yield Job("serve, to the first page", both, python(FIRST_PAGE, *command("serve --port 0")), table)
    snapshot_with_scenes(Path("other"), size, seed + 1)
    yield Job("diff", rows, command("diff snapshot other"), table)
    trials = size.cases * RUNS * size.shown_cases
    harbor_job(Path("job"), trials, seed)
    yield Job("import", f"{trials:,} trials", command("import job --into out"), python(PARSE_FILES))
    answers = write_answers(fields_line, size.answers, size.cases)
    score = [*command("score --batch"), answers]
    yield Job("score --batch", f"{size.answers:,} answers", score, python(PARSE_LINES, answers))
    yield Job("publish --dry-run", both, command(f"publish site {SPACE} --dry-run"), python(HASH_SITE))
    yield Job("publish", both, command(f"publish site {SPACE}"), python(HASH_SITE))
    yield Job("mcp, to ready", "", command("mcp snapshot"), python("import mcp.server.stdio"))
    browser = python(OPEN_BROWSER)
    yield Job("qa", both, command("qa site --report out"), browser, 1)
    views = [*command("render --out out"), "snapshot/scenes/case-00000/ground-truth.glb"]
    yield Job("render FILE", "6 views", views, browser)
    yield Job("render --no-videos", f"{4 * size.scenes} pictures", command("render --no-videos"), browser, 1)
    if not shutil.which("ffmpeg"):
        print("No video is timed, because ffmpeg is not on the PATH.", file=sys.stderr)
        return
    # Each video takes as long as the last, so one will do.
    for case in sorted(Path("snapshot/scenes").iterdir())[1:]:
        shutil.rmtree(case)
    tiles = min(size.shown_models + 1, MOST_TILES)
    yield Job("render", f"a video of {tiles} scenes", command("render"), browser, 1)


def harness_jobs(size: Size, seed: int) -> Iterator[Job]:
    sceneboard.generate_grid3d("grid", seed=seed, per_level=5)
    trials = GRID_TASKS * size.shown_cases
    line = f"run grid --model baseline/random --runs {size.shown_cases} --out"
    yield Job("run", f"{trials} trials", command(f"{line} out"), python(EMPTY_EVAL, str(trials)), 1)
    run(command(f"{line} done"))
    yield Job("run, all done", f"{trials} trials", command(f"{line} done"), python("import inspect_ai"))


@contextmanager
def mock_hub() -> Iterator[Hub]:
    hub = Hub()
    threading.Thread(target=hub.server.serve_forever, daemon=True).start()
    os.environ.update(HF_ENDPOINT=hub.url, HF_TOKEN=TOKEN, HF_HOME="hf", no_proxy="127.0.0.1")
    os.environ.update(HF_HUB_DISABLE_XET="1", HF_HUB_DISABLE_TELEMETRY="1")
    with hub.server:
        yield hub
        hub.server.shutdown()


def measured(job: Job, hub: Hub) -> str:
    def start_afresh() -> None:
        shutil.rmtree("out", ignore_errors=True)
        Path("out").mkdir()
        hub.reset()

    ours, floor = side_by_side({"ours": job.ours, "floor": job.floor}, job.rounds, start_afresh).values()
    return f"{job.amount} | {ours.seconds:.2f} s, {ours.peak_mb:.0f} MB | {ours.seconds / floor.seconds:.1f}x"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*")
    parser.add_argument("--seed", type=int, default=710)
    parser.add_argument("--size", choices=[size.name for size in SIZES])
    options = parser.parse_args()
    sizes = [size for size in SIZES if options.size in (None, size.name)]
    sources = [jobs, harness_jobs] if not options.commands or "run" in options.commands else [jobs]
    rows: dict[str, list[str]] = {}
    with mock_hub() as hub:
        for size in sizes:
            with chdir(size.fresh_folder("commands")):
                for job in (job for source in sources for job in source(size, options.seed)):
                    if not options.commands or job.name.split()[0].rstrip(",") in options.commands:
                        rows.setdefault(job.name, [f"`{job.name}`"]).append(measured(job, hub))
    header = ["Command", *(title for size in sizes for title in (size.name.title(), "Took", "To the floor"))]
    print_table("Commands", header, rows.values())


if __name__ == "__main__":
    main()
