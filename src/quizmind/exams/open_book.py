"""Retrieve evidence for each option, let a pretrained model read it, and combine the signals."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.combination import Features, fit_weights
from quizmind.exams.family import (
    EVIDENCE_SHOWN,
    ExamRuntime,
    ExamTraining,
    Scored,
    SearchingScorer,
    keyed_problems,
)
from quizmind.exams.knowledge import Findings, Knowledge
from quizmind.exams.reader import Reader, Reading
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.retrieval import retrieval_scores
from quizmind.exams.wording import Problem
from quizmind.questions import Passage
from quizmind.runtime import progress
from quizmind.runtime.hub import DEFAULT_READER
from quizmind.runtime.settings import changed
from quizmind.runtime.store import State
from quizmind.text.words import terms

FEATURES = ("reader", "retrieval", "overlap")
# Fitted by benchmarks/exam_weights.py.
SHIPPED_WEIGHTS = Path(__file__).with_name("open_book_weights.json")


@dataclass(frozen=True, eq=False)
class OpenBookScorer(SearchingScorer):
    reader: Reader
    recipe: ExamRecipe
    weights: NDArray[np.float64]  # of FEATURES

    @classmethod
    def untrained(
        cls, passages: list[Passage], runtime: ExamRuntime, recipe: ExamRecipe | None = None
    ) -> Self:
        recipe = recipe or ExamRecipe()
        weights = json.loads(SHIPPED_WEIGHTS.read_bytes())
        shipped = weights["with notes" if passages else "closed book"]
        reader = Reader(runtime.reader or DEFAULT_READER, runtime.device, recipe.precision)
        return cls(Knowledge.of(passages), reader, recipe, np.array([shipped[f] for f in FEATURES]))

    @classmethod
    def train(cls, training: ExamTraining) -> Self:
        start = cls.untrained(training.knowledge, training.runtime, training.recipe)
        count = min(len(training.held_out), training.recipe.fitting_questions)
        problems, keys = keyed_problems(
            random.Random(training.seed).sample(training.held_out, count)
        )
        weights = fit_weights(start.features(problems)[0], keys, start.weights)
        knowledge = start.knowledge
        if training.held_out_supports:
            knowledge = Knowledge.of(training.knowledge + training.held_out_supports)
        return cls(knowledge, start.reader, start.recipe, weights)

    @classmethod
    def restore(cls, name: str, state: State, runtime: ExamRuntime) -> Self:
        recipe = changed(ExamRecipe(), state.about["recipe"], "the model's manifest")
        reader_name = runtime.reader or state.about["reader"]
        reader = Reader(reader_name, runtime.device, recipe.precision)
        weights = np.array([state.about["weights"][feature] for feature in FEATURES], float)
        return cls(Knowledge.restore(state.part("knowledge")), reader, recipe, weights)

    def state(self) -> State:
        weights = dict(zip(FEATURES, self.weights.tolist(), strict=True))
        about = {"reader": self.reader.name, "weights": weights, "recipe": asdict(self.recipe)}
        return State(about).add(knowledge=self.knowledge.state())

    def solve(self, problems: Sequence[Problem]) -> list[Scored]:
        return [
            Scored(_with_shared_credit(problem, features @ self.weights), evidence)
            for problem, features, evidence in zip(problems, *self.features(problems), strict=True)
        ]

    def features(
        self, problems: Sequence[Problem]
    ) -> tuple[list[Features], list[list[list[Passage]]]]:
        """For each problem: its options' features, and the sentences read that back each option."""
        searched, readings, evidence = [], [], []
        for asked in progress.track(problems, "Searching", len(problems)):
            problem, findings = self.knowledge.consult(asked)
            chosen = self._choose_sentences(problem, findings)
            text = "\n".join(self.knowledge[sentence].text for sentence in chosen)
            readings.append(Reading(text, problem.stem, [each.text for each in problem.options]))
            # Notes that barely touch the question shouldn't outvote the reader.
            relevance = findings.overlap.max()
            signals = retrieval_scores(problem, findings), problem.preference(findings.overlap)
            searched.append(relevance**0.5 * np.column_stack(signals))
            evidence.append(self._evidence(problem, findings, chosen))
        read = self.reader.score(readings)
        return [np.column_stack(pair) for pair in zip(read, searched, strict=True)], evidence

    def _evidence(
        self, problem: Problem, findings: Findings, read: list[int]
    ) -> list[list[Passage]]:
        # A sentence that shares one word with the question is no evidence, though it was read.
        stem = set(terms(problem.stem))
        related = [at for at in read if len(stem & set(terms(self.knowledge[at].text))) > 1]
        evidence = []
        for hits in findings.grounds(problem):
            backing = [hit.sentence for hit in hits if hit.sentence in read] or related
            evidence.append([self.knowledge[at] for at in backing[:EVIDENCE_SHOWN]])
        return evidence

    def _choose_sentences(self, problem: Problem, findings: Findings) -> list[int]:
        """The best sentences for the stem alone and for the options, in turns, up to the budget."""
        hits = findings.in_turns(range(len(problem.options)))
        if not problem.negated:
            hits.sort(key=lambda hit: -hit.score)
        chosen: list[int] = []
        words = 0
        for turn in zip_longest(hits[::2], findings.for_stem, hits[1::2]):
            for hit in filter(None, turn):
                length = self.knowledge[hit.sentence].text.count(" ") + 1
                if hit.sentence not in chosen and words + length <= self.recipe.evidence_words:
                    chosen.append(hit.sentence)
                    words += length
        return chosen


def _with_shared_credit(problem: Problem, logits: NDArray[np.float64]) -> NDArray[np.float64]:
    """A reader that finds A and B both right splits its vote. What they share goes to "both"."""
    for at, option in enumerate(problem.options):
        if option.members and not option.denies and not problem.negated:
            shared = np.log(len(option.members)) + logits[list(option.members)].min()
            logits[at] = np.logaddexp(logits[at], shared)
    return logits
