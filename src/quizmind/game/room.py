"""A room, as a state machine. Solo play is a room with one person."""

from dataclasses import replace

from quizmind.answers.judging import KnowsAnswers
from quizmind.errors import QuizmindError
from quizmind.game import actions
from quizmind.game.match import AnyRound, Match
from quizmind.game.rounds import Table
from quizmind.game.seats import HOST, Seat
from quizmind.game.settings import Settings
from quizmind.game.tossup import TossupRound

LONGEST_ANSWER = 500  # characters
_STALE_BUZZ = 3  # seconds on its way, by when the player has given it up


class Room:
    """Whoever runs it applies a ``Tick`` when ``due`` comes, and people's actions as they arrive."""

    def __init__(
        self, settings: Settings | None = None, knowledge: KnowsAnswers | None = None
    ) -> None:
        self.table = Table(settings or Settings(), knowledge)
        self.seats = self.table.seats
        self.match: Match | None = None
        self._paused_at: float | None = None
        self._paused_for = 0.0

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    @property
    def round(self) -> AnyRound | None:
        """The question that is on the screens."""
        return self.match.round if self.match and not self.match.is_over else None

    @property
    def due(self) -> float | None:
        if self.is_paused or not self.round or self.round.due is None:
            return None
        return self.round.due + self._paused_for

    def clock(self, now: float) -> float:
        """The time, less all pauses."""
        return (now if self._paused_at is None else self._paused_at) - self._paused_for

    def can_buzz(self, seat: Seat) -> bool:
        """Somebody who is alone in the room may buzz out of a pause."""
        is_alone = all(other is seat or other.is_opponent for other in self.seats)
        is_open = isinstance(self.round, TossupRound) and self.round.can_buzz(seat)
        return is_open and (is_alone or not self.is_paused)

    def apply(self, player: int, action: actions.Action, now: float) -> None:
        """An action that comes too late does nothing. One that isn't allowed raises an error."""
        seat = self.seats.of(player)
        if isinstance(action, actions.Tick):
            if self.round and self.due is not None and self.due <= now:
                self.round.step(self.clock(now))
        elif isinstance(action, actions.Presence):
            self._come_or_go(player, action.is_here, now)
        elif isinstance(action, actions.Knock) and not seat:
            self.seats.knock(player, action)
        elif not seat:
            raise QuizmindError("The host hasn't let you in.")
        elif isinstance(action, actions.ByHost):
            if player != HOST:
                raise QuizmindError("Only the host can do that.")
            self._host(action, now)
        elif self.round:
            self._play(seat, self.round, action, now)
        if self.round:
            self.round.note_hearers()

    def _play(self, seat: Seat, current: AnyRound, action: actions.Action, now: float) -> None:
        match action:
            case actions.Buzz(number, words) if number == current.number and self.can_buzz(seat):
                assert isinstance(current, TossupRound)
                behind = 0 if words is None else current.reading.read - words
                if behind * 60 / self.table.settings.speed < _STALE_BUZZ:
                    self._pause(False, now)
                    current.buzz(seat, self.clock(now))
            case actions.Answer(turn, text) if current.answering and current.answering.turn == turn:
                if current.answering.is_open_to(seat):
                    current.answer(seat, text[:LONGEST_ANSWER], self.clock(now))
            case actions.SitOut(number) if number == current.number and seat.is_opponent:
                current.opponent_sits_out = True

    def _host(self, action: actions.ByHost, now: float) -> None:
        match action:
            case actions.Admit():
                self.seats.admit(action)
                self._reseated(now)
            case actions.Remove(person):
                self.seats.remove(person)
                self._reseated(now)
            case actions.Configure(settings):
                if self.round and settings.voice != self.table.settings.voice:
                    self.round.reading.interrupt()
                self.table.settings = settings
            case actions.Start():
                self._start(action, now)
            case actions.Overrule(number, attempt, right) if self.match:
                self.match.overrule(number, attempt, right, self.clock(now))
            case _ if self.match and self.round:
                self._moderate(self.match, action, now)

    def _moderate(self, match: Match, action: actions.ByHost, now: float) -> None:
        current = match.round
        match action:
            case actions.Pause(is_paused):
                self._pause(is_paused, now)
            case actions.Skip(number) | actions.Next(number) if number == current.number:
                if current.is_done or isinstance(action, actions.Skip):
                    self._pause(False, now)
                    match.move_on(self.clock(now))
            case actions.Redeal(tossups, bonuses):
                match.tossups[: len(tossups)] = tossups[: len(match.tossups)]
                match.bonuses[: len(bonuses)] = bonuses[: len(match.bonuses)]
            case actions.Spoke(number, phrase, words) if number == current.number:
                if current.reading.follow(phrase, words):
                    current.due = self.clock(now)
            case actions.End():
                self._pause(False, now)
                match.end()

    def _start(self, start: actions.Start, now: float) -> None:
        if self.round:
            raise QuizmindError("A match is in play. End it first.")
        if all(seat.is_opponent for seat in self.seats.players()):
            raise QuizmindError("Nobody is playing yet. Let a player in, or take a seat yourself.")
        self.match = Match(self.table, start.tossups, start.bonuses, self.clock(now))
        self.seats.opponent.plays = start.has_opponent

    def _reseated(self, now: float) -> None:
        if isinstance(self.round, TossupRound):
            self.round.reseated(self.clock(now))

    def _come_or_go(self, person: int, is_here: bool, now: float) -> None:
        if seat := self.seats.of(person):
            seat.is_here = is_here
        elif not is_here:
            self.seats.waiting.pop(person, None)
        if person == HOST and not is_here:
            self._host(actions.Configure(replace(self.table.settings, voice=False)), now)
        attending = (s for s in self.seats if s.is_here and (s.plays or s.number == HOST))
        if self.round and all(seat.is_opponent for seat in attending):
            self._pause(True, now)

    def _pause(self, is_paused: bool, now: float) -> None:
        if is_paused and self.due is not None and self.round:
            self._paused_at = now
            self.round.reading.interrupt()
        elif not is_paused and self._paused_at is not None:
            self._paused_for += now - self._paused_at
            self._paused_at = None
