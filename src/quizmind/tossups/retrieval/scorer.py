"""Sparse matching, with a ranker and a buzzer fitted on held-out questions. It needs no downloads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from quizmind.answers.canonical import AnswerSet
from quizmind.rules.read_aloud import ReadAloud
from quizmind.runtime.store import State
from quizmind.text.cleaning import clean
from quizmind.text.term_codes import text_terms
from quizmind.text.words import phrases
from quizmind.tossups.buzzer import Buzzer
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.blinding import Blinding
from quizmind.tossups.retrieval.candidates import CandidateFinder, Member
from quizmind.tossups.retrieval.copies import find_copies
from quizmind.tossups.retrieval.corpus import Corpus, PastClues
from quizmind.tossups.retrieval.fitting import fit_on_held_out
from quizmind.tossups.retrieval.held_out import Split
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.training.family import Blind, PastClue, Ranking, Runtime, Scorer, Training


@dataclass(frozen=True, eq=False)
class RetrievalScorer(Scorer):
    finder: CandidateFinder
    ranker: Ranker
    past: PastClues
    members: dict[str, Member]
    # For blinding. Models from version 0.2 have neither.
    origins: Origins | None = None
    ranker_alone: Ranker | None = None  # without the members, which can't unlearn a question

    learns_from_everything = True

    @classmethod
    def train(cls, training: Training) -> tuple[Self, Buzzer]:
        examples = [*training.train, *training.dev]
        corpus = Corpus.of(examples, training.answers)
        split = Split.of(corpus, range(len(training.train), len(examples)), training.seed)
        members = cls.train_members(training, corpus, split, {})
        ranker, alone, buzzer = fit_on_held_out(training, corpus, split, list(members.values()))
        # With the fitting done, the held-out questions are learned too.
        whole, past = Split.whole(corpus), corpus.past_clues()
        finder = CandidateFinder.of(training.answers, corpus, whole)
        members = cls.train_members(training, corpus, whole, members)
        return cls(finder, ranker, past, members, corpus.origins(), alone), buzzer

    @classmethod
    def train_members(
        cls, training: Training, corpus: Corpus, split: Split, earlier: dict[str, Member]
    ) -> dict[str, Member]:
        return {}

    @classmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self:
        has_origins = "origins" in state.about
        return cls(
            CandidateFinder.restore(state.part("finder"), answers),
            Ranker.restore(state.part("ranker")),
            PastClues.restore(state.part("clues")),
            cls.restore_members(state, answers, runtime),
            Origins.restore(state.part("origins")) if has_origins else None,
            Ranker.restore(state.part("ranker alone")) if has_origins else None,
        )

    @classmethod
    def restore_members(
        cls, state: State, answers: AnswerSet, runtime: Runtime
    ) -> dict[str, Member]:
        return {}

    def state(self) -> State:
        members = {name: member.state() for name, member in self.members.items()}
        own = State().add(finder=self.finder.state(), ranker=self.ranker.state())
        if self.origins and self.ranker_alone:
            own.add(**{"origins": self.origins.state(), "ranker alone": self.ranker_alone.state()})
        return own.add(clues=self.past.state(), **members)

    @property
    def is_thread_safe(self) -> bool:
        return not self.members

    @property
    def can_be_blind(self) -> bool:
        return self.origins is not None

    def blind_to(self, text: str) -> Blind | None:
        if not (self.origins and self.ranker_alone):
            return None
        index, answers, cleaned = self.finder.index, self.finder.answers, clean(text)
        hidden = find_copies(index, self.origins, self.past.texts, cleaned)
        if not hidden.any() or hidden.all():
            return None
        wanted = text_terms(index.vocabulary, f"{cleaned} {ReadAloud(text).text}")
        blinding = Blinding(
            index, self.origins, self.past.texts, answers, hidden=hidden, wanted=wanted
        )
        clues = [self.past[at] for at in np.flatnonzero(hidden[self.origins.owners]).tolist()]
        origins = self.origins.without_nouns_of(clue.text for clue in clues)
        finder = CandidateFinder(answers, blinding.index(), AnswerProfiles.of(origins, ~hidden))
        scorer = RetrievalScorer(finder, self.ranker_alone, self.past, {})
        return Blind(scorer, sorted({clue.source for clue in clues}))

    def knows(self, answer: int) -> bool:
        return bool(self.finder.profiles.counts[answer].any())

    def rank(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        found = self.finder.find_all(prefixes, self.members.values())
        return [
            Ranking.of(self.ranker.probabilities(each.features), top, each.answers)
            for each in found
        ]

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
        nearest = sorted(best, key=best.__getitem__, reverse=True)[:count]
        return [(self.past[past], best[past]) for past in nearest]
