"""The Play page's requests. The match lives here, so the page learns each word as it is read."""

import random
import threading
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, Field

from quizmind.answers.names import Mention, line_name
from quizmind.coach.anki import tossups_as_text
from quizmind.coach.cards import cards_after
from quizmind.coach.history import History
from quizmind.errors import QuizmindError
from quizmind.game.match import Match, draw
from quizmind.game.review import review
from quizmind.game.rounds import BonusRound, Opponent, TossupRound
from quizmind.questions import Bonus, Question, Tossup
from quizmind.rules.scoring import Rules
from quizmind.text.markup import BOLD
from quizmind.tossups.levels import LEVELS, level_named
from quizmind.tossups.trained import Model
from quizmind.web.coach import card_view
from quizmind.web.markup import runs
from quizmind.web.served import Served, library_in, look_up
from quizmind.web.uploads import Latest, read_questions

_MISSED_SHOWN = 50
_STRONG_MODEL = 5000  # answers


class NewMatch(BaseModel):
    level: str  # or "solo"
    packet: str = ""  # an upload's key, or "missed"
    category: str = ""
    set: str = ""
    bonuses: bool = True
    player: str = ""


class Action(BaseModel):
    action: Literal["word", "buzz", "answer", "finish", "overrule", "next", "skip"]
    text: Annotated[str, Field(max_length=500)] = ""
    part: Annotated[int, Field(ge=0)] | None = None


def play_routes(served: Served, history: History, rules: Rules) -> APIRouter:
    router, lock = APIRouter(prefix="/api"), threading.Lock()
    packets: Latest[Sequence[Question]] = Latest("packet")
    matches: Latest[Match] = Latest("match")

    @router.get("/play")
    def choices() -> dict[str, Any]:
        size: dict[str, Any] = {"name": served.model.name, "answers": None, "small": False}
        if served.answers:
            size |= {"answers": len(served.answers), "small": len(served.answers) < _STRONG_MODEL}
        return {"levels": list(LEVELS), **size, **_contents(served.pool)}

    @router.post("/uploads/packet")
    def upload_packet(name: str, content: Annotated[bytes, Body()] = b"") -> dict[str, Any]:
        questions, read = read_questions(name, content)
        tossups = [question for question in questions if isinstance(question, Tossup)]
        if not tossups:
            raise QuizmindError(
                f"{name}: there are no tossups in it. The Exam page takes multiple choice."
            )
        answers = served.answers
        known = sum(answers.find(Mention.of(t)) >= 0 for t in tossups) if answers else None
        key = packets.add(questions)
        return {"packet": key, "known": known, "read": read, **_contents(questions)}

    @router.post("/matches")
    def start(wanted: NewMatch) -> dict[str, Any]:
        model, pool, own = served.model, served.pool, history.of(wanted.player)
        opponent = None if wanted.level == "solo" else Opponent(model, level_named(wanted.level))
        is_packet = wanted.packet not in ("", "missed")
        source = own.missed() if wanted.packet == "missed" else pool
        fitting = [
            question
            for question in (packets[wanted.packet] if is_packet else source)
            if wanted.category in ("", question.category) and wanted.set in ("", question.set)
        ]
        tossups = [question for question in fitting if isinstance(question, Tossup)]
        bonuses = [q for q in fitting if isinstance(q, Bonus) and wanted.bonuses]
        if not is_packet:
            tossups, bonuses = draw(tossups, opponent), random.sample(bonuses, len(bonuses))
        match = Match(
            tossups, bonuses, opponent, own, rules, model if isinstance(model, Model) else None
        )
        return {"match": matches.add(match), **_view(match)}

    @router.get("/matches/{key}")
    def look(key: str) -> dict[str, Any]:
        with lock:
            return _view(matches[key])

    @router.post("/matches/{key}")
    def act(key: str, action: Action) -> dict[str, Any]:
        with lock:
            matches[key].act(action.action, action.text, action.part)
            return _view(matches[key])

    @router.get("/matches/{key}/review")
    def look_back(key: str) -> dict[str, Any]:
        current = matches[key].round
        if not (isinstance(current, TossupRound) and current.done):
            raise QuizmindError("The tossup isn't over yet.")
        model = current.opponent.model if current.opponent else served.model
        looked = review(current, model)
        name, library, cards = looked["known_as"], library_in(model), []
        if library and name:
            cards = cards_after(
                library,
                library.named(name),
                current.question,
                current.result(),
                matches[key].history,
            )
        link = look_up(model, name, line_name(current.question.answer))
        return looked | {"look_up": link, "cards": list(map(card_view, cards))}

    @router.get("/history")
    def results(player: str = "") -> dict[str, Any]:
        own = history.of(player)
        missed = own.missed()
        shown = [{"text": runs(t.text), "answer": runs(t.answer)} for t in missed[:_MISSED_SHOWN]]
        return {"categories": own.by_category(), "missed": shown, "missed_count": len(missed)}

    @router.get("/history/anki")
    def anki(player: str = "") -> Response:
        saving = {"Content-Disposition": 'attachment; filename="missed-tossups.txt"'}
        return Response(
            tossups_as_text(history.of(player).missed()), media_type="text/plain", headers=saving
        )

    return router


def _contents(questions: Sequence[Question]) -> dict[str, Any]:
    tossups = [question for question in questions if isinstance(question, Tossup)]
    return {
        "tossups": len(tossups),
        "categories": sorted({tossup.category for tossup in tossups} - {""}),
        "sets": sorted({tossup.set for tossup in tossups} - {""}),
    }


def _view(match: Match) -> dict[str, Any]:
    current = match.round
    prompts = current.answering.prompts if current.answering else []
    return {
        "number": match.number,
        "total": len(match.tossups),
        "over": match.over,
        "solo": match.opponent is None,
        "scores": {"you": match.score("you"), "opponent": match.score("opponent")},
        "points": {"you": current.points("you"), "opponent": current.points("opponent")},
        "category": current.question.category,
        "done": current.done,
        "answering": current.answering is not None,
        "prompts": [prompt.question or f"{prompt.reason} Can you say more?" for prompt in prompts],
        "attempts": [asdict(attempt) for attempt in current.attempts],
        **(_bonus_view(current) if isinstance(current, BonusRound) else _tossup_view(current)),
    }


def _tossup_view(current: TossupRound) -> dict[str, Any]:
    # Bold shows where the power ends, which players aren't told.
    hidden = 0 if current.done else BOLD
    words = current.reading.styled_words[: None if current.done else current.read]
    return {
        "type": "tossup",
        "words": [[(text, style & ~hidden) for text, style in word.runs()] for word in words],
        "at_end": current.read == len(current.reading),
        "sits_out": current.sits_out,
        "power": current.reading.marks.power if current.done else 0,
        "superpower": current.reading.marks.superpower if current.done else 0,
        "answer": runs(current.question.answer) if current.done else None,
    }


def _bonus_view(current: BonusRound) -> dict[str, Any]:
    answered = len(current.attempts)
    parts = [
        {"text": runs(part.text), "answer": runs(part.answer) if at < answered else None}
        for at, part in enumerate(current.question.parts[: answered + 1])
    ]
    return {
        "type": "bonus",
        "side": current.side,
        "leadin": runs(current.question.leadin),
        "parts": parts,
        "values": current.values,
    }
