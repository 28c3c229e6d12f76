import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [
        sys.executable,
        shutil.which(f"python{version}"),
        *pyenv.glob(f"versions/{version}.*/bin/python"),
    ]
    for candidate in filter(None, candidates):
        # A pyenv shim is on the path even for a version that it will not run.
        answer = subprocess.run([candidate, "--version"], capture_output=True, text=True)
        if answer.stdout.startswith(f"Python {version}."):
            return candidate
    pytest.skip(f"Python {version} is neither on the path nor installed by pyenv")
