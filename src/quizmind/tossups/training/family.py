"""What each family of models supplies, and what it is given to train on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.rules.scoring import Rules
from quizmind.runtime.store import State
from quizmind.text.search import top_indices
from quizmind.tossups.buzzer import Buzzer, Opponents
from quizmind.tossups.training.examples import Examples
from quizmind.tossups.training.recipe import Recipe

Floats = NDArray[np.float32]
RECONSIDERED = 40  # the top answers that ``Scorer.reconsider`` needs
CLUES_SHOWN = 2  # for each guess
NAMESAKES_AMONG = 6  # the top guesses that ``leading`` needs


@dataclass(frozen=True)
class PastClue:
    text: str
    source: str  # its set, or the file of notes
    position: float | None  # the share of its tossup that came before it
    answer: str = ""  # its own, where it is cited for another that it mentions

    @property
    def cited(self) -> str:
        about = "; ".join(filter(None, [self.answer and f"answer: {self.answer}", self.source]))
        return f"{self.text} ({about})" if about else self.text


class Depth(IntEnum):
    """How far a model goes for an answer. Each step takes about ten times as long, or more."""

    RANKING = auto()  # of the answers that it was trained on
    MENTIONS = auto()
    READING = auto()


class Option(NamedTuple):
    """An answer that a model might give."""

    name: str  # as it would be said
    number: int  # among the model's answers, or -1
    probability: float
    word_scores: dict[str, float] | None = None  # like the next, only for one that was mentioned
    clues: tuple[PastClue, ...] = ()
    from_reader: bool = False  # and from no other stage


def leading(options: Sequence[Option]) -> tuple[Option, float]:
    """The best, with its chance of being right aloud, and the next best chance.

    Hamlet the play and Hamlet the prince sound the same, so their probabilities add.
    """
    chances: dict[str, tuple[float, Option]] = {}
    for option in options[:NAMESAKES_AMONG]:
        so_far, first = chances.get(option.name.lower(), (0.0, option))
        chances[option.name.lower()] = so_far + option.probability, first
    (chance, best), *rest = sorted(chances.values(), key=lambda pair: -pair[0])
    return best._replace(probability=min(chance, 1.0)), rest[0][0] if rest else 0.0


class Ranking(NamedTuple):
    answers: NDArray[np.int64]  # best first
    probabilities: Floats

    @classmethod
    def of(cls, probabilities: Floats, top: int, answers: NDArray[np.int64] | None = None) -> Self:
        """The probabilities are those of ``answers``, or of all answers."""
        best = top_indices(probabilities, top)
        return cls(best if answers is None else answers[best], probabilities[best])

    def options(self, names: AnswerSet, top: int) -> list[Option]:
        pairs = zip(self.answers[:top].tolist(), self.probabilities[:top].tolist(), strict=True)
        return [Option(names[number].spoken, number, chance) for number, chance in pairs]


class ScoredTree(NamedTuple):
    """A parse, with the dot product of each node's hidden vector and an answer's vector."""

    words: list[str]  # a joined name is one node
    heads: list[int]  # -1 for the root
    relations: list[str]
    scores: list[float]


@dataclass(frozen=True)
class Runtime:
    """Where a model runs. ``parser`` and ``reader`` override the defaults, or what a model names."""

    device: str = "cpu"
    parser: str | None = None
    reader: str | None = None


@dataclass(frozen=True)
class Training:
    model: str
    answers: AnswerSet
    train: Examples
    dev: Examples
    recipe: Recipe
    seed: int
    vectors: Path | None
    runtime: Runtime
    rules: Rules
    opponents: Opponents
    has_settings: bool = False  # whether the user gave a recipe or vectors


class Blind(NamedTuple):
    scorer: "Scorer"  # good for one question
    sources: list[str]  # the sets of the questions that it leaves out


class Scorer(ABC):
    """Ranks a model's answers. A prefix is the cleaned sentences heard so far."""

    learns_from_everything: ClassVar[bool] = False  # bonuses, notes and, in the end, dev too

    @classmethod
    @abstractmethod
    def train(cls, training: Training) -> tuple[Self, Buzzer]: ...

    @classmethod
    @abstractmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self: ...

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def rank(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]: ...

    @abstractmethod
    def word_scores(self, clues: list[str], answer: int) -> dict[str, float]:
        """How far each word heard pushes towards an answer."""

    def reconsider(
        self, clues: list[str], first: Ranking, depth: Depth, cited: int
    ) -> list[Option] | None:
        """Better options than its ranking, if it has any. The first ``cited`` get their evidence."""
        return None

    @property
    def reads(self) -> bool:
        """Whether ``Depth.READING`` adds anything."""
        return False

    def load(self) -> None:  # noqa: B027
        """Load now what only some guesses need."""

    @property
    def is_thread_safe(self) -> bool:
        """Parsers and tokenizers aren't."""
        return False

    @property
    def can_be_blind(self) -> bool:
        return False

    def blind_to(self, text: str) -> Blind | None:
        """As if it hadn't learned this question or its near-duplicates. None if it finds none."""
        return None

    def knows(self, answer: int) -> bool:
        """A blind scorer lacks an answer that only the hidden questions had."""
        return True

    def nearest_clues(
        self, clues: list[str], answer: int, count: int
    ) -> list[tuple[PastClue, float]]:
        """An answer's past clues with their cosines, for models that keep their clues."""
        return []

    def sentence_guesses(self, sentences: Sequence[str]) -> list[int]:
        """For tree models, the answer nearest to each sentence's root vector."""
        return []

    def scored_trees(self, sentences: Sequence[str], answers: Sequence[int]) -> list[ScoredTree]:
        """For tree models, each sentence scored against its own answer."""
        return []
