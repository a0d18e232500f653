"""The Play page's requests outside a room: what can be played, and a player's history."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from quizmind.answers.names import Mention
from quizmind.coach.anki import tossups_as_text
from quizmind.coach.history import History
from quizmind.errors import QuizmindError
from quizmind.game.pool import Pool, Stock
from quizmind.questions import Bonus, Tossup
from quizmind.tossups.levels import LEVELS
from quizmind.web.markup import runs
from quizmind.web.served import Served
from quizmind.web.uploads import Latest, download, read_questions

_MISSED_SHOWN = 50
_STRONG_MODEL = 5000  # answers


def play_routes(served: Served, history: History, packets: Latest[Pool]) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/play")
    def choices() -> dict[str, Any]:
        size: dict[str, Any] = {"name": served.model.name, "answers": None, "small": False}
        if served.answers:
            size |= {"answers": len(served.answers), "small": len(served.answers) < _STRONG_MODEL}
        return {"levels": list(LEVELS), **size, "choices": served.pool.choices()}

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
        pool = Pool([Stock.of(questions)])
        return {
            "packet": packets.add(pool),
            "known": known,
            "read": read,
            "has_bonuses": any(isinstance(question, Bonus) for question in questions),
            "choices": pool.choices(),
        }

    @router.get("/history")
    def results(player: str = "") -> dict[str, Any]:
        own = history.of(player)
        missed = own.missed()
        shown = [{"text": runs(t.text), "answer": runs(t.answer)} for t in missed[:_MISSED_SHOWN]]
        return {"categories": own.by_category(), "missed": shown, "missed_count": len(missed)}

    @router.get("/history/anki")
    def anki(player: str = "") -> Response:
        return download(tossups_as_text(history.of(player).missed()), "missed-tossups.txt")

    return router
