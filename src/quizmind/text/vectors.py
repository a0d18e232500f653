"""Word vectors: training word2vec, and reading and writing its files and GloVe's."""

import gzip
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.files import suffix
from quizmind.text.words import STOP_WORDS, fold

Vectors = dict[str, NDArray[np.float32]]


def train_word2vec(
    texts: Iterable[Sequence[str]],
    dimension: int,
    *,
    epochs: int = 5,
    window: int = 5,
    sample: float = 1e-3,
    min_count: int = 2,
    seed: int = 0,
) -> Vectors:
    """Skip-gram vectors for the words of the texts, stop words aside, commonest first.

    Words commoner than ``sample``, a share of the text or a count, are thinned out.
    """
    spelling: dict[str, str] = {}  # one string object a word keeps a large corpus small
    corpus = [
        [spelling.setdefault(word, word) for word in text if word not in STOP_WORDS]
        for text in texts
    ]
    # More than one worker would make the result depend on their timing.
    model = _gensim().Word2Vec(
        vector_size=dimension,
        sg=1,
        window=window,
        sample=sample,
        min_count=min_count,
        seed=seed,
        workers=1,
    )
    model.build_vocab(corpus)
    if not len(model.wv):
        raise QuizmindError(f"no word occurs {min_count} times or more. Give more text.")
    rates = np.linspace(model.alpha, model.min_alpha, epochs + 1)
    for epoch in progress.track(range(epochs), "Training word2vec", epochs):
        start, end = rates[epoch : epoch + 2]
        model.train(corpus, total_examples=len(corpus), epochs=1, start_alpha=start, end_alpha=end)
    return dict(zip(model.wv.index_to_key, model.wv.vectors, strict=True))


def vector_file_content(vectors: Vectors, path: Path) -> bytes:
    """In word2vec's format: binary if the name ends in .bin, text otherwise."""
    rows = [f"{len(vectors)} {len(next(iter(vectors.values())))}\n".encode()]
    for word, vector in vectors.items():
        if suffix(path) == ".bin":
            rows.append(f"{word} ".encode() + vector.astype("<f4").tobytes())
        else:
            rows.append(f"{word} {' '.join(map(str, vector))}\n".encode())
    content = b"".join(rows)
    return gzip.compress(content, mtime=0) if path.suffix == ".gz" else content


def could_be_vectors(path: Path, dimension: int) -> bool:
    try:
        return _first_line(path)[1:] == [b"%d" % dimension]
    except (OSError, EOFError):
        return False


def read_vectors(path: Path) -> Vectors:
    """A word2vec or GloVe file, keyed by folded word. The first spelling of a word wins."""
    if not path.is_file():
        raise QuizmindError(f"{path}: there is no such file. Check the name.")
    binary = suffix(path) == ".bin"
    try:
        first = _first_line(path)
        has_header = len(first) == 2 and first[1].isdigit()
        table = _gensim().KeyedVectors.load_word2vec_format(
            str(path.resolve()), binary=binary, no_header=not (binary or has_header)
        )
        if not table.vectors.size or not np.isfinite(table.vectors).all():
            raise ValueError("no usable numbers")
    except (ValueError, EOFError, OSError, TypeError, MemoryError) as error:
        raise QuizmindError(
            f"{path}: not word2vec or GloVe vectors ({str(error)[:80]}). Give a word and its "
            "numbers on each line, or a binary word2vec file whose name ends in .bin."
        ) from error
    return {fold(word): table[word] for word in reversed(table.index_to_key)}


def reduced(rows: Sequence[NDArray[np.float32] | None], dimension: int) -> NDArray[np.float32]:
    """Unit vectors along the rows' principal axes, (rows, dimension). ``None`` gives zeros."""
    result = np.zeros((len(rows), dimension), np.float32)
    known = [index for index, row in enumerate(rows) if row is not None]
    if known:
        matrix = unit(np.stack([row for row in rows if row is not None]))
        matrix -= matrix.mean(axis=0)
        axes = np.linalg.eigh(matrix.T @ matrix)[1][:, ::-1][:, :dimension]
        result[known, : axes.shape[1]] = matrix @ axes
    return unit(result)


def unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return np.asarray(rows / np.maximum(lengths, 1e-9), np.float32)


def _first_line(path: Path) -> list[bytes]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        return file.readline(100).split()


def _gensim() -> Any:
    try:
        from gensim import models
    except ImportError as error:
        raise QuizmindError(
            f"word2vec needs gensim, which has no build for Python 3.{sys.version_info.minor}. "
            "For this, install quizmind with Python 3.11, 3.12 or 3.13."
        ) from error
    return models
