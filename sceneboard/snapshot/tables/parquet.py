"""Reads Parquet, with any index as ordinary columns."""

from pathlib import Path

import pandas as pd

from sceneboard.problems import InputError, Problem, require_extra


def read_parquet(path: Path) -> pd.DataFrame:
    require_extra("parquet", "pyarrow", path)
    from pyarrow import ArrowException, parquet

    try:
        frame: pd.DataFrame = parquet.read_table(path).to_pandas(ignore_metadata=True)
    except (ArrowException, OSError) as error:
        raise InputError(Problem(path, "", f"this is not Parquet: {error}", "export it again.")) from error
    frame.index += 1
    return frame.drop(columns="__index_level_0__", errors="ignore")
