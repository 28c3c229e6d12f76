"""python build.py --src snapshot: build the site at the top of this checkout."""

import sys
from pathlib import Path

from sceneboard.cli import main

if __name__ == "__main__":
    main(["build", "--out", str(Path(__file__).parent), *sys.argv[1:]])
