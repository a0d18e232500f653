"""The questions that matches are drawn from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from quizmind.coach.recording import Met, identity
from quizmind.data.filters import FIELDS, Filters
from quizmind.questions import Bonus, Question, Tossup
from quizmind.tossups.library.reading import Column, Library, Mask
from quizmind.tossups.models import playable

Asked = TypeVar("Asked", bound=Tossup | Bonus)

_LOOKED_AT = 500  # unmet questions, in search of some that the opponent may play


@dataclass(frozen=True)
class Stock:
    """Questions by number, with their details in columns, so that only those drawn need reading."""

    columns: dict[str, Column]
    is_tossup: Mask
    load: Callable[[int], Iterable[Tossup | Bonus]]

    @classmethod
    def of(cls, questions: Sequence[Question]) -> "Stock":
        own = [question for question in questions if isinstance(question, Tossup | Bonus)]
        columns = {field: Column.of([getattr(q, field) for q in own]) for field in FIELDS}
        is_tossup = np.array([isinstance(question, Tossup) for question in own], bool)
        return cls(columns, is_tossup, lambda number: [own[number]])

    @classmethod
    def of_library(cls, library: Library) -> "Stock":
        return cls(
            library.columns,
            library.is_tossup,
            lambda n: playable(library.questions([n]), "the library"),
        )

    def fits(self, filters: Filters) -> Mask:
        picked = np.ones(len(self.is_tossup), bool)
        for field in filters.fields:
            values, codes = self.columns[field]
            picked &= np.array([filters.allows(field, value) for value in values], bool)[codes]
        return picked


class Pool:
    def __init__(self, stocks: Sequence[Stock], filters: Filters | None = None) -> None:
        self._stocks = [(stock, stock.fits(filters or Filters())) for stock in stocks]

    def choices(self) -> dict[str, Any]:
        """What the filters can be set to, with the tossups that each subject has."""
        sizes: dict[str, Counter[Any]] = {field: Counter() for field in FIELDS}
        subjects: set[tuple[str, str]] = set()
        for stock, allowed in self._stocks:
            tossups = allowed & stock.is_tossup
            for field, (values, codes) in stock.columns.items():
                sizes[field].update(
                    dict(zip(values, np.bincount(codes[tossups]).tolist(), strict=False))
                )
            (wide, wide_codes), (narrow, narrow_codes) = (
                stock.columns["category"],
                stock.columns["subcategory"],
            )
            pairs = set(
                zip(wide_codes[tossups].tolist(), narrow_codes[tossups].tolist(), strict=True)
            )
            subjects |= {(wide[first], narrow[second]) for first, second in pairs}
        return {field: sorted(filter(None, +counts)) for field, counts in sizes.items()} | {
            "sizes": {field: +sizes[field] for field in ("category", "subcategory")},
            "subjects": sorted(subjects),
            "tossups": sizes["set"].total(),
        }

    def questions(
        self, kind: type[Asked], filters: Filters, *, is_shuffled: bool
    ) -> Iterator[Asked]:
        numbers = [
            np.flatnonzero(allowed & stock.fits(filters) & (stock.is_tossup == (kind is Tossup)))
            for stock, allowed in self._stocks
        ]
        stocks = np.arange(len(numbers)).repeat(list(map(len, numbers)))
        places = np.column_stack([stocks, np.concatenate(numbers)])
        order = (
            np.random.default_rng().permutation(len(places)) if is_shuffled else range(len(places))
        )
        for at in order:
            stock, number = places[at].tolist()
            yield from (q for q in self._stocks[stock][0].load(number) if isinstance(q, kind))


def draw(
    shuffled: Iterable[Asked],
    count: int,
    met: Mapping[int, Met],
    is_sat_out: Callable[[Asked], bool],
) -> list[Asked]:
    """First those that nobody has met, and then those that the fewest met, longest ago."""
    fair: dict[int, Asked] = {}
    unfair: dict[int, Asked] = {}
    again: dict[int, Asked] = {}
    for question in shuffled:
        key = identity(question)
        if key in met:
            again[key] = question
        else:
            (unfair if is_sat_out(question) else fair)[key] = question
        if len(fair) >= count or len(unfair) >= max(count, _LOOKED_AT):
            break
    repeats = (again[key] for key in sorted(again, key=met.__getitem__))
    return [*fair.values(), *unfair.values(), *repeats][:count]
