"""Finding a question, and its near-duplicates, among those that a model learned."""

import numpy as np
from numpy.typing import NDArray

from quizmind.text.counts import postings
from quizmind.text.packed import PackedTexts
from quizmind.text.term_codes import Codes, look_up, pair_codes, text_terms, word_codes
from quizmind.tossups.retrieval.clue_index import ClueIndex
from quizmind.tossups.retrieval.origins import Origins

_OF_THE_LONGER = 0.42  # tossups that were written apart share up to about 0.4
_OF_THE_SHORTER = 0.6
_FEWEST_TERMS = 60  # of the shorter. One stock clue is within many questions, and is no copy
_MOST_COMPARED = 100  # questions


def find_copies(
    index: ClueIndex, origins: Origins, texts: PackedTexts, question: str
) -> NDArray[np.bool_]:
    """Which examples have a good share of the question's words and pairs, weighted by idf."""
    own, terms = _codes(question), text_terms(index.vocabulary, question)
    sizes, clues, _ = postings(index.clues, terms)
    family_of = origins.families[origins.owners]
    shared = np.bincount(
        family_of[clues], index.clue_idf[terms].repeat(sizes), origins.families.max() + 1
    )
    shared[origins.families[origins.is_note()]] = 0
    close = np.flatnonzero(shared > _OF_THE_LONGER / 2 * index.clue_idf[terms].sum())
    close = close[np.argsort(-shared[close], kind="stable")[:_MOST_COMPARED]]
    their_clues = np.flatnonzero(np.isin(family_of, close))
    copies = []
    for family in close:
        whole = " ".join(texts[at] for at in their_clues[family_of[their_clues] == family])
        if _is_copy(index, own, _codes(whole)):
            copies.append(family)
    return np.isin(origins.families, copies)


def _is_copy(index: ClueIndex, first: Codes, second: Codes) -> bool:
    def weight(codes: Codes) -> float:
        terms = look_up(index.vocabulary, codes)
        rarest = np.log(len(index.clue_labels))
        return float(np.where(terms >= 0, index.clue_idf[terms], rarest).sum())

    shared = weight(np.intersect1d(first, second))
    shorter, longer = sorted([weight(first), weight(second)])
    is_long = min(len(first), len(second)) >= _FEWEST_TERMS
    return shared >= _OF_THE_LONGER * longer or (is_long and shared >= _OF_THE_SHORTER * shorter)


def _codes(text: str) -> Codes:
    singles = np.array(word_codes(text), np.uint64)
    return np.union1d(singles, pair_codes(singles))
