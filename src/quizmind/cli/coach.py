"""Looking past questions up, cards to study, and players' histories."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import quizmind
from quizmind.cli.options import ModelFolder, with_options
from quizmind.cli.output import show, show_json, show_table
from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.files import write_bytes
from quizmind.runtime.outputs import Outputs
from quizmind.text.markup import plain

if TYPE_CHECKING:
    from quizmind.coach.answers import AnswerPage

_QUESTIONS_SHOWN = 20
_ANSWERS_SHOWN = 50
_BECAUSE = {"missed": "From a tossup that you missed", "late": "From a tossup that you got late"}


def _count(shown: int) -> Any:
    return Option(
        min=1, metavar="N", help="The most to show.", show_default=f"{shown}, or all with --json"
    )


@with_options("as_json filters")
def search(
    folder: ModelFolder,
    words: Annotated[
        str, Argument(help="""Words, "a phrase", a prefix* or a -word to leave out.""")
    ],
    answers: Annotated[bool, Option("--answers", help="Look only in answer lines.")] = False,
    count: Annotated[int | None, _count(_QUESTIONS_SHOWN)] = None,
    *,
    as_json: bool,
    filters: Filters,
) -> None:
    """Search the questions that a model was trained on."""
    from quizmind.coach.search import find
    from quizmind.tossups.library.opening import library_of

    library = library_of(folder)
    found = find(library, words, answers, filters)
    shown = found[: count or (None if as_json else _QUESTIONS_SHOWN)]
    for question in library.questions(shown):
        if as_json:
            show_json(question)
        else:
            _show_question(question)
    more = f". Showing {len(shown):,}; give --count for more" if len(shown) < len(found) else ""
    progress.say(f"Questions found: {len(found):,}{more}")


@with_options("as_json filters")
def answers(
    folder: ModelFolder,
    name: Annotated[
        str | None, Argument(metavar="[ANSWER]", help="Show this answer's clues instead.")
    ] = None,
    count: Annotated[int | None, _count(_ANSWERS_SHOWN)] = None,
    *,
    as_json: bool,
    filters: Filters,
) -> None:
    """List the commonest answers, or one answer's clues from lead-in to giveaway."""
    from quizmind.coach.answers import answer_page
    from quizmind.tossups.library.opening import library_of

    count = count or (None if as_json else _ANSWERS_SHOWN)
    if name is not None:
        _show_page(answer_page(library_of(folder), name, filters), count, as_json)
        return
    rows = quizmind.frequency_list(folder, count=count, filters=filters)
    if as_json:
        _show_lines(row._asdict() for row in rows)
    else:
        show_table(
            ["", "Answer", "Tossups", "Bonus parts", "Category"],
            [(n, *row) for n, row in enumerate(rows, 1)],
        )


@with_options("as_json player history overwrite filters")
def cards(
    folder: ModelFolder,
    count: Annotated[int, Option(min=1, metavar="N", help="How many cards.")] = 20,
    apkg: Annotated[Path | None, Option(metavar="FILE", help="Write them as an Anki deck.")] = None,
    *,
    as_json: bool,
    player: str | None,
    history: Path | None,
    overwrite: bool,
    filters: Filters,
) -> None:
    """Give the clues that would newly win a player the most tossups, best first."""
    from quizmind.coach.anki import package
    from quizmind.coach.cards import best_cards
    from quizmind.coach.history import History, default_history, opened_history
    from quizmind.runtime.store import model_files
    from quizmind.tossups.library.opening import library_of

    if apkg:
        if apkg.suffix.lower() != ".apkg":
            raise QuizmindError(
                f"{apkg}: Anki knows a deck by its ending. Give a name that ends in .apkg."
            )
        Outputs(model_files(folder), history, overwrite=overwrite).check(apkg)
    library = library_of(folder)
    own = History(history or default_history(), player) if apkg else opened_history(history, player)
    deck = best_cards(library, count, filters, own)
    if len(deck) < count:
        progress.warn(f"there are only {len(deck):,} clues to learn in these questions")
    if apkg and own and deck:
        write_bytes(apkg, package(library, deck, own))
        progress.say(f"Saved {len(deck):,} cards in {apkg}")
    if as_json:
        _show_lines(map(asdict, deck))
    elif not apkg:
        for number, card in enumerate(deck, 1):
            notes = filter(None, [card.record, card.source, _BECAUSE.get(card.because)])
            show(f"{number}. {card.clue}\n   ANSWER: {card.answer}\n   {'. '.join(notes)}\n")


def _show_lines(rows: Iterable[object]) -> None:
    for row in rows:
        show_json(row)


def _show_question(question: dict[str, Any]) -> None:
    show(
        " | ".join(
            filter(None, (question.get(key) for key in ("source", "category", "subcategory")))
        )
    )
    if question["type"] == "tossup":
        show(f"{plain(question['text'])}\nANSWER: {plain(question['answer'])}\n")
        return
    show(plain(question.get("leadin", "")))
    for value, text, answer in zip(
        question["values"], question["parts"], question["answers"], strict=True
    ):
        show(f"[{value}] {plain(text)}\nANSWER: {plain(answer)}")
    show()


def _show_page(page: "AnswerPage", count: int | None, as_json: bool) -> None:
    """With too many clues to show, it keeps the commonest."""
    commonest = set(sorted(page.clues, key=lambda clue: -clue.tossups)[:count])
    clues = [clue for clue in page.clues if clue in commonest]
    if as_json:
        show_json(
            page.frequency._asdict()
            | {
                "clues": [clue._asdict() for clue in clues],
                "confused_with": page.confused_with,
                "namesakes": [row._asdict() for row in page.namesakes],
            }
        )
        return
    name, tossups, parts, _ = page.frequency
    show(
        f"{name}: {progress.counted(tossups, 'tossup')} and {progress.counted(parts, 'bonus part')}"
    )
    if page.namesakes:
        others = (
            f"{row.answer} ({progress.counted(row.tossups, 'tossup')})" for row in page.namesakes
        )
        show(f"Also by this name: {'; '.join(others)}")
    if page.confused_with:
        show(f"Confused with: {'; '.join(page.confused_with)}")
    show_table(
        ["Way in", "Tossups", "Clue"],
        [(f"{clue.position:.0%}", clue.tossups, clue.clue) for clue in clues],
    )
    if len(clues) < len(page.clues):
        progress.say(f"These are the commonest of {len(page.clues):,} clues; give --count for more")
