"""The settings of the exam models."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from quizmind.runtime.settings import RecipeSource, changed, chosen

Size = Annotated[int, Field(ge=1, le=1024)]


@dataclass(frozen=True)
class ExamRecipe:
    # The paper's sizes.
    dimension: Size = 300
    tokens: Annotated[int, Field(ge=16, le=512)] = 64
    kernel: Annotated[int, Field(ge=1, le=9)] = 5
    filters: Size = 32
    pool: Annotated[int, Field(ge=1, le=4)] = 2

    # What it leaves open, chosen on dev.
    lstm_size: Size = 64
    lstm_layers: Annotated[int, Field(ge=1, le=4)] = 1
    merge: Literal["positions", "sentences"] = "positions"
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.003
    batch_size: Size = 128
    epochs: Size = 3
    loss: Literal["options", "pairs"] = "options"

    # Not in the paper.
    shortcut: bool = True
    tuning_passes: Annotated[int, Field(ge=0, le=100)] = 4
    pretraining_batches: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    # open-book
    precision: Literal["auto", "int8", "bfloat16", "float32"] = "auto"
    prompt: Literal["article", "plain"] = "article"
    rerank: bool = True
    second_reading: bool = True
    evidence_words: Annotated[int, Field(ge=10, le=300)] = 100
    fitting_questions: Annotated[int, Field(ge=1)] = 600


# The paper's networks learn from the questions alone, on word2vec's vectors as they come.
_PAPER = ExamRecipe(shortcut=False, tuning_passes=0, pretraining_batches=0, loss="pairs")
# What a saved model was made with, if its manifest doesn't have the setting.
_UNSTATED = ExamRecipe(shortcut=False, prompt="plain", rerank=False, second_reading=False)


def exam_recipe(source: RecipeSource) -> ExamRecipe:
    return chosen(source, ExamRecipe(), _PAPER)


def saved_recipe(settings: Mapping[str, Any]) -> ExamRecipe:
    return changed(_UNSTATED, settings, "the model's manifest")
