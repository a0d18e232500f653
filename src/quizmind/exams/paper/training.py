"""Training a pair network: on questions, and if asked on gaps cut in the knowledge."""

import copy
import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from quizmind.exams.paper.gaps import Gaps
from quizmind.exams.paper.networks import PADDING, PairNetwork
from quizmind.exams.recipe import ExamRecipe
from quizmind.runtime import progress

_RIVALS = 16  # other sentences' gaps that each sentence is set against
_SCORING_BATCH = 256


class Item(NamedTuple):
    """A question as rows of the word table."""

    stem: list[int]
    options: list[list[int]]
    key: int = 0


def log_odds(network: PairNetwork, items: Sequence[Item]) -> Tensor:
    """(questions, most options), with minus infinity where a question has fewer."""
    counts = torch.tensor([len(item.options) for item in items])
    present = torch.arange(int(counts.max())) < counts[:, None]
    pairs = torch.stack([torch.repeat_interleave(counts), torch.arange(int(counts.sum()))])
    options = [option for item in items for option in item.options]
    odds = _run(network, [item.stem for item in items], options, pairs)
    return odds.new_full(present.shape, -torch.inf).masked_scatter(present.to(odds.device), odds)


@torch.no_grad()
def predict(network: PairNetwork, items: Sequence[Item]) -> list[Tensor]:
    network.eval()
    batches = (items[at : at + _SCORING_BATCH] for at in range(0, len(items), _SCORING_BATCH))
    rows = [row for batch in batches for row in log_odds(network, batch).cpu()]
    return [row[: len(item.options)] for row, item in zip(rows, items, strict=True)]


def train_pairs(
    network: PairNetwork,
    gaps: Gaps,
    train: list[Item],
    dev: list[Item],
    recipe: ExamRecipe,
    seed: int,
) -> list[dict[str, float | None]]:
    """Train in place, keeping the best epoch on dev. Returns each epoch's figures."""
    rng = random.Random(seed)
    optimizer = torch.optim.Adam(network.parameters(), recipe.learning_rate)

    def step(loss: Tensor) -> float:
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    network.train()
    steps = min(recipe.pretraining_batches, 2 * len(gaps) // recipe.batch_size)
    for _ in progress.track(range(steps), "Training on the knowledge", steps):
        step(_gap_loss(network, gaps, recipe.batch_size))

    history: list[dict[str, float | None]] = []
    best, best_state = -1.0, network.state_dict()
    for epoch in progress.track(range(recipe.epochs), "Training on the questions", recipe.epochs):
        network.train()
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * (1 - epoch / recipe.epochs)
        order, costs = rng.sample(train, len(train)), []
        for at in range(0, len(order), recipe.batch_size):
            batch = order[at : at + recipe.batch_size]
            loss = _loss(log_odds(network, batch), [item.key for item in batch], recipe.loss)
            costs.append(loss.item())
            step(loss + _gap_loss(network, gaps, recipe.batch_size) if steps else loss)
        chosen = [int(row.argmax()) for row in predict(network, dev)]
        accuracy = float(np.equal(chosen, [item.key for item in dev]).mean()) if dev else None
        history.append({"epoch": epoch + 1, "cost": fmean(costs), "dev_accuracy": accuracy})
        if accuracy is not None and accuracy >= best:
            best, best_state = accuracy, copy.deepcopy(network.state_dict())
    network.load_state_dict(best_state)
    return history


def _gap_loss(network: PairNetwork, gaps: Gaps, size: int) -> Tensor:
    cut = gaps.draw(size, run=4)
    stems, answers = cut.texts(gaps=False), cut.texts(gaps=True)
    rows = torch.arange(len(stems))[:, None].expand(-1, _RIVALS)
    rivals = rows // _RIVALS * _RIVALS + (rows + torch.arange(_RIVALS)) % _RIVALS
    odds = _run(network, stems, answers, torch.stack([rows, rivals]) % len(stems))
    return cross_entropy(odds, odds.new_zeros(len(odds), dtype=torch.long))


def _loss(odds: Tensor, keys: list[int], kind: str) -> Tensor:
    """On the choice among a question's options, or the paper's on each pair being right or wrong."""
    right = torch.tensor(keys, device=odds.device)
    if kind == "options":
        return cross_entropy(odds, right)
    is_right = torch.arange(odds.shape[1], device=odds.device) == right[:, None]
    present = odds.isfinite()
    return binary_cross_entropy_with_logits(odds[present], is_right[present].float())


def _run(
    network: PairNetwork, stems: list[list[int]], options: list[list[int]], pairs: Tensor
) -> Tensor:
    device = network.encoder.words.weight.device
    odds: Tensor = network(_padded(stems).to(device), _padded(options).to(device), pairs.to(device))
    return odds


def _padded(texts: list[list[int]]) -> Tensor:
    tokens = np.full((len(texts), max(1, *map(len, texts))), PADDING, np.int64)
    for row, text in zip(tokens, texts, strict=True):
        row[: len(text)] = text
    return torch.from_numpy(tokens)
