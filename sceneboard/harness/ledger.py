"""A run's place in a snapshot. Each trial is one file, written whole, so a kill spoils none."""

import json
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from sceneboard import __version__
from sceneboard.cache import content_hash
from sceneboard.files.data_files import read_object
from sceneboard.harness.exam import Exam, are_same_tasks, tasks_text
from sceneboard.harness.pictures import frame_of
from sceneboard.model.trial import UNFINISHED, Status, TrialId, path_part
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.progress import progress
from sceneboard.scoring.registry import find_scorer
from sceneboard.snapshot.columns import TOKENS
from sceneboard.snapshot.site_file import read_site_config, site_file
from sceneboard.standings.price_list import PriceList
from sceneboard.writing import taking_turns, write_new, write_whole

Record = dict[str, Any]

EARLIER_ATTEMPTS = "earlier_attempts"
"""In a record: the tokens of attempts that failed. They count toward a spending limit, not toward a cost."""


class Ledger:
    """The records of one model's trials on one track, each stored in the snapshot as it ends."""

    def __init__(
        self, folder: Path, track: str, model: str, exams: list[Exam], runs: int, terms: Record
    ) -> None:
        """`terms` are what must stay the same for a run to resume: the setting, sampling, tools and views."""
        self.folder, self.track, self.model = folder, track, model
        self._exams, self._terms, self._tasks = exams, terms, tasks_text(exams)
        self._config = read_site_config(folder)
        self._prices = PriceList(self._config, track)
        self._receipt = folder / "receipts" / path_part(track) / f"{path_part(model)}.json"
        cases = [exam.case for exam in exams if not exam.blocked]
        trials = (TrialId(track, case, model, str(run)) for run in range(1, runs + 1) for case in cases)
        self.records = {trial: self._stored(trial) for trial in trials}
        self.spent = self._cost_of(self.records.values())

    @property
    def unfinished(self) -> list[TrialId]:
        return [trial for trial, record in self.records.items() if record.get("status") in UNFINISHED]

    @property
    def coverage(self) -> dict[str, int]:
        statuses = [record.get("status") for record in self.records.values()]
        unfinished = {str(status): statuses.count(status) for status in UNFINISHED}
        return {"expected": len(statuses), "answered": len(statuses) - sum(unfinished.values()), **unfinished}

    def begin(self) -> None:
        """Store the tasks, and mark the trials to come, so that an unfinished run is never ranked."""
        # The tasks and site.yaml are shared with other runs. Every other file is this run's alone.
        with taking_turns(self.folder):
            self._store_tasks()
        for trial in self.unfinished:
            self._write(trial, self.records[trial])
        self.write_receipt()

    def _store_tasks(self) -> None:
        tasks = self.folder / "tasks" / path_part(self.track) / "tasks.jsonl"
        if tasks.exists() and not are_same_tasks(tasks.read_text(encoding="utf-8"), self._tasks):
            raise InputError(
                Problem(tasks, "", "this track was run on other tasks.", "use another --track or --out.")
            )
        earlier = read_object(self._receipt) if self._receipt.exists() else {}
        # A receipt from an earlier release lacks some terms.
        if changed := [name for name, value in self._terms.items() if earlier.get(name, value) != value]:
            message = f"this model was run here with another setting or sampling: see its `{changed[0]}`."
            raise InputError(
                Problem(self._receipt, "", message, "use the same options, or another --name or --track.")
            )
        self._store_expert_frames()
        write_whole(tasks, self._tasks.encode())
        track = {"scorer": self._exams[0].scorer, "cases": [exam.case for exam in self._exams]}
        settings = yaml.safe_dump({"tracks": {self.track: track}}, default_flow_style=None)
        write_new(site_file(self.folder), settings.encode())

    def _store_expert_frames(self) -> None:
        frames = {name: path for exam in self._exams for name, path in exam.frames.items()}
        absent = [name for name in frames if not (self.folder / name).exists()]
        with ThreadPoolExecutor() as pool, progress("Copying screenshots", len(absent)) as advance:
            for name, frame in zip(absent, pool.map(frame_of, map(frames.__getitem__, absent)), strict=True):
                write_whole(self.folder / name, frame)
                advance()

    def record(self, trial: TrialId, record: Record) -> None:
        """Store how an attempt ended, in place of any earlier attempt but for what that spent."""
        self.spent += self._cost_of([record])
        if earlier := _tokens_spent(self.records[trial]):
            record = record | {EARLIER_ATTEMPTS: earlier}
        self.records[trial] = record
        self._write(trial, record)

    def require_price(self) -> None:
        if not self._config.prices.get(self._prices.price_name(self.model)):
            fix = f"add '{self.model}' under `prices`, with its `input` and `output` per million tokens."
            message = "a spending limit needs the model's price."
            raise InputError(Problem(site_file(self.folder), "", message, fix))

    def _cost_of(self, records: Iterable[Record]) -> float:
        """At the list price in site.yaml, as the build will work it out. 0 without one."""
        counts = [spent for record in records if (spent := _tokens_spent(record))]
        if not counts:
            return 0
        tokens = pd.DataFrame(counts).assign(file=str(self.folder), row=1)
        names = pd.Series([self._prices.price_name(self.model)] * len(counts))
        return float(np.nansum(self._prices.usd(tokens, names, Problems())))

    def write_receipt(self) -> Path:
        receipt = {
            "sceneboard": __version__,
            "name": self.model,
            **self._terms,
            "tasks": {"count": len(self._exams), "hash": content_hash(self._tasks.encode())},
            "left_out": Counter(exam.blocked for exam in self._exams if exam.blocked),
            "scorer": find_scorer(self._exams[0].scorer)[1]._asdict(),
            "coverage": self.coverage,
        }
        write_whole(self._receipt, json.dumps(receipt, indent=2).encode() + b"\n")
        return self._receipt

    def _path(self, trial: TrialId) -> Path:
        track, case, model, run = map(path_part, trial)
        return self.folder / "answers" / track / case / f"{model}@{run}.trial.json"

    def _stored(self, trial: TrialId) -> Record:
        return read_object(self._path(trial)) if self._path(trial).exists() else {"status": Status.PENDING}

    def _write(self, trial: TrialId, record: Record) -> None:
        write_whole(self._path(trial), json.dumps(record).encode() + b"\n")


def _tokens_spent(record: Record) -> dict[str, int]:
    """Over all of a trial's attempts. Empty if it used none."""
    attempts = (record, record.get(EARLIER_ATTEMPTS) or {})
    spent = {name: sum(attempt.get(name) or 0 for attempt in attempts) for name in TOKENS}
    return spent if any(spent.values()) else {}
