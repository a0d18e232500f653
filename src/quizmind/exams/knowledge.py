"""Knowledge as searchable sentences, and the evidence that it holds for each option."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.negation import Negation, denied_text
from quizmind.exams.wording import Problem
from quizmind.questions import Passage
from quizmind.runtime.store import State
from quizmind.text.search import SearchIndex, top_indices
from quizmind.text.sentences import split_sentences
from quizmind.text.words import pairs, terms, words

_LONGEST_SENTENCE = 70  # words; longer runs are cut into pieces
_HITS = 10
_STRONG_DENIAL = 0.5  # of the best sentence's score
_MOST = 0.5  # of the words that a stem denies
_PAIR_WEIGHT = 0.4
_NEIGHBOUR_WEIGHT = 0.25


class Hit(NamedTuple):
    sentence: int
    score: float


@dataclass(frozen=True)
class Findings:
    for_stem: list[Hit]
    for_options: list[list[Hit]]  # sentences that match both the stem and the option, best first
    overlap: NDArray[np.float64]  # (options,) how fully one sentence covers stem and option, 0 to 1

    def grounds(self, problem: Problem) -> list[list[Hit]]:
        """The sentences that would back each option as the answer, best first."""
        everyone = range(len(problem.options))
        grounds = []
        for at, option in enumerate(problem.options):
            # The odd one out rests on what is known about the others.
            others = [other for other in everyone if other != at]
            about = others if problem.negated else option.members
            grounds.append(self.in_turns(about or [at]))
        return grounds

    def in_turns(self, options: Iterable[int]) -> list[Hit]:
        """Each of these options' best sentence, then each one's second best, without repeats."""
        distinct: dict[int, Hit] = {}
        for turn in zip_longest(*(self.for_options[option] for option in options)):
            for hit in sorted(filter(None, turn), key=lambda hit: -hit.score):
                distinct.setdefault(hit.sentence, hit)
        return list(distinct.values())


class Knowledge:
    def __init__(self, texts: list[str], sources: list[str], index: SearchIndex) -> None:
        self._texts, self._sources, self._index = texts, sources, index
        self._continues = np.array([a == b for a, b in pairwise(sources)], np.float32)

    @classmethod
    def of(cls, passages: Iterable[Passage]) -> "Knowledge":
        distinct: dict[str, tuple[str, str]] = {}
        for passage in passages:
            for sentence in _sentences(passage):
                distinct.setdefault(" ".join(words(sentence)), (sentence, passage.source))
        texts, sources = ([pair[side] for pair in distinct.values()] for side in (0, 1))
        index = SearchIndex.of(found + pairs(found) for found in map(terms, texts))
        return cls(texts, sources, index)

    def without(self, sources: Collection[str]) -> "Knowledge":
        if not sources:
            return self
        return self.of(self[at] for at in range(len(self)) if self._sources[at] not in sources)

    @classmethod
    def restore(cls, state: State) -> "Knowledge":
        index = SearchIndex.restore(state.part("index"))
        return cls(state.data["texts"], state.data["sources"], index)

    def state(self) -> State:
        data = {"texts": self._texts, "sources": self._sources}
        return State({"sentences": len(self)}, data).add(index=self._index.state())

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, sentence: int) -> Passage:
        return Passage(self._texts[sentence], self._sources[sentence])

    def coverage(self, text: str) -> float:
        """The most of a text's words, weighted by idf, that any one sentence holds."""
        return float(self._index.coverage(terms(text)).max(initial=0))

    def known_share(self, text: str) -> float:
        """The share of a text's words that occur anywhere."""
        wanted = set(terms(text))
        return sum(term in self._index for term in wanted) / max(len(wanted), 1)

    def search(self, problem: Problem) -> Findings:
        stem = terms(problem.stem)
        direct, stem_coverage = self._scores(stem, stem), self._index.coverage(stem)
        nearby = np.zeros_like(direct)  # the better of the sentences before and after
        nearby[1:] = direct[:-1] * self._continues
        nearby[:-1] = np.maximum(nearby[:-1], direct[1:] * self._continues)
        stem_scores = direct + _NEIGHBOUR_WEIGHT * nearby
        hits, overlap = [], []
        for option in map(terms, (option.text for option in problem.options)):
            # Words that the stem repeats can't tell this option from another.
            own = set(option) - set(stem) or set(option)
            coverage = self._index.coverage(own)
            both = np.flatnonzero(coverage * direct)
            # Without the two roots, a long option would win by its number of words.
            scores = stem_scores[both] + self._scores(own, option)[both] / max(len(own), 1) ** 0.5
            hits.append(_best(both, scores * coverage[both] ** 0.5))
            overlap.append((coverage[both] * stem_coverage[both]).max(initial=0))
        matching = np.flatnonzero(direct)
        return Findings(_best(matching, stem_scores[matching]), hits, np.array(overlap, float))

    def consult(self, problem: Problem) -> tuple[Problem, Findings]:
        """A search, in which the knowledge has the last word on what a negated stem asks for.

        If it denies the same thing of an option ("coal cannot be replaced"), that is the answer.
        If it affirms the thing of all options but one, the answer is the odd one out.
        """
        findings = self.search(problem)
        if problem.negation is Negation.NONE:
            return problem, findings
        denied = set(terms(denied_text(problem.stem)))
        best = [hits[0].score if hits else 0.0 for hits in findings.for_options]
        denials = [
            [hit for hit in hits if self._denies(hit.sentence, denied)]
            for hits in findings.for_options
        ]
        if any(hits and hits[0].score >= _STRONG_DENIAL * max(best) for hits in denials):
            overlap = findings.overlap * [bool(hits) for hits in denials]
            findings = replace(findings, for_options=denials, overlap=overlap)
            return replace(problem, negation=Negation.DESCRIBES), findings
        affirmed = [
            any(self._holds(hit.sentence, denied) for hit in hits)
            for option, hits in zip(problem.options, findings.for_options, strict=True)
            if not option.members
        ]
        if affirmed.count(False) == 1 and len(affirmed) > 2:
            return replace(problem, negation=Negation.ODD_ONE_OUT), findings
        return problem, findings

    def _denies(self, sentence: int, wanted: set[str]) -> bool:
        return _has_most(denied_text(self._texts[sentence]), wanted)

    def _holds(self, sentence: int, wanted: set[str]) -> bool:
        return _has_most(self._texts[sentence], wanted)

    def _scores(self, singles: Iterable[str], phrase: list[str]) -> NDArray[np.float32]:
        return self._index.scores(singles) + _PAIR_WEIGHT * self._index.scores(pairs(phrase))


def _has_most(text: str, wanted: set[str]) -> bool:
    return bool(wanted) and len(wanted.intersection(terms(text))) >= _MOST * len(wanted)


def _best(sentences: NDArray[np.int64], scores: NDArray[np.float32]) -> list[Hit]:
    return [Hit(int(sentences[at]), float(scores[at])) for at in top_indices(scores, _HITS)]


def _sentences(passage: Passage) -> Iterable[str]:
    for item in passage.text.split("•"):
        sentences = split_sentences(item)
        for number, sentence in enumerate(sentences):
            # A question holds no fact, but with the next sentence it may make a flashcard.
            if sentence.endswith("?"):
                if number != 0 or len(sentences) != 2:
                    continue
                sentence = item
            tokens = sentence.split()
            for start in range(0, len(tokens), _LONGEST_SENTENCE):
                yield " ".join(tokens[start : start + _LONGEST_SENTENCE])
