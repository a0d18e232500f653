"""A trained tossup model: its family's scorer, and what all families share."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.names import Mention
from quizmind.errors import QuizmindError
from quizmind.formats.writers import as_json
from quizmind.questions import LONGEST_QUESTION, Bonus, Tossup
from quizmind.runtime import store
from quizmind.runtime.places import Source
from quizmind.text.referents import kind_of
from quizmind.text.words import words
from quizmind.tossups.buzzer import Buzzer, buzz_features
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.library.reading import Library
from quizmind.tossups.training.family import NAMESAKES_AMONG, PastClue, Ranking, Scorer
from quizmind.tossups.training.prefixes import clues_of

KIND = "tossups"

_ONE_AT_A_TIME = threading.Lock()
_BATCH = 512
_NAMESAKES = 20
_WORDS_SHOWN = 6
_CLUES_SHOWN = 2


@dataclass(frozen=True)
class Guess:
    """One of a model's likeliest answers.

    Args:
        answer: Its name.
        probability: From 0 to 1.
        title: Its Wikipedia title, if training gave one.
        words: Those that drove the guess, strongest first.
        clues: The answer's past clues that are nearest to the text.
    """

    answer: str
    probability: float
    title: str = ""
    words: tuple[str, ...] = ()
    clues: tuple[PastClue, ...] = ()


@dataclass(eq=False, repr=False)
class Model(Guesser):
    """What ``train`` and ``load`` return. ``answers[n].name`` names each answer that it knows."""

    name: str
    answers: AnswerSet
    scorer: Scorer
    buzzer: Buzzer
    about: dict[str, Any]  # how it was trained, as the manifest records it
    seen: NDArray[np.uint64]  # the training clues' identities, sorted
    play_pool: Sequence[Tossup | Bonus]  # kept out of training, for a fair match
    library: Library | None = None  # its whole training questions
    blind_to_sets: Sequence[str] = ()  # where the questions that ``blind_to`` took out were from

    def guess(
        self, texts: Sequence[str], top: int = 5, evidence: bool = False
    ) -> list[list[Guess]]:
        """The likeliest answers for each text, best first.

        Args:
            texts: Tossups as far as they have been read, or bonus parts.
            top: How many guesses for each.
            evidence: Whether to fill in each guess's ``words`` and ``clues``.
        """
        guesses = []
        for clues, ranking in self.rank(texts, top):
            pairs = zip(ranking.answers.tolist(), ranking.probabilities.tolist(), strict=True)
            guesses.append([self._guess(*pair, clues if evidence else []) for pair in pairs])
        return guesses

    def decide(self, texts: Sequence[str]) -> list[Decision]:
        decisions = []
        for clues, ranking in self.rank(texts, NAMESAKES_AMONG):
            number, best, second = ranking.leading(self.answers)
            buzz = bool(clues) and self.buzzer.margin(buzz_features(best, second, clues)) > 0
            decisions.append(self.decision(number, best, buzz))
        return decisions

    def decision(self, number: int, confidence: float = 0, buzz: bool = False) -> Decision:
        answer = self.answers[number]
        return Decision(answer.spoken, confidence, buzz, title=answer.title, number=number)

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
            with self._turn():
                rankings = self.scorer.rank(prefixes, top)
            yield from zip(prefixes, rankings, strict=True)

    def identify(self, mention: Mention, *, loosely: bool = True) -> int:
        """The number of a question's answer, or -1. Its clues tell which "Clay" a line means.

        Args:
            mention: The question and its answer line.
            loosely: Whether a careless name will do, if the clues point to the answer.
        """
        if mention.title or not 0 < len(mention.text) <= LONGEST_QUESTION:
            return self.answers.find(mention)
        # A whole name that it knows needs no variants, though it may have namesakes.
        exact = self.answers.called(mention.name) if " " in mention.name else []
        kinds = ("", kind_of(mention.text))
        candidates = [n for n in exact if not kinds[1] or self.answers[n].kind in kinds]
        if len(candidates) == 1:
            return candidates[0]
        candidates = candidates or list(islice(self.answers.candidates(mention), _NAMESAKES))
        if len(candidates) == 1 or not (candidates or loosely):
            return candidates[0] if candidates else -1
        [(_, ranking)] = self.rank([mention.text], _NAMESAKES)
        ranked = ranking.answers.tolist()
        if best := [number for number in ranked if number in candidates]:
            return int(best[0])
        # A draft's line may be too short for any rule, as "gatsby" is for the novel.
        if not candidates and self.answers.is_loosely_called(ranked[0], mention):
            return int(ranked[0])
        return candidates[0] if candidates else -1

    def trained_on(self, text: str) -> bool:
        # It did if half of the sentences were in training, word for word.
        codes = np.array([clue_identity(clue) for clue in clues_of(text)], np.uint64)
        known = np.searchsorted(self.seen, codes, "right") > np.searchsorted(self.seen, codes)
        return bool(known.any() and known.mean() >= 0.5)

    def blind_to(self, text: str) -> "Model | None":
        """The model as if it hadn't learned a question or its near-duplicates, for that question alone.

        It is the model itself if there is nothing to hide, and None if it learned the question and
        can't be made blind.

        Args:
            text: A whole tossup, or a bonus's lead-in and parts.
        """
        if blind := self.scorer.blind_to(text):
            return replace(
                self, scorer=blind.scorer, seen=self.seen[:0], blind_to_sets=blind.sources
            )
        return None if self.trained_on(text) else self

    def save(self, folder: Source, *, overwrite: bool = False) -> None:
        """Save the model, for ``load``.

        Args:
            folder: Where to. An earlier model there is replaced.
            overwrite: Allows a folder that holds other files.
        """
        if self.blind_to_sets:
            raise QuizmindError("a blind model is good for one question. Save the whole model.")
        state = store.State(
            about={"model": self.name, "training": self.about, "buzzer": self.buzzer.weights},
            data={"play_pool": [as_json(question) for question in self.play_pool]},
            arrays={"seen": self.seen},
            library=self.library.database if self.library else None,
        )
        state.add(answers=self.answers.state(), guesser=self.scorer.state())
        store.save(Path(folder), KIND, state, overwrite)

    def _turn(self) -> AbstractContextManager[object]:
        return nullcontext() if self.scorer.is_thread_safe else _ONE_AT_A_TIME

    def _guess(self, answer: int, probability: float, clues: list[str]) -> Guess:
        with self._turn():
            scores = self.scorer.word_scores(clues, answer) if clues else {}
        strongest = sorted(scores, key=scores.__getitem__, reverse=True)[:_WORDS_SHOWN]
        floor = max(0.1 * max(scores.values(), default=0), 0)
        past = tuple(clue for clue, _ in self.scorer.nearest_clues(clues, answer, _CLUES_SHOWN))
        name, title, *_ = self.answers[answer]
        telling = tuple(word for word in strongest if scores[word] > floor)
        return Guess(name, probability, title, telling, past)


def clue_identity(clue: str) -> int:
    return store.short_hash(" ".join(words(clue)))


def fair_for(guesser: Guesser, text: str) -> Guesser | None:
    """Any guesser as it may fairly play a question. None if it has to sit it out."""
    if isinstance(guesser, Model):
        return guesser.blind_to(text)
    return None if guesser.trained_on(text) else guesser
