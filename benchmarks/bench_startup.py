"""Times `sceneboard --help` against a bare import of Click, the library it is built on."""

import sys

from benchmarks.measure import SCENEBOARD, print_table, side_by_side

TARGET = 3


def main(rounds: int = 21) -> None:
    ours, bare = side_by_side(
        {"ours": [SCENEBOARD, "--help"], "bare": [sys.executable, "-c", "import click"]}, rounds
    ).values()
    ratio = ours.seconds / bare.seconds
    verdict = "met" if ratio <= TARGET else "missed"
    print_table(
        "Start-up",
        ["`sceneboard --help`", '`python -c "import click"`', "Ratio", f"Target: at most {TARGET}x"],
        [[f"{ours.seconds * 1000:.0f} ms", f"{bare.seconds * 1000:.0f} ms", f"{ratio:.2f}x", verdict]],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
