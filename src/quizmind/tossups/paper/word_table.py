"""Where a tree model's word vectors start, and how much each word counts in pooling."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from quizmind.errors import QuizmindError
from quizmind.text.parsing import Parser
from quizmind.text.vectors import read_vectors, reduced, train_word2vec, unit
from quizmind.text.words import words
from quizmind.tossups.paper.lexicon import Lexicon, is_content
from quizmind.tossups.paper.network import Sentences
from quizmind.tossups.training.family import Training

Vector = NDArray[np.float32]
Lookup = Callable[[str], Vector | None]

_NOISE = 0.2  # of the length of a vector from the user's file
_ANSWERS_LONGER = 1.5


def starting_vectors(lexicon: Lexicon, parser: Parser, training: Training) -> Vector:
    """Partly random, since rare names share a pretrained vector or lack one.

    AdaGrad's first step is as long as a short vector. So the parser's, which know little of
    quiz bowl, start short and are soon forgotten, and the user's start long and are kept.
    """
    recipe = training.recipe
    shape = (len(lexicon.entries), recipe.dimension)
    pretrained = np.zeros(shape, np.float32)
    for lookup in _sources(parser, training):
        pretrained += reduced([_vector(entry, lookup) for entry in lexicon.entries], shape[1])
    if training.vectors and not pretrained.any():
        raise QuizmindError(
            f"{training.vectors}: it has none of the questions' words. Use another."
        )
    noise = unit(np.random.default_rng(training.seed).standard_normal(shape, np.float32))
    lengths = np.full((len(noise), 1), recipe.start_length)
    answers = slice(1, 1 + len(training.answers))
    lengths[answers] = recipe.answer_length
    if training.vectors:
        is_given = pretrained.any(axis=1)
        lengths[is_given], noise[is_given] = recipe.vector_length, _NOISE * noise[is_given]
        lengths[answers] = _ANSWERS_LONGER * recipe.vector_length
    return np.asarray(lengths * unit(unit(pretrained) + noise), np.float32)


def word_weights(lexicon: Lexicon, sentences: Sentences, training: Training) -> Vector:
    """0 for stop words, else 1. Weighted pooling lowers words that many answers share."""
    weights = np.array([is_content(entry) for entry in lexicon.entries], np.float32)
    if training.recipe.pooling == "mean":
        return weights
    labels, count = training.train.sentence_labels, len(training.answers)
    trees = sentences.trees
    in_bags = sentences.bag_words * count + labels.repeat(np.diff(sentences.bag_offsets))
    in_trees = trees.words * count + labels.repeat(np.diff(trees.offsets))
    spread = np.bincount(np.union1d(in_bags, in_trees) // count, minlength=len(weights))
    return np.asarray(weights * np.log1p(count / spread.clip(1)) / np.log1p(count), np.float32)


def _sources(parser: Parser, training: Training) -> list[Lookup]:
    if training.vectors:
        return [read_vectors(training.vectors).get]
    recipe = training.recipe
    sources: list[Lookup] = [] if recipe.start == "word2vec" else [parser.vector]
    if recipe.start != "parser":
        texts = (words(" ".join(clues)) for clues in training.train.clues)
        sources.append(train_word2vec(texts, recipe.dimension, min_count=1, seed=training.seed).get)
    return sources


def _vector(entry: str, lookup: Lookup) -> Vector | None:
    """A name's own vector if the source joins names as word2vec does, else its words' mean."""
    parts = words(entry.partition(" #")[0])
    whole = lookup("_".join(parts))
    if whole is not None:
        return whole
    known = [vector for vector in map(lookup, parts) if vector is not None]
    return np.mean(known, axis=0) if known else None
