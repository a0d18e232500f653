"""The paper's measures of accuracy, QANTA's expected wins, and accuracy on bonus parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.answers.ruling import Verdict
from quizmind.formats.predictions import Row
from quizmind.questions import Bonus, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress
from quizmind.statistics import Estimate, pooled, share
from quizmind.text.cleaning import clean, has_words
from quizmind.text.sentences import sentence_spans
from quizmind.tossups.buzzer import qanta_curve
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.trained import Model
from quizmind.tossups.training.examples import part_texts

LABELS = {
    "pos1": "Pos 1",
    "pos2": "Pos 2",
    "full": "Full",
    "question": "Question",
    "sentence": "Sentence",
    "expected_wins": "Expected wins",
    "bonus": "Bonus parts",
}

_STEP = re.compile(r".{1,25}\S*")  # how much more is read before the buzzer is asked again
_STEPS_AT_A_TIME = 8
_TEXTS_AT_A_TIME = 64


class Ruled(NamedTuple):
    heard: str
    decision: Decision
    verdict: Verdict

    @property
    def right(self) -> bool:
        return self.verdict == "accept"

    def as_row(self, kind: str, position: int, points: float) -> Row:
        decision = self.decision
        said = {"guess": decision.answer, "confidence": decision.confidence, "buzz": decision.buzz}
        return {
            "position": position,
            **said,
            "verdict": self.verdict,
            "points": points,
            "kind": kind,
        }


class TossupResult(NamedTuple):
    tossup: Tossup
    sentences: list[Ruled]  # with everything heard up to each one's end
    alone: list[bool]  # tree models: whether each sentence's root vector is right
    first_buzz: Ruled | None
    win: float | None  # QANTA's chance that the buzz wins, if buzzing was measured
    is_seen: bool  # in training
    is_unknown: bool  # its answer isn't among a trained model's

    def rows(self, rules: Rules) -> Iterator[Row]:
        marks, whole = ReadAloud(self.tossup.text).marks, self.sentences[-1].heard
        facts: Row = {"answer": self.tossup.page or self.tossup.answer}
        facts |= {"seen": self.is_seen, "unseen_answer": self.is_unknown}

        def row(ruled: Ruled, kind: str) -> Row:
            words = len(ruled.heard.split())
            points = rules.points(marks, words, right=ruled.right)
            share = len(ruled.heard) / max(len(whole), 1)
            return ruled.as_row(kind, words, points) | {"share": share, **facts}

        if self.first_buzz:
            yield row(self.first_buzz, "buzz") | {"win": self.win}
        for at, ruled in enumerate(self.sentences):
            yield row(ruled, "sentence") | {
                "sentence": at + 1,
                "alone": self.alone[at] if self.alone else None,
            }


@dataclass(frozen=True)
class Evaluation:
    """What ``evaluate`` returns. ``as_json()`` is what ``evaluate --json`` prints."""

    model: str
    tossups: list[TossupResult]
    bonuses: list[tuple[Bonus, list[Ruled]]]
    threshold: float | None = None  # the confidence that it buzzed at, if one was used

    @property
    def outcomes(self) -> dict[str, list[list[bool]]]:
        """What each measure of accuracy counts of each question."""
        right = [[ruled.right for ruled in each.sentences] for each in self.tossups]
        outcomes = {
            "pos1": [own[:1] for own in right],
            "pos2": [own[:2][-1:] for own in right],
            "full": right,
            "question": [own[-1:] for own in right],
            "sentence": [each.alone for each in self.tossups if each.alone],
            "bonus": [[ruled.right for ruled in parts] for _, parts in self.bonuses],
        }
        return {name: counted for name, counted in outcomes.items() if counted}

    @property
    def accuracy(self) -> dict[str, Estimate]:
        """Shares of 1, under those keys of ``LABELS`` that apply."""
        figures = {}
        for name, counted in self.outcomes.items():
            if name in ("full", "sentence", "bonus"):
                figures[name] = pooled(list(map(sum, counted)), list(map(len, counted)))
            else:
                figures[name] = share(np.concatenate(counted))
        if wins := [each.win for each in self.tossups if each.win is not None]:
            figures["expected_wins"] = pooled(wins, np.ones(len(wins)))
        return {name: figures[name] for name in LABELS if name in figures}

    @property
    def counts(self) -> dict[str, int]:
        return {
            "questions": len(self.tossups),
            "sentences": sum(len(each.sentences) for each in self.tossups),
            "bonus_parts": sum(len(parts) for _, parts in self.bonuses),
            "unseen_answers": sum(each.is_unknown for each in self.tossups),
            "seen_in_training": sum(each.is_seen for each in self.tossups),
        }

    def as_json(self) -> dict[str, Any]:
        accuracy = self.accuracy
        return {
            "model": self.model,
            **self.counts,
            "threshold": self.threshold,
            **{name: figure.value for name, figure in accuracy.items()},
            "intervals": {name: [figure.low, figure.high] for name, figure in accuracy.items()},
        }

    def rows(self, rules: Rules) -> Iterator[tuple[Tossup | Bonus, list[Row]]]:
        for each in self.tossups:
            yield each.tossup, list(each.rows(rules))
        for bonus, rulings in self.bonuses:
            rows = []
            for number, (part, ruled) in enumerate(zip(bonus.parts, rulings, strict=True), 1):
                points = rules.part_value(part) if ruled.right else 0
                rows.append(ruled.as_row("bonus", number, points) | {"answer": part.answer})
            yield bonus, rows


class Key:
    """One question's right answer. If it and a guess both have Wikipedia titles, those decide."""

    def __init__(self, guesser: Guesser, mention: Mention) -> None:
        self._mention = mention
        self.number: int | None = None
        self._is_by_name = False
        if isinstance(guesser, Model):
            self.number = guesser.answers.find(mention)
            # A variant of the name is for the judge to rule on, as it would for any guesser.
            self._is_by_name = bool(mention.page) or self.number in guesser.answers.called(
                mention.name
            )

    def rule(self, heard: str, decision: Decision) -> Ruled:
        verdict: Verdict
        if self._is_by_name and 0 <= decision.number == self.number:
            verdict = "accept"
        elif self._mention.page and decision.title:
            same = decision.title.replace(" ", "_") == self._mention.title
            verdict = "accept" if same else "reject"
        else:
            verdict = rule_on_guess(self._mention, decision.answer, heard)
        return Ruled(heard, decision, verdict)


def measure(guesser: Guesser, questions: Sequence[Tossup | Bonus], buzzing: bool) -> Evaluation:
    tossups = [(q, sentence_prefixes(q)) for q in questions if isinstance(q, Tossup)]
    bonuses = [
        (q, [ReadAloud(text).text for text in part_texts(q)])
        for q in questions
        if isinstance(q, Bonus)
    ]
    texts = [text for _, own in [*tossups, *bonuses] for text in own]
    batches = _batches(texts, _TEXTS_AT_A_TIME)
    tracked = progress.track(batches, "Guessing", len(batches))
    decisions = iter([decision for batch in tracked for decision in guesser.decide(batch)])
    nearest = iter(_nearest_to_roots(guesser, [prefixes for _, prefixes in tossups]))
    results = []
    for tossup, prefixes in progress.track(tossups, "Scoring", len(tossups)):
        key, whole = Key(guesser, Mention.of(tossup)), prefixes[-1]
        sentences = [key.rule(heard, next(decisions)) for heard in prefixes]
        buzz = _first_buzz(guesser, key, whole) if buzzing else None
        win = float(qanta_curve(len(buzz.heard) / len(whole))) if buzz and buzz.right else 0.0
        results.append(
            TossupResult(
                tossup,
                sentences,
                alone=[key.rule("", alone).right for alone in islice(nearest, len(prefixes))],
                first_buzz=buzz,
                win=win if buzzing else None,
                is_seen=guesser.trained_on(tossup.text),
                is_unknown=key.number == -1 and not any(ruled.right for ruled in sentences),
            )
        )
    parts = []
    for bonus, heard in bonuses:
        keys = [
            Key(guesser, Mention(p.answer, "", t)) for p, t in zip(bonus.parts, heard, strict=True)
        ]
        parts.append(
            (bonus, [k.rule(t, next(decisions)) for k, t in zip(keys, heard, strict=True)])
        )
    return Evaluation(guesser.name, results, parts)


def sentence_prefixes(tossup: Tossup) -> list[str]:
    """What has been heard at the end of each sentence, by the file's own offsets if it has them."""
    if tossup.sentence_spans:
        return [ReadAloud(tossup.text[:end]).text for _, end in tossup.sentence_spans]
    text = ReadAloud(tossup.text).text
    # A notice such as "Description acceptable." is no clue.
    return [text[:end] for _, end in sentence_spans(text) if has_words(text[:end])] or [text]


def each_sentence(prefixes: list[str]) -> list[str]:
    pairs = zip(["", *prefixes], prefixes, strict=False)
    return [prefix[len(before) :].strip() for before, prefix in pairs]


def steps(text: str) -> list[str]:
    """What has been heard each time that the buzzer is asked."""
    return [text[: step.end()] for step in _STEP.finditer(text)]


def _batches(texts: list[str], size: int) -> list[list[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]


def _first_buzz(guesser: Guesser, key: Key, text: str) -> Ruled | None:
    """A few steps at a time, since nothing after the first buzz matters."""
    for batch in _batches(steps(text), _STEPS_AT_A_TIME):
        for heard, decision in zip(batch, guesser.decide(batch), strict=True):
            if decision.buzz:
                return key.rule(heard, decision)
    return None


def _nearest_to_roots(guesser: Guesser, tossups: list[list[str]]) -> list[Decision]:
    """A tree model's guess from each sentence alone."""
    if not (tossups and isinstance(guesser, Model)):
        return []
    sentences = [clean(sentence) for prefixes in tossups for sentence in each_sentence(prefixes)]
    return [guesser.decision(number) for number in guesser.scorer.sentence_guesses(sentences)]
