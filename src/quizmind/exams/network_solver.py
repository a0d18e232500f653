"""The exam paper's networks as solvers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import torch

from quizmind.devices import torch_device
from quizmind.exams.embeddings import Embeddings
from quizmind.exams.network_training import Item, predict, train_pairs
from quizmind.exams.networks import PairNetwork
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.solver import ExamRuntime, ExamTraining, Solver, Verdict, keyed_problems
from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion
from quizmind.settings import changed
from quizmind.store import State
from quizmind.text.sentences import split_sentences


@dataclass(eq=False)
class NetworkSolver(Solver):
    name: str
    recipe: ExamRecipe
    embeddings: Embeddings
    network: PairNetwork
    history: list[dict[str, Any]]

    @classmethod
    def train(cls, training: ExamTraining) -> Self:
        recipe, device = training.recipe, torch_device(training.runtime.device)
        texts = [passage.text for passage in training.knowledge]
        # The training questions give their own words a vector, whatever the knowledge covers.
        solved = [f"{q.stem} {q.options[q.key or 0]}" for q in training.train]
        embeddings = Embeddings.of(texts + solved, recipe.dimension, training.seed)
        with torch.random.fork_rng():
            torch.manual_seed(training.seed)
            network = PairNetwork(training.model, torch.tensor(embeddings.vectors), recipe).to(
                device
            )
            solver = cls(training.model, recipe, embeddings, network, [])
            sentences = [
                embeddings.rows(s)[: recipe.tokens] for text in texts for s in split_sentences(text)
            ]
            train, dev = solver._keyed_items(training.train), solver._keyed_items(training.held_out)
            solver.history = train_pairs(network, sentences, train, dev, recipe, training.seed)
        return solver

    @classmethod
    def restore(cls, name: str, state: State, runtime: ExamRuntime) -> Self:
        recipe = changed(ExamRecipe(), state.about["recipe"], "the model's manifest")
        saved = {key: torch.from_numpy(array) for key, array in state.arrays.items()}
        vectors = saved["encoder.words.weight"]
        network = PairNetwork(name, vectors, recipe)
        network.load_state_dict(saved)
        embeddings = Embeddings(state.data["vocabulary"], vectors.numpy())
        return cls(
            name,
            recipe,
            embeddings,
            network.to(torch_device(runtime.device)),
            state.about["history"],
        )

    def state(self) -> State:
        return State(
            {"recipe": asdict(self.recipe), "history": self.history},
            {"vocabulary": self.embeddings.vocabulary},
            {key: tensor.cpu().numpy() for key, tensor in self.network.state_dict().items()},
        )

    def solve(self, problems: Sequence[Problem]) -> list[Verdict]:
        rows = predict(self.network, [self._item(problem) for problem in problems])
        return [
            # The networks measure kinship, and a negated stem asks for the odd one out.
            Verdict(row.double().numpy() * (-1 if problem.negated else 1))
            for problem, row in zip(problems, rows, strict=True)
        ]

    def _item(self, problem: Problem, key: int = 0) -> Item:
        rows, limit = self.embeddings.rows, self.recipe.tokens
        return Item(
            rows(problem.stem)[-limit:], [rows(o.text)[:limit] for o in problem.options], key
        )

    def _keyed_items(self, questions: list[ExamQuestion]) -> list[Item]:
        pairs = list(zip(*keyed_problems(questions), strict=True))
        return [self._item(*pair) for pair in [p for p in pairs if not p[0].negated] or pairs]
