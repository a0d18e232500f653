"""What the host of a room may change."""

from dataclasses import dataclass, field

from quizmind.errors import QuizmindError
from quizmind.rules.scoring import Rules

_MOST_POINTS = 1_000_000
_LONGEST_WAIT = 120  # seconds


@dataclass(frozen=True)
class Settings:
    rules: Rules = field(default_factory=Rules)  # a question keeps those that it began with
    bounces: bool = False  # whether a missed bonus part goes to the next side
    speed: float = 260  # words a minute
    buzz_seconds: float = 5  # after a tossup's last word
    answer_seconds: float = 10  # after a buzz
    bonus_seconds: float = 15  # after a part's last word
    voice: bool = False  # whether the host's screen reads aloud

    def __post_init__(self) -> None:
        waits = self.buzz_seconds, self.answer_seconds, self.bonus_seconds
        if not all(1 <= wait <= _LONGEST_WAIT for wait in waits):
            raise QuizmindError(f"Give each time as 1 to {_LONGEST_WAIT} seconds.")
        if not 60 <= self.speed <= 1200:
            raise QuizmindError("Give a speed of 60 to 1,200 words a minute.")
        if any(abs(points or 0) > _MOST_POINTS for points in vars(self.rules).values()):
            raise QuizmindError(f"Give at most {_MOST_POINTS:,} points.")
