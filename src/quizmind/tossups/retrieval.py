"""Sparse matching, with a ranker and a buzzer fitted on held-out questions. It needs no downloads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from quizmind import progress
from quizmind.answers.canonical import AnswerSet
from quizmind.store import State
from quizmind.text.search import top_indices
from quizmind.text.term_codes import text_terms
from quizmind.text.words import phrases
from quizmind.tossups.buzzer import Buzzer, Run, signs
from quizmind.tossups.candidates import FEATURES, PRIOR_WEIGHTS, CandidateFinder, Candidates
from quizmind.tossups.clue_index import Floats
from quizmind.tossups.corpus import Corpus, PastClue, PastClues
from quizmind.tossups.guesser import Guesser, Ranking, Runtime, Training
from quizmind.tossups.held_out import Cut, Split
from quizmind.tossups.ranker import Ranker

_BATCH = 1024


class Member(Protocol):
    """A further source of features for the candidates."""

    prior_weights: dict[str, float]  # of its features, in their order

    def features(
        self, prefixes: Sequence[list[str]], answers: Sequence[NDArray[np.int64]]
    ) -> list[Floats]: ...

    def state(self) -> State: ...


@dataclass(eq=False)
class RetrievalGuesser(Guesser):
    name: str
    answers: AnswerSet
    finder: CandidateFinder
    ranker: Ranker
    past: PastClues
    members: dict[str, Member] = field(default_factory=dict)

    learns_from_everything = True

    @classmethod
    def train(cls, training: Training) -> Self:
        examples = [*training.train, *training.dev]
        corpus = Corpus.of(examples, training.answers)
        split = Split.of(corpus, range(len(training.train), len(examples)), training.seed)
        members = cls.train_members(training, corpus, split, {})
        prior = [PRIOR_WEIGHTS.get(name, 0) for name in FEATURES]
        prior += [weight for member in members.values() for weight in member.prior_weights.values()]
        finder = CandidateFinder.of(training.answers, corpus, split.clues, split.examples)
        model = cls(
            training.model,
            training.answers,
            finder,
            Ranker.prior(prior, training.seed),
            corpus.past_clues(),
            members,
        )
        if split.held:
            model._fit(corpus, split.cuts(corpus), training)
        # With the fitting done, the held-out questions are learned too.
        whole = Split.whole(corpus)
        del finder, model.finder  # or two indexes would be in memory at once
        model.finder = CandidateFinder.of(training.answers, corpus, whole.clues, whole.examples)
        model.members = cls.train_members(training, corpus, whole, members)
        return model

    @classmethod
    def train_members(
        cls, training: Training, corpus: Corpus, split: Split, earlier: dict[str, Member]
    ) -> dict[str, Member]:
        return {}

    @classmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self:
        finder = CandidateFinder.restore(state.part("finder"), answers)
        return cls(
            name,
            answers,
            finder,
            Ranker.restore(state.part("ranker")),
            PastClues.restore(state.part("clues")),
        )

    def state(self) -> State:
        state = State()
        state.add("finder", self.finder.state())
        state.add("ranker", self.ranker.state())
        state.add("clues", self.past.state())
        for name, member in self.members.items():
            state.add(name, member.state())
        return state

    def candidates(self, prefixes: Sequence[list[str]]) -> list[Candidates]:
        found = [self.finder.find(clues) for clues in prefixes]
        answers = [candidates.answers for candidates in found]
        more = [member.features(prefixes, answers) for member in self.members.values()]
        return [
            Candidates(own.answers, np.hstack([own.features, *rest]))
            for own, *rest in zip(found, *more, strict=True)
        ]

    def rank_clues(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        return [self._ranking(found, top) for found in self.candidates(prefixes)]

    def word_scores(self, clues: list[str], answer: int) -> dict[str, float]:
        index, scores = self.finder.index, {}
        for clue in clues:
            for phrase in phrases(clue):
                terms = text_terms(index.vocabulary, phrase)
                term_scores = index.term_scores(terms, answer)
                # A pair of words counts only if it was seen as a pair.
                is_whole = len(terms) == (3 if " " in phrase else 1) and term_scores.all()
                if is_whole:
                    scores[phrase] = float(term_scores.sum())
        paired = {word for phrase in scores if " " in phrase for word in phrase.split()}
        return {phrase: score for phrase, score in scores.items() if phrase not in paired}

    def nearest_clues(
        self, clues: list[str], answer: int, count: int
    ) -> list[tuple[PastClue, float]]:
        index = self.finder.index
        best: dict[int, float] = {}
        for clue in clues:
            near, cosines = index.near_clues(text_terms(index.vocabulary, clue))
            own = index.clue_labels[near] == answer
            for past, cosine in zip(near[own].tolist(), cosines[own].tolist(), strict=True):
                best[past] = max(cosine, best.get(past, 0))
        return [
            (self.past[past], best[past]) for past in sorted(best, key=lambda at: -best[at])[:count]
        ]

    def _ranking(self, found: Candidates, top: int) -> Ranking:
        probabilities = self.ranker.probabilities(found.features)
        best = top_indices(probabilities, top)
        return Ranking(found.answers[best], probabilities[best])

    def _fit(self, corpus: Corpus, cuts: list[Cut], training: Training) -> None:
        answers, features = self._held_out_candidates(cuts)
        is_right = answers == corpus.labels[[cut.example for cut in cuts]][:, None]
        right = np.where(is_right.any(axis=1), is_right.argmax(axis=1), -1)
        # Products this small gain nothing from more threads, and crawl if a core is busy.
        with threadpool_limits(1):
            self.ranker = self.ranker.fitted(features, right, training.seed)

        found = map(Candidates, answers, features)
        runs = []
        for at, pairs in groupby(zip(cuts, found, strict=True), lambda pair: pair[0].example):
            example, points = corpus.examples[at], []
            wanted = self.answers[example.label].spoken.lower()
            for cut, each in pairs if example.type == "tossup" else ():
                answer, best, second = self.leading(self._ranking(each, self.POOLED))
                is_same = self.answers[answer].spoken.lower() == wanted
                points.append(
                    (
                        signs(best, second, " ".join(cut.clues)),
                        is_same,
                        cut.share,
                        cut.words <= example.power,
                    )
                )
            if points:
                runs.append(Run(*map(np.array, zip(*points, strict=True))))
        self.buzzer = Buzzer.fit(runs, training.rules, training.opponents)

    def _held_out_candidates(
        self, cuts: list[Cut]
    ) -> tuple[NDArray[np.int64], NDArray[np.float16]]:
        """Answers and their features, with a row for each cut."""
        [first] = self.candidates([cuts[0].clues])
        answers = np.empty((len(cuts), *first.answers.shape), np.int64)
        features = np.empty((len(cuts), *first.features.shape), np.float16)
        starts = range(0, len(cuts), _BATCH)
        for start in progress.track(starts, "Answering held-out questions", len(starts)):
            found = self.candidates([cut.clues for cut in cuts[start : start + _BATCH]])
            for at, each in enumerate(found, start):
                answers[at], features[at] = each
        return answers, features
