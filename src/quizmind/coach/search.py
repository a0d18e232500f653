"""Finding past questions by their words."""

import re
from typing import Any

import numpy as np

from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime.places import Source
from quizmind.text.words import STOP_WORDS, words
from quizmind.tossups.library.opening import HasLibrary, library_of
from quizmind.tossups.library.reading import Library, Numbers

_LONGEST_QUERY = 500  # characters
_SHORTEST_PREFIX = 3
_MOST_INITIALS = 3
_JOINED_LETTERS = "dlox"  # D'Annunzio, L'Hôpital. With any letter, "tone" would find "isn't one"

_PIECE = re.compile(r'(-?)(?:["“”]([^"“”]*)["“”]?|([^\s"“”]+))(\*?)')


def search(
    model: HasLibrary | Source,
    query: str,
    *,
    answers: bool = False,
    count: int | None = None,
    filters: Filters | None = None,
) -> list[dict[str, Any]]:
    """The training questions that hold all of some words, each as `convert` writes it.

    Args:
        model: A trained model, or its folder.
        query: Words, "a phrase", a prefix* or a -word to leave out.
        answers: Looks only in answer lines.
        count: The most to give. By default, all.
        filters: Which questions to look in.
    """
    library = library_of(model)
    return library.questions(find(library, query, answers, filters)[:count])


def find(library: Library, query: str, answers: bool, filters: Filters | None) -> Numbers:
    """Those that match in the answer line, then in the text, then with the set's name."""
    wanted, unwanted = _phrases(query)
    picked = library.select(filters)
    for phrase in unwanted:
        picked[library.matching(f"{{text answer}} : ({phrase})")] = False
    found = []
    for columns in ["answer"] if answers else ["answer", "text answer", "text answer origin"]:
        matching = library.matching(f"{{{columns}}} : (({') AND ('.join(wanted)}))")
        found.append(library.in_order(matching[picked[matching]]))
        picked[matching] = False
    return np.concatenate(found)


def marked_words(query: str) -> list[str]:
    """The words for a page to highlight. A prefix ends in "*"."""
    searched = " ".join(_phrases(query)[0]).replace('"', "").split()
    typed = words(query)
    pieces = {piece for word in typed for spelling in _spellings([word])[1:] for piece in spelling}
    return [word for word in searched if word != "OR" and (word in typed or word not in pieces)]


def _phrases(query: str) -> tuple[list[str], list[str]]:
    """In FTS5's syntax. Only letters and digits reach it, so nothing that is typed is an operator."""
    if len(query) > _LONGEST_QUERY:
        raise QuizmindError(
            f"the search is past the limit of {_LONGEST_QUERY} characters. Give fewer words."
        )
    wanted: list[str] = []
    unwanted: list[str] = []
    is_alternative = False
    for minus, quoted, bare, star in _PIECE.findall(query):
        if bare == "OR" and wanted:
            is_alternative = True
        elif found := words(quoted or bare):
            is_prefix = bool(star) or bare.endswith("*")
            if is_prefix and len(found[-1]) < _SHORTEST_PREFIX:
                raise QuizmindError(
                    f'"{found[-1]}*" would match too much. Give {_SHORTEST_PREFIX} letters or more before the *.'
                )
            spellings = _spellings(found) if bare and not is_prefix else [found]
            phrase = " OR ".join(
                f'"{" ".join(each)}"{"*" if is_prefix else ""}' for each in spellings
            )
            if minus and not bare[:1].isdigit():  # "-1" is a number
                unwanted.append(phrase)
            else:
                wanted.append(f"{wanted.pop()} OR {phrase}" if is_alternative else phrase)
            is_alternative = False
    if not wanted:
        raise QuizmindError(
            "there is nothing to search for. Give a word, or a phrase in quotation marks."
        )
    return wanted, unwanted


def _spellings(typed: list[str]) -> list[list[str]]:
    """With and without the punctuation that people leave out: T. S., Ohm's, O'Connor, X-ray."""
    word = "".join(typed)
    if not word.isalpha() or word in STOP_WORDS or len(word) == 1:
        return [typed]
    if len(typed) > 1:
        return [typed, [word]]
    if len(word) <= _MOST_INITIALS:
        return [typed, list(word)]
    spellings = [typed]
    if word.endswith("s"):
        spellings.append([word[:-1], "s"])
    if word[0] in _JOINED_LETTERS:
        spellings.append([word[0], word[1:]])
    return spellings
