"""Sparse matching, with a ranker and a buzzer fitted on held-out questions. It needs no downloads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from quizmind.answers.canonical import AnswerSet
from quizmind.rules.phrases import asks_outright, is_finished
from quizmind.rules.read_aloud import ReadAloud
from quizmind.runtime.store import State
from quizmind.text.cleaning import clean
from quizmind.text.term_codes import text_terms
from quizmind.text.words import phrases, without_halves
from quizmind.tossups.buzzer import Buzzer
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.blinding import Blinding
from quizmind.tossups.retrieval.candidates import CandidateFinder, Member
from quizmind.tossups.retrieval.copies import find_copies
from quizmind.tossups.retrieval.corpus import Corpus, PastClues
from quizmind.tossups.retrieval.fitting import fit_on_held_out
from quizmind.tossups.retrieval.held_out import Split
from quizmind.tossups.retrieval.mentions.citing import with_evidence
from quizmind.tossups.retrieval.mentions.fitting import Effort, fitted_ranker, unfitted
from quizmind.tossups.retrieval.mentions.kinds import answers_traits
from quizmind.tossups.retrieval.mentions.second_look import SecondLook
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.retrieval.reading.stage import ReadingStage
from quizmind.tossups.training.family import (
    Blind,
    Depth,
    Option,
    PastClue,
    Ranking,
    Runtime,
    Scorer,
    Training,
)


@dataclass(frozen=True, eq=False)
class RetrievalScorer(Scorer):
    finder: CandidateFinder
    ranker: Ranker
    past: PastClues
    members: dict[str, Member]
    # Models from version 0.2 have none of these. The first two are for blinding.
    origins: Origins | None = None
    ranker_alone: Ranker | None = None  # without the members, which can't unlearn a question
    second_look: SecondLook | None = None
    reading: ReadingStage | None = None

    learns_from_everything = True
    effort: ClassVar[Effort] = Effort(held_out=1500, questions=1100, early_cuts=1)
    looks_at_every_word: ClassVar[bool] = False  # or only once a clue is whole, to stay quick

    @classmethod
    def train(cls, training: Training) -> tuple[Self, Buzzer]:
        examples = [*training.train, *training.dev]
        corpus = Corpus.of(examples, training.answers)
        dev, seed = range(len(training.train), len(examples)), training.seed
        split = Split.of(corpus, dev, cls.effort.held_out, seed)
        members = cls.train_members(training, corpus, split, {})
        finder = CandidateFinder.of(training.answers, corpus, split)
        ranker, alone, buzzer, ranked = fit_on_held_out(
            training, corpus, split, finder, list(members.values())
        )
        traits = answers_traits(training.answers, corpus.texts)
        start = unfitted(corpus, split, finder, traits, seed)
        second_ranker = fitted_ranker(start, examples, ranked, cls.effort, seed)
        del finder, start, ranked  # or two indexes would be in memory at once

        # With the fitting done, the held-out questions are learned too.
        whole, past = Split.whole(corpus), corpus.past_clues()
        finder = CandidateFinder.of(training.answers, corpus, whole)
        members = cls.train_members(training, corpus, whole, members)
        second_look = replace(unfitted(corpus, whole, finder, traits, seed), ranker=second_ranker)
        return cls(finder, ranker, past, members, corpus.origins(), alone, second_look), buzzer

    @classmethod
    def train_members(
        cls, training: Training, corpus: Corpus, split: Split, earlier: dict[str, Member]
    ) -> dict[str, Member]:
        return {}

    @classmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self:
        finder = CandidateFinder.restore(state.part("finder"), answers)
        ranker, past = Ranker.restore(state.part("ranker")), PastClues.restore(state.part("clues"))
        members = cls.restore_members(state, answers, runtime)
        origins = alone = second_look = None
        if "origins" in state.about:
            origins = Origins.restore(state.part("origins"))
            alone = Ranker.restore(state.part("ranker alone"))
            if "second look" in state.about:
                second_look = SecondLook.restore(
                    state.part("second look"), finder, origins, past.texts
                )
        reading = ReadingStage(runtime) if state.about.get("reads") else None
        return cls(finder, ranker, past, members, origins, alone, second_look, reading)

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
        if self.second_look:
            own.add(**{"second look": self.second_look.state()})
        own.about["reads"] = self.reads
        return own.add(clues=self.past.state(), **members)

    @property
    def reads(self) -> bool:
        return self.reading is not None

    def load(self) -> None:
        if self.reading:
            self.reading.load()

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
        second_look = self.second_look and self.second_look.without(
            hidden[self.origins.owners], finder.profiles
        )
        scorer = replace(
            self,
            finder=finder,
            ranker=self.ranker_alone,
            members={},
            origins=None,
            second_look=second_look,
        )
        return Blind(scorer, sorted({clue.source for clue in clues}))

    def knows(self, answer: int) -> bool:
        return bool(self.finder.profiles.counts[answer].any())

    def rank(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        found = self.finder.find_all(prefixes, self.members.values())
        return [
            Ranking.of(self.ranker.probabilities(each.features), top, each.answers)
            for each in found
        ]

    def reconsider(
        self, clues: list[str], first: Ranking, depth: Depth, cited: int
    ) -> list[Option] | None:
        if not (self.second_look and clues) or depth < Depth.MENTIONS:
            return None
        if not (self.looks_at_every_word or is_finished(clues[-1]) or asks_outright(clues[-1])):
            return None
        look = self.second_look.look(clues, first)
        if self.reading and depth >= Depth.READING:
            look = self.reading.read(look)
        return [
            *(with_evidence(each, look, self.past) for each in look.options[:cited]),
            *look.options[cited:],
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
        return without_halves(scores)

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
