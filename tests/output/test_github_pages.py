import subprocess

from sceneboard.model.settings import SiteConfig
from sceneboard.output import write_site


def test_a_branch_holds_the_files_themselves_and_asks_for_no_jekyll(tmp_path):
    """Pages serves what Git stored: it fetches nothing from large-file storage."""
    assets = {
        "assets/app/engine.js.gz": b"\x1f\x8b\0",
        "assets/app/a.js": b"a\r\n",
        "assets/media/a.webp": b"\0",
    }
    site = tmp_path / "site"
    write_site({"index.html": b"<p>", **assets}, site, sources=tmp_path / "src", config=SiteConfig())
    settings = [
        "-c",
        "filter.lfs.clean=echo pointer",
        "-c",
        "filter.lfs.process=",
        "-c",
        "core.autocrlf=true",
    ]
    subprocess.run(["git", "init", "-q"], cwd=site, check=True)
    subprocess.run(["git", *settings, "add", "."], cwd=site, check=True, capture_output=True)
    stored = {path: subprocess.check_output(["git", "show", f":{path}"], cwd=site) for path in assets}
    assert stored == assets and (site / ".nojekyll").is_file()
