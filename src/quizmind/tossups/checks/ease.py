"""How easy a clue is, judged by how often and how late past writers have used its words.

Past questions on the same answer say most. Those that merely name it, or that resemble the
giveaway, say a good deal too, and they are there even for an answer that is new.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.asked import asked_by
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention
from quizmind.text.counts import column, postings
from quizmind.text.search import top_indices
from quizmind.text.term_codes import look_up, text_terms, word_codes
from quizmind.tossups.retrieval.candidates import CANDIDATES
from quizmind.tossups.retrieval.scorer import RetrievalScorer
from quizmind.tossups.trained import Model

SHIPPED_WEIGHTS = Path(__file__).with_name("ease_weights.json")  # see benchmarks/clue_order.py

Features = dict[str, float]

_MIDDLE = 0.43  # the mean position of all past clues
_NEAREST = 60  # clues for other answers
_RARE = 40  # uses
_NEW_WORD_IDF = 10


class Ease:
    """For the clues of one question. ``answer`` is its number, or -1."""

    def __init__(self, model: Model, mention: Mention, answer: int, giveaway: str) -> None:
        scorer = model.scorer
        assert isinstance(scorer, RetrievalScorer)
        self._model, self._index, self._answer = model, scorer.finder.index, answer
        self._positions, self._questions = scorer.past.positions, scorer.past.questions
        self._names_it = self._clues_naming(mention)
        self._question_names_it = np.zeros(self._questions[-1] + 1, bool)
        self._question_names_it[self._questions[self._names_it]] = True
        self._like_giveaway = self._question_likeness(giveaway) ** 2

    def of(self, clue: str) -> float:
        """The difference between two clues' values is the log-odds that the higher comes later."""
        weights = shipped()["weights"]
        return float(sum(weights[name] * value for name, value in self.features(clue).items()))

    def features(self, clue: str) -> Features:
        terms = text_terms(self._index.vocabulary, clue)
        return (
            self._term_features(clue, terms)
            | self._neighbour_features(terms)
            | self._guess_features(clue, terms)
        )

    def _term_features(self, clue: str, terms: NDArray[np.int64]) -> Features:
        index = self._index
        words = look_up(index.vocabulary, np.array(word_codes(clue), np.uint64))
        is_word, new_words = np.isin(terms, words), int((words < 0).sum())
        idf, uses = index.clue_idf[terms], index.uses[terms]
        sizes, clues, _ = postings(index.clues, terms)
        rows = np.arange(len(terms)).repeat(sizes)

        def by_term(weights: NDArray[Any]) -> NDArray[Any]:
            return np.bincount(rows, weights, len(terms))

        is_own, questions = index.clue_labels[clues] == self._answer, self._questions[clues]
        related = {
            "same answer": by_term(is_own),
            "clues naming it": by_term(self._names_it[clues] & ~is_own),
            "questions naming it": by_term(self._question_names_it[questions] & ~is_own),
            "questions like the giveaway": by_term(self._like_giveaway[questions]),
        }
        found: Features = {}
        whole = idf[is_word].sum() + _NEW_WORD_IDF * (new_words + 0.5)
        for name, counts in related.items():
            precision = counts / (uses + 2)
            found |= {
                f"{name}: best precision": _most(precision),
                f"{name}: precision": np.log1p(precision.sum()),
                f"{name}: best tf-idf": _most(np.log1p(counts) * idf),
                f"{name}: best habit": _most(np.sqrt(precision) * np.log1p(counts)),
                f"{name}: coverage": (counts.clip(max=1) * idf)[is_word].sum() / whole,
            }

        positions = self._positions[clues].astype(np.float32)
        in_tossup = positions >= 0
        lateness = (positions - _MIDDLE) * in_tossup
        anywhere = by_term(lateness) / (by_term(in_tossup) + 5)
        own, own_count = by_term(lateness * is_own), by_term(in_tossup & is_own)
        telling = np.sqrt(related["same answer"] / (uses + 2)) * np.log1p(own_count)
        return found | {
            "own lateness, by idf": own / (own_count + 2) @ idf,
            "own lateness": own / (own_count + 0.5) @ telling / (telling.sum() + 0.3),
            "own late uses": _most(np.log1p(by_term(positions * in_tossup * is_own)) * idf),
            "mean lateness": anywhere.sum() / (len(terms) + 2),
            "latest term": _most(anywhere),
            "earliest term": _most(-anywhere),
            "share in bonuses": (by_term(~in_tossup) / (uses + 5)).sum() / (len(terms) + 2),
            "words": np.log1p(len(words)),
            "new words": new_words,
            "rare words": (is_word & (uses <= _RARE)).sum(),
            "known pairs": (~is_word).sum() / (len(words) + 2),
        }

    def _neighbour_features(self, terms: NDArray[np.int64]) -> Features:
        near, cosines = self._index.near_clues(terms)
        is_own = self._index.clue_labels[near] == self._answer
        others = np.flatnonzero(~is_own)
        groups = {
            "own clues": np.flatnonzero(is_own),
            "related clues": others[self._question_names_it[self._questions[near[others]]]],
            "other clues": others[top_indices(cosines[others], _NEAREST)],
        }
        found: Features = {}
        for name, members in groups.items():
            weights, positions = cosines[members] ** 2, self._positions[near[members]]
            in_tossups = weights * (positions >= 0)
            found |= {
                f"{name}: nearest": _most(cosines[members]),
                f"{name}: mass": np.log1p(weights.sum()),
                f"{name}: lateness": in_tossups @ (positions - _MIDDLE) / (in_tossups.sum() + 0.05),
                f"{name}: in bonuses": (weights - in_tossups).sum() / (weights.sum() + 0.05),
            }
        return found

    def _guess_features(self, clue: str, terms: NDArray[np.int64]) -> Features:
        [(_, (answers, chances))] = self._model.rank([clue], CANDIDATES)
        context = column(self._index.context, terms, self._answer) * self._index.answer_idf[terms]
        return {
            "chance alone": np.log(chances[answers == self._answer].sum() + 1e-3),
            "best guess alone": chances[0],
            "best context": _most(context),
            "context": np.log1p(context.sum() / 50),
        }

    def _clues_naming(self, mention: Mention) -> NDArray[np.bool_]:
        """Those with all the words that a player would have to say."""
        forms = weighed_line(mention.line, asked_by(mention.text)).accepts
        name = " ".join(word.written for form in forms[:1] for word in form.required)
        terms = look_up(self._index.vocabulary, np.unique(np.array(word_codes(name), np.uint64)))
        _, clues, _ = postings(self._index.clues, terms[terms >= 0])
        return np.bincount(clues, minlength=len(self._positions)) >= max(len(terms), 1)

    def _question_likeness(self, text: str) -> NDArray[Any]:
        terms = text_terms(self._index.vocabulary, text)
        sizes, clues, weights = postings(self._index.clues, terms)
        products = weights * self._index.clue_idf[terms].repeat(sizes)
        totals = np.bincount(self._questions[clues], products, self._questions[-1] + 1)
        return totals / self._index.query_length(terms)


@cache
def shipped() -> dict[str, Any]:
    """The features' ``weights``, and the ``limits`` on how much easier the first two clues may be."""
    return dict(json.loads(SHIPPED_WEIGHTS.read_bytes()))


def _most(values: NDArray[Any]) -> float:
    return float(values.max(initial=0))
