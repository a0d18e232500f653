"""What the audit says of one question."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.options import giveaway, same_options
from quizmind.exams.solver import Solution

KINDS = {
    "conflict": "with clashing keys",
    "options": "with two right options",
    "key": "with a doubtful key",
    "duplicate": "repeated",
    "guessable": "guessable",
    "picture": "needing a picture",
    "uncovered": "not covered by the notes",
}

_CONFIDENT = 0.8
_LEAST_LEAD = 1.005  # over chance
_MOST_NAMED = 5


@dataclass(frozen=True)
class Finding:
    solution: Solution
    duplicates: tuple[str, ...] = ()  # the ids of the questions that ask the same
    conflicts: tuple[str, ...] = ()  # those of them that have another key
    both_right: tuple[int, int] | None = None  # by the reader
    uncovered: bool = False
    is_beyond_solver: bool = False  # a calculation, at which the reader does no better than chance

    @property
    def is_sure(self) -> bool:
        """Whether the solver's answer would do as a key."""
        is_blind = self.is_beyond_solver or self.solution.question.needs_picture
        return not is_blind and self.solution.probabilities[self.solution.choice] >= _CONFIDENT

    @property
    def confirms_key(self) -> bool:
        return self.solution.credit == 1 and not (self.is_beyond_solver or self.is_unanswered)

    @property
    def is_unanswered(self) -> bool:
        """As when a chat model refuses. Notes then only break the tie."""
        chances = self.solution.probabilities
        return max(chances) * len(chances) < _LEAST_LEAD

    @property
    def doubt(self) -> float:
        """The probability that the answer isn't the key."""
        key = self.solution.question.key
        return 0.0 if key is None else 1 - self.solution.probabilities[key]

    @property
    def odds_against_key(self) -> float:
        """How much likelier the solver's view is if the key is a slip than if it is right."""
        others = len(self.solution.probabilities) - 1
        return self.doubt / others / max(1 - self.doubt, 1e-9)

    @property
    def guessable(self) -> bool:
        return "guessable" in self.by_kind

    @property
    def flags(self) -> list[str]:
        return list(self.by_kind.values())

    @cached_property
    def by_kind(self) -> dict[str, str]:
        """The flags, worst first."""
        question = self.solution.question
        repeats = [other for other in self.duplicates if other not in self.conflicts]
        found = {
            "conflict": self.conflicts
            and f"It asks the same as {_named(self.conflicts)}, with another key.",
            "options": self._two_right(),
            "key": self._doubtful_key(),
            "duplicate": repeats and f"It repeats {_named(tuple(repeats))}.",
            "guessable": giveaway(question),
            "picture": question.needs_picture and "It needs a picture, which the solver can't see.",
            "uncovered": self.uncovered and "The notes don't seem to cover it.",
        }
        return {kind: str(flag) for kind, flag in found.items() if flag}

    def as_json(self) -> dict[str, Any]:
        question = self.solution.question
        return self.solution.as_json() | {
            "question": question.stem,
            "key": None if question.key is None else question.labels[question.key],
            "doubt": self.doubt,
            "guessable": self.guessable,
            "duplicates": self.duplicates,
            "uncovered": self.uncovered,
            "flags": self.flags,
            "flag_kinds": list(self.by_kind),
        }

    def _doubtful_key(self) -> str:
        solution, question = self.solution, self.solution.question
        if question.key is None or solution.credit or self.is_beyond_solver:
            return ""
        chance = solution.probabilities[solution.choice]
        if self.odds_against_key <= limits()["key"] and round(chance, 2) < _CONFIDENT:
            return ""
        return (
            f"The key may be wrong: the solver gives {solution.label} {chance:.0%}, and "
            f"{question.labels[question.key]} {1 - self.doubt:.0%}."
        )

    def _two_right(self) -> str:
        question = self.solution.question
        if same := same_options(question):
            return (
                f"Options {question.labels[same[0]]} and {question.labels[same[1]]} are the same."
            )
        if self.both_right and question.key in (None, *self.both_right):
            first, second = (question.labels[at] for at in self.both_right)
            return f"Options {first} and {second} may both be right."
        return ""


def _named(ids: tuple[str, ...]) -> str:
    more = f" and {len(ids) - _MOST_NAMED:,} more" if len(ids) > _MOST_NAMED else ""
    return f"question{'s' if len(ids) > 1 else ''} {', '.join(ids[:_MOST_NAMED])}{more}"
