"""gallery/index.html: every ranked model on every case that has something to show."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from sceneboard.model.trial import REFERENCES, TrialId
from sceneboard.site.content import Content, Page
from sceneboard.site.gallery.data import CardMedia, GalleryGroup, GalleryIndex, ModelFiles
from sceneboard.site.gallery.runs import Runs, has_failed
from sceneboard.site.shared.cells import Positions
from sceneboard.site.shared.data import MediaEntry, PictureEntry, TrackListing, VideoEntry
from sceneboard.site.shared.entries import comparison_entry, page_settings, picture_entry
from sceneboard.site.shared.track import Track

VIEWS = {"case": "By case", "model": "By model", "video": "Videos"}

# Without JavaScript the page holds this many pictures, whatever the size of the benchmark.
PLAIN_PICTURES = 96
# A model's first cases have a small file of their own, so that the first screen never waits for the rest.
OPENING_CASES = 48
# A case may have hundreds of test views. The lightbox has the first few, and the explorer all.
LIGHTBOX_OUTPUTS = 12


def gallery_page(content: Content, tracks: list[Track]) -> Page | None:
    """Add the page's data files to the site. None if there is nothing to see of any ranked model."""
    if not content.media.by_owner:
        return None
    galleries = [_Gallery(track) for track in tracks]
    galleries = [gallery for gallery in galleries if gallery.cases or gallery.videos]
    if not galleries:
        return None
    plain_groups = defaultdict(list)
    for item in islice((item for gallery in galleries for item in gallery.plain()), PLAIN_PICTURES):
        plain_groups[item["heading"]].append(item)
    listed = [gallery.listing() for gallery in galleries]
    offered = {view for track in listed for view in track["views"]}
    context = {
        "settings": page_settings(listed),
        "views": {view: label for view, label in VIEWS.items() if view in offered},
        "plain_groups": plain_groups,
        "has_outputs": content.media.has_more_than_scenes,
    }
    return Page("gallery/index.html", "gallery.html", context)


class _Gallery:
    def __init__(self, track: Track) -> None:
        self._track = track
        self._models = [row.model for row in track.board.rows_with_cases]
        self._runs = Runs(track.results) if track.results.trials else None
        self._model_positions = {model.id: at for at, model in enumerate(self._models)}
        self._case_positions = {case.id: at for at, case in enumerate(track.results.cases)}
        self._shown = self._one_entry_per_subject()
        every_case = track.results.cases
        self._positions = np.flatnonzero([case.id in self._shown for case in every_case])
        self.cases = [every_case[position] for position in self._positions]
        self.videos: list[VideoEntry] = [
            comparison_entry(case, video)
            for case in every_case
            if (video := track.content.media.by_owner.get(TrialId(track.board.id, case.id, "")))
        ]

    def _one_entry_per_subject(self) -> dict[str, dict[str, CardMedia]]:
        """By case and subject: the first run, preferring a valid one, and then one with pictures."""
        ranked = self._model_positions.keys()
        shown = {}
        for case, entries in self._track.media.items():
            by_subject: dict[str, CardMedia] = {}
            cards = (self._for_a_card(case, entry) for entry in entries)
            for entry in sorted(
                cards, key=lambda card: (has_failed(card.get("pictured")), not card["stills"])
            ):
                by_subject.setdefault(entry["subject"], entry)
            if not ranked.isdisjoint(by_subject):
                shown[case] = by_subject
        return shown

    def _for_a_card(self, case: str, entry: MediaEntry) -> CardMedia:
        """A card shows one work. Where there is no render, the pictures among the outputs serve as stills."""
        stills = entry["stills"] or self._outputs_as_stills(case, entry)
        card = CardMedia(subject=entry["subject"], run=entry["run"], works=entry["works"][:1], stills=stills)
        model, position = self._model_positions.get(entry["subject"]), self._case_positions.get(case)
        if not self._runs or model is None or position is None:
            return card
        if run := self._runs.pictured(model, position, entry["run"]):
            card["pictured"] = run
        return card

    def _outputs_as_stills(self, case: str, entry: MediaEntry) -> list[PictureEntry]:
        owner = TrialId(self._track.board.id, case, entry["subject"], entry["run"])
        pictures = islice(self._track.content.media.of(owner).pictures.items(), LIGHTBOX_OUTPUTS)
        return [picture_entry(picture) | {"name": name} for name, picture in pictures]

    def _figures(self, models: Positions, cases: Positions) -> GalleryGroup:
        """A group with nothing to see yet."""
        return {
            **self._track.cells.details(models, cases),
            "runCounts": self._runs.counts[models, cases].tolist() if self._runs else None,
            "media": [],
            "prompt": "",
            "references": [],
        }

    def listing(self) -> TrackListing:
        track = self._track
        blocks = track.blocks(len(self.cases))
        index: GalleryIndex = {
            **track.summary(self.cases),
            "blockCases": len(blocks[0]) if blocks else 1,
            "byCase": [track.add_json([self._case_group(at) for at in block]) for block in blocks],
            "byModel": [self._model_files(at) for at in range(len(self._models))],
            "videos": self.videos,
        }
        views = (["case", "model"] if self.cases else []) + (["video"] if self.videos else [])
        return track.listing(index, views)

    def _case_group(self, at: int) -> GalleryGroup:
        case = self.cases[at]
        shown = self._shown[case.id]
        return {
            **self._figures(slice(len(self._models)), int(self._positions[at])),
            "prompt": case.config.prompt,
            "references": [shown[name] for name in REFERENCES if name in shown],
            "media": [shown.get(model.id) for model in self._models],
        }

    def _model_files(self, at: int) -> ModelFiles:
        media = [self._shown[case.id].get(self._models[at].id) for case in self.cases]

        def first(count: int) -> str:
            return self._track.add_json(self._figures(at, self._positions[:count]) | {"media": media[:count]})

        return {"opening": first(OPENING_CASES), "whole": first(len(media))}

    def plain(self) -> Iterator[dict[str, Any]]:
        """The cards of the page without JavaScript: gallery.html's variables, not data for the browser."""
        for case, position in zip(self.cases, self._positions, strict=True):
            for at, model in enumerate(self._models):
                entry = self._shown[case.id].get(model.id)
                if entry and entry["stills"]:
                    yield {
                        "heading": f"{case.name} · {self._track.board.name}",
                        "model": model.label,
                        "score": self._track.results.score.texts[at, position],
                        "picture": entry["stills"][0],
                        "run": entry["run"] if "pictured" in entry else "",
                        "is_mean": bool(self._runs and self._runs.counts[at, position] > 1),
                    }
