"""Shows one scene at a time, in the site's own viewer, on a page with all else hidden."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Page, Route

from sceneboard.browser.site_files import site_file
from sceneboard.browser.studio import decoded
from sceneboard.commands.qa.findings import NothingToCheck
from sceneboard.commands.qa.inventory import ListedScene
from sceneboard.commands.qa.session import QaSession
from sceneboard.commands.qa.visit import Screen, ShownScene, Visit
from sceneboard.problems import CheckFailed

CARD = Screen("card", 400, 300)

# Hidden from the start, the page's own views never load anything.
_HIDE_PAGE = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`body > :not([data-qa-alone]) { display: none !important }
    html { scrollbar-gutter: auto !important }`);
  document.adoptedStyleSheets.push(sheet);
}"""


@dataclass
class Stage:
    visit: Visit
    base: str

    def show(self, scene: ListedScene) -> None:
        self.visit.ask("showAlone", self.base + scene.manifest, scene.label)

    def photograph(self, scene: ListedScene) -> tuple[ShownScene, bytes] | None:
        """Load a scene to its last stage, and draw only that, as a JPEG. None if it hangs."""
        patience = self.visit.timeout * 1000
        # The probe gives up by itself, unless the whole page hangs.
        self.visit.page.set_default_timeout(2 * patience)
        found = self.visit.ask("loadAndCapture", self.base + scene.manifest, scene.label, patience)
        return (ShownScene(**found["facts"]), decoded(found["jpeg"])) if found else None

    @property
    def view(self) -> ShownScene:
        if not (views := self.visit.views()):
            raise CheckFailed(f"On {self.visit.address}, a scene's view takes up no room.")
        return views[0]

    @contextmanager
    def intercepting(self, paths: Iterable[str], handle: Callable[[Route], object]) -> Iterator[None]:
        urls = {self.base + path for path in paths}

        def matches(url: str) -> bool:
            return url in urls

        self.visit.page.route(matches, handle)
        yield
        self.visit.page.unroute(matches)


@contextmanager
def stage(session: QaSession, *, sabotaged: bool = False, own_clock: bool = False) -> Iterator[Stage]:
    """Open a page that has the viewer, with all else hidden, to show scenes on.

    `sabotaged` says that the check will cause errors on purpose. With `own_clock`, it can move the page's
    time on. Raises NothingToCheck if the site has no scenes.
    """

    def prepare(page: Page) -> None:
        page.add_init_script(_HIDE_PAGE)
        if own_clock:
            page.clock.install()

    require_scenes(session)
    # The explorer has the viewer whenever the site has scenes; the home page may not.
    for address in sorted(session.pages, key=lambda page: page != "cases.html"):
        with session.visit(address, CARD, prepare, sabotaged=sabotaged) as visit:
            if visit.ask("hasViewer"):
                yield Stage(visit, session.base)
                return
    raise CheckFailed("The site lists scenes, but none of its pages starts the viewer.")


def require_scenes(session: QaSession) -> list[ListedScene]:
    """The site's scenes. Raises NothingToCheck, which skips the check, if it has none."""
    if not session.scenes:
        raise NothingToCheck("The site has no scenes.")
    return session.scenes


def trial_scene(session: QaSession) -> ListedScene:
    """The lightest scene, preferably with textures, to force failures on."""

    def weight(scene: ListedScene) -> tuple[bool, int]:
        textures = scene.files("textures")
        files = [site_file(session.folder, path) for path in (*scene.shapes, *textures)]
        return not textures, sum(file.stat().st_size for file in files if file)

    return min(require_scenes(session), key=weight)
