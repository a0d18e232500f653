"""Choosing the questions that a ranker and a buzzer are fitted on, and where to cut them."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizmind.text.sentences import split_sentences
from quizmind.tossups.retrieval.corpus import Corpus

_BUZZER_TOSSUPS = 1500  # that are cut often. Any others are cut only a few times
_FEW_CUTS = 3
_LEAST_STRIDE = 5  # words between the points at which a tossup is cut
_MOST_CUTS = 27_000  # of tossups; more take time and fit no better


class Cut(NamedTuple):
    example: int
    clues: list[str]  # heard so far
    words_left: int
    share: float
    is_for_buzzer: bool


@dataclass(frozen=True)
class Split:
    held: list[int]  # examples, in random order
    examples: NDArray[np.bool_]  # those left to learn from
    clues: NDArray[np.bool_]

    @classmethod
    def whole(cls, corpus: Corpus) -> "Split":
        return cls([], np.ones(len(corpus.examples), bool), np.ones(len(corpus.texts), bool))

    @classmethod
    def of(cls, corpus: Corpus, dev: range, most: int, seed: int) -> "Split":
        """The dev examples are held out or, without any, up to a fifth of the questions.

        ``most`` limits the tossups, and the bonus parts too.
        """
        rng, examples = random.Random(seed), corpus.examples
        held: list[int] = []
        for kind in ("tossup", "bonus"):
            pool = [at for at, each in enumerate(examples) if each.type == kind and each.text]
            given = [at for at in pool if at in dev]
            # Sets that have only Wikipedia titles tend to be filtered down to common answers.
            raw = [at for at in pool if not examples[at].page]
            source = given or (raw if len(raw) > 5 * most else pool)
            held += rng.sample(source, min(most, len(given) or len(pool) // 5))
        kept = ~np.isin(corpus.families, corpus.families[held])
        clues = kept[corpus.owners]
        # A copy of a held-out clue elsewhere would make the model seem surer than it should be.
        held_texts = (corpus.texts[at] for at in np.flatnonzero(~clues))
        copies = {text for text in held_texts if len(text) > 100}
        clues &= np.fromiter((text not in copies for text in corpus.texts), bool)

        # To learn what to make of answers given only by name, as many others lose their clues.
        sizes = Counter(example.label for example in examples if example.text)
        only_named = {example.label for example in examples} - sizes.keys()
        share = min(len(only_named) / corpus.name_terms.shape[0], 0.5)
        bare = np.isin(corpus.labels, rng.sample(sorted(sizes), int(share * len(sizes))))
        return cls(held, kept, clues & ~bare[corpus.owners])

    def cuts(self, corpus: Corpus) -> list[Cut]:
        """A bonus part is heard whole. A tossup is cut every few words, and at its end."""
        cuts = []
        tossups = [at for at in self.held if corpus.examples[at].type == "tossup"]
        for_buzzer = set(tossups[:_BUZZER_TOSSUPS])
        length = sum(len(corpus.examples[at].text.split()) for at in for_buzzer)
        stride = max(_LEAST_STRIDE, math.ceil(length / _MOST_CUTS))
        for at in sorted(self.held):
            words = corpus.examples[at].text.split()
            is_tossup = corpus.examples[at].type == "tossup"
            step = stride if at in for_buzzer else 1 + len(words) // _FEW_CUTS
            early = range(1 + at % step, len(words), step) if is_tossup else []
            for count in [*early, len(words)]:
                clues = split_sentences(" ".join(words[:count]))
                place = len(words) - count, count / len(words)
                cuts.append(Cut(at, clues, *place, is_for_buzzer=at in for_buzzer))
        return cuts
