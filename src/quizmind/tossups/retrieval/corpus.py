"""The training clues, tokenized once, from which indexes of any subset can be built."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.answers.canonical import AnswerSet
from quizmind.runtime import progress
from quizmind.runtime.store import State
from quizmind.text.counts import count_matrix, numbering
from quizmind.text.packed import PackedTexts
from quizmind.text.referents import head_nouns, pointers, referents
from quizmind.text.term_codes import Codes, look_up, pair_codes, term_matrix, term_rows, word_codes
from quizmind.tossups.retrieval.origins import TYPES, Origins
from quizmind.tossups.training.examples import Example
from quizmind.tossups.training.family import PastClue

_MOST_NOUNS = 600
_MOST_CATEGORIES = 30
_SMALL = 50_000  # clues; a larger corpus drops the word pairs that occur once


@dataclass(frozen=True)
class Corpus(Origins):
    """A clue is a sentence of a tossup or of notes, or a whole bonus part."""

    examples: list[Example]
    texts: PackedTexts
    vocabulary: Codes
    holders: sparse.csr_array  # (terms, clues)
    name_terms: sparse.csr_array  # (answers, terms)

    @classmethod
    def of(cls, examples: list[Example], answers: AnswerSet) -> "Corpus":
        texts = PackedTexts.of(clue for example in examples for clue in _clues(example))
        sizes = [len(_clues(example)) for example in examples]
        tracked = progress.track(texts, "Counting words", len(texts))
        vocabulary, terms = term_matrix(tracked, fewest_pairs(len(texts)))
        nouns, noun_uses, example_nouns = _nouns(examples)
        names = [answer.spoken for answer in answers.answers]
        return cls(
            examples=examples,
            texts=texts,
            owners=np.arange(len(examples), dtype=np.int32).repeat(sizes),
            labels=np.array([example.label for example in examples], np.int64),
            families=np.array([example.family for example in examples], np.int32),
            vocabulary=vocabulary,
            holders=terms.T.tocsr(),
            name_terms=term_rows(vocabulary, names).astype(np.float32),
            mention_terms=look_up(
                vocabulary, np.array([_mention_code(name) for name in names], np.uint64)
            ),
            nouns=nouns,
            noun_uses=noun_uses,
            example_nouns=example_nouns,
            example_categories=_categories(examples),
            example_types=count_matrix(([TYPES.index(e.type)] for e in examples), len(TYPES)),
        )

    def origins(self) -> Origins:
        """Without the texts and their terms, which a model has in its index."""
        return Origins.restore(self.state())

    def past_clues(self) -> "PastClues":
        sizes = np.diff(self.texts.offsets) + 1
        totals = np.bincount(self.owners, sizes, len(self.examples))
        before = np.cumsum(sizes) - sizes - (np.cumsum(totals) - totals)[self.owners]
        is_tossup = np.array([example.type == "tossup" for example in self.examples])[self.owners]
        written = np.array([example.source for example in self.examples], object)
        sources, numbers = np.unique(written, return_inverse=True)
        positions = np.where(is_tossup, before / totals[self.owners], -1).astype(np.float16)
        source_numbers = numbers[self.owners].astype(np.int32)
        return PastClues(self.texts, sources.tolist(), source_numbers, positions)


@dataclass(frozen=True)
class PastClues:
    """What a model keeps of its corpus, to cite."""

    texts: PackedTexts
    sources: list[str]
    source_numbers: NDArray[np.int32]
    positions: NDArray[np.float16]  # -1 outside tossups

    @classmethod
    def restore(cls, state: State) -> "PastClues":
        arrays = state.arrays
        texts = PackedTexts(arrays["texts"], arrays["offsets"])
        return cls(texts, state.data["sources"], arrays["sources"], arrays["positions"])

    def state(self) -> State:
        arrays: dict[str, NDArray[Any]] = {
            "texts": self.texts.content,
            "offsets": self.texts.offsets,
        }
        arrays |= {"sources": self.source_numbers, "positions": self.positions}
        return State({"count": len(self.positions)}, {"sources": self.sources}, arrays)

    @cached_property
    def questions(self) -> NDArray[np.int32]:
        """For each clue, a number that it shares with the other clues of its tossup."""
        return np.cumsum(self.positions <= 0, dtype=np.int32)

    def __getitem__(self, clue: int) -> PastClue:
        position = round(float(self.positions[clue]), 2)
        source = self.sources[self.source_numbers[clue]]
        return PastClue(self.texts[clue], source, None if position < 0 else position)


def fewest_pairs(clues: int) -> int:
    """How often a pair of words must occur to be a term."""
    return 1 if clues < _SMALL else 2


def _clues(example: Example) -> list[str]:
    if example.type == "bonus" and example.text:
        return [example.text.replace("\n", " ")]
    return example.clues


def _nouns(examples: list[Example]) -> tuple[list[str], NDArray[np.int64], sparse.csr_array]:
    """The nouns that point at answers, their uses, and which example has which."""
    numbers = numbering()
    tracked = progress.track(examples, "Finding the answers' types", len(examples))
    used = count_matrix([numbers[" ".join(run)] for run in pointers(e.text)] for e in tracked)
    uses = dict(zip(numbers, used.sum(axis=0).astype(int).tolist(), strict=True))
    nouns = head_nouns(((phrase.split(), count) for phrase, count in uses.items()), _MOST_NOUNS)
    places = {noun: at for at, noun in enumerate(nouns)}
    rows = ([places[noun] for noun in referents([phrase.split()], places)] for phrase in numbers)
    heads = count_matrix(rows, len(nouns))
    return nouns, np.array([uses[noun] for noun in nouns], np.int64), (used @ heads).sign()


def _mention_code(name: str) -> int:
    """A name's only word, or its last two."""
    codes = np.array(word_codes(name)[-2:] or [0], np.uint64)
    return int(codes[0] if len(codes) == 1 else pair_codes(codes)[0])


def _categories(examples: list[Example]) -> sparse.csr_array:
    uses = Counter(example.category.lower() for example in examples if example.category)
    places = {name: [at] for at, (name, _) in enumerate(uses.most_common(_MOST_CATEGORIES))}
    return count_matrix((places.get(e.category.lower(), []) for e in examples), len(places))
