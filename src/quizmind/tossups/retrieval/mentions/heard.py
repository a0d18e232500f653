"""A question as far as it has been read, set beside the past."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from quizmind.text.search import top_indices
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.mentions.past import Memory, Sentence
from quizmind.tossups.training.family import Floats

_MOST_SENTENCES = 12
_NEAR_QUESTIONS = 30
# A giveaway may ask "what river?" where the other clues say "this river".
_ASKING = re.compile(r"\b(?:[Ww]hat|Which)\b(?= (?!is|was|are|were))")


@dataclass(frozen=True)
class Heard:
    clues: list[str]
    pointing: list[str]  # the same, with "this" for "what"
    nouns: list[str]  # that point at the answer
    codes: set[int]  # of all its words
    sentences: list[Sentence]
    weights: Floats  # of the sentences, adding up to 1
    nearness: Floats  # of each past question to the whole
    nearest: NDArray[np.int64]  # past questions, best first

    @classmethod
    def of(cls, clues: list[str], memory: Memory, profiles: AnswerProfiles) -> "Heard":
        sentences = [memory.sentence(clue) for clue in clues[-_MOST_SENTENCES:] or [""]]
        lengths = np.array([sentence.length for sentence in sentences], np.float32)
        weights = lengths / lengths.sum()
        nearness = weights @ np.stack([sentence.questions for sentence in sentences])
        near = np.flatnonzero(nearness > 0.4 * nearness.max())
        pointing = [*clues[:-1], *(_ASKING.sub("this", last) for last in clues[-1:])]
        return cls(
            clues=clues,
            pointing=pointing,
            nouns=profiles.nouns_in(pointing),
            codes=set(word_codes(" ".join(clues))),
            sentences=sentences,
            weights=weights,
            nearness=nearness,
            nearest=near[top_indices(nearness[near], _NEAR_QUESTIONS)],
        )
