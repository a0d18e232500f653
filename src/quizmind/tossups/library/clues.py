"""Grouping one answer's past sentences into distinct clues, each in its best wording."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizmind.tossups.library.matching import Floats, WordWeights
from quizmind.tossups.library.statements import without_points
from quizmind.tossups.library.worth import OWN_SOURCE, USE, Uses, chance_to_win

_MOST_PAIRS = 600_000  # of a tossup that gives wordings and a sentence, which keeps the work linear
_RECOGNISED_AT = 0.6  # of a sentence
_COHESION = 0.25  # a higher power gives shorter cards, which win less
_OVERLAP = 0.5  # of a wording's uses. With more in earlier clues, it is one of those


class Past(NamedTuple):
    """A tossup or a bonus part."""

    question: int
    sentences: list[str]
    statements: list[list[str]]  # in each sentence of a tossup. Bonus parts give no wordings
    weight: float

    @property
    def is_tossup(self) -> bool:
        return bool(self.statements)


class Usage(NamedTuple):
    """How often and how early a clue has come up."""

    tossups: int
    bonuses: int
    position: float | None  # the mean share of a tossup that had been read by then


class Clue(NamedTuple):
    text: str
    is_card: bool  # or else no wording of it stands alone
    source: int  # the question that this wording is from
    uses: Uses


class _Wording(NamedTuple):
    text: str
    is_card: bool
    sentence: int


def usage(uses: Uses, picked: NDArray[np.bool_] | None = None) -> Usage:
    """Among the picked questions, or all."""
    same = uses[uses["is_same"]]
    same = same if picked is None else same[picked[same["question"]]]
    # A question counts once, where it first gives the clue.
    first = dict(zip(same["question"][::-1].tolist(), same["position"][::-1].tolist(), strict=True))
    positions = [position for position in first.values() if position >= 0]
    mean = round(sum(positions) / len(positions), 2) if positions else None
    return Usage(len(positions), len(first) - len(positions), mean)


def _positions(sentences: Sequence[str]) -> list[float]:
    """The share of a question that has been read when each sentence's clue is out."""
    total, before, positions = sum(map(len, sentences)), 0, []
    for sentence in sentences:
        positions.append((before + _RECOGNISED_AT * len(sentence)) / total)
        before += len(sentence)
    return positions


def distinct_clues(
    pasts: Sequence[Past], weights: WordWeights, is_fit: Callable[[str], bool]
) -> Iterator[Clue]:
    """The wording that would win most leads a clue, and takes the sentences that are like it."""
    pasts = sorted(pasts, key=lambda past: (not past.is_tossup, -past.weight))
    sentences = [sentence for past in pasts for sentence in past.sentences]
    sizes = [len(past.sentences) for past in pasts]
    questions = np.repeat([past.question for past in pasts], sizes)
    positions = np.array(
        [p if past.is_tossup else -1 for past in pasts for p in _positions(past.sentences)]
    )
    own_weights = np.repeat([past.weight for past in pasts], sizes)
    values = chance_to_win(positions) * own_weights
    wordings = list(_wordings(pasts[: _MOST_PAIRS // len(sentences) + 1], is_fit))
    matches = weights.match([wording.text for wording in wordings], sentences)

    rows, columns = matches.clues, matches.sentences
    sources = questions[[wording.sentence for wording in wordings]]
    gains = (
        matches.strengths
        * values[columns]
        * np.where(questions[columns] == sources[rows], OWN_SOURCE, 1)
    )
    merits = _merits(rows, gains, matches.shares, own_weights[[w.sentence for w in wordings]])
    uses = np.rec.fromarrays(
        [questions[columns], positions[columns], matches.strengths, matches.is_same], dtype=USE
    ).view(np.ndarray)

    taken: set[int] = set()
    for at in sorted(range(len(wordings)), key=lambda at: (not wordings[at].is_card, -merits[at])):
        text, is_card, sentence = wordings[at]
        if not is_card and sentence in taken:
            continue
        same = set(matches.same(at))
        if same and len(same & taken) <= _OVERLAP * len(same):
            taken |= same
            yield Clue(text, is_card, int(sources[at]), uses[matches.span(at)])


def _merits(rows: NDArray[np.int32], gains: Floats, shares: Floats, recency: Floats) -> list[float]:
    """What each wording would win, less if its uses have only part of it: it is padded, or two facts.

    Between equals, the recent one is taken.
    """
    worth = np.bincount(rows, gains, len(recency))
    cohesion = np.bincount(rows, gains * shares, len(recency)) / worth.clip(1e-9)
    return list((worth * cohesion**_COHESION * recency**0.05).tolist())


def _wordings(pasts: Sequence[Past], is_fit: Callable[[str], bool]) -> Iterator[_Wording]:
    """The tossups come first among ``pasts``."""
    pairs = (pair for past in pasts for pair in zip(past.sentences, past.statements, strict=False))
    for at, (sentence, statements) in enumerate(pairs):
        fit = list(filter(is_fit, statements))
        yield from (_Wording(text, True, at) for text in fit)
        if not fit and "ANSWER:" not in sentence:  # which is two questions run together
            yield _Wording(without_points(sentence), False, at)
