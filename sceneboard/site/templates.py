"""Renders pages from the Jinja templates."""

import traceback
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from sceneboard import __version__
from sceneboard.bundle import SITE_SRC
from sceneboard.files import files_under, read_text
from sceneboard.model.trial import plain_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.site.content import Page
from sceneboard.site.markdown import markdown
from sceneboard.wording import name_some

ORIGINAL = "original"
_COMPILED = f"sceneboard-{__version__}-%s.cache"


def built_in_templates() -> list[str]:
    """The names that a snapshot's templates/ can replace."""
    return _built_in_loader().list_templates()


def _built_in_loader() -> jinja2.FileSystemLoader:
    return jinja2.FileSystemLoader(SITE_SRC / "templates")


class Templates:
    """A snapshot's templates/<name> replaces ours, and can extend it as "original/<name>"."""

    def __init__(self, snapshot_folder: Path, problems: Problems) -> None:
        self._folder = snapshot_folder / "templates"
        ours = _built_in_loader()
        self._overrides = {
            plain_id(path.relative_to(self._folder).as_posix()): path
            for path in files_under(self._folder, snapshot_folder, problems)
        }
        self._loader = jinja2.ChoiceLoader(
            [jinja2.FunctionLoader(self._override), ours, jinja2.PrefixLoader({ORIGINAL: ours})]
        )

    def render(self, page: Page, shared: dict[str, Any]) -> bytes:
        """In ASCII, because the Hub has been seen to split a multi-byte character when it edits a page."""
        # A snapshot is data, so its templates may not reach Python or the disk.
        kind = SandboxedEnvironment if self._overrides else jinja2.Environment
        environment = kind(
            loader=self._loader,
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            # Compiling our templates takes longer than filling them. The sandbox compiles them otherwise.
            bytecode_cache=None if self._overrides else jinja2.FileSystemBytecodeCache(pattern=_COMPILED),
        )
        environment.filters["markdown"] = partial(markdown, page=page.path)
        # As globals, so that imported macros see them too.
        environment.globals |= shared | {"root": "../" * page.path.count("/"), "page_path": page.path}
        try:
            html = environment.get_template(page.template).render(page.context)
        except Exception as error:
            if not self._overrides or isinstance(error, InputError):
                raise
            raise InputError(self._locate(error)) from error
        return html.encode("ascii", "xmlcharrefreplace")

    def _override(self, name: str) -> tuple[str, str, None] | None:
        """Read only when a page asks for it, so that any other is noted as unused."""
        path = self._overrides.get(plain_id(name))
        return (read_text(path, most_megabytes=2), str(path), None) if path else None

    def _locate(self, error: Exception) -> Problem:
        fix = "correct the template, or delete it to use the built-in one."
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename).is_relative_to(self._folder):
                return Problem(frame.filename, f"line {frame.lineno}", f"{error}.", fix)
        return Problem(self._folder, name_some(self._overrides), f"{error}.", fix)
