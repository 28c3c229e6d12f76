"""Whatever types a Parquet writer chose, the trials are the same."""

from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.snapshots import standings_of

TRIALS = pd.DataFrame(
    {"model": ["a", "a", "b", "b"], "case": ["1", "2", "1", "2"], "score": [0.7, 0.7, 0.1, None]}
)


def outcome(folder):
    (board,) = standings_of(folder)[0].boards
    return (
        [case.id for case in board.results.cases],
        [(row.model.id, row.score.value) for row in board.rows],
        [each.model.id for each in board.excluded],
    )


@pytest.mark.parametrize(
    "frame",
    [
        TRIALS.set_index(["model", "case"]),
        TRIALS.set_index("model", drop=False),
        TRIALS.set_axis([7, 3, 3, 9]),
        TRIALS.astype({"model": pd.CategoricalDtype(["unused", "b", "a"]), "score": "category"}),
        TRIALS.astype({"score": "float32"}),
        TRIALS.astype({"score": "Float32", "case": "Int64", "model": "string"}),
        TRIALS.astype({"case": "float32"}),
        TRIALS.assign(status=None, cost=None, run=None, tags=[[1], [], None, [2, 3]]),
        TRIALS.assign(score=[Decimal("0.70"), Decimal("0.70"), Decimal("0.10"), None]),
        TRIALS.pivot_table(index="case", columns="model", values="score"),
        TRIALS.pivot_table(index="case", columns="model", values="score").astype("float32"),
    ],
)
def test_pandas_types_and_indexes(tmp_path, frame):
    frame.to_parquet(tmp_path / "data.parquet")
    assert outcome(tmp_path) == (["1", "2"], [("a", 0.7)], ["b"])


def test_an_index_that_pandas_keeps_only_in_its_metadata_still_names_the_cases(tmp_path):
    wide = pd.DataFrame({"a": [0.7, 0.7], "b": [0.1, None]}, index=pd.RangeIndex(1, 3, name="case"))
    wide.to_parquet(tmp_path / "data.parquet")
    assert outcome(tmp_path) == (["1", "2"], [("a", 0.7)], ["b"])


def test_long_whole_ids_keep_their_digits_beside_an_empty_row(tmp_path):
    ids = [2**60 + 1, 2**60 + 2]
    table = pa.table({"model": ["a", "a", None], "case": [*ids, None], "score": [True, False, None]})
    parquet.write_table(table, tmp_path / "data.parquet")
    assert outcome(tmp_path) == (list(map(str, ids)), [("a", 0.5)], [])
