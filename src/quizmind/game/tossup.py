"""A tossup in play."""

from quizmind.answers.names import Mention
from quizmind.coach.results import Finished
from quizmind.game.reading import Reading
from quizmind.game.rounds import BREATH, OPPONENTS_PAUSE, Attempt, Round, Table
from quizmind.game.seats import Seat
from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud


class TossupRound(Round):
    def __init__(self, table: Table, tossup: Tossup, place: int, now: float) -> None:
        self.question, self.aloud = tossup, ReadAloud(tossup.text)
        self.place = place  # in its match, from 1
        self.is_revealed = False  # it stays so if an overruling gives the opponent another chance
        super().__init__(table, Reading(self.aloud.styled_words), now)

    @property
    def winner(self) -> Attempt | None:
        rights = (attempt for attempt in self.attempts if attempt.right)
        return None if self.is_skipped else next(rights, None)

    def is_in(self, seat: Seat) -> bool:
        """A wrong answer locks out the whole side, and nobody who has seen the answer may buzz."""
        is_out = self.opponent_sits_out if seat.is_opponent else self.is_revealed
        has_tried = any(each.seat is seat or each.side == seat.side for each in self.attempts)
        return seat.plays and not is_out and not has_tried

    @property
    def people_are_in(self) -> bool:
        return any(self.is_in(seat) for seat in self.table.seats if not seat.is_opponent)

    def can_buzz(self, seat: Seat) -> bool:
        return (
            bool(self.reading.read) and not self.is_done and not self.answering and self.is_in(seat)
        )

    def buzz(self, seat: Seat, now: float) -> None:
        self._open_turn(seat.side, seat)
        self.reading.interrupt()
        self._give_time(seat, now)

    def answer(self, seat: Seat, given: str, now: float) -> None:
        heard = self.aloud.heard_with_mark(self.reading.read)
        right = self._judge(seat, given, Mention.of(self.question), heard)
        if right is None:
            self._give_time(seat, now)
        else:
            self._rule(right, now)

    def step(self, now: float) -> None:
        if self.answering:
            self._rule(False, now)
        elif self.reading.is_over:
            self._finish()
        elif self.reading.is_at_end:
            self._last_call(now)
        else:
            self._wait(self.reading.advance(self.table.settings), now)

    def overruled(self, attempt: Attempt, now: float) -> None:
        if self.winner:
            self._finish()

    def skip(self) -> None:
        if (
            self.is_revealed
        ):  # it has been played, and only the opponent's second chance is cut short
            self._stop()
        super().skip()

    def reopen(self, now: float) -> None:
        """For the opponent, which alone hasn't seen the answer."""
        if self.is_done and not self.winner and self.is_in(self.table.seats.opponent):
            self._last_call(now)

    def reseated(self, now: float) -> None:
        """A player who is removed loses the buzz, with no ruling."""
        holder = self.answering.seat if self.answering else None
        if holder and holder not in self.table.seats.players():
            self._go_on(now)

    def points(self, attempt: Attempt) -> float:
        """Only the first wrong buzz is a neg, and nothing after the first right one counts."""
        if self.is_skipped or (attempt.right and attempt is not self.winner):
            return 0
        is_first = attempt is self.attempts[0]
        return self.rules.points(
            self.aloud.marks, attempt.at, right=attempt.right, is_first=is_first
        )

    def result(self, seat: Seat) -> Finished:
        """For a player's history."""
        own = next((attempt for attempt in self.attempts if attempt.seat is seat), None)
        return Finished(
            words=len(self.aloud),
            buzz_word=own.at if own else None,
            given=own.given if own else None,
            won=own is not None and own is self.winner,
            points=self.points(own) if own else 0,
            heard=self.winner.at if self.winner else None,
        )

    def _give_time(self, seat: Seat, now: float) -> None:
        if seat.is_opponent:
            self._wait(OPPONENTS_PAUSE, now)
        else:
            self._count_down(self.table.settings.answer_seconds, now)

    def _rule(self, right: bool, now: float) -> None:
        assert self.answering
        turn = self.answering
        self.attempts.append(
            Attempt(turn.side, turn.seat, turn.said, right, self.reading.read, bool(turn.prompts))
        )
        if right:
            self._finish()
        else:
            self._go_on(now)

    def _go_on(self, now: float) -> None:
        self.answering = None
        if not any(map(self.is_in, self.table.seats)):
            self._finish()
        elif self.reading.is_at_end:
            self._last_call(now)
        else:
            self._wait(BREATH, now)

    def _last_call(self, now: float) -> None:
        self.reading.finish()
        if self.people_are_in:
            self._count_down(self.table.settings.buzz_seconds, now)
        else:
            self._wait(BREATH, now)

    def _finish(self) -> None:
        self._stop()
        self.reading.finish()
        self.is_revealed = True
