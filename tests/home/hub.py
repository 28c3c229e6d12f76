"""The Hub's page, mocked on loopback: it frames a site from another origin and mirrors its address."""

import shutil
from contextlib import contextmanager
from pathlib import PurePosixPath
from types import SimpleNamespace
from urllib.parse import urlsplit

from sceneboard.browser.host import host

PAGE = """<!doctype html><head><link rel="icon" href="data:,"></head><body style="margin:0">
<iframe name="space" style="display:block;width:100vw;height:100vh;border:0"
  sandbox="allow-downloads allow-forms allow-modals allow-popups allow-same-origin allow-scripts"></iframe>
<script>
document.querySelector("iframe").src = "SITE" + "index.html" + location.search + location.hash;
addEventListener("message", ({ data }) => {
  const search = data.queryString && `?${data.queryString}`;
  history.replaceState(null, "", location.pathname + search + data.hash);
});
</script>"""


@contextmanager
def hub(site, folder):
    """Yields the addresses of the outer page, and of a copy of the site that takes it for the Hub."""
    (folder / "hub").mkdir()
    space = shutil.copytree(site, folder / "space")
    with host(folder / "hub") as outer, host(space) as inner:
        outer = outer.replace("127.0.0.1", "localhost")
        (folder / "hub/index.html").write_text(PAGE.replace("SITE", inner))
        for script in space.glob("assets/app/*.js"):
            script.write_bytes(script.read_bytes().replace(b"https://huggingface.co", outer[:-1].encode()))
        yield f"{outer}index.html", inner


class FramedPage:
    """Acts as a page, but is the frame inside the outer one. An address is opened through the outer page."""

    def __init__(self, context, outer_address):
        self.outer, self.outer_address = context.new_page(), outer_address
        self.context = SimpleNamespace(new_page=lambda: FramedPage(context, outer_address))

    def goto(self, address):
        if address == "about:blank":
            self.outer.goto(address)
            return
        parts = urlsplit(address)
        name = PurePosixPath(parts.path).stem
        query = [f"page={name}" if name not in ("", "index") else "", parts.query]
        self.outer.goto(f"{self.outer_address}?{'&'.join(filter(None, query))}")

    def __getattr__(self, name):
        frame = self.outer.frame("space")
        return getattr(frame if frame and hasattr(frame, name) else self.outer, name)
