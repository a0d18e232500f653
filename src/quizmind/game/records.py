"""What a match puts into its players' histories."""

from quizmind.coach.recording import Record
from quizmind.coach.results import AnsweredPart
from quizmind.game.bonus import BonusRound
from quizmind.game.match import AnyRound, Match
from quizmind.game.seats import Seat


def records(match: Match) -> dict[str, Record]:
    """One for each question and each person who heard it. A key keeps its meaning through overrulings."""
    return {
        f"{match.id} {played.number} {seat.number}": _record(played, seat)
        for played in match.rounds
        for seat in played.hearers
    }


def _record(played: AnyRound, seat: Seat) -> Record:
    if isinstance(played, BonusRound):
        return Record(seat.history, played.question, parts=_parts(played, seat))
    is_finished = played.is_revealed and not played.is_skipped
    return Record(seat.history, played.question, played.result(seat) if is_finished else None)


def _parts(played: BonusRound, seat: Seat) -> tuple[AnsweredPart, ...]:
    """A team answers together, so each of its players gets the team's result."""
    parts = []
    for part in range(played.settled if played.counts else 0):
        own = [
            a for a in played.attempts_at(part) if a.side == played.hearers[seat] or a.seat is seat
        ]
        if own:
            points = sum(map(played.points, own))
            parts.append(AnsweredPart(part, own[-1].given, any(a.right for a in own), points))
    return tuple(parts)
