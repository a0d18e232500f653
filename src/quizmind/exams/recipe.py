"""The settings of the exam models."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge, Gt, Le, Lt

from quizmind.settings import RecipeSource, chosen

Size = Annotated[int, Ge(1), Le(1024)]


@dataclass(frozen=True)
class ExamRecipe:
    # The paper's sizes.
    dimension: Size = 300
    tokens: Annotated[int, Ge(16), Le(512)] = 64
    kernel: Annotated[int, Ge(1), Le(9)] = 5
    filters: Size = 32
    pool: Annotated[int, Ge(1), Le(4)] = 2

    # What it leaves open, chosen on dev.
    lstm_size: Size = 64
    lstm_layers: Annotated[int, Ge(1), Le(4)] = 1
    merge: Literal["positions", "sentences"] = "positions"
    dropout: Annotated[float, Ge(0), Lt(1)] = 0.1
    learning_rate: Annotated[float, Gt(0), Le(1)] = 0.003
    batch_size: Size = 128
    epochs: Size = 3
    pretraining_batches: Annotated[int, Ge(0), Le(1_000_000)] = 1500

    # open-book
    precision: Literal["auto", "int8", "bfloat16", "float32"] = "auto"
    evidence_words: Annotated[int, Ge(10), Le(300)] = 100
    fitting_questions: Annotated[int, Ge(1)] = 600


def exam_recipe(source: RecipeSource) -> ExamRecipe:
    """The paper's networks learn from the questions alone."""
    return chosen(source, ExamRecipe(), ExamRecipe(pretraining_batches=0))
