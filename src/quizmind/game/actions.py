"""All that can happen in a room.

An action names the ``round`` or the ``turn`` that it is meant for. If that has passed, as after a
double click or on a slow network, it does nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from quizmind.coach.players import Player
from quizmind.game.settings import Settings
from quizmind.questions import Bonus, Tossup


@dataclass(frozen=True)
class Tick:
    """Time has passed: read the next word, or end a wait, if that is due."""


@dataclass(frozen=True)
class Knock:
    """Ask to be let in."""

    name: str
    team: str = ""
    plays: bool = True  # or only watches


@dataclass(frozen=True)
class Presence:
    is_here: bool


@dataclass(frozen=True)
class Buzz:
    round: int
    words: int | None = None  # on the player's screen, which never earns them an earlier buzz


@dataclass(frozen=True)
class Answer:
    turn: int
    text: str  # nothing, to pass


@dataclass(frozen=True)
class SitOut:
    """The opponent can't fairly play this question."""

    round: int


class ByHost:
    """Only the host may take the actions below."""


@dataclass(frozen=True)
class Admit(ByHost):
    """Seat somebody who knocked, or change a seat."""

    person: int
    name: str
    team: str = ""
    plays: bool = True
    history: Player | None = None


@dataclass(frozen=True)
class Remove(ByHost):
    person: int


@dataclass(frozen=True)
class Start(ByHost):
    tossups: Sequence[Tossup]
    bonuses: Sequence[Bonus] = ()
    has_opponent: bool = False


@dataclass(frozen=True)
class Redeal(ByHost):
    """Replace the questions that are still to come."""

    tossups: Sequence[Tossup]
    bonuses: Sequence[Bonus]


@dataclass(frozen=True)
class Pause(ByHost):
    is_paused: bool


@dataclass(frozen=True)
class Next(ByHost):
    round: int


@dataclass(frozen=True)
class Skip(ByHost):
    round: int


@dataclass(frozen=True)
class Overrule(ByHost):
    round: int
    attempt: int
    right: bool


@dataclass(frozen=True)
class Configure(ByHost):
    settings: Settings


@dataclass(frozen=True)
class Spoke(ByHost):
    """The host's voice has begun this many words of a phrase. More than it has means the end."""

    round: int
    phrase: int
    words: int


@dataclass(frozen=True)
class End(ByHost):
    """Stop the match where it is."""


Action = Tick | Knock | Presence | Buzz | Answer | SitOut | ByHost
