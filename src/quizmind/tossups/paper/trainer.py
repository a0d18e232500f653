"""AdaGrad over batches of sentences, keeping the epoch that does best on dev."""

import copy
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from quizmind.nn.forest import Indices
from quizmind.nn.losses import sample_wrong, warp_loss
from quizmind.nn.products import dot_products
from quizmind.runtime import progress
from quizmind.tossups.paper.network import UNKNOWN, Sentences, TreeNetwork
from quizmind.tossups.training.recipe import Recipe

_MOST_CANDIDATES = 1024  # answers scored in one batch
_SHARPNESS = 5.0  # hidden vectors are shorter than 1, too short for a softmax as they are
_USUAL_BATCH = 300
_LEAST_BATCHES = 20  # a small set gets smaller batches, or an epoch would barely move it
_EPSILON = 1e-8


class DevScores(NamedTuple):
    sentence: float
    full: float


class Epoch(NamedTuple):
    """Errors are 1 minus the sentence accuracy; the training error is taken as the epoch runs."""

    epoch: int
    cost: float
    train_error: float
    dev_error: float | None
    dev_full: float | None
    seconds: float


def train_network(
    network: TreeNetwork,
    sentences: Sentences,
    labels: Indices,
    recipe: Recipe,
    seed: int,
    score_dev: Callable[[], DevScores] | None,
) -> tuple[list[Epoch], int]:
    """Train in place. Returns each epoch's figures and the number of the one kept."""
    trainer = Trainer(network, recipe, seed)
    history: list[Epoch] = []
    best_score, best_epoch, best_state = -1.0, recipe.epochs, None
    for epoch in progress.track(range(1, recipe.epochs + 1), "Training", recipe.epochs):
        started = time.perf_counter()
        cost, error = trainer.run_epoch(sentences, labels)
        seconds = round(time.perf_counter() - started, 3)
        if recipe.reset_every and epoch % recipe.reset_every == 0:
            trainer.reset()
        if score_dev is None:
            history.append(Epoch(epoch, cost, error, None, None, seconds))
            continue
        dev = score_dev()
        history.append(Epoch(epoch, cost, error, 1 - dev.sentence, dev.full, seconds))
        if (score := getattr(dev, recipe.select_by)) >= best_score:
            best_score, best_epoch, best_state = score, epoch, copy.deepcopy(network.state_dict())
    if best_state is not None:
        network.load_state_dict(best_state)
    return history, best_epoch


class Trainer:
    def __init__(self, network: TreeNetwork, recipe: Recipe, seed: int) -> None:
        self._network, self._recipe = network, recipe
        self._rng = np.random.default_rng(seed)
        self._generator = torch.Generator().manual_seed(seed)
        l2 = {"U": recipe.l2_U, "R": recipe.l2_U, "W": recipe.l2_W, "b": 0.0}
        self._l2 = [(weights, l2[name[0]]) for name, weights in network.cell.named_parameters()]
        self.reset()

    def reset(self) -> None:
        """Empty AdaGrad's accumulators."""
        self._word_squares = torch.full_like(self._network.table, _EPSILON)
        self._optimizer = torch.optim.Adagrad(
            [{"params": [weights], "weight_decay": l2} for weights, l2 in self._l2],
            lr=self._recipe.learning_rate,
            fused=self._network.table.is_cpu,
        )

    def run_epoch(self, sentences: Sentences, labels: Indices) -> tuple[float, float]:
        """One pass. Returns the mean cost, penalties included, and the error."""
        count = len(sentences)
        if self._recipe.batch_size is None:
            batch_count = min(count, max(_LEAST_BATCHES, round(count / _USUAL_BATCH)))
        else:
            batch_count = max(1, round(count / self._recipe.batch_size))
        batches = np.array_split(self._rng.permutation(count), batch_count)
        cost, right = np.sum([self.step(sentences.select(at), labels[at]) for at in batches], 0)
        penalized = [*self._l2, (self._network.table, self._recipe.l2_words)]
        penalty = sum(
            l2 / 2 * float(weights.detach().norm()) ** 2 for weights, l2 in penalized if l2
        )
        return float(cost / batch_count + penalty), float(1 - right / count)

    def step(self, batch: Sentences, labels: Indices) -> tuple[float, int]:
        """Returns the batch's loss before the step, and how many of its roots were right."""
        network, recipe = self._network, self._recipe
        batch = self._drop_words(batch)
        forest = network.forest(batch)
        candidates = self._candidates(labels)
        right = network.tensor(np.searchsorted(candidates, labels))  # (sentences,)

        # The rows that this batch touches become a small table of their own.
        bag = network.tensor(batch.bag_words if recipe.word_loss else batch.bag_words[:0])
        uses = [forest.words, network.answer_rows[network.tensor(candidates)], bag]
        touched, local = torch.cat(uses).unique(return_inverse=True)
        in_trees, in_answers, in_bags = local.split_with_sizes([len(use) for use in uses])
        rows = network.table.index_select(0, touched).requires_grad_()
        answers = rows.index_select(0, in_answers)  # (candidates, d)
        h = network.cell.over(forest, rows.index_select(0, in_trees))

        if recipe.loss == "softmax":
            scores = dot_products(h, _SHARPNESS * answers)  # (forest's rows, candidates)
            loss = -scores.log_softmax(1)[forest.place, right[forest.tree_of]].mean()
        else:
            scores = dot_products(h, answers)
            wrong = sample_wrong(right, len(candidates), recipe.wrong_answers, self._generator)
            columns = torch.cat([right[:, None], wrong], 1)[forest.tree_of]
            places = forest.place[:, None] * len(candidates) + columns
            picked = scores.view(-1).gather(0, places.view(-1)).view(places.shape)
            loss = warp_loss(picked[:, :1], picked[:, 1:], len(network.answer_rows))
        if recipe.word_loss:
            pooled = network.pool_words(batch, rows, in_bags)
            loss = loss + recipe.word_loss * cross_entropy(pooled @ answers.T, right)

        self._optimizer.zero_grad()
        loss.backward()
        self._optimizer.step()
        self._update_words(touched, rows)
        return loss.item(), int((scores.detach()[forest.roots].argmax(1) == right).sum())

    @torch.no_grad()
    def _update_words(self, touched: Tensor, rows: Tensor) -> None:
        assert rows.grad is not None
        gradient = rows.grad.add_(rows, alpha=self._recipe.l2_words)
        squares = self._word_squares.index_select(0, touched).addcmul_(gradient, gradient)
        self._word_squares[touched] = squares
        rows.addcmul_(gradient, squares.rsqrt_(), value=-self._recipe.learning_rate)
        self._network.table[touched] = rows

    def _drop_words(self, batch: Sentences) -> Sentences:
        def dropped(words: Indices) -> Indices:
            is_dropped = self._rng.random(len(words)) < self._recipe.word_dropout
            return np.where(is_dropped, UNKNOWN, words)

        trees = replace(batch.trees, words=dropped(batch.trees.words))
        return replace(batch, trees=trees, bag_words=dropped(batch.bag_words))

    def _candidates(self, labels: Indices) -> Indices:
        """All answers if they are few; otherwise the batch's own and a random sample."""
        count = len(self._network.answer_rows)
        if count <= _MOST_CANDIDATES:
            return np.arange(count)
        return np.union1d(labels, self._rng.choice(count, _MOST_CANDIDATES // 2, replace=False))
