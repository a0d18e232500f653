"""What every tossup model does, and what it is given to train on."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quizmind import store
from quizmind.answers.canonical import AnswerSet
from quizmind.errors import QuizmindError
from quizmind.formats.writing import as_json
from quizmind.questions import LONGEST_QUESTION, Bonus, Tossup
from quizmind.store import State
from quizmind.text.search import top_indices
from quizmind.text.words import words
from quizmind.tossups.buzzer import Buzzer, Opponents, Rules, signs
from quizmind.tossups.corpus import PastClue
from quizmind.tossups.examples import Examples
from quizmind.tossups.heard import clues_of
from quizmind.trees.recipe import Recipe

KIND = "tossups"

Scores = NDArray[np.float32]

_ONE_AT_A_TIME = threading.Lock()  # parsers and tokenizers aren't safe to share between threads
_BATCH = 512
_WORDS_SHOWN = 6
_CLUES_SHOWN = 2


@dataclass(frozen=True)
class Guess:
    answer: str
    probability: float
    title: str = ""  # on Wikipedia, if known
    words: tuple[str, ...] = ()  # those that drove the guess, strongest first
    clues: tuple[PastClue, ...] = ()  # the answer's past clues that are nearest to the text


@dataclass(frozen=True)
class Decision:
    """What a model would do now. ``answer`` is what it would say aloud."""

    answer: str
    title: str
    confidence: float
    urge: float  # how far past the buzzer's bar it is, in log-odds
    number: int = -1  # in the model's answer set

    @property
    def buzz(self) -> bool:
        return self.urge > 0


class Ranking(NamedTuple):
    answers: NDArray[np.int64]  # best first
    probabilities: Scores


class ScoredTree(NamedTuple):
    """A parse, with the dot product of each node's hidden vector and an answer's vector."""

    words: list[str]  # a joined name is one node
    heads: list[int]  # -1 for the root
    relations: list[str]
    scores: list[float]


@dataclass(frozen=True)
class Runtime:
    """Where a model runs. ``parser`` overrides the default, or the one that a model names."""

    device: str = "cpu"
    parser: str | None = None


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
    rules: Rules = field(default_factory=Rules)
    opponents: Opponents = field(default_factory=Opponents)


class Guesser(ABC):
    """Ranks its answers given the text heard so far."""

    POOLED = 6  # the guesses among which namesakes are added up
    learns_from_everything: ClassVar[bool] = False  # bonuses, notes and, in the end, dev too

    name: str
    answers: AnswerSet
    about: dict[str, Any]  # how it was trained, as the manifest records it
    buzzer = Buzzer()
    seen: NDArray[np.uint64] = np.zeros(0, np.uint64)  # the training clues' identities, sorted
    play_pool: Sequence[Tossup | Bonus] = ()  # kept out of training, for a fair match

    @classmethod
    @abstractmethod
    def train(cls, training: Training) -> Self: ...

    @classmethod
    @abstractmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self: ...

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def rank_clues(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        """Each prefix is its cleaned sentences."""

    @abstractmethod
    def word_scores(self, clues: list[str], answer: int) -> dict[str, float]:
        """How far each word heard pushes towards an answer."""

    def nearest_clues(
        self, clues: list[str], answer: int, count: int
    ) -> list[tuple[PastClue, float]]:
        """An answer's past clues with their cosines, for models that keep their clues."""
        return []

    def sentence_guesses(self, sentences: Sequence[str]) -> NDArray[np.int64] | None:
        """For tree models, the answer nearest to each sentence's root vector."""
        return None

    def scored_trees(self, sentences: Sequence[str], answers: Sequence[int]) -> list[ScoredTree]:
        """For tree models, each sentence scored against its own answer."""
        return []

    def guess(
        self, texts: Sequence[str], top: int = 5, evidence: bool = False
    ) -> list[list[Guess]]:
        """The likeliest answers for each text, which may stop anywhere in a question."""
        return [
            [
                self._guess(int(answer), float(probability), clues if evidence else [])
                for answer, probability in zip(*ranking, strict=True)
            ]
            for clues, ranking in self.rank(texts, top)
        ]

    def decide(self, texts: Sequence[str]) -> list[Decision]:
        """For each text, the best guess and whether to buzz."""
        decisions = []
        for clues, ranking in self.rank(texts, self.POOLED):
            answer, best, second = self.leading(ranking)
            urge = self.buzzer.urge(signs(best, second, " ".join(clues))) if clues else -np.inf
            decisions.append(
                Decision(
                    self.answers[answer].spoken, self.answers[answer].title, best, urge, answer
                )
            )
        return decisions

    def rank(self, texts: Sequence[str], top: int) -> Iterator[tuple[list[str], Ranking]]:
        """For each text, its sentences and its top answers."""
        if isinstance(texts, str):
            raise TypeError("give a list of texts: guess([text])[0]")
        if top < 1:
            raise QuizmindError(f"top is {top}. Ask for at least one guess.")
        if (longest := max(map(len, texts), default=0)) > LONGEST_QUESTION:
            raise QuizmindError(
                f"a text has {longest:,} characters, past the limit of {LONGEST_QUESTION:,}. "
                "Give one question at a time."
            )
        for start in range(0, len(texts), _BATCH):
            prefixes = [clues_of(text) for text in texts[start : start + _BATCH]]
            with _ONE_AT_A_TIME:
                rankings = self.rank_clues(prefixes, top)
            yield from zip(prefixes, rankings, strict=True)

    def leading(self, ranking: Ranking) -> tuple[int, float, float]:
        """The best answer, and the two best chances of being right aloud.

        Hamlet the play and Hamlet the prince sound the same, so their probabilities add.
        """
        chances: dict[str, tuple[float, int]] = {}
        for answer, probability in zip(
            ranking.answers.tolist(), ranking.probabilities.tolist(), strict=True
        ):
            spoken = self.answers[answer].spoken.lower()
            so_far, first = chances.get(spoken, (0.0, answer))
            chances[spoken] = so_far + probability, first
        (best, answer), *rest = sorted(chances.values(), key=lambda pair: -pair[0])
        return answer, min(best, 1.0), rest[0][0] if rest else 0.0

    def trained_on(self, text: str) -> bool:
        """Whether half of a question's sentences were in training, word for word."""
        codes = np.array([clue_identity(clue) for clue in clues_of(text)], np.uint64)
        known = np.searchsorted(self.seen, codes, "right") > np.searchsorted(self.seen, codes)
        return bool(known.any() and known.mean() >= 0.5)

    def save(self, folder: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        about = {"model": self.name, "training": self.about, "buzzer": self.buzzer.weights}
        state = State(
            about, {"play_pool": [as_json(q) for q in self.play_pool]}, {"seen": self.seen}
        )
        state.add("answers", self.answers.state())
        state.add("guesser", self.state())
        store.save(Path(folder), KIND, state, overwrite)

    def _guess(self, answer: int, probability: float, clues: list[str]) -> Guess:
        with _ONE_AT_A_TIME:
            scores = self.word_scores(clues, answer) if clues else {}
        strongest = sorted(scores, key=scores.__getitem__, reverse=True)[:_WORDS_SHOWN]
        floor = max(0.1 * max(scores.values(), default=0), 0)
        past = tuple(clue for clue, _ in self.nearest_clues(clues, answer, _CLUES_SHOWN))
        name, title, _ = self.answers[answer]
        return Guess(
            name, probability, title, tuple(w for w in strongest if scores[w] > floor), past
        )


class ClassifyingGuesser(Guesser):
    """A model that gives every one of its answers a probability."""

    @abstractmethod
    def probabilities(self, prefixes: Sequence[list[str]]) -> Scores:
        """(prefixes, answers)."""

    def rank_clues(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        rows = [(row, top_indices(row, top)) for row in self.probabilities(prefixes)]
        return [Ranking(best, row[best]) for row, best in rows]


def clue_identity(clue: str) -> int:
    return store.short_hash(" ".join(words(clue)))
