"""From retrieval's ranking to probabilities for all that the nearest past questions put forward."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from quizmind.runtime.store import State
from quizmind.text.counts import from_arrays, to_arrays
from quizmind.text.packed import PackedTexts
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.candidates import CandidateFinder
from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.kinds import Kinds
from quizmind.tossups.retrieval.mentions.past import Memory, Numbers, PastQuestions
from quizmind.tossups.retrieval.mentions.proposals import Proposal, propose
from quizmind.tossups.retrieval.mentions.support import Features, as_matrix, features_of
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.training.family import Floats, Option, Ranking


@dataclass(frozen=True)
class Look:
    """What came of a second look at one text."""

    heard: Heard
    memory: Memory
    options: list[Option]  # best first
    clues: dict[tuple[str, int], Numbers]  # past ones that have or name each, by name and number

    @cached_property
    def relevance(self) -> Floats:
        """Of every past clue, by itself and through its question. The last sentences count most."""
        past, sentences = self.memory.past, self.heard.sentences
        weights = [0.6] * len(sentences) + [1, 1, 1.5]
        squares = sum(
            weight * np.square(past.cosines(sentence.terms))
            for weight, sentence in zip(weights[-len(sentences) :], sentences, strict=True)
        )
        return np.asarray(
            np.sqrt(squares) + 0.7 * self.heard.nearness[past.question_of], np.float32
        )

    def best_of(self, clues: NDArray[np.integer]) -> list[int]:
        """Those that bear on the text at all, best first."""
        clues = np.unique(clues[self.relevance[clues] > 0])
        return list(map(int, clues[np.argsort(-self.relevance[clues], kind="stable")]))

    def clues_for(self, option: Option) -> list[int]:
        clues = self.clues.get((option.name, option.number))
        return self.best_of(self.memory.clues_on(option.number) if clues is None else clues)


@dataclass(frozen=True, eq=False)
class SecondLook:
    memory: Memory
    kinds: Kinds
    profiles: AnswerProfiles
    ranker: Ranker

    @classmethod
    def restore(
        cls, state: State, finder: CandidateFinder, origins: Origins, texts: PackedTexts
    ) -> "SecondLook":
        names = from_arrays(state.part("names").arrays)
        past = PastQuestions(finder.index, origins, texts, finder.answers, names)
        kinds, ranker = Kinds.restore(state.part("kinds")), Ranker.restore(state.part("ranker"))
        return cls(Memory(past, np.ones(len(texts), bool)), kinds, finder.profiles, ranker)

    def state(self) -> State:
        names = State(arrays=to_arrays(self.memory.past.name_terms))
        return State().add(names=names, kinds=self.kinds.state(), ranker=self.ranker.state())

    def without(self, hidden: NDArray[np.bool_], profiles: AnswerProfiles) -> "SecondLook":
        """``hidden`` says which clues."""
        return replace(self, memory=Memory(self.memory.past, ~hidden), profiles=profiles)

    def proposals(self, clues: list[str], first: Ranking) -> tuple[Heard, list[Proposal], Features]:
        heard = Heard.of(clues, self.memory, self.profiles)
        proposals = propose(heard, first, self.memory, self.kinds, self.profiles)
        return heard, proposals, features_of(proposals, heard, first, self.memory, self.profiles)

    def look(self, clues: list[str], first: Ranking) -> Look:
        heard, proposals, features = self.proposals(clues, first)
        chances = self.ranker.probabilities(as_matrix(features, len(proposals))).tolist()
        options = [Option(p.name, p.answer, c) for p, c in zip(proposals, chances, strict=True)]
        holders = {(p.name, p.answer): np.concatenate([p.on_it, p.mentions]) for p in proposals}
        # The rest of retrieval's answers share in the chance that it is none of these.
        left = max(1 - sum(chances), 0)
        for option in first.options(self.memory.past.answers, len(first.answers)):
            if option[:2] not in holders:
                options.append(option._replace(probability=option.probability * left))
        options.sort(key=lambda option: -option.probability)
        return Look(heard, self.memory, options, holders)
