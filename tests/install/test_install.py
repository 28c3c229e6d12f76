"""Sceneboard works once installed, away from its checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.install.interpreters import find_python

ROOT = Path(__file__).parents[2]
VERSIONS = ["3.11", "3.13"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def copy_sources(folder):
    """Building re-bundles the browser code, which must not happen under the feet of other tests."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file() and not name.startswith(("snapshot/", "examples/", "docs/")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    sources = copy_sources(tmp_path_factory.mktemp("sources"))
    (sources / "node_modules").symlink_to(ROOT / "node_modules")
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=sources)
    (built,) = (sources / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    sources = copy_sources(tmp_path_factory.mktemp("repository"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-verify", "-m", "Sources"]):
        run("git", *command, cwd=sources)
    return sources


def new_environment(version, folder):
    run(find_python(version), "-m", "venv", folder / "venv")
    return folder / "venv" / "bin"


def install(programs, *requirements, **options):
    locked = ["--constraint", ROOT / "requirements.lock"]
    run(programs / "pip", "install", "--no-compile", *locked, *requirements, **options)


def without_node(programs):
    """An environment whose path leads to every program but Node's. Chromium's launcher needs some."""
    others = programs.parent / "other-programs"
    if not others.exists():
        others.mkdir()
        found = {
            file.name: file for folder in reversed(os.get_exec_path()) for file in Path(folder).glob("*")
        }
        for name in found.keys() - {"node", "nodejs", "npm", "npx", "corepack"}:
            (others / name).symlink_to(found[name].absolute())
    kept = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    return kept | {"PATH": f"{programs}{os.pathsep}{others}"}


def try_out(programs, folder):
    options = {"cwd": folder, "env": without_node(programs)}
    run(programs / "sceneboard", "init", "snapshot", **options)
    run(programs / "sceneboard", "build", "--src", "snapshot", **options)
    run(programs / "sceneboard", "qa", "site", **options)
    assert json.loads((folder / "site/data/leaderboard.json").read_bytes())["tracks"][0]["rows"]

    refused = subprocess.run(
        [programs / "sceneboard", "publish", "site", "lab/board"], capture_output=True, text=True, **options
    )
    assert refused.returncode == 2 and "'publish' extra" in refused.stderr


def test_the_wheel_holds_the_package_the_bundle_and_the_licence_notices(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        manifest = json.loads(archive.read("sceneboard/site_src/dist/manifest.json"))
        notices = archive.read("sceneboard/site_src/dist/licences.txt").decode()

    bundled = {f"sceneboard/site_src/dist/{name}" for entry in manifest.values() for name in entry["files"]}
    assert any(name.endswith(".woff2") for name in bundled) and bundled <= names
    for folder, prefix in (("sceneboard", ""), ("site_src/templates", "sceneboard/")):
        files = [
            file
            for file in (ROOT / folder).rglob("*.*")
            if file.is_file() and "__pycache__" not in file.parts
        ]
        assert {prefix + file.relative_to(ROOT).as_posix() for file in files} <= names

    bundlers = {"esbuild", "lightningcss"}
    libraries = json.loads((ROOT / "package.json").read_bytes())["dependencies"].keys() - bundlers
    assert all(f"{name} " in notices for name in libraries)
    assert "three.js authors" in notices and "OPEN FONT LICENSE" in notices.upper()
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)
    assert not any("node_modules" in name or name.endswith(".pyc") for name in names)


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize("version", VERSIONS)
def test_the_wheel_installs_and_runs_without_node(wheel, tmp_path, version):
    programs = new_environment(version, tmp_path)
    install(programs, f"sceneboard[browser] @ {wheel.as_uri()}", env=without_node(programs))
    try_out(programs, tmp_path)


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize("version", VERSIONS)
def test_an_install_from_git_runs(repository, tmp_path, version):
    programs = new_environment(version, tmp_path)
    # The pip that comes with Python 3.11 takes no extras on a git+file address.
    install(programs, f"git+{repository.as_uri()}", "playwright")
    try_out(programs, tmp_path)


def test_help_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sceneboard", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and "publish" in done.stdout
    assert not imported & {"numpy", "pandas", "pydantic", "jinja2", "PIL", "playwright", "huggingface_hub"}
