"""The past clues and the words that speak for an answer which a mention put forward."""

import re
from dataclasses import replace

from quizmind.text.term_codes import text_terms
from quizmind.text.words import phrases, without_halves
from quizmind.tossups.retrieval.corpus import PastClues
from quizmind.tossups.retrieval.mentions.second_look import Look
from quizmind.tossups.training.family import CLUES_SHOWN, Option

_NO_CLUE = re.compile(r"\b(?:10|points|name|identify)\b", re.IGNORECASE)


def with_evidence(option: Option, look: Look, past: PastClues) -> Option:
    """Unchanged if its own past clues are the nearest, since retrieval cites those."""
    labels, answers = look.memory.past.index.clue_labels, look.memory.past.answers
    best = look.clues_for(option)[:CLUES_SHOWN]
    if not best or labels[best[0]] == option.number:
        return option
    clues = [
        past[at]
        if labels[at] == option.number
        else replace(past[at], answer=answers[labels[at]].name)
        for at in best
    ]
    return option._replace(word_scores=_shared_words(look, best), clues=tuple(clues))


def _shared_words(look: Look, clues: list[int]) -> dict[str, float]:
    """The words heard that these clues' questions have too, by their rarity."""
    past = look.memory.past
    vocabulary, questions = past.index.vocabulary, set(past.question_of[clues].tolist())
    held = set()
    for at in (at for question in questions for at in look.memory.clues_in(question)):
        held.update(text_terms(vocabulary, past.texts[at]).tolist())
        held.update(past.name_terms[[past.index.clue_labels[at]]].indices.tolist())
    scores = {}
    for phrase in (phrase for clue in look.heard.clues for phrase in phrases(clue)):
        terms = text_terms(vocabulary, phrase)
        is_held = len(terms) == (3 if " " in phrase else 1) and held.issuperset(terms.tolist())
        if is_held and not _NO_CLUE.search(phrase):
            scores[phrase] = float((past.index.clue_idf[terms] ** 2).sum())
    return without_halves(scores)
