"""A large results table: the whole build against a process that only reads it and takes a group mean."""

import shutil
import sys

from benchmarks.measure import SCENEBOARD, SCRATCH, print_table, side_by_side
from tests.snapshots import crowded_snapshot

FLOOR = "import sys, pandas; pandas.read_csv(sys.argv[1]).groupby('model')['score'].mean()"
SIZES = ((12, 20), (200, 1_000), (200, 10_000))
RUNS = 3


def main() -> None:
    rows = []
    out = SCRATCH / "table-site"
    for models, cases in SIZES:
        snapshot = crowded_snapshot(SCRATCH / f"table-{models}x{cases}", models, cases, RUNS, seed=cases)
        usage = side_by_side(
            {
                "floor": [sys.executable, "-c", FLOOR, snapshot / "data.csv"],
                "build": [SCENEBOARD, "build", "--src", snapshot, "--out", out],
            },
            before_each=lambda: shutil.rmtree(out, ignore_errors=True),
        )
        floor, build = usage["floor"], usage["build"]
        rows.append(
            [
                f"{models} x {cases:,} x {RUNS}",
                f"{build.seconds:.2f} s",
                f"{floor.seconds:.2f} s",
                f"{build.seconds / floor.seconds:.1f}x",
                f"{build.peak_mb:,.0f} MB",
                f"{(out / 'index.html').stat().st_size / 1e3:,.0f} kB",
            ]
        )
    header = ["Models x cases x runs", "Build", "pandas alone", "Ratio", "Peak memory", "index.html"]
    print_table(
        "Large tables (targets at 1,000 cases: 8x and 1 GB; at 10,000: 12 times that build)", header, rows
    )


if __name__ == "__main__":
    main()
