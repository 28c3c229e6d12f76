"""What the preview tells its open pages: that the site has changed, or why it could not be rebuilt."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from sceneboard.browser.site_files import site_version

_SCRIPT = files(__package__).joinpath("live.js").read_text(encoding="utf-8")


@dataclass
class LivePages:
    """Both ends of the exchange with live.js, for the site in `folder`."""

    folder: Path
    problems: str = ""
    """As the terminal shows them. Empty while the site matches its snapshot."""

    def markup(self) -> str:
        version = site_version(self.folder)
        return f'<meta name="site-version" content="{version}"><script type="module">{_SCRIPT}</script>'

    def status(self) -> str:
        return json.dumps({"version": site_version(self.folder), "problems": self.problems})
