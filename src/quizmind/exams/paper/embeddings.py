"""word2vec on the knowledge, and texts as rows of it."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quizmind.runtime import store
from quizmind.runtime.cache import cached
from quizmind.text.vectors import train_word2vec, unit
from quizmind.text.words import terms

_WINDOW = 10
_COMMON = 200


class Embeddings:
    """Row 0 is padding. Stop words and unknown words are left out of texts."""

    def __init__(self, vocabulary: list[str], vectors: NDArray[np.float32]) -> None:
        self.vocabulary, self.vectors = vocabulary, vectors
        self._rows = {term: row for row, term in enumerate(vocabulary)}

    @classmethod
    def of(cls, texts: Sequence[str], dimension: int, seed: int) -> "Embeddings":
        """Unit vectors about their mean. Networks on the same texts share them through the cache."""

        def compute(_: list[str]) -> list[bytes]:
            min_count = 2 if len(texts) > 1000 else 1
            options = {"window": _WINDOW, "sample": _COMMON, "min_count": min_count}
            found = train_word2vec(map(terms, texts), dimension, seed=seed, **options)
            matrix = unit(np.stack(list(found.values())))
            padded = np.pad(unit(matrix - matrix.mean(axis=0)), [(1, 0), (0, 0)])
            return [json.dumps(["", *found]).encode() + b"\n" + padded.tobytes()]

        settings, key = f"1 {dimension} {_WINDOW} {_COMMON} {seed}", store.fingerprint(texts)
        [stored] = cached("word2vec", settings, [key], compute, task="Word vectors", chunk_size=1)
        vocabulary, _, numbers = stored.partition(b"\n")
        vectors = np.frombuffer(numbers, np.float32).reshape(-1, dimension)
        return cls(json.loads(vocabulary), vectors.copy())

    def rows(self, text: str) -> list[int]:
        return [self._rows[term] for term in terms(text) if term in self._rows]
