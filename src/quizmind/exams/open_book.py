"""Retrieve evidence for each option, let a pretrained model read it, and combine the signals."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quizmind.errors import QuizmindError
from quizmind.exams.combination import Features, fit_weights
from quizmind.exams.endpoint_reader import EndpointReader
from quizmind.exams.evidence import candidates, cited, closeness, reranked, within
from quizmind.exams.family import ExamRuntime, ExamTraining, Scored, SearchingScorer, keyed_problems
from quizmind.exams.knowledge import Findings, Knowledge
from quizmind.exams.reader import Reader, Reading, Scores
from quizmind.exams.readings import READER_FEATURES, read_once, read_until_settled
from quizmind.exams.recipe import ExamRecipe, saved_recipe
from quizmind.exams.retrieval import retrieval_scores
from quizmind.exams.wording import Option, Problem
from quizmind.questions import Passage
from quizmind.runtime import progress
from quizmind.runtime.hub import DEFAULT_READER
from quizmind.runtime.outside.endpoint import is_address
from quizmind.runtime.store import State
from quizmind.text.encoder import SentenceEncoder

FEATURES = (*READER_FEATURES, "meaning", "retrieval", "overlap")
# Fitted by benchmarks/exam_weights.py.
SHIPPED_WEIGHTS = Path(__file__).with_name("open_book_weights.json")

_PULL = 10.0  # towards the shipped weights, which a few held-out questions shouldn't overturn
_COSINE_SCALE = 10  # to about the size of the other features
# A model that is worth a server outclasses the search, which only decides where it chose nothing.
_ENDPOINT_WEIGHTS = {"reader": 1.0, "meaning": 1e-4, "retrieval": 1e-4}


@dataclass(frozen=True, eq=False)
class OpenBookScorer(SearchingScorer):
    reader: Reader | EndpointReader
    recipe: ExamRecipe
    weights: NDArray[np.float64]  # of FEATURES
    device: str

    @classmethod
    def untrained(
        cls, knowledge: Knowledge, runtime: ExamRuntime, recipe: ExamRecipe | None = None
    ) -> Self:
        recipe, name = recipe or ExamRecipe(), runtime.reader or DEFAULT_READER
        if is_address(name):
            return cls(
                knowledge, EndpointReader(name), recipe, _row(_ENDPOINT_WEIGHTS), runtime.device
            )
        shipped = json.loads(SHIPPED_WEIGHTS.read_bytes())[
            "with notes" if knowledge else "closed book"
        ]
        reader = Reader(name, runtime.device, recipe.precision, recipe.prompt)
        return cls(knowledge, reader, recipe, _row(shipped), runtime.device)

    @classmethod
    def train(cls, training: ExamTraining) -> Self:
        start = cls.untrained(Knowledge.of(training.knowledge), training.runtime, training.recipe)
        count = min(len(training.held_out), training.recipe.fitting_questions)
        problems, keys = keyed_problems(
            random.Random(training.seed).sample(training.held_out, count)
        )
        weights = fit_weights(start.features(problems)[0], keys, start.weights, _PULL)
        knowledge = start.knowledge
        if training.held_out_supports:
            knowledge = Knowledge.of(training.knowledge + training.held_out_supports)
        return replace(start, knowledge=knowledge, weights=weights)

    @classmethod
    def restore(cls, name: str, state: State, runtime: ExamRuntime) -> Self:
        fitted_for = state.about["reader"]
        if is_address(fitted_for) and not runtime.reader:
            # A folder from someone else mustn't decide where questions and an API key go.
            raise QuizmindError(
                f"this model was trained with the reader at {fitted_for}. Give it again with --reader."
            )
        runtime = replace(runtime, reader=runtime.reader or fitted_for)
        knowledge = Knowledge.restore(state.part("knowledge"))
        start = cls.untrained(knowledge, runtime, saved_recipe(state.about["recipe"]))
        if start.reader.name != fitted_for and any(map(is_address, [fitted_for, runtime.reader])):
            return start
        return replace(start, weights=_row(state.about["weights"]))

    def state(self) -> State:
        weights = dict(zip(FEATURES, self.weights.tolist(), strict=True))
        about = {"reader": self.reader.name, "weights": weights, "recipe": asdict(self.recipe)}
        return State(about).add(knowledge=self.knowledge.state())

    def solve(self, problems: Sequence[Problem]) -> list[Scored]:
        features, evidence = self.features(problems)
        logits = [own @ self.weights for own in features]
        if self._is_local:
            logits = list(map(_with_shared_credit, problems, logits))
        return list(map(Scored, logits, evidence))

    def features(
        self, problems: Sequence[Problem]
    ) -> tuple[list[Features], list[list[list[Passage]]]]:
        """For each problem: its options' features, and the sentences read that back each option."""
        notes = self.knowledge
        consulted = list(map(notes.consult, progress.track(problems, "Searching", len(problems))))
        found = [candidates(problem, findings) for problem, findings in consulted]
        first, other, searched = [], [], []
        for (problem, findings), sentences, cosines in zip(
            consulted, found, self._closeness(problems, found), strict=True
        ):
            # The odd one out needs evidence on every option, and so keeps the search's turns.
            ranked = sentences if problem.negated else reranked(sentences, cosines)
            first.append(within(self.recipe.evidence_words, notes, ranked))
            other.append(within(self.recipe.evidence_words, notes, sentences))
            searched.append(_search_features(problem, findings, cosines))
        read, disputed = self._read(problems, first, other)
        for at in disputed:
            first[at] += [sentence for sentence in other[at] if sentence not in first[at]]
        evidence = [cited(notes, *each, own) for each, own in zip(consulted, first, strict=True)]
        return [np.column_stack(pair) for pair in zip(read, searched, strict=True)], evidence

    @property
    def _is_local(self) -> bool:
        return isinstance(self.reader, Reader)

    def _closeness(
        self, problems: Sequence[Problem], found: list[list[int]]
    ) -> list[NDArray[np.float32]]:
        if self.recipe.rerank and any(found) and self._encoder:
            texts = [[self.knowledge[sentence].text for sentence in own] for own in found]
            return closeness(self._encoder, problems, texts)
        pairs = zip(problems, found, strict=True)
        return [np.zeros((len(problem.options), len(own)), np.float32) for problem, own in pairs]

    @cached_property
    def _encoder(self) -> SentenceEncoder | None:
        encoder = SentenceEncoder(device=self.device)
        try:
            encoder.encode(["This loads it."])
        except QuizmindError as error:  # a reader in a folder, or at an endpoint, works offline
            progress.warn(f"{error} Until then, evidence is chosen by its words alone.")
            return None
        return encoder

    def _read(
        self, problems: Sequence[Problem], evidence: list[list[int]], other: list[list[int]]
    ) -> tuple[list[Features], list[int]]:
        """The reader's features, and the problems for which it also read the other evidence."""

        def text(sentences: list[int]) -> str:
            return "\n".join(self.knowledge[sentence].text for sentence in sentences)

        def shown(option: Option) -> str:
            """A large model knows CO from Co, where a small one would only be swayed by case."""
            return option.text if self._is_local else option.cased or option.text

        readings = [
            Reading(text(own), problem.stem, list(map(shown, problem.options)))
            for problem, own in zip(problems, evidence, strict=True)
        ]
        if self.recipe.second_reading and isinstance(self.reader, Reader):
            return read_until_settled(self.reader, readings, list(map(text, other)))
        return read_once(self.reader, readings), []


def _row(weights: dict[str, float]) -> Scores:
    return np.array([weights.get(feature, 0) for feature in FEATURES], float)


def _search_features(
    problem: Problem, findings: Findings, cosines: NDArray[np.float32]
) -> Features:
    meaning = _COSINE_SCALE * cosines.max(1, initial=0) * (-1 if problem.negated else 1)
    # Notes that barely touch the question shouldn't outvote the reader.
    relevance = findings.overlap.max() ** 0.5
    by_words = retrieval_scores(problem, findings), problem.preference(findings.overlap)
    return np.column_stack([meaning, *(relevance * each for each in by_words)])


def _with_shared_credit(problem: Problem, logits: NDArray[np.float64]) -> NDArray[np.float64]:
    """A reader that finds A and B both right splits its vote. What they share goes to "both"."""
    for at, option in enumerate(problem.options):
        if option.members and not option.denies and not problem.negated:
            shared = np.log(len(option.members)) + logits[list(option.members)].min()
            logits[at] = np.logaddexp(logits[at], shared)
    return logits
