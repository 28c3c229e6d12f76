"""Puts published media and the page's settings into the shapes of data.py."""

from typing import cast

from sceneboard.model.trial import REFERENCES, TrialId
from sceneboard.site.media import Published, Showing
from sceneboard.site.shared.cells import status_entries
from sceneboard.site.shared.data import (
    CreditEntry,
    MediaEntry,
    PageSettings,
    PictureEntry,
    TrackListing,
    VideoEntry,
    WorkEntry,
)
from sceneboard.standings.board import Case


def page_settings(tracks: list[TrackListing]) -> PageSettings:
    """The browser has no list of references or statuses but this."""
    return {
        "tracks": tracks,
        "references": [{"id": name, "label": label} for name, label in REFERENCES.items()],
        "statuses": status_entries(),
    }


def media_entry(owner: TrialId, showing: Showing) -> MediaEntry:
    return {
        "subject": owner.model,
        "run": owner.run,
        "works": [work_entry(name, work) for name, work in showing.works.items()],
        "stills": [picture_entry(still) for still in showing.stills],
    }


def comparison_entry(case: Case, comparison: Showing) -> VideoEntry:
    return {
        "case": case.id,
        "name": case.name,
        "url": comparison.work.url if comparison.work else None,
        "poster": picture_entry(comparison.poster) if comparison.poster else None,
    }


def picture_entry(picture: Published) -> PictureEntry:
    return {
        "url": picture.url,
        "thumbnail": picture.thumbnail_url,
        "width": picture.width,
        "height": picture.height,
    }


def work_entry(name: str, work: Published) -> WorkEntry:
    entry: WorkEntry = {
        "name": name,
        "kind": work.kind,
        "url": work.url,
        "isScene": work.is_scene,
        "credit": cast(CreditEntry, work.credit.model_dump()) if work.credit else None,
        "original": work.original_url,
    }
    if work.thumbnail_url:
        entry["thumbnail"] = work.thumbnail_url
    if work.focus:
        entry["focus"] = work.focus
    if work.raster:
        entry["raster"], entry["exact"] = work.raster, list(work.exact_urls)
    return entry
