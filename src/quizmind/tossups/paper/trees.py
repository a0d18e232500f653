"""The paper's recursive models: a tree network, then a classifier on its averages."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import special

from quizmind.answers.canonical import AnswerSet
from quizmind.nn import cells
from quizmind.runtime import progress
from quizmind.runtime.cache import Recent
from quizmind.runtime.pretrained import torch_device
from quizmind.runtime.settings import changed
from quizmind.runtime.store import State
from quizmind.text.counts import count_matrix
from quizmind.text.parsing import Parser, load_parser, restore_parser
from quizmind.text.vectors import unit
from quizmind.tossups.buzzer import Buzzer
from quizmind.tossups.paper.lexicon import Lexicon
from quizmind.tossups.paper.network import Encoding, Sentences, TreeNetwork
from quizmind.tossups.paper.trainer import DevScores, train_network
from quizmind.tossups.paper.word_table import starting_vectors, word_weights
from quizmind.tossups.training.examples import Examples
from quizmind.tossups.training.family import Floats, Ranking, Runtime, ScoredTree, Scorer, Training
from quizmind.tossups.training.prefixes import Prefixes
from quizmind.tossups.training.recipe import Recipe

_INITIAL_RANGE = math.sqrt(6 / 201)  # of the weights, as in the paper
# The regression holds a score for every prefix and answer. Past this many, the answer vectors
# themselves do the scoring.
_LARGEST_REGRESSION = 40_000_000
_SHARPNESS = 9.0  # the length at which answer vectors give calibrated probabilities on dev
# What a saved model was made with, if its manifest doesn't have the setting.
_UNSTATED = Recipe(hints=False, classifier="regression", mention_penalty=0)


@dataclass(eq=False)
class TreeScorer(Scorer):
    recipe: Recipe
    parser: Parser
    lexicon: Lexicon
    network: TreeNetwork
    history: dict[str, Any]
    regression: tuple[Floats, Floats] | None

    def __post_init__(self) -> None:
        self._parse = Recent(self.parser.parse)

    @classmethod
    def train(cls, training: Training) -> tuple[Self, Buzzer]:
        recipe, count = training.recipe, len(training.answers)
        device = torch_device(training.runtime.device)
        parser = load_parser(training.runtime.parser)
        parses = parser.parse_cached(training.train.sentences)
        weighted = recipe.pooling == "weighted"
        lexicon = Lexicon.of(parses, training.answers, parser.relations, recipe)
        sentences = lexicon.sentences(parses)
        network = TreeNetwork(
            _cell(training.model, recipe, len(parser.relations), training.seed),
            torch.from_numpy(starting_vectors(lexicon, parser, training)),
            torch.arange(1, 1 + count),
            torch.from_numpy(word_weights(lexicon, sentences, training)),
            weighted,
        ).to(device)
        labels, dev = training.train.sentence_labels, training.dev
        score_dev = None
        if dev:
            parsed = lexicon.sentences(parser.parse_cached(dev.sentences))
            score_dev = partial(_dev_scores, network, dev, parsed)
        epochs, kept = train_network(network, sentences, labels, recipe, training.seed, score_dev)
        history = {"kept_epoch": kept, "epochs": [epoch._asdict() for epoch in epochs]}
        if dev:
            progress.say(f"Kept epoch {kept} of {recipe.epochs}, the best on dev")
        fitted = None
        if recipe.classifier == "regression" and len(sentences) * count <= _LARGEST_REGRESSION:
            prefixes = Prefixes.every_prefix(training.train.clues)
            fitted = _fit_classifier(
                _pooled(network, prefixes, network.encode(sentences)), labels, recipe
            )
        return cls(recipe, parser, lexicon, network, history, fitted), Buzzer()

    @classmethod
    def restore(cls, name: str, state: State, answers: AnswerSet, runtime: Runtime) -> Self:
        recipe = changed(_UNSTATED, state.about["recipe"], "the model's manifest")
        weighted = recipe.pooling == "weighted"
        lexicon = Lexicon(state.data["entries"], state.data["relations"], weighted)
        arrays = state.part("network").arrays
        saved = {key: torch.from_numpy(array) for key, array in arrays.items()}
        cell = _cell(name, recipe, len(lexicon.relations))
        buffers = saved["table"], saved["answer_rows"], saved["word_weights"]
        network = TreeNetwork(cell, *buffers, weighted=weighted)
        network.load_state_dict(saved)
        network.to(torch_device(runtime.device))
        parser = restore_parser(state.about["parser"], runtime.parser)
        fitted = state.arrays
        regression = (fitted["weights"], fitted["bias"]) if "bias" in fitted else None
        return cls(recipe, parser, lexicon, network, state.about["history"], regression)

    def state(self) -> State:
        state = State(
            {"recipe": asdict(self.recipe), "parser": self.parser.about, "history": self.history},
            {"entries": self.lexicon.entries, "relations": self.lexicon.relations},
            dict(zip(("weights", "bias"), self.regression or (), strict=False)),
        )
        tensors = self.network.state_dict()
        return state.add(
            network=State(arrays={key: _array(value) for key, value in tensors.items()})
        )

    @cached_property
    def classifier(self) -> tuple[Floats, Floats]:
        """Weights (answers, 2d) on the features, and biases. Without a regression, the answer vectors."""
        answers = _array(self.network.answers)
        if self.recipe.classifier == "answers" and self.network.weighted:
            answers = answers * (_SHARPNESS / np.linalg.norm(answers, axis=1).mean())
        return self.regression or (np.tile(answers, 2), np.zeros(len(answers), np.float32))

    def features(self, prefixes: Sequence[list[str]]) -> Floats:
        """(prefixes, 2d): pooled hidden vectors, then pooled word vectors."""
        heard = Prefixes.of(prefixes)
        return _pooled(self.network, heard, self.network.encode(self._read(heard.sentences)))

    def rank(self, prefixes: Sequence[list[str]], top: int) -> list[Ranking]:
        weights, bias = self.classifier
        heard = Prefixes.of(prefixes)
        sentences = self._read(heard.sentences)
        logits = _pooled(self.network, heard, self.network.encode(sentences)) @ weights.T + bias
        logits[_mentioned(heard, sentences, len(bias))] -= self.recipe.mention_penalty
        return [Ranking.of(row, top) for row in special.softmax(logits, axis=1)]

    def sentence_guesses(self, sentences: Sequence[str]) -> list[int]:
        roots = self.network.encode(self._read(sentences)).roots
        return list(map(int, _nearest(roots, self.network.answers)))

    def scored_trees(self, sentences: Sequence[str], answers: Sequence[int]) -> list[ScoredTree]:
        trees = []
        for parse, answer in zip(self._parse(sentences), answers, strict=True):
            reading = self.lexicon.read(parse)
            h = self.network.node_vectors(Sentences.of([reading[:2]]))
            scores = h @ self.network.table[self.network.answer_rows[answer]]
            relations = [self.lexicon.relations[number] for number in reading.tree.relations]
            heads = list(reading.tree.heads)
            trees.append(ScoredTree(reading.node_texts, heads, relations, scores.tolist()))
        return trees

    def word_scores(self, clues: list[str], answer: int) -> dict[str, float]:
        readings = [self.lexicon.read(parse) for parse in self._parse(clues)]
        sentences = Sentences.of([reading[:2] for reading in readings])
        network = self.network
        # The score is linear in the nodes' vectors, so it splits exactly among them.
        h = _array(network.node_vectors(sentences) * network.node_shares(sentences)[:, None])
        bag = network.table[network.tensor(sentences.bag_words)]
        x = _array(bag * network.bag_shares(sentences)[:, None])
        node_texts = [text for reading in readings for text in reading.node_texts]
        bag_texts = [own.node_texts[node] for own in readings for node in own.node_of_bag]
        scores: dict[str, float] = {}
        for_nodes, for_bag = np.split(self.classifier[0][answer], 2)
        for vectors, texts, weights in ((h, node_texts, for_nodes), (x, bag_texts, for_bag)):
            scale = np.linalg.norm(vectors.sum(axis=0)) + 1e-9 if network.weighted else len(clues)
            for text, score in zip(texts, vectors @ weights / scale, strict=True):
                scores[text] = scores.get(text, 0) + float(score)
        return scores

    def _read(self, sentences: Sequence[str]) -> Sentences:
        return self.lexicon.sentences(self._parse(sentences))


def _cell(model: str, recipe: Recipe, relations: int, seed: int = 0) -> cells.Cell:
    d = recipe.dimension
    builders: dict[str, Callable[[], cells.Cell]] = {
        "dt-rnn": lambda: cells.DependencyRNN(d, d, relations),
        "tree-lstm": lambda: cells.TreeLSTM(d, d, normalize=True),
        "tree-lstm-rel": lambda: cells.RelationTreeLSTM(d, d, relations, normalize=True),
        "tree-lstm-tensor": lambda: cells.TensorTreeLSTM(
            d, d, relations, recipe.ranks, normalize=True
        ),
    }
    with torch.random.fork_rng(devices=[]):  # the caller's random numbers are left as they were
        cell = builders[model]()
    cell.reset_parameters(_INITIAL_RANGE, torch.Generator().manual_seed(seed))
    return cell


def _pooled(network: TreeNetwork, heard: Prefixes, encoding: Encoding) -> Floats:
    halves = [heard.mean(_array(encoding.hidden)), heard.mean(_array(encoding.words))]
    return np.hstack([unit(half) for half in halves] if network.weighted else halves)


def _mentioned(heard: Prefixes, sentences: Sentences, answers: int) -> NDArray[np.bool_]:
    """(prefixes, answers). The answers follow the unknown word in the word table."""
    trees = sentences.trees
    each = np.split(trees.words - 1, trees.offsets[1:])[:-1]
    named = count_matrix([rows[(rows >= 0) & (rows < answers)].tolist() for rows in each], answers)
    return np.asarray((heard.counts @ named).toarray() > 0)


def _nearest(vectors: torch.Tensor, answers: torch.Tensor) -> NDArray[np.int64]:
    return _array(torch.cat([(part @ answers.T).argmax(1) for part in vectors.split(1024)]))


def _dev_scores(network: TreeNetwork, dev: Examples, sentences: Sentences) -> DevScores:
    """Dot products stand in for the regression, which is too slow to fit every epoch."""
    encoding, answers, labels = network.encode(sentences), network.answers, dev.sentence_labels
    features = torch.from_numpy(_pooled(network, Prefixes.every_prefix(dev.clues), encoding))
    return DevScores(
        sentence=float(np.mean(_nearest(encoding.roots, answers) == labels)),
        full=float(np.mean(_nearest(features.to(answers.device), answers.repeat(1, 2)) == labels)),
    )


def _fit_classifier(
    features: Floats, labels: NDArray[np.int64], recipe: Recipe
) -> tuple[Floats, Floats]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    progress.say("Fitting the classifier")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # Among hundreds of answers every gradient is small, so the usual tolerance stops far too soon.
        regression = LogisticRegression(C=recipe.C, tol=1e-6, max_iter=300).fit(features, labels)
    weights = regression.coef_.astype(np.float32, order="C")
    bias = regression.intercept_.astype(np.float32)
    if len(bias) == 1:  # of two answers, scikit-learn gives a row only for the second
        return np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return weights, bias


def _array(tensor: torch.Tensor) -> NDArray[Any]:
    return tensor.detach().cpu().numpy()
