"""A Hub on a loopback port, with one Space. It answers as the source of huggingface_hub 2.9 expects."""

import base64
import hashlib
import json
import re
import threading
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatch
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

from tests.publish.xet import XetStore

SPACE = "lab/board"
TOKEN = "dummy-token"
# The client itself uploads large files in a way that its HTTP library deprecates.
CLIENT_WARNING = "ignore:Use 'content=:DeprecationWarning"
TREE_PAGE = 7
NEW_SPACE = {
    ".gitattributes": b"*.bin filter=lfs diff=lfs merge=lfs -text\n",
    "README.md": b"---\ntitle: Board\nsdk: static\n---\n\nCheck out the configuration reference at docs\n",
    "index.html": b"<h1>Welcome</h1>",
    "style.css": b"body{}",
}
ROUTES = [
    ("POST", "/api/repos/create", "create"),
    ("POST", "/api/validate-yaml", "validate"),
    ("GET", f"/api/spaces/{SPACE}(?:/revision/main)?", "info"),
    ("GET", f"/api/spaces/{SPACE}/tree/(\\w+)", "tree"),
    ("POST", f"/api/spaces/{SPACE}/preupload/main", "preupload"),
    ("POST", f"/spaces/{SPACE}.git/info/lfs/objects/batch", "batch"),
    ("PUT", "/storage/(\\w+)", "put"),
    ("POST", "/verify", "verify"),
    ("POST", f"/api/spaces/{SPACE}/commit/main", "commit"),
    ("GET", f"/spaces/{SPACE}/resolve/(\\w+)/(.+)", "resolve"),
    ("GET", f"/api/spaces/{SPACE}/lfs-files", "large_files"),
    ("POST", f"/api/spaces/{SPACE}/lfs-files/batch", "purge"),
    ("GET", f"/api/spaces/{SPACE}/xet-write-token/main", "xet_token"),
    ("POST", "/v1/xorbs/default/(\\w+)", "xorb"),
    ("POST", "(?:/v1)?/shards", "shard"),
]
XET_TOKEN = "dummy-xet-token"
FULL = "Repository storage limit reached (Max: 1 GB)"


@dataclass
class Limits:
    """Written down apart from the product's own figures. The refusals' words are those that users quote."""

    folder_entries: int = 10_000
    files: int = 100_000
    storage: int = 1_000_000_000
    commits_an_hour: int = 128
    files_in_time: int = 1000
    """A larger commit times out."""
    bytes_in_a_commit: int = 1_000_000_000
    largest_in_git: int = 10_000_000


class Refusal(Exception):
    def __init__(self, status, message, **headers):
        self.answer = (status, {"error": message}, {k.replace("_", "-"): v for k, v in headers.items()})


@dataclass
class Request:
    step: str
    arguments: tuple
    query: dict
    body: bytes
    authorization: str | None

    def json(self):
        return json.loads(self.body)


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def git_id(data, algorithm):
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data)).hexdigest()


def is_large(sample):
    """The server, not the client, picks the storage. This one goes by the first bytes."""
    return b"\0" in sample[:512]


class Hub:
    """`interfere(request, answer)` may replace the answer, or return None for silence."""

    def __init__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.hub = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.lock = threading.RLock()
        # It outlives a reset, as the client remembers which chunks it has sent.
        self.xet = XetStore()
        self.reset()

    def reset(self):
        with self.lock:
            self.history, self.storage, self.requests = {}, {}, []
            self.private, self.other_storage = False, 0
            self.limits, self.commits_this_hour = Limits(), 0
            self.names, self.by_xet_hash = {}, {}
            self.git_algorithm, self.xet_only, self.takes_xet = "sha1", False, False
            self.interfere = lambda request, answer: answer()

    @property
    def head(self):
        return next(reversed(self.history))

    @property
    def files(self):
        return self.history[self.head]

    @property
    def used_storage(self):
        return self.other_storage + sum(map(len, self.storage.values()))

    def steps(self):
        return [request.step for request in self.requests]

    def push(self, changes):
        """Commit as somebody else would. None deletes a file."""
        with self.lock:
            files = (self.files if self.history else {}) | changes
            head = git_id(str(len(self.history)).encode(), self.git_algorithm)
            self.history[head] = {path: data for path, data in files.items() if data is not None}

    def serve(self, request):
        with self.lock:
            self.requests.append(request)
            try:
                return self.interfere(request, lambda: self._answer(request))
            except Refusal as refusal:
                return refusal.answer

    def _answer(self, request):
        if request.step in ("xorb", "shard"):
            assert request.authorization == f"Bearer {XET_TOKEN}"
            return 200, getattr(self, f"_{request.step}")(request, *request.arguments), {}
        known = request.authorization == f"Bearer {TOKEN}"
        if request.authorization and not known:
            message = "Invalid credentials in Authorization header"
            raise Refusal(401, message, X_Error_Message=message)
        if (
            not known
            and request.step != "put"
            and (self.private or request.step not in ("info", "tree", "resolve"))
        ):
            # Over https the client infers this code from the 401 alone. On plain http it must be stated.
            raise Refusal(401, "Invalid username or password.", X_Error_Code="RepoNotFound")
        if not self.history and request.step not in ("create", "validate"):
            raise Refusal(404, "Repository not found", X_Error_Code="RepoNotFound")
        answer = getattr(self, f"_{request.step}")(request, *request.arguments)
        return answer if isinstance(answer, tuple) else (200, answer, {})

    def _create(self, request):
        asked = request.json()
        assert (f"{asked['organization']}/{asked['name']}", asked["type"]) == (SPACE, "space")
        assert asked["sdk"] == "static"
        if self.history:
            raise Refusal(409, "You already created this space repo")
        self.private = asked.get("visibility") == "private"
        self.push(NEW_SPACE)
        return {"url": f"{self.url}/spaces/{SPACE}"}

    def _validate(self, request):
        card = yaml.safe_load(request.json()["content"].split("---")[1])
        if len(card.get("short_description", "")) > 60:
            return 400, {"errors": [{"message": '"short_description" is longer than 60 characters'}]}, {}
        return {"warnings": []}

    def _info(self, request):
        return {"id": SPACE, "sha": self.head, "private": self.private, "usedStorage": self.used_storage}

    def _revision(self, name):
        if name != "main" and name not in self.history:
            raise Refusal(404, "Invalid rev id", X_Error_Code="RevisionNotFound")
        return self.history.get(name, self.files)

    def _entry(self, path, data):
        entry = {"type": "file", "path": path, "size": len(data), "oid": git_id(data, self.git_algorithm)}
        if is_large(data):
            entry |= {"oid": git_id(b"pointer", self.git_algorithm), "xetHash": sha256(b"xet" + data)}
            if not self.xet_only:
                entry["lfs"] = {"oid": sha256(data), "size": len(data), "pointerSize": 130}
        return entry

    def _tree(self, request, revision):
        files = self._revision(revision)
        assert request.query["recursive"] == ["true"]
        folders = sorted({path.rpartition("/")[0] for path in files} - {""})
        entries = [{"type": "directory", "path": folder, "size": 0, "oid": "0" * 40} for folder in folders]
        entries += [self._entry(path, data) for path, data in sorted(files.items())]
        start = int(request.query.get("cursor", [0])[0])
        end = start + max(TREE_PAGE, len(entries) // 2 + 1)
        onward = f'<{self.url}/api/spaces/{SPACE}/tree/{revision}?recursive=true&cursor={end}>; rel="next"'
        return 200, entries[start:end], {"Link": onward} if end < len(entries) else {}

    def _ignores(self, path):
        parts = path.split("/")
        rules = self.files.get(".gitignore", b"").decode().split()
        return any(
            fnmatch(part, rule.strip("/"))
            for rule in rules
            for part in (parts[:1] if rule[0] == "/" else parts)
        )

    def _preupload(self, request):
        asked = request.json()["files"]
        assert len(asked) <= 256
        answers = []
        for file in asked:
            is_apart = is_large(base64.b64decode(file["sample"])) or file["size"] > self.limits.largest_in_git
            mode = ("xet" if self.xet_only and self.takes_xet else "lfs") if is_apart else "regular"
            answer = {"path": file["path"], "uploadMode": mode, "shouldIgnore": self._ignores(file["path"])}
            if (data := self.files.get(file["path"])) is not None:
                answer["oid"] = sha256(data) if is_large(data) else git_id(data, self.git_algorithm)
            answers.append(answer)
        return {"files": answers}

    def _batch(self, request):
        objects = request.json()["objects"]
        if self._overflows(item["size"] for item in objects if item["oid"] not in self.storage):
            return 403, {"message": FULL}, {"Content-Type": "application/vnd.git-lfs+json"}
        for item in objects:
            if item["oid"] not in self.storage:
                upload = {"href": f"{self.url}/storage/{item['oid']}"}
                item["actions"] = {"upload": upload, "verify": {"href": f"{self.url}/verify"}}
        return {"transfer": "basic", "objects": objects}

    def _put(self, request, oid):
        if sha256(request.body) != oid:
            raise Refusal(400, "The content does not match its hash")
        self.storage[oid] = request.body
        return {}

    def _verify(self, request):
        asked = request.json()
        if len(self.storage.get(asked["oid"], b"")) != asked["size"]:
            raise Refusal(404, "No such object")
        return {}

    def _overflows(self, sizes):
        return self.used_storage + sum(sizes) > self.limits.storage

    def _xet_token(self, request):
        assert self.takes_xet
        if self._overflows([1]):
            raise Refusal(403, FULL, X_Error_Message=FULL)
        token = {"casUrl": self.url, "accessToken": XET_TOKEN, "exp": 2**32}
        headers = zip(
            ("X-Xet-Cas-Url", "X-Xet-Access-Token", "X-Xet-Token-Expiration"), token.values(), strict=True
        )
        return 200, token, dict(headers)

    def _xorb(self, request, name):
        self.xet.add_xorb(name, request.body)
        return {"was_inserted": True}

    def _shard(self, request):
        for name, data in self.xet.files_in(request.body):
            self.by_xet_hash[name] = self.by_xet_hash[sha256(data)] = data
        return {"result": 1}

    def _large_files(self, request):
        when = "2026-01-01T00:00:00.000Z"
        return [
            {
                "fileOid": oid,
                "filename": self.names[oid],
                "oid": "0" * 40,
                "pushedAt": when,
                "size": len(data),
            }
            for oid, data in self.storage.items()
            if oid in self.names
        ]

    def _purge(self, request):
        asked = request.json()["deletions"]
        assert asked["rewriteHistory"] and len(asked["sha"]) <= 1000
        gone = {self.storage.pop(oid) for oid in asked["sha"]}
        self.history = {
            git_id(head.encode(), self.git_algorithm): {
                p: data for p, data in files.items() if data not in gone
            }
            for head, files in self.history.items()
        }
        return {}

    def _check_limits(self, changes):
        paths = {path for path, data in (self.files | changes).items() if data is not None}
        if len(paths) > self.limits.files:
            message = f"Your git repo would contain {len(paths)} files after this push"
            raise Refusal(400, f"Your push was rejected because it contains too many files. {message}")
        folders = {path.rpartition("/")[0] for path in paths}
        folders = {"/".join(f.split("/")[: n + 1]) for f in folders if f for n in range(f.count("/") + 1)}
        entries = Counter(entry.rpartition("/")[0] for entry in (*paths, *folders))
        if max(entries.values()) >= self.limits.folder_entries:
            raise Refusal(400, "Your push was rejected because it contains too many files per directory.")

    def _commit(self, request):
        header, *lines = map(json.loads, request.body.splitlines())
        self.commits_this_hour += 1
        if self.commits_this_hour > (most := self.limits.commits_an_hour):
            raise Refusal(429, f"You have exceeded the rate limit for repository commits ({most} per hour).")
        if len(request.body) > self.limits.bytes_in_a_commit:
            raise Refusal(413, "Payload too large")
        # One more, for the record.
        if len(lines) > self.limits.files_in_time + 1:
            raise Refusal(504, "Gateway time-out")
        if header["value"].get("parentCommit", self.head) != self.head:
            raise Refusal(412, "A commit has happened since. Please refresh and try again.")
        changes, large, present = {}, {}, self.files
        for line in lines:
            value = line["value"]
            if line["key"] == "file":
                changes[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "lfsFile" and (data := self._uploaded(value["oid"])):
                assert len(data) == value["size"]
                changes[value["path"]] = data
                large[sha256(data)] = value["path"]
            elif line["key"] == "deletedFile" and value["path"] in present:
                changes[value["path"]] = None
            else:
                raise Refusal(404, "A file with this name doesn't exist", X_Error_Code="EntryNotFound")
        self._check_limits(changes)
        if large and self._overflows(
            len(changes[path]) for oid, path in large.items() if oid not in self.storage
        ):
            raise Refusal(403, FULL, X_Error_Message=FULL)
        self.storage |= {oid: changes[path] for oid, path in large.items()}
        self.names = large | self.names
        self.push(changes)
        return {"commitUrl": f"{self.url}/spaces/{SPACE}/commit/{self.head}", "commitOid": self.head}

    def _uploaded(self, oid):
        return self.storage.get(oid) or self.by_xet_hash.get(oid)

    def _resolve(self, request, revision, path):
        if path not in self._revision(revision):
            raise Refusal(404, "Entry not found", X_Error_Code="EntryNotFound")
        return self._revision(revision)[path]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        assert "Transfer-Encoding" not in self.headers
        address = urlsplit(self.path)
        answer = (404, {"error": "No such route"}, {})
        for method, pattern, step in ROUTES:
            if method == self.command and (match := re.fullmatch(pattern, unquote(address.path))):
                request = Request(
                    step, match.groups(), parse_qs(address.query), body, self.headers["Authorization"]
                )
                answer = self.server.hub.serve(request)
        if answer is None:
            # Say nothing until the client gives up and hangs up.
            self.rfile.read()
            self.close_connection = True
            return
        status, content, headers = answer
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = respond

    def log_message(self, *arguments):
        pass
