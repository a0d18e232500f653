"""Weaker opponents, made from a strong one."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizmind.errors import QuizmindError
from quizmind.runtime.store import short_hash
from quizmind.tossups.guesser import Decision

_BLANK = Decision("", 0.0, buzz=False)


@dataclass(frozen=True)
class Level:
    forgets: float  # the share of answers that it can't name; always the same ones
    lag: int  # how many words it is behind the moderator

    def recalls(self, decision: Decision) -> Decision:
        return _BLANK if short_hash(decision.answer) / 2**64 < self.forgets else decision

    def _after(self, decisions: Sequence[Decision], words: int, is_end: bool) -> Decision:
        """What it would do after some words, given the full model's decision after each."""
        heard = words if is_end else words - self.lag
        return self.recalls(decisions[heard - 1]) if heard > 0 else _BLANK

    def apply(self, decisions: Sequence[Decision]) -> list[Decision]:
        counts = range(1, len(decisions) + 1)
        return [self._after(decisions, words, words == len(decisions)) for words in counts]


LEVELS = {
    "novice": Level(0.55, 30),
    "club": Level(0.35, 18),
    "varsity": Level(0.15, 8),
    "full": Level(0, 0),
}


def level_named(name: str) -> Level:
    if name not in LEVELS:
        raise QuizmindError(f"there is no level {name!r}. Use one of {', '.join(LEVELS)}.")
    return LEVELS[name]
