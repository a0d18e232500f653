"""The Study, Search and answers' pages' requests."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from quizmind.coach.anki import package
from quizmind.coach.answers import answer_page, commonest
from quizmind.coach.cards import Card, best_cards
from quizmind.coach.history import History, Mark
from quizmind.coach.search import find, marked_words
from quizmind.data.filters import FIELDS, Filters
from quizmind.tossups.library.reading import Library, Numbers
from quizmind.web.markup import runs
from quizmind.web.served import Served
from quizmind.web.uploads import download

_PAGE = 20  # questions
_ANSWERS_LISTED = 200
_MOST_CARDS = 5000

Values = Annotated[tuple[str, ...], Query(max_length=50)]
Count = Annotated[int, Query(ge=1, le=_MOST_CARDS)]
Start = Annotated[int, Query(ge=0, le=10**9)]


def _filters(
    category: Values = (),
    subcategory: Values = (),
    difficulty: Values = (),
    year: Values = (),
    set: Values = (),
) -> Filters:
    return Filters(
        category=category, subcategory=subcategory, difficulty=difficulty, year=year, set=set
    )


Picked = Annotated[Filters, Depends(_filters)]


class Marking(BaseModel):
    player: str = ""
    answer: Annotated[str, Field(max_length=5000)]
    clue: Annotated[str, Field(max_length=5000)]
    mark: Mark | None


def coach_routes(served: Served, history: History) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/library")
    def choices() -> dict[str, Any]:
        """What the filters can be set to. Subcategories come under their categories."""
        library = served.library()
        values = {field: sorted(filter(None, library.columns[field].values)) for field in FIELDS}
        sizes = {field: library.columns[field].sizes() for field in ("category", "subcategory")}
        return values | {"sizes": sizes, "subjects": library.subjects}

    @router.get("/cards")
    def cards(filters: Picked, count: Count = 20, player: str = "") -> dict[str, Any]:
        library, own = served.library(), history.of(player)
        deck = best_cards(library, count, filters, own)
        return {
            "cards": list(map(card_view, deck)),
            "tossups": int(library.is_tossup[library.select(filters)].sum()),
            "marked": [card._asdict() for card in own.marked()],
        }

    @router.get("/cards.apkg")
    def for_anki(filters: Picked, count: Count = 20, player: str = "") -> Response:
        library, own = served.library(), history.of(player)
        content = package(library, best_cards(library, count, filters, own), own)
        return download(content, "quizmind.apkg")

    @router.post("/marks")
    def mark(marking: Marking) -> dict[str, Any]:
        own = history.of(marking.player)
        own.mark(marking.answer, marking.clue, marking.mark)
        return {"marked": [card._asdict() for card in own.marked()]}

    @router.get("/search")
    def search(
        filters: Picked, words: str, answers: bool = False, start: Start = 0
    ) -> dict[str, Any]:
        library = served.library()
        return _some_of(library, find(library, words, answers, filters), start) | {
            "marked": marked_words(words)
        }

    @router.get("/answers")
    def frequencies(filters: Picked, start: Start = 0) -> dict[str, Any]:
        rows = commonest(served.library(), start + _ANSWERS_LISTED + 1, filters)[start:]
        return {
            "answers": [row._asdict() for row in rows[:_ANSWERS_LISTED]],
            "has_more": len(rows) > _ANSWERS_LISTED,
        }

    @router.get("/answer")
    def answer(
        filters: Picked, name: Annotated[str, Query(max_length=5000)], start: Start = 0
    ) -> dict[str, Any]:
        library = served.library()
        page = answer_page(library, name, filters)
        return {
            **page.frequency._asdict(),
            "clues": [clue._asdict() for clue in page.clues],
            "namesakes": [row._asdict() for row in page.namesakes],
            "confused_with": page.confused_with,
            **_some_of(library, page.questions, start),
        }

    return router


def card_view(card: Card) -> dict[str, Any]:
    return asdict(card) | {"record": card.record}


def _some_of(library: Library, numbers: Numbers, start: int) -> dict[str, Any]:
    shown = numbers[start : start + _PAGE].tolist()
    views = []
    for number, question in zip(shown, library.questions(shown), strict=True):
        texts = question.get("parts") or [question.get("text", "")]
        lines = question.get("answers") or [question.get("answer", "")]
        parts = [
            {"text": runs(text), "answer": runs(line), "page": name}
            for text, line, name in zip(texts, lines, library.answers_to(number), strict=True)
        ]
        about = {key: question.get(key) for key in ("source", "values", *FIELDS)}
        views.append(about | {"leadin": runs(question.get("leadin", "")), "parts": parts})
    return {"total": len(numbers), "questions": views}
