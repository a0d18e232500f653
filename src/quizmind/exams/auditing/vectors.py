"""Texts as unit vectors, by which questions that are alike are found."""

import zlib
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from quizmind.text.words import terms

Vectors = NDArray[np.float32]
Encode = Callable[[list[str]], Vectors]


def sentence_vectors() -> Encode:
    from quizmind.text.encoder import SentenceEncoder

    encoder = SentenceEncoder()

    @lru_cache(maxsize=1 << 16)  # an option is compared with many others
    def vector(text: str) -> Vectors:
        return np.asarray(encoder.encode([text])[0])

    def encode(texts: list[str]) -> Vectors:
        return np.array([vector(text) for text in texts], np.float32)

    encode(["This loads it."])
    return encode


def word_vectors(texts: list[str]) -> Vectors:
    """In place of an encoder's. With these, only duplicates in much the same words are found."""
    vectors = np.zeros((len(texts), 1024), np.float32)
    for row, text in enumerate(texts):
        vectors[row, [zlib.crc32(term.encode()) % 1024 for term in terms(text) or [""]]] = 1
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
