"""Turns token counts into USD, at the list prices that were in force when a track was run."""

import datetime

import numpy as np
import pandas as pd

from sceneboard.model.settings import Price, SiteConfig
from sceneboard.problems import Problems
from sceneboard.snapshot.joining import report_trials
from sceneboard.snapshot.tokens import Tokens
from sceneboard.snapshot.variant_ids import plain_id
from sceneboard.standings.figures import Floats

HOUR_LONG_WRITE_FACTOR = 2
"""Times the input price: what Anthropic, whose logs alone tell these writes apart, charges for them."""


class PriceList:
    def __init__(self, config: SiteConfig, track_id: str) -> None:
        self._config = config
        track_date = config.tracks[track_id].date if track_id in config.tracks else None
        self._today = track_date or config.date or datetime.date.max
        self.dates_used: set[datetime.date] = set()

    def price_name(self, model: str) -> str:
        """The model's entry under `prices`. A variant that `import` named falls back on its plain id's."""
        models = self._config.models
        own, plain = (
            (models[name].price if name in models else "") or name for name in (model, plain_id(model))
        )
        return own if own in self._config.prices else plain

    def usd(self, tokens: pd.DataFrame, names: "pd.Series[str]", problems: Problems) -> Floats:
        """Each row's cost at the price that `names` gives it; NaN without a price, or without counts."""
        total_in, cached, written, total_out, reasoning, lasting = (
            tokens.reindex(columns=Tokens._fields).to_numpy(float).T
        )
        cached, written, reasoning, lasting = np.nan_to_num([cached, written, reasoning, lasting])
        message = (
            "there are more cached and cache-write tokens than input tokens, or more reasoning than output."
        )
        fix = "count cached tokens within input_tokens, and reasoning within output_tokens."
        report_trials(problems, tokens[(cached + written > total_in) | (reasoning > total_out)], message, fix)

        codes, distinct = pd.factorize(names)
        rates = np.array([self._rates(name) for name in distinct]).reshape(-1, len(Tokens._fields))[codes]
        counts = np.column_stack(
            [
                total_in - cached - written,
                cached,
                written - lasting,
                total_out - reasoning,
                reasoning,
                lasting,
            ]
        )
        return np.where(counts == 0, 0, counts * rates).sum(axis=1) / 1e6  # type: ignore[no-any-return]

    def _rates(self, name: str) -> list[float]:
        """In the order of the fields of Tokens."""
        price = self.in_force(name)
        if price is None:
            return [np.nan] * len(Tokens._fields)
        self.dates_used |= {price.date} if price.date else set()
        return [
            price.input,
            price.input if price.cached_input is None else price.cached_input,
            price.input if price.cache_write is None else price.cache_write,
            price.output,
            price.output if price.reasoning is None else price.reasoning,
            HOUR_LONG_WRITE_FACTOR * price.input if price.cache_write_1h is None else price.cache_write_1h,
        ]

    def in_force(self, name: str) -> Price | None:
        """The latest price on or before the track's date, else the earliest one after it."""
        prices = sorted(self._config.prices.get(name, []), key=lambda price: price.date or datetime.date.min)
        past = [price for price in prices if (price.date or datetime.date.min) <= self._today]
        return past[-1] if past else next(iter(prices), None)
