"""The paper's measures of accuracy, QANTA's expected wins, and accuracy on bonus parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizmind import progress
from quizmind.answers.canonical import Mention
from quizmind.answers.judging import accepts
from quizmind.filters import Filters
from quizmind.formats import Sources, gather
from quizmind.questions import Bonus, Tossup
from quizmind.statistics import Estimate, pooled, share
from quizmind.text.cleaning import clean
from quizmind.text.sentences import sentence_spans
from quizmind.tossups.buzzer import qanta_curve
from quizmind.tossups.examples import part_texts
from quizmind.tossups.guesser import Guesser

LABELS = {
    "pos1": "Pos 1",
    "pos2": "Pos 2",
    "full": "Full",
    "question": "Question",
    "sentence": "Sentence",
    "expected_wins": "Expected wins",
    "bonus": "Bonus parts",
}

Outcomes = list[NDArray[np.bool_]]  # for each question, an entry for each sentence or part

_STEP = re.compile(r".{1,25}\S*")  # how much more is read before the buzzer is asked again
_accepts = lru_cache(maxsize=1024)(accepts)  # one guess tends to stand for several sentences


@dataclass(frozen=True)
class Evaluation:
    model: str
    right: Outcomes  # with all sentences heard up to that one
    right_alone: Outcomes  # tree models: from that sentence's root vector
    wins: list[float]
    bonuses: Outcomes
    unseen_answers: int  # tossups whose answer the model doesn't know; they count as wrong
    seen_in_training: int

    @property
    def marks(self) -> dict[str, Outcomes]:
        """What each of the paper's measures counts of each tossup."""
        marks = {
            "pos1": [right[:1] for right in self.right],
            "pos2": [right[:2][-1:] for right in self.right],
            "full": self.right,
            "question": [right[-1:] for right in self.right],
            "sentence": self.right_alone,
        }
        return {name: outcomes for name, outcomes in marks.items() if outcomes}

    @property
    def accuracy(self) -> dict[str, Estimate]:
        """Shares of 1, under those keys of ``LABELS`` that apply."""
        figures = {
            name: _pooled(marks) if name in ("full", "sentence") else share(np.concatenate(marks))
            for name, marks in self.marks.items()
        }
        if self.wins:
            figures["expected_wins"] = pooled(self.wins, np.ones(len(self.wins)))
        if self.bonuses:
            figures["bonus"] = _pooled(self.bonuses)
        return figures

    def as_json(self) -> dict[str, Any]:
        accuracy = self.accuracy
        return {
            "model": self.model,
            "questions": len(self.right),
            "sentences": sum(map(len, self.right)),
            "bonus_parts": sum(map(len, self.bonuses)),
            "unseen_answers": self.unseen_answers,
            "seen_in_training": self.seen_in_training,
            **{name: figure.value for name, figure in accuracy.items()},
            "intervals": {name: [figure.low, figure.high] for name, figure in accuracy.items()},
        }


def evaluate(
    model: Guesser, questions: Sources, *, filters: Filters | None = None, buzzing: bool = True
) -> Evaluation:
    """Ask for a guess after every sentence of every tossup, and for every bonus part.

    Expected wins take most of the time; ``buzzing=False`` leaves them out.
    """
    wanted: Any = (Tossup, Bonus)
    given = gather(questions, wanted, "test", filters=filters)
    tossups = [question for question in given if isinstance(question, Tossup)]
    keys = [_Key(model, Mention.of(t)) for t in tossups]
    marked = [marked_sentences(tossup) for tossup in tossups]
    sizes = [len(spans) for _, spans in marked]
    for_sentences = [key for key, size in zip(keys, sizes, strict=True) for _ in range(size)]
    right = _marks(
        _guesses(model, [text[:end] for text, spans in marked for _, end in spans]),
        for_sentences,
        sizes,
    )
    alone = (
        model.sentence_guesses([clean(text[a:b]) for text, spans in marked for a, b in spans])
        if tossups
        else None
    )

    bonuses = [question for question in given if isinstance(question, Bonus)]
    texts = [text for bonus in bonuses for text in part_texts(bonus)]
    lines = [part.answer for bonus in bonuses for part in bonus.parts]
    for_parts = [
        _Key(model, Mention(line, "", text)) for line, text in zip(lines, texts, strict=True)
    ]
    return Evaluation(
        model.name,
        right,
        [] if alone is None else _marks(alone.tolist(), for_sentences, sizes),
        _expected_wins(model, keys) if buzzing else [],
        _marks(_guesses(model, texts), for_parts, [len(bonus.parts) for bonus in bonuses]),
        sum(key.label < 0 and not outcome.any() for key, outcome in zip(keys, right, strict=True)),
        sum(model.trained_on(tossup.text) for tossup in tossups),
    )


def marked_sentences(tossup: Tossup) -> tuple[str, list[tuple[int, int]]]:
    """A text and its sentences' offsets: the file's own if it has them."""
    if tossup.sentence_spans:
        return tossup.text, list(tossup.sentence_spans)
    text = clean(tossup.text)
    return text, sentence_spans(text) or [(0, 0)]


def first_sentence(tossup: Tossup) -> str:
    text, [(_, end), *_] = marked_sentences(tossup)
    return clean(text[:end])


class _Key:
    """A Wikipedia title must be matched exactly. Without one, the judge may accept another name."""

    def __init__(self, model: Guesser, mention: Mention) -> None:
        self.mention, self.label = mention, model.answers.find(mention)
        self._answers = model.answers

    def takes(self, answer: int) -> bool:
        if answer == self.label or self.mention.page:
            return answer == self.label
        return _accepts(self.mention.line, self._answers[answer].spoken)


def _guesses(model: Guesser, texts: list[str]) -> list[int]:
    return [
        int(ranking.answers[0])
        for _, ranking in progress.track(model.rank(texts, 1), "Guessing", len(texts))
    ]


def _marks(guesses: list[int], keys: list[_Key], sizes: list[int]) -> Outcomes:
    marks = np.array([key.takes(guess) for key, guess in zip(keys, guesses, strict=True)], bool)
    return np.split(marks, np.cumsum(sizes))[:-1]


def _expected_wins(model: Guesser, keys: Sequence[_Key]) -> list[float]:
    wins = []
    for key in progress.track(keys, "Buzzing", len(keys)):
        text = key.mention.text
        ends = [step.end() for step in _STEP.finditer(text)]
        # A few steps at a time, since nothing after the first buzz matters.
        batches = (ends[at : at + 8] for at in range(0, len(ends), 8))
        decided = (
            pair
            for batch in batches
            for pair in zip(batch, model.decide([text[:end] for end in batch]), strict=True)
        )
        end, first = next(
            ((end, decision) for end, decision in decided if decision.buzz), (0, None)
        )
        wins.append(
            float(qanta_curve(end / len(text))) if first and key.takes(first.number) else 0.0
        )
    return wins


def _pooled(outcomes: Outcomes) -> Estimate:
    return pooled([right.sum() for right in outcomes], [len(right) for right in outcomes])
