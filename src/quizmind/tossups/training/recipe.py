"""The settings of the quiz bowl paper's models."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

Count = Annotated[int, Field(ge=1, le=100_000)]
Weight = Annotated[float, Field(ge=0, le=1e6)]
Rank = Annotated[int, Field(ge=1, le=100)]


@dataclass(frozen=True)
class Recipe:
    """The defaults are the best found on the history and literature dev sets."""

    dimension: Annotated[int, Field(ge=2, le=1000)] = 200
    ranks: tuple[Rank, Rank, Rank, Rank] = (5, 5, 2, 10)  # of the tensor model's gates i, f, o, u
    start: Literal["parser", "word2vec", "both"] = "parser"
    start_length: Annotated[Weight, Field(gt=0)] = 0.3
    answer_length: Annotated[Weight, Field(gt=0)] = 1.0
    vector_length: Annotated[Weight, Field(gt=0)] = 2.0  # in place of those two, with --vectors
    join_names: bool = True
    min_name_count: Count = 1  # rarer names stay separate words
    min_count: Count = 1  # rarer words and names are unknown
    hints: bool = True  # words' starts and the kind of answer asked for join the word average

    loss: Literal["softmax", "margin"] = "softmax"
    wrong_answers: Count = 100  # for the margin loss
    word_loss: Weight = 1.0  # on each sentence's pooled word vectors
    word_dropout: Annotated[float, Field(ge=0, lt=1)] = 0.5
    l2_U: Weight = 0.0
    l2_W: Weight = 0.0
    l2_words: Weight = 0.0

    epochs: Count = 12
    batch_size: Count | None = None  # by default 300, or fewer to make 20 batches an epoch
    learning_rate: Annotated[Weight, Field(gt=0)] = 0.05
    reset_every: Annotated[int, Field(ge=0)] = 0  # epochs between resets of AdaGrad; 0 for never
    select_by: Literal["full", "sentence"] = "full"

    pooling: Literal["weighted", "mean"] = "weighted"
    classifier: Literal["answers", "regression"] = "answers"
    mention_penalty: Weight = 3.0  # on the log-odds of an answer that the question has named
    C: Annotated[Weight, Field(gt=0)] = 10.0
    bag_examples: Literal["sentences", "prefixes"] = "sentences"  # for bow and bow-dt


# In a large set, the ensemble's Tree-LSTM starts from cheaper defaults.
MANY_CLUES = 40_000
LARGE_ENSEMBLE = Recipe(dimension=100, epochs=3, min_count=2, hints=False, word_dropout=0.2)

_PAPER = Recipe(
    dimension=100,
    start="word2vec",
    answer_length=3.0,
    min_name_count=3,
    hints=False,
    loss="margin",
    word_loss=0.0,
    word_dropout=0.0,
    epochs=30,
    reset_every=3,
    select_by="sentence",
    pooling="mean",
    classifier="regression",
    mention_penalty=0.0,
    bag_examples="prefixes",
)
_TABLE_3 = {
    ("tree-lstm", "history"): replace(_PAPER, l2_U=1e-4, l2_W=1e-5, dimension=90),
    ("tree-lstm", "literature"): replace(_PAPER, l2_W=1e-4),
    ("tree-lstm-rel", "history"): replace(_PAPER, l2_U=1e-5),
    ("tree-lstm-rel", "literature"): replace(_PAPER, l2_W=1e-5),
}


def paper_recipe(model: str, category: str) -> Recipe:
    """The paper's settings. Categories other than literature take those for history."""
    column = "literature" if category.lower().startswith("lit") else "history"
    return _TABLE_3.get((model, column), _PAPER)
