"""What each person may see of a room. No word or answer gets in before its time."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from quizmind.game.answer_lines import shown_line, shown_part
from quizmind.game.bonus import BonusRound
from quizmind.game.match import AnyRound
from quizmind.game.room import Room
from quizmind.game.rounds import GRACE
from quizmind.game.scoresheet import ruling, scoresheet
from quizmind.game.seats import Seat
from quizmind.game.tossup import TossupRound
from quizmind.text.markup import BOLD, Styled

View = dict[str, Any]


def shared_view(room: Room, now: float) -> View:
    """For everybody who has been let in."""
    match, current, seats = room.match, room.round, room.seats
    scores = match.scores() if match else dict.fromkeys(seats.sides(), 0.0)
    sides = [
        {
            "name": seats.name_of(side),
            "score": score,
            "is_team": isinstance(side, str),
            "players": [_player(seat, current) for seat in seats.players() if seat.side == side],
        }
        for side, score in scores.items()
    ]
    is_live = current is not None and not current.is_done
    return {
        "state": "playing" if current else "over" if match else "lobby",
        "is_paused": room.is_paused,
        "sides": sides,
        "total": len(match.asked) + len(match.tossups) if match else 0,
        "round": _round(current, room.clock(now)) if current else None,
        "sheet": scoresheet(match, seats) if match and not is_live else None,
    }


def own_view(room: Room, seat: Seat) -> View:
    turn = room.round.answering if room.round else None
    return {
        "name": seat.name,
        "side": room.seats.name_of(seat.side),
        "plays": seat.plays,
        "can_buzz": room.can_buzz(seat),
        "turn": turn.turn if turn and turn.is_open_to(seat) else None,
    }


def host_view(room: Room) -> View:
    """It has no answers, since the host may be playing, or showing the screen to the room."""
    waiting = []
    for person, knock in room.seats.waiting.items():
        earlier = room.seats.named(knock.name)
        waiting.append(
            (_seat(earlier) if earlier else asdict(knock))
            | {"person": person, "is_back": bool(earlier)}
        )
    return {
        "settings": asdict(room.table.settings),
        "seats": [_seat(seat) for seat in room.seats if not seat.is_opponent],
        "waiting": waiting,
        "phrase": _phrase(room.round) if room.round else None,
    }


def _phrase(current: AnyRound) -> View | None:
    """What the host's voice is to say now. There is none unless it is reading aloud."""
    phrase, words = current.reading.phrase, current.reading.words
    return {"start": phrase.start, "words": [words[at].text for at in phrase]} if phrase else None


def _seat(seat: Seat) -> View:
    fields = {key: getattr(seat, key) for key in ("person", "name", "team", "plays", "is_here")}
    return fields | {"history": seat.history.name if seat.history else None}


def _player(seat: Seat, current: AnyRound | None) -> View:
    is_out = (
        isinstance(current, TossupRound) and not current.is_revealed and not current.is_in(seat)
    )
    return {"name": seat.name, "is_here": seat.is_here, "is_out": is_out}


def _round(current: AnyRound, now: float) -> View:
    turn, seats = current.answering, current.table.seats
    view: View = {
        "number": current.number,
        "is_done": current.is_done,
        "sits_out": current.opponent_sits_out,
        "rulings": [ruling(current, at) for at in range(len(current.attempts))],
        "answering": None,
        "countdown": None,
        "source": _source(current) if current.is_done else "",
    }
    if turn:
        prompts = [
            prompt.question or f"{prompt.reason} Can you say more?" for prompt in turn.prompts
        ]
        name = turn.seat.name if turn.seat else seats.name_of(turn.side)
        view["answering"] = {
            "name": name,
            "said": turn.said,
            "prompt": prompts[-1] if prompts else "",
        }
    if current.countdown and current.due is not None:
        left = current.due - now - (GRACE if turn else 0)
        view["countdown"] = {"left": round(max(left, 0), 3), "of": current.countdown}
    return view | (_tossup(current) if isinstance(current, TossupRound) else _bonus(current))


def _source(current: AnyRound) -> str:
    question = current.question
    return " · ".join(filter(None, [question.category, question.subcategory, question.set]))


def _tossup(current: TossupRound) -> View:
    marks, is_revealed = current.aloud.marks, current.is_revealed
    # Bold shows where the power ends, which players aren't told.
    words = _words(current.reading.words[: current.reading.read], 0 if is_revealed else BOLD)
    return {
        "type": "tossup",
        "place": current.place,
        "words": words,
        "power": marks.power if is_revealed else 0,
        "superpower": marks.superpower if is_revealed else 0,
        "answer": list(shown_line(current.question.answer, current.question.text).runs())
        if is_revealed
        else None,
    }


def _bonus(current: BonusRound) -> View:
    read, clues = current.reading.words[: current.reading.read], []
    last_clues = {current.clues[at].part: at for at in current.starts}
    for at, start in current.starts.items():
        part, _, words, _ = current.clues[at]
        is_settled = part < current.settled and last_clues[part] == at
        answer = shown_part(current.question, part, current.is_done) if is_settled else None
        clues.append(
            {
                "at": at,
                "value": current.value(at),
                "words": _words(read[start : start + len(words)]),
                "answer": list(answer.runs()) if answer else None,
            }
        )
    return {
        "type": "bonus",
        "place": current.tossup.place,
        "side": current.table.seats.name_of(current.side),
        "counts": current.counts,
        "leadin": _words(read[: current.starts[0]]),
        "clues": clues,
    }


def _words(words: Sequence[Styled], hidden: int = 0) -> list[Any]:
    """A plain word is sent as its text, and any other as runs of one style."""
    return [
        [(text, style & ~hidden) for text, style in word.runs()]
        if any(style & ~hidden for style in word.styles)
        else word.text
        for word in words
    ]
