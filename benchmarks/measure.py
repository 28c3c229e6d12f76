"""Times whole processes side by side, and prints the results."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
SCRATCH = ROOT / "build" / "bench"
PEERS = ROOT / "benchmarks" / "node_modules"
SCENEBOARD = str(Path(sys.executable).with_name("sceneboard"))

Command = Sequence[str | Path]

# A child's peak memory starts at its parent's, so a fresh, small process does the launching.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mb: float


def run(command: Command) -> Usage:
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], input="", capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Usage(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def side_by_side(
    commands: Mapping[str, Command], rounds: int = 3, before_each: Callable[[], object] = lambda: None
) -> dict[str, Usage]:
    """Run the commands in turn, so that drift hits all alike, and take each one's median."""
    runs: dict[str, list[Usage]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before_each()
            runs[name].append(run(command))
    return {
        name: Usage(
            statistics.median(u.seconds for u in usages), statistics.median(u.peak_mb for u in usages)
        )
        for name, usages in runs.items()
    }


def corpus() -> Path:
    if not os.environ.get("SCENEBOARD_CORPUS"):
        raise SystemExit("Set SCENEBOARD_CORPUS to the folder that holds the gltf/ corpus.")
    return Path(os.environ["SCENEBOARD_CORPUS"])


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table in Markdown."""
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
