"""Follows docs/tutorial.md: saves its files, types its commands, and expects the output that it shows."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.manual.reading import DOCS, follow
from tests.publish.hub import TOKEN, Hub


@pytest.fixture
def hub():
    hub = Hub()
    threading.Thread(target=hub.server.serve_forever, args=(0.05,), daemon=True).start()
    yield hub
    hub.server.shutdown()
    hub.server.server_close()


@pytest.fixture
def shell(tmp_path, hub):
    """Runs a command as a reader would, but with the mock as the only Hub that it knows."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGING"))
    }
    environment |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONUNBUFFERED": "1",
        "HF_ENDPOINT": hub.url,
        "HF_HOME": str(tmp_path / ".hf"),
        "HF_TOKEN": TOKEN,
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "no_proxy": "127.0.0.1",
    }

    def run(command):
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        return done.stdout

    return run


@pytest.mark.browser
def test_the_tutorial_does_what_it_shows(tmp_path, shell, hub):
    follow(DOCS / "tutorial.md", tmp_path, shell)

    assert "iou,2,kite," in (tmp_path / "site/data/leaderboard.csv").read_text(encoding="utf-8")
    assert hub.steps(), "the dry run never reached the mock"
    assert hub.history == {}
