"""Roughly how long a training takes on two cores, so that it can be said beforehand."""

from collections.abc import Sequence

from quizmind.questions import Bonus, Passage, Tossup
from quizmind.tossups.training.recipe import MANY_CLUES, Recipe

_SENTENCE = 150  # characters
_PARSING = 0.002  # seconds a sentence, as are the next three
_INDEXING = 0.00018
_ENCODING = 0.002
_EPOCH = 0.00028  # of tree-lstm, at d = 200
_EPOCHS_AGAINST_TREE_LSTM = {"dt-rnn": 0.75, "tree-lstm-rel": 1.7, "tree-lstm-tensor": 1.8}
_CLASSIFIER = 0.001  # seconds a sentence, for a few hundred answers
_SECOND_LOOK = 0.05  # seconds a held-out question, of up to 12,000 in an ensemble
_HELD_OUT = 0.04  # seconds a tossup, of up to 1,500
_MEMBERS_SHARE = 0.45  # of a large set's sentences, that the ensemble's members learn from


def count_sentences(questions: Sequence[Tossup | Bonus | Passage]) -> float:
    """An estimate, which needs no cleaning."""
    characters = 0
    for question in questions:
        if isinstance(question, Tossup | Passage):
            characters += len(question.text)
        else:
            characters += len(question.leadin) + sum(len(part.text) for part in question.parts)
    return characters / _SENTENCE


def training_seconds(
    model: str,
    questions: Sequence[Tossup | Bonus | Passage],
    recipe: Recipe,
    has_settings: bool = False,
) -> float:
    """With nothing cached."""
    sentences = count_sentences(questions)
    epoch = _EPOCH * recipe.dimension / 200 * _EPOCHS_AGAINST_TREE_LSTM.get(model, 1)
    tree = _PARSING + recipe.epochs * epoch
    retrieval = _INDEXING * sentences + _HELD_OUT * min(len(questions) / 5, 1500)
    if model == "retrieval":
        return retrieval
    if model == "ensemble":
        own = retrieval + _SECOND_LOOK * min(len(questions) / 2.5, 12_000)
        if sentences > MANY_CLUES and not has_settings:
            return own
        learned = max(min(sentences, MANY_CLUES), _MEMBERS_SHARE * sentences)
        return own + 3 * retrieval + learned * (tree + _ENCODING)
    # More questions bring more answers, each with a classifier of its own.
    classifier = _CLASSIFIER * max(sentences / 10_000, 1)
    if model.startswith("bow"):
        return sentences * (classifier + (_PARSING if model == "bow-dt" else 0))
    return sentences * (tree + (_CLASSIFIER if recipe.classifier == "regression" else 0))
