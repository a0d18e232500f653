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

from quizmind.answers.canonical import Answer, AnswerSet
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
from quizmind.tossups.training.family import (
    CLUES_SHOWN,
    NAMESAKES_AMONG,
    RECONSIDERED,
    Depth,
    Option,
    PastClue,
    Ranking,
    Scorer,
    leading,
)
from quizmind.tossups.training.prefixes import clues_of

KIND = "tossups"

_ONE_AT_A_TIME = threading.Lock()
_BATCH = 512
_NAMESAKES = 20
_WORDS_SHOWN = 6


@dataclass(frozen=True)
class Guess:
    """One of a model's likeliest answers.

    Args:
        answer: Its name. It may never have been an answer in training.
        probability: From 0 to 1.
        title: Its Wikipedia title, if training gave one.
        words: Those that drove the guess, strongest first.
        clues: The past clues nearest to the text that have this answer, or that mention it.
        from_reader: Whether only the reader gave it. If no clue names it, ``clues`` are those read.
    """

    answer: str
    probability: float
    title: str = ""
    words: tuple[str, ...] = ()
    clues: tuple[PastClue, ...] = ()
    from_reader: bool = False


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
    depth: Depth = Depth.READING

    def guess(
        self, texts: Sequence[str], top: int = 5, evidence: bool = False
    ) -> list[list[Guess]]:
        """The likeliest answers for each text, best first.

        Args:
            texts: Tossups as far as they have been read, or bonus parts.
            top: How many guesses for each.
            evidence: Whether to fill in each guess's ``words`` and ``clues``.
        """
        return [
            [self._guess(option, clues if evidence else []) for option in options]
            for clues, options in self._options(texts, top, evidence)
        ]

    def decide(self, texts: Sequence[str]) -> list[Decision]:
        decisions = []
        for clues, options in self._options(texts, NAMESAKES_AMONG):
            (name, number, best, *_), second = leading(options)
            buzz = bool(clues) and self.buzzer.margin(buzz_features(best, second, clues)) > 0
            title = self.answers[number].title if number >= 0 else ""
            decisions.append(Decision(name, best, buzz, title=title, number=number))
        return decisions

    def options(self, text: str, top: int) -> list[Option]:
        # What it would say, and then what else it might.
        [(_, options)] = self._options([text], max(top, NAMESAKES_AMONG))
        best, _ = leading(options)
        return [best, *(each for each in options if each.name.lower() != best.name.lower())][:top]

    def decision(self, number: int) -> Decision:
        answer = self.answers[number]
        return Decision(answer.spoken, 0, False, title=answer.title, number=number)

    def rank(self, texts: Sequence[str], top: int) -> Iterator[tuple[list[str], Ranking]]:
        """For each text, its sentences and the best of the answers that it was trained on."""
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

    def _options(
        self, texts: Sequence[str], top: int, evidence: bool = False
    ) -> Iterator[tuple[list[str], list[Option]]]:
        for clues, ranking in self.rank(texts, max(top, RECONSIDERED) if top > 0 else top):
            better = self.scorer.reconsider(clues, ranking, self.depth, top if evidence else 0)
            yield clues, (better or ranking.options(self.answers, top))[:top]

    def _guess(self, option: Option, clues: list[str]) -> Guess:
        number, scores, past = option.number, option.word_scores or {}, option.clues
        if clues and number >= 0 and not past:
            with self._turn():
                scores = self.scorer.word_scores(clues, number)
            past = tuple(clue for clue, _ in self.scorer.nearest_clues(clues, number, CLUES_SHOWN))
        strongest = sorted(scores, key=scores.__getitem__, reverse=True)[:_WORDS_SHOWN]
        floor = max(0.1 * max(scores.values(), default=0), 0)
        name, title, *_ = self.answers[number] if number >= 0 else Answer(option.name)
        telling = tuple(word for word in strongest if scores[word] > floor)
        return Guess(name, option.probability, title, telling, past, option.from_reader)


def clue_identity(clue: str) -> int:
    return store.short_hash(" ".join(words(clue)))


def no_deeper_than(depth: Depth, guesser: Guesser) -> Guesser:
    """Any guesser, for work that can't wait for a model's slower stages."""
    if isinstance(guesser, Model) and guesser.depth > depth:
        return replace(guesser, depth=depth)
    return guesser


def fair_for(guesser: Guesser, text: str) -> Guesser | None:
    """Any guesser as it may fairly play a question. None if it has to sit it out."""
    if isinstance(guesser, Model):
        return guesser.blind_to(text)
    return None if guesser.trained_on(text) else guesser
