"""What tossups and bonuses in play have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.judging import KnowsAnswers, judge
from quizmind.answers.lines import LONGEST_LINE
from quizmind.answers.names import Mention
from quizmind.answers.ruling import Judgement
from quizmind.game.reading import Reading
from quizmind.game.seats import Seat, Seats, Side
from quizmind.game.settings import Settings

BREATH = 1.0  # seconds before the reading starts, or goes on after a wrong answer
GRACE = 1.0  # after the time that is shown, for what was typed by then to arrive
OPPONENTS_PAUSE = 1.2  # before it answers

_MOST_PROMPTS = 3


@dataclass
class Table:
    """What every round in a room shares. ``knowledge`` is a model for the judge to consult."""

    settings: Settings
    knowledge: KnowsAnswers | None = None
    seats: Seats = field(default_factory=Seats)
    numbers: Iterator[int] = field(default_factory=lambda: count(1))  # of rounds and turns


@dataclass
class Attempt:
    side: Side
    seat: Seat | None  # None if a team let the time run out
    given: str
    right: bool
    at: int  # the words read of a tossup, or the clue of a bonus
    was_prompted: bool = False
    is_overruled: bool = False


@dataclass
class Answering:
    """A side's turn to answer, through any prompts."""

    turn: int
    side: Side
    seat: Seat | None  # in a bonus, anybody on the side may answer
    prompts: list[Judgement] = field(default_factory=list)
    said: str = ""

    def is_open_to(self, seat: Seat) -> bool:
        return seat is self.seat if self.seat else seat.plays and seat.side == self.side


class Round(ABC):
    """Times are in seconds, on the room's clock, which stands still during a pause."""

    def __init__(self, table: Table, reading: Reading, now: float) -> None:
        self.table, self.reading = table, reading
        self.number, self.rules = next(table.numbers), table.settings.rules
        self.attempts: list[Attempt] = []
        self.answering: Answering | None = None
        self.due: float | None = now + BREATH  # when ``step`` is to be called. None once it is done
        self.countdown: float | None = None  # the length of this wait, if players see it run down
        self.hearers: dict[Seat, Side] = {}  # the people who were there for any of it
        self.opponent_sits_out = False
        self.is_skipped = False
        self.note_hearers()

    @property
    def is_done(self) -> bool:
        return self.due is None

    @abstractmethod
    def step(self, now: float) -> None:
        """Do what is due."""

    @abstractmethod
    def answer(self, seat: Seat, given: str, now: float) -> None: ...

    @abstractmethod
    def overruled(self, attempt: Attempt, now: float) -> None:
        """Follow up a change to an attempt's ruling."""

    @abstractmethod
    def points(self, attempt: Attempt) -> float: ...

    def note_hearers(self) -> None:
        if not self.is_done:
            for seat in self.table.seats.players():
                if seat.is_here and not seat.is_opponent:
                    self.hearers.setdefault(seat, seat.side)

    def skip(self) -> None:
        if not self.is_done:
            self.is_skipped = True
            self._stop()

    def _stop(self) -> None:
        self.answering = self.due = self.countdown = None
        self.reading.interrupt()

    def _wait(self, seconds: float, now: float) -> None:
        self.due, self.countdown = now + seconds, None

    def _count_down(self, seconds: float, now: float) -> None:
        self.due, self.countdown = now + seconds + (GRACE if self.answering else 0), seconds

    def _open_turn(self, side: Side, seat: Seat | None) -> None:
        self.answering = Answering(next(self.table.numbers), side, seat)

    def _judge(self, seat: Seat, given: str, mention: Mention, heard: str) -> bool | None:
        """None asks for more. After a prompt, the reply may stand alone or complete what was said."""
        answering, knowledge = self.answering, self.table.knowledge
        assert answering
        earlier, answering.said = answering.said, f"{answering.said} {given}".strip()
        if not given.strip():
            return False
        if seat.is_opponent:
            answering.said = given  # a whole name each time
            rulings = [Judgement(rule_on_guess(mention, given, heard, knowledge))]
        else:
            tries = [given, f"{earlier} {given}", f"{given} {earlier}"] if earlier else [given]
            line = mention.line[:LONGEST_LINE]
            rulings = [
                judge(line, each, heard, question=mention.text, model=knowledge) for each in tries
            ]
        if any(ruling.verdict == "accept" for ruling in rulings):
            return True
        if rulings[0].verdict != "prompt" or len(answering.prompts) >= _MOST_PROMPTS:
            return False
        answering.prompts.append(rulings[0])
        answering.turn = next(self.table.numbers)
        return None
