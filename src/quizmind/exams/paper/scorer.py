"""The exam paper's networks as solvers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import torch

from quizmind.exams.family import ExamRuntime, ExamTraining, OptionScorer, Scored, keyed_problems
from quizmind.exams.paper.embeddings import Embeddings
from quizmind.exams.paper.gaps import Gaps, tuned
from quizmind.exams.paper.networks import PairNetwork
from quizmind.exams.paper.training import Item, predict, train_pairs
from quizmind.exams.recipe import ExamRecipe, saved_recipe
from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion
from quizmind.runtime.pretrained import torch_device
from quizmind.runtime.store import State
from quizmind.text.sentences import split_sentences


@dataclass(frozen=True, eq=False)
class NetworkScorer(OptionScorer):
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
        sentences = [
            embeddings.rows(s)[: recipe.tokens] for text in texts for s in split_sentences(text)
        ]
        gaps = Gaps(sentences + [embeddings.rows(text) for text in solved], training.seed)
        if recipe.tuning_passes:
            vectors = tuned(embeddings.vectors, gaps, recipe.tuning_passes)
            embeddings = Embeddings(embeddings.vocabulary, vectors)
        train = _keyed_items(training.train, embeddings, recipe.tokens)
        dev = _keyed_items(training.held_out, embeddings, recipe.tokens)
        with torch.random.fork_rng():
            torch.manual_seed(training.seed)
            network = PairNetwork(training.model, torch.tensor(embeddings.vectors), recipe)
            history = train_pairs(network.to(device), gaps, train, dev, recipe, training.seed)
        return cls(recipe, embeddings, network, history)

    @classmethod
    def restore(cls, name: str, state: State, runtime: ExamRuntime) -> Self:
        recipe = saved_recipe(state.about["recipe"])
        saved = {key: torch.from_numpy(array) for key, array in state.arrays.items()}
        vectors = saved["encoder.words.weight"]
        network = PairNetwork(name, vectors, recipe)
        network.load_state_dict(saved)
        embeddings = Embeddings(state.data["vocabulary"], vectors.numpy())
        return cls(
            recipe, embeddings, network.to(torch_device(runtime.device)), state.about["history"]
        )

    def state(self) -> State:
        return State(
            {"recipe": asdict(self.recipe), "history": self.history},
            {"vocabulary": self.embeddings.vocabulary},
            {key: tensor.cpu().numpy() for key, tensor in self.network.state_dict().items()},
        )

    def solve(self, problems: Sequence[Problem]) -> list[Scored]:
        rows = predict(
            self.network,
            [_item(problem, self.embeddings, self.recipe.tokens) for problem in problems],
        )
        return [
            # The networks measure kinship, and a negated stem asks for the odd one out.
            Scored(row.double().numpy() * (-1 if problem.negated else 1))
            for problem, row in zip(problems, rows, strict=True)
        ]


def _item(problem: Problem, embeddings: Embeddings, tokens: int, key: int = 0) -> Item:
    options = [embeddings.rows(option.text)[:tokens] for option in problem.options]
    return Item(embeddings.rows(problem.stem)[-tokens:], options, key)


def _keyed_items(questions: list[ExamQuestion], embeddings: Embeddings, tokens: int) -> list[Item]:
    """Negated stems would teach the opposite of kinship, so they are left out if others exist."""
    pairs = list(zip(*keyed_problems(questions), strict=True))
    plain = [(problem, key) for problem, key in pairs if not problem.negated]
    return [_item(problem, embeddings, tokens, key) for problem, key in plain or pairs]
