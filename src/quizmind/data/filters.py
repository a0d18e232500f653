"""Picking questions by category, subcategory, difficulty, year and set."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from quizmind.errors import QuizmindError
from quizmind.questions import Question, year_of
from quizmind.runtime import progress

Names = str | Iterable[str]
Numbers = int | str | Iterable[int | str]
Value = str | int | None
Picked = TypeVar("Picked", bound=Question)

FIELDS = ("category", "subcategory", "difficulty", "year", "set")

_SPAN = re.compile(r"(\d{1,4})?(?: ?([-–]|\.\.) ?(\d{1,4})?)?")
_HIGHEST = 9999
_VALUES_LISTED = 25


class Filters:
    """A question must fit every filter that is given, and any one of that filter's values.

    Args:
        category, subcategory: A name or several, in any letter case.
        difficulty, year: A number or several, or text such as "3,5", "3-5", "2020-" or "-4".
        set: A name or several, with or without the year.
    """

    def __init__(
        self,
        *,
        category: Names = (),
        subcategory: Names = (),
        difficulty: Numbers = (),
        year: Numbers = (),
        set: Names = (),
    ) -> None:
        wanted: dict[str, frozenset[object]] = {
            "category": _names(category),
            "subcategory": _names(subcategory),
            "difficulty": _numbers(difficulty, "difficulty", "3 or 3-5"),
            "year": _numbers(year, "year", "2023, 2020-2023 or 2020-"),
            "set": _names(set),
        }
        self._wanted = {field: values for field, values in wanted.items() if values}

    def __bool__(self) -> bool:
        return bool(self._wanted)

    @property
    def fields(self) -> list[str]:
        """Those that it filters on."""
        return list(self._wanted)

    def uses(self, field: str) -> bool:
        return field in self._wanted

    def allows(self, field: str, value: Value) -> bool:
        """Whether one field's value fits. A missing value fits no filter on that field."""
        if field not in self._wanted:
            return True
        if not isinstance(value, str):
            return value in self._wanted[field]
        names = [value]
        if field == "set" and year_of(value):
            names.append(value.partition(" ")[2])
        return not self._wanted[field].isdisjoint(_names(names))

    def fits(self, question: Question) -> bool:
        return all(self.allows(field, getattr(question, field)) for field in self._wanted)

    def pick(self, questions: list[Picked], source: str) -> list[Picked]:
        """Those that fit. If none does, the error lists the values that there are."""
        picked = questions
        for field in self._wanted if questions else ():
            values = Counter(getattr(question, field) for question in picked)
            allowed = self.among(field, values, source, is_first=picked is questions)
            if lacking := values[None] + values[""]:
                progress.warn(f"{source}: leaving out {lacking:,} that give no {field}")
            picked = [question for question in picked if getattr(question, field) in allowed]
        if len(picked) < len(questions):
            progress.say(f"{source}: {len(picked):,} of {len(questions):,} fit the filters")
        return picked

    def among(
        self, field: str, values: Collection[Value], source: str, is_first: bool
    ) -> frozenset[Value]:
        """Which of a field's values fit. If none does, the error lists them."""
        allowed = frozenset(value for value in values if self.allows(field, value))
        if not allowed:
            others = "" if is_first else " along with the other filters"
            raise QuizmindError(
                f"{source}: no question fits --{field}{others}. {_offer(field, list(values))}"
            )
        return allowed


def _names(given: Names) -> frozenset[object]:
    listed = [given] if isinstance(given, str) else given
    return frozenset(" ".join(name.casefold().split()) for name in listed)


def _numbers(given: Numbers, field: str, example: str) -> frozenset[object]:
    numbers: list[int] = []
    for value in [given] if isinstance(given, int | str) else given:
        for written in str(value).split(","):
            span = _SPAN.fullmatch(written.strip())
            low, dash, high = span.groups() if span else (None, None, None)
            covered = range(int(low or 0), int((high if dash else low) or _HIGHEST) + 1)
            if not (low or high) or not covered:
                raise QuizmindError(
                    f"--{field} {value}: give a number or a rising range, such as {example}."
                )
            numbers += covered
    return frozenset(numbers)


def _offer(field: str, values: Sequence[Value]) -> str:
    known = [str(value) for value in sorted(v for v in values if v is not None and v != "")]
    if not known:
        return f"None of them gives its {field}, so leave that filter out."
    more = f" and {len(known) - _VALUES_LISTED:,} more" if len(known) > _VALUES_LISTED else ""
    return f"Choose among {', '.join(known[:_VALUES_LISTED])}{more}."
