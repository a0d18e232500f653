"""Who is in a room, and on which side.

A person is a browser's number. A seat outlasts it, so a player on a new phone keeps their score.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from quizmind.coach.players import Player, name_key
from quizmind.errors import QuizmindError
from quizmind.game.actions import Admit, Knock
from quizmind.runtime.progress import printable

HOST, OPPONENT = 0, 1  # as persons, and as seats. Guests have higher numbers
MOST_SEATS = 40
MOST_WAITING = 40
LONGEST_NAME = 40  # characters, as a guest gives it

Side = str | int  # a team's name, or the seat of somebody who plays alone


@dataclass(eq=False)
class Seat:
    number: int
    name: str
    person: int | None  # None once they are removed
    team: str = ""
    plays: bool = True
    history: Player | None = None
    is_here: bool = True

    @property
    def side(self) -> Side:
        return self.team or self.number

    @property
    def is_opponent(self) -> bool:
        return self.number == OPPONENT


class Seats:
    def __init__(self) -> None:
        self.all = [
            Seat(HOST, "Host", HOST, plays=False),
            Seat(OPPONENT, "Opponent", OPPONENT, plays=False),
        ]
        self.waiting: dict[int, Knock] = {}

    def __iter__(self) -> Iterator[Seat]:
        return (seat for seat in self.all if seat.person is not None)

    @property
    def opponent(self) -> Seat:
        return self.all[OPPONENT]

    def of(self, person: int) -> Seat | None:
        return next((seat for seat in self if seat.person == person), None)

    def named(self, name: str) -> Seat | None:
        return next((seat for seat in self.all if name_key(seat.name) == name_key(name)), None)

    def players(self) -> list[Seat]:
        """The opponent comes last."""
        return sorted((seat for seat in self if seat.plays), key=lambda seat: seat.is_opponent)

    def sides(self) -> list[Side]:
        return list(dict.fromkeys(seat.side for seat in self.players()))

    def name_of(self, side: Side) -> str:
        return side if isinstance(side, str) else self.all[side].name

    def knock(self, person: int, knock: Knock) -> None:
        name, team = _tidy(knock.name), _tidy(knock.team)
        if not name or max(len(name), len(team)) > LONGEST_NAME:
            raise QuizmindError(f"Give a name, and any team, of up to {LONGEST_NAME} characters.")
        self._vacant(name)
        if len(self.waiting) >= MOST_WAITING:
            raise QuizmindError("Too many people are waiting. Try again in a moment.")
        self.waiting[person] = Knock(name, team, knock.plays)

    def admit(self, wanted: Admit) -> None:
        name, seat = _tidy(wanted.name), self.of(wanted.person)
        if not name:
            raise QuizmindError("Give the seat a name.")
        if wanted.person == OPPONENT or not (seat or wanted.person in self.waiting):
            raise QuizmindError(f"{name} has left.")
        if seat and self.named(name) not in (None, seat):
            raise _taken(name)
        seat = seat or self._vacant(name)
        history = wanted.history if wanted.plays else None
        for other in self.players():
            if other is not seat and history and other.history and other.history.id == history.id:
                raise QuizmindError(f"{other.name}'s seat writes to that history. Pick another.")
        if (not seat or seat.person is None) and len(list(self)) >= MOST_SEATS:
            raise QuizmindError(f"A room has {MOST_SEATS} seats. Remove somebody, or open another.")
        if not seat:
            seat = Seat(len(self.all), name, wanted.person)
            self.all.append(seat)
        if self.waiting.pop(wanted.person, None):
            seat.person, seat.is_here = wanted.person, True
        seat.name, seat.team = name, self._team(wanted.team)
        seat.plays, seat.history = wanted.plays, history if wanted.plays else seat.history

    def remove(self, person: int) -> None:
        if person in (HOST, OPPONENT):
            raise QuizmindError("Only a guest can be removed.")
        self.waiting.pop(person, None)
        if seat := self.of(person):
            seat.person, seat.is_here = None, False

    def _vacant(self, name: str) -> Seat | None:
        """The seat that somebody with this name would come back to."""
        seat = self.named(name)
        if seat and (seat.is_here or seat.number == HOST):
            raise _taken(name)
        return seat

    def _team(self, name: str) -> str:
        """As its first member spelled it."""
        same = (seat.team for seat in self.all if name_key(seat.team) == name_key(name))
        return next(same, _tidy(name))


def _tidy(name: str) -> str:
    return " ".join(printable(name).split())


def _taken(name: str) -> QuizmindError:
    return QuizmindError(
        f"Somebody here is called {name}. Add an initial or, if that is you on another device, "
        "close the page there first."
    )
