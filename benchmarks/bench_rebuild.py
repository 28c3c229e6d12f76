"""A rebuild after one edited score, beside release 0.2.0: 50 models x 200 cases, with 50,000 media files."""

import csv
import random
import shutil
from pathlib import Path

from benchmarks.measure import ROOT, SCRATCH, Command, print_table, run, side_by_side
from benchmarks.release import python_of, released_checkout
from benchmarks.workloads import snapshot_with_media

FOLDER = SCRATCH / "rebuild"


def edit_one_score(table: Path) -> None:
    header, *rows = csv.reader(table.read_text().splitlines())
    rows[0][header.index("score")] = f"{random.random():.6f}"
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def build_command(checkout: Path, name: str) -> Command:
    places = (
        "--src",
        FOLDER / "snapshot",
        "--out",
        FOLDER / name / "site",
        "--cache",
        FOLDER / name / "cache",
    )
    return python_of(checkout, "-m", "sceneboard", "build", *places)


def main() -> None:
    # The snapshot and the caches are kept, since making them takes minutes.
    if not (FOLDER / "snapshot").is_dir():
        shutil.rmtree(FOLDER, ignore_errors=True)
        snapshot_with_media(FOLDER / "draft", models=50, cases=200, seed=1).rename(FOLDER / "snapshot")
    commands = {"0.2.0": build_command(released_checkout(), "old"), "Now": build_command(ROOT, "new")}
    for command in commands.values():
        run(command)
    used = side_by_side(commands, rounds=7, before_each=lambda: edit_one_score(FOLDER / "snapshot/data.csv"))
    print_table(
        "Rebuild after one edited score",
        ["", "Seconds", "Peak MB", "Times faster"],
        [
            [name, f"{own.seconds:.1f}", f"{own.peak_mb:.0f}", f"{used['0.2.0'].seconds / own.seconds:.1f}"]
            for name, own in used.items()
        ],
    )


if __name__ == "__main__":
    main()
