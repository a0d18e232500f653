"""Which of the sentences that a search found the reader gets, and which are cited."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.family import EVIDENCE_SHOWN
from quizmind.exams.knowledge import Findings, Knowledge
from quizmind.exams.wording import Problem
from quizmind.questions import Passage
from quizmind.text.encoder import SentenceEncoder
from quizmind.text.vectors import unit
from quizmind.text.words import terms

_FUSION = 5
_STEM_WORDS = 30  # from its end, so that the option too fits in what the encoder takes


def candidates(problem: Problem, findings: Findings) -> list[int]:
    """The best sentences for the stem alone and for the options, in turns."""
    hits = findings.in_turns(range(len(problem.options)))
    if not problem.negated:
        hits.sort(key=lambda hit: -hit.score)
    turns = zip_longest(hits[::2], findings.for_stem, hits[1::2])
    return list(dict.fromkeys(hit.sentence for hit in chain.from_iterable(turns) if hit))


def closeness(
    encoder: SentenceEncoder, problems: Sequence[Problem], sentences: Sequence[list[str]]
) -> list[NDArray[np.float32]]:
    """For each problem, (options, sentences): cosines with the stem followed by each option."""
    claims = [
        [
            " ".join([*problem.stem.split()[-_STEM_WORDS:], option.text])
            for option in problem.options
        ]
        for problem in problems
    ]
    texts = list(dict.fromkeys(chain(*claims, *sentences)))
    vectors, rows = encoder.encode_cached(texts), {text: at for at, text in enumerate(texts)}

    def encoded(some: list[str]) -> NDArray[np.float32]:
        return unit(vectors[[rows[text] for text in some]].astype(np.float32))

    return [encoded(own) @ encoded(found).T for own, found in zip(claims, sentences, strict=True)]


def reranked(sentences: list[int], cosines: NDArray[np.float32]) -> list[int]:
    """By reciprocal rank fusion of the search's order with that of meaning, which beat each alone."""
    by_meaning = np.argsort(-cosines.max(0), kind="stable").argsort()
    fused = 1 / (_FUSION + np.arange(len(sentences))) + 1 / (_FUSION + by_meaning)
    return [sentences[at] for at in np.argsort(-fused, kind="stable")]


def within(words: int, knowledge: Knowledge, sentences: Iterable[int]) -> list[int]:
    """In order, each sentence that still fits."""
    chosen = []
    for sentence in sentences:
        if (length := knowledge[sentence].text.count(" ") + 1) <= words:
            chosen.append(sentence)
            words -= length
    return chosen


def cited(
    knowledge: Knowledge, problem: Problem, findings: Findings, read: list[int]
) -> list[list[Passage]]:
    """For each option, the sentences read that back it."""
    # A sentence that shares one word with the question is no evidence, though it was read.
    stem = set(terms(problem.stem))
    related = [at for at in read if len(stem & set(terms(knowledge[at].text))) > 1]
    evidence = []
    for hits in findings.grounds(problem):
        backing = [hit.sentence for hit in hits if hit.sentence in read] or related
        evidence.append([knowledge[at] for at in backing[:EVIDENCE_SHOWN]])
    return evidence
