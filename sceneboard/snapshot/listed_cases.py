"""Fills in a track's cases, and their groups and prompts, from a benchmark's own lists in tasks/."""

from collections.abc import Collection
from pathlib import Path

from sceneboard.model.settings import CaseConfig, SiteConfig, TrackConfig
from sceneboard.problems import Problems
from sceneboard.tasks.task import ListedCase, layouts


def find_listed_cases(folder: Path, problems: Problems) -> list[ListedCase]:
    return [case for layout in layouts() for case in layout.listed_cases(folder, problems)]


def with_listed_cases(
    config: SiteConfig, stated: SiteConfig, listed: list[ListedCase], tracks: Collection[str]
) -> SiteConfig:
    """`config` with what the lists say of these `tracks`, wherever site.yaml (`stated`) is silent."""
    own_tracks, cases = dict(config.tracks), dict(config.cases)
    for name in tracks:
        track, said = own_tracks.get(name, TrackConfig()), stated.tracks.get(name, TrackConfig())
        own = [case for case in listed if case.track == name]
        if scheduled := [case for case in own if case.is_scheduled]:
            groups = list(dict.fromkeys(grouping for case in scheduled for grouping in case.groups))
            defaults = {"cases": [case.case for case in scheduled], "missing": "zero", "groups": groups}
            unset = {key: value for key, value in defaults.items() if key not in said.model_fields_set}
            own_tracks[name] = track = track.model_copy(update=unset)
        for case in scheduled or own:
            settings = cases.get(case.case, CaseConfig())
            # Like any task's question, a prompt stays off the site unless answers are published.
            prompt = settings.prompt or (case.prompt if track.publish_answers else "")
            if (case.groups or prompt) and (track.cases is None or case.case in track.cases):
                cases[case.case] = settings.model_copy(
                    update={"groups": case.groups | settings.groups, "prompt": prompt}
                )
    return config.model_copy(update={"tracks": own_tracks, "cases": cases}) if listed else config
