"""Keeps a judge's votes in the snapshot's votes.csv, beside any others."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from sceneboard.files import read_text
from sceneboard.files.data_files import MOST_MEGABYTES
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.table_files import VOTES, table_path
from sceneboard.suites.judge.records import PairVerdict
from sceneboard.writing import taking_turns, write_whole

COLUMNS = ["model_a", "model_b", "winner", "case", "track", "judge"]


class VoteTable:
    def __init__(self, folder: Path) -> None:
        """Raises InputError if the snapshot has votes in a table that cannot take the judge's."""
        self._folder = folder
        self._path = table_path(folder, VOTES) or folder / f"{VOTES}.csv"
        self._read()

    def replace(self, track: str, judge: str, comparisons: Sequence[PairVerdict]) -> None:
        """Put these in place of the judge's earlier votes on the track. Every other row stays."""
        with taking_turns(self._folder):
            header, *rows = self._read()
            at_track, at_judge = header.index("track"), header.index("judge")
            kept = [
                row
                for row in rows
                if row[at_track : at_track + 1] + row[at_judge : at_judge + 1] != [track, judge]
            ]
            for each in comparisons:
                cells = dict(
                    zip(COLUMNS, (*each.models, str(each.winner), each.case, track, judge), strict=True)
                )
                kept.append([cells.get(name, "") for name in header])
            if not kept:
                # A table with no votes would stop the build.
                self._path.unlink(missing_ok=True)
                return
            text = io.StringIO()
            csv.writer(text, lineterminator="\n").writerows([header, *kept])
            write_whole(self._path, text.getvalue().encode())

    def _read(self) -> list[list[str]]:
        if not self._path.exists():
            return [COLUMNS]
        csv.field_size_limit(MOST_MEGABYTES * 10**6)  # Another column may hold a whole answer.
        is_csv = self._path.suffix.lower() == ".csv"
        rows = list(csv.reader(io.StringIO(read_text(self._path, MOST_MEGABYTES)))) if is_csv else []
        if not rows or not set(COLUMNS) <= set(rows[0]):
            fix = f"save it as votes.csv with the columns {', '.join(COLUMNS)}, separated by commas."
            raise InputError(Problem(self._path, "", "the judge's votes cannot be added to this table.", fix))
        return rows
