"""The answers worth considering for a prefix, with the sparse evidence for each as features."""

import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.rules.phrases import LEAD_IN, has_for_points
from quizmind.runtime.store import State
from quizmind.text.search import top_indices
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.clue_index import ClueIndex
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.retrieval.held_out import Split
from quizmind.tossups.retrieval.indexing import build_index
from quizmind.tossups.retrieval.matcher import Matcher, Matches
from quizmind.tossups.training.family import Floats

CANDIDATES = 40

# Each signal is a feature twice: as a share of the best candidate's, and on a log scale.
_SIGNALS = {"cosine": 1, "pooled": 50, "precision": 0.3, "best precision": 0.2, "clue": 0.3,
            "clue squared": 0.1, "best clue": 0.2, "context": 50, "context cosine": 1}  # fmt: skip
FEATURES = [
    *(f"{signal}, relative" for signal in _SIGNALS),
    *_SIGNALS,
    *["tossups", "bonus parts", "notes", "no clues", "type", "worst type", "category"],
    *["name heard", "last word heard", "words", "giveaway", "bonus"],
]
# A ranking that needs no fitting: where the ranker starts, and all that a tiny set gets.
PRIOR_WEIGHTS = {"cosine, relative": 3.0, "precision, relative": 1.5, "clue squared, relative": 1.5,
                 "precision": 1.0, "type": 1.0, "last word heard": -2.0}  # fmt: skip
PRIOR_BIAS = -6.0


class Candidates(NamedTuple):
    answers: NDArray[np.int64]
    features: Floats  # (answers, FEATURES)


class Member(Protocol):
    """A further source of features for the candidates."""

    prior_weights: ClassVar[list[float]]  # of its features, in their order

    def features(
        self, prefixes: Sequence[list[str]], answers: Sequence[NDArray[np.int64]]
    ) -> list[Floats]: ...

    def state(self) -> State: ...


class CandidateFinder:
    def __init__(self, answers: AnswerSet, index: ClueIndex, profiles: AnswerProfiles) -> None:
        self.answers, self.index, self.profiles = answers, index, profiles
        self._has_clues = index.lengths > 1e-6
        self._present = profiles.counts.any(axis=1)
        self._present &= np.arange(len(answers)) != answers.untitled
        self._count = min(CANDIDATES, int(self._present.sum()))
        self._only_named = np.flatnonzero(self._present & ~self._has_clues)
        self._per_length = 1 / index.lengths.clip(20)
        self._per_context_length = 1 / index.context_lengths.clip(20)
        self._tie_break = np.asarray(1e-3 * np.log1p(profiles.counts[:, 0]), np.float32)
        self._own = threading.local()  # a matcher for each thread
        self._name_codes = lru_cache(maxsize=1 << 16)(
            lambda at: word_codes(answers[at].spoken) or [0]
        )

    @classmethod
    def of(cls, answers: AnswerSet, corpus: Corpus, split: Split) -> "CandidateFinder":
        index = build_index(corpus, split.clues)
        return cls(answers, index, AnswerProfiles.of(corpus, split.examples))

    @classmethod
    def restore(cls, state: State, answers: AnswerSet) -> "CandidateFinder":
        index = ClueIndex.restore(state.part("index"))
        return cls(answers, index, AnswerProfiles.restore(state.part("profiles")))

    def state(self) -> State:
        return State().add(index=self.index.state(), profiles=self.profiles.state())

    def find_all(
        self, prefixes: Sequence[list[str]], members: Iterable[Member]
    ) -> list[Candidates]:
        """With each member's features after retrieval's own."""
        found = [self.find(clues) for clues in prefixes]
        answers = [candidates.answers for candidates in found]
        more = [member.features(prefixes, answers) for member in members]
        return [
            Candidates(own.answers, np.hstack([own.features, *rest]))
            for own, *rest in zip(found, *more, strict=True)
        ]

    def find(self, clues: list[str]) -> Candidates:
        own = self._own
        if not hasattr(own, "matcher"):
            own.matcher, own.latest = Matcher(self.index), (None, None)
        found = own.matcher.match(clues)
        if found is not own.latest[0]:  # four words in ten, such as "the", change nothing
            own.latest = found, self._shortlist(found)
        answers, signals, category_fit = own.latest[1]
        text = " ".join(clues)
        heard = set(word_codes(text))
        names = [[code in heard for code in self._name_codes(at)] for at in answers.tolist()]
        # Answers that lose their clues for the fitting must look just like those given only by
        # name, or the ranker would learn that the latter are never right.
        profiled = self._has_clues[answers]
        type_fit = self.profiles.type_fit(clues, answers) * profiled[:, None]
        length = np.log1p(text.count(" ")) - 3.5
        about_text = [length, has_for_points(text), bool(LEAD_IN.search(text))]
        columns = [
            signals,
            np.log1p(self.profiles.counts[answers]) / 2 * profiled[:, None],
            ~profiled,
            type_fit.sum(axis=1) / max(type_fit.shape[1], 1) / 2,
            type_fit.min(axis=1, initial=0) / 2,
            category_fit * profiled,
            [(sum(name) / len(name), name[-1]) for name in names],
            np.tile(about_text, (len(answers), 1)),
        ]
        return Candidates(answers, np.column_stack(columns).astype(np.float32))

    def _shortlist(self, found: Matches) -> tuple[NDArray[np.int64], Floats, Floats]:
        """The candidates, their signals as features, and how they fit the likely category."""
        cosine = found.pooled * self._per_length
        context_cosine = found.context * self._per_context_length
        # For an answer given only by name, its mentions stand in for its clues.
        cosine[self._only_named] = context_cosine[self._only_named]
        rough = self._tie_break.copy()
        leading = cosine, found.precision, found.clue_squared, found.pooled, context_cosine
        # Untitled notes come last, and hold so much that they would set every scale.
        named = slice(self.answers.untitled if self.answers.untitled >= 0 else None)
        for weight, signal in zip((1, 1, 1, 0.5, 0.5), leading, strict=True):
            rough[named] += signal[named] * (weight / max(float(signal[named].max()), 1e-9))
        answers = self._best(rough)

        ordered = [cosine, found.pooled, found.precision, found.best_precision, found.clue]
        ordered += [found.clue_squared, found.best_clue, found.context, context_cosine]
        signals = np.stack([signal[answers] for signal in ordered], axis=1)
        relative = signals / signals.max(axis=0).clip(1e-9)
        features = np.hstack([relative, np.log1p(signals / np.array(list(_SIGNALS.values())))])
        return answers, features, self.profiles.category_fit(answers, rough[answers] ** 2)

    def _best(self, rough: Floats) -> NDArray[np.int64]:
        """Ranking only those near the top is quicker than ranking them all."""
        highest = rough.max()
        for share in (0.4, 0.15):
            near = np.flatnonzero(rough > share * highest)
            if len(near) >= self._count:
                break
        else:
            near = np.flatnonzero(self._present)
        return near[top_indices(rough[near], self._count)]
