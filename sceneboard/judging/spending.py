"""What a judge has cost in one snapshot, over all sittings. It never counts toward a model's cost."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from pydantic import BaseModel, NonNegativeInt

from sceneboard.model.settings import SiteConfig
from sceneboard.model.trial import path_part
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.judged import JUDGING
from sceneboard.snapshot.columns import TOKENS
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.price_list import PriceList
from sceneboard.suites.judge.records import read_record, write_record


class _Spent(BaseModel):
    tokens: dict[str, NonNegativeInt] = {}


class JudgeSpending:
    def __init__(self, folder: Path, config: SiteConfig, judge: str, limit: float | None) -> None:
        """Raises InputError if there is a `limit`, in USD, but no price."""
        self._path, self._limit = folder / JUDGING / "spending" / f"{path_part(judge)}.json", limit
        self._prices = PriceList(config, "")
        self._price_name = self._prices.price_name(judge)
        if limit is not None and not self._prices.in_force(self._price_name):
            fix = f"add '{judge}' under `prices`, with its `input` and `output` per million tokens."
            raise InputError(Problem(site_file(folder), "", "a spending limit needs the judge's price.", fix))
        fix = "delete it, to count from nothing."
        stored = read_record(self._path, folder, _Spent, fix) if self._path.exists() else _Spent()
        self._tokens, self._is_metered = Counter(stored.tokens), True

    @property
    def usd(self) -> float | None:
        """At the list price in site.yaml. None without one."""
        if not self._prices.in_force(self._price_name):
            return None
        counts = pd.DataFrame([{name: self._tokens[name] for name in TOKENS}]).assign(
            file=str(self._path), row=1
        )
        return float(self._prices.usd(counts, pd.Series([self._price_name]), Problems())[0])

    @property
    def reason_to_stop(self) -> str:
        """Why no further call may start, or ''."""
        if self._limit is None:
            return ""
        if not self._is_metered:
            return "the provider reports no usage, so --max-cost cannot be kept. Run without it."
        return f"--max-cost of ${self._limit:,.2f} is reached." if (self.usd or 0) >= self._limit else ""

    def add(self, tokens: Mapping[str, int]) -> None:
        """Count one call. `tokens` is empty if the provider did not say."""
        self._is_metered &= any(tokens.values())
        self._tokens.update(tokens)
        write_record(self._path, _Spent(tokens=self._tokens))
