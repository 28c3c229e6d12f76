import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.snapshots import write_snapshot

SCENES = Path(__file__).parents[2] / "examples/science/scenes"
USAGE = {
    "prompt_tokens": 1000,
    "prompt_tokens_details": {"cached_tokens": 400},
    "completion_tokens": 100,
    "total_tokens": 1100,
}


class Provider(ThreadingHTTPServer):
    """An OpenAI-compatible server. `reply` maps a request to a message, an HTTP status or raw bytes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.reply = None


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.reply(request)
        status, body = 200, reply
        if isinstance(reply, int):
            status, body = reply, b'{"error": {"message": "no"}}'
        elif isinstance(reply, dict):
            ending = "tool_calls" if "tool_calls" in reply else "stop"
            choice = {"index": 0, "finish_reason": ending, "message": {"role": "assistant", **reply}}
            body = json.dumps(
                {
                    "id": "1",
                    "object": "chat.completion",
                    "created": 0,
                    "model": "heron",
                    "choices": [choice],
                    "usage": USAGE,
                }
            ).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Retry-After": 0,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("LOCAL_API_KEY", "key-that-must-not-leak")
    with Provider() as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def tasks(tmp_path):
    """Two questions about a bracket. Its gold copy is listed too, and must stay withheld."""

    def task(name, gold):
        return json.dumps(
            {
                "task_id": name,
                "instruction": f"What is the {name}, in mm?",
                "assets": [
                    {"repo_path": "assets/bracket.step"},
                    {"repo_path": "assets/key.step", "role": "answer_key"},
                ],
                "tool_policy": {"allowed_tools": ["sv3d_open_scene", "sv3d_render", "sv3d_measure_*"]},
                "evaluation_eligible": True,
                "answer_schema": {"fields": ["length"]},
                "ground_truth": {"value": {"length": gold}},
                "scorer": {"primary": "exact_match"},
            }
        )

    folder = write_snapshot(
        tmp_path / "tasks",
        None,
        files={"all.jsonl": task("gap", 86) + "\n" + task("span", 31337), "assets/key.step": "withheld"},
    )
    shutil.copy(SCENES / "assembly/input.step", folder / "assets/bracket.step")
    return folder
