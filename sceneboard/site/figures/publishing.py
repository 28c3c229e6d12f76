"""Publishes the files that prose shows: pictures, drawings, animations, videos and live scenes."""

from os.path import isfile, relpath
from pathlib import Path

from markupsafe import Markup

from sceneboard.artifacts.kinds import KINDS, kind_of, stem_of
from sceneboard.artifacts.kinds.scene import SceneKind
from sceneboard.files import as_stored
from sceneboard.model.settings import Credit
from sceneboard.problems import Problems
from sceneboard.site.figures.arranging import Illustration
from sceneboard.site.markdown import Embedder, markdown
from sceneboard.site.media import Published
from sceneboard.site.publisher import MediaPublisher
from sceneboard.site.sources import credit_for
from sceneboard.snapshot import Snapshot

LONGEST_CLIP_SECONDS = 30
"""A shorter video loops in silence while it is on the screen. A longer one waits to be started."""
_LONGEST_OPEN_CREDIT = 80


def figure_file(address: str, beside: Path, folder: Path) -> Path | None:
    """The file that an address names, from the folder `beside` or else from the snapshot's top."""
    paths = () if "://" in address else (as_stored(top / address) for top in (beside, folder))
    # Path.is_file raises on an address too long for a name, such as a pasted data: picture.
    found = next((path for path in paths if isfile(path)), None)  # noqa: PTH113
    # Spelled from the top, as patterns in site.yaml and the trials' own files are.
    return found and folder / relpath(found, folder)


def scenes_in_prose(snapshot: Snapshot) -> list[Path]:
    """The 3D files that the prose and the teaser show. Nothing is published."""
    named = [(snapshot.config.teaser.file, snapshot.folder)] if snapshot.config.teaser else []

    def note(address: str, *_: object) -> Illustration:
        named.append((address, snapshot.folder / "content"))
        return Illustration()

    for text in snapshot.prose.values():
        markdown(text, Embedder(note, lambda *_: "", lambda *_: None))
    paths = (figure_file(address, beside, snapshot.folder) for address, beside in named)
    return [path for path in paths if path and isinstance(kind_of(path), SceneKind)]


class ProseFigures:
    """Makes one section's figures. A file that fails is reported to `problems`, and shows as nothing."""

    def __init__(
        self, snapshot: Snapshot, publisher: MediaPublisher, problems: Problems, is_first: bool
    ) -> None:
        self._snapshot, self._publisher, self._problems = snapshot, publisher, problems
        self._loading = Markup("" if is_first else ' loading="lazy"')
        self.pictures: list[Published] = []
        """The stills among them, posters included."""

    def figure(self, path: Path, description: str, link: str = "") -> Illustration:
        """Scenes with the same `link` share a camera."""
        kind = kind_of(path)
        with self._problems.collecting():
            if isinstance(kind, SceneKind):
                return self._scene(kind.id, path, description, link)
            return (
                self._video(path, description) if kind is KINDS["video"] else self._picture(path, description)
            )
        return Illustration()

    def _picture(self, path: Path, description: str) -> Illustration:
        picture = self._publisher.illustration(path)
        element = Markup('<img src="{}" alt="{}" width="{}" height="{}"{}>').format(
            picture.url, description, picture.width, picture.height, self._loading
        )
        if picture.moves:
            tag = Markup('<picture><source media="(prefers-reduced-motion)" srcset="{}">{}</picture>')
            element = tag.format(picture.thumbnail_url, element)
        if picture.kind == "picture":
            self.pictures.append(picture)
        return Illustration(element, picture.width / picture.height, credit=self._credit(path))

    def _video(self, path: Path, description: str) -> Illustration:
        # As an output, so that its size is read and a codec that browsers lack is noted.
        video = self._publisher.files("video", [path], self._problems, frozenset([path])).get(path)
        if not (video and video.raster):
            return Illustration()
        width, height = video.raster["width"], video.raster["height"]
        poster = self._poster(path)
        tag = Markup(
            '<video src="{}" aria-label="{}" width="{}" height="{}"{}{} '
            'controls playsinline preload="metadata"></video>'
        )
        element = tag.format(
            # Safari shows the first frame only if it is asked for.
            video.url if poster else f"{video.url}#t=0.001",
            description or "Video",
            width,
            height,
            Markup(' poster="{}"').format(poster.url) if poster else "",
            " muted loop" if video.raster["video"]["seconds"] <= LONGEST_CLIP_SECONDS else "",
        )
        return Illustration(element, width / height, credit=self._credit(path))

    def _scene(self, kind: str, path: Path, description: str, link: str) -> Illustration:
        scene = self._publisher.scene(kind, path, self._problems)
        if not scene:
            return Illustration()
        label, poster = description or "3D scene", self._poster(path)
        attributes = Markup(' link="{}"').format(link) if link else Markup()
        still = Markup()
        if poster:
            attributes += Markup(' poster="{}"').format(poster.url)
            still = Markup('<img class="scene-poster" src="{}" alt="{}"{}>').format(
                poster.url, label, self._loading
            )
        tag = Markup('<scene-view label="{}" src="{}"{} data-state="idle">{}</scene-view>')
        return Illustration(
            tag.format(label, scene.url, attributes, still),
            is_scene=True,
            credit=self._credit(path, scene.credit),
        )

    def _poster(self, path: Path) -> Published | None:
        """fox.poster.png stands in for fox.glb or fox.mp4 until that has loaded."""
        names = (f"{stem_of(path)}.poster{suffix}" for suffix in KINDS["picture"].suffixes)
        if found := next(filter(Path.is_file, map(path.with_name, names)), None):
            self.pictures.append(self._publisher.picture(found))
        return self.pictures[-1] if found else None

    def _credit(self, path: Path, own: Credit | None = None) -> Markup:
        credit = credit_for(path, own, self._snapshot.folder, self._snapshot.config.credits)
        if not credit:
            return Markup()
        tag = Markup('<a href="{}" target="_blank" rel="noopener">{}</a>')
        author = tag.format(credit.url, credit.author) if credit.url else credit.author
        text = Markup(", ").join(filter(None, (author, credit.licence)))
        if len(credit.author) > _LONGEST_OPEN_CREDIT:
            return Markup('<details class="credit"><summary>Credit</summary>{}</details>').format(text)
        return Markup('<small class="credit">Credit: {}</small>').format(text)
