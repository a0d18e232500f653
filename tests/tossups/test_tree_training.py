from dataclasses import replace

import numpy as np
import pytest
import torch

from quizmind.nn.cells import TreeLSTM
from quizmind.nn.forest import Tree
from quizmind.nn.losses import sample_wrong, warp_loss
from quizmind.tossups.paper.network import Sentences, TreeNetwork
from quizmind.tossups.paper.trainer import DevScores, Trainer, train_network
from quizmind.tossups.paper.trees import _fit_classifier
from quizmind.tossups.training.recipe import Recipe, paper_recipe

D = 8
LABELS = np.array([0, 1, 2] * 8)
SENTENCES = Sentences.of([(Tree([4 + a, 7], [-1, 0], [0, 0]), [4 + a]) for a in LABELS])


def network(weighted=True):
    rng = torch.Generator().manual_seed(0)
    table = torch.randn(9, D, generator=rng) / 3
    cell = TreeLSTM(D, D, normalize=True)
    cell.reset_parameters(0.17, rng)
    return TreeNetwork(cell, table, torch.arange(1, 4), torch.linspace(0, 1, 9), weighted)


def test_warp_loss_equals_the_papers_formula():
    scores = torch.randn(20, 6, generator=torch.Generator().manual_seed(0), dtype=torch.double) * 2
    total = 0
    for right, *wrong in scores.tolist():
        margins = [max(0, 1 - right + score) for score in wrong]
        rank = sum(margin > 0 for margin in margins) * 40 // 5
        total += sum(1 / i for i in range(1, rank + 1)) * sum(margins)
    assert warp_loss(scores[:, :1], scores[:, 1:], 41).item() == pytest.approx(total / 20)


@pytest.mark.parametrize(("choices", "expected"), [(2, 1), (5, 4), (300, 100)])
def test_wrong_answers_are_distinct_and_wrong(choices, expected):
    right = torch.arange(50) % choices
    wrong = sample_wrong(right, choices, 100, torch.Generator().manual_seed(0))
    for answer, row in zip(right.tolist(), wrong.tolist(), strict=True):
        assert len(set(row) & set(range(choices)) - {answer}) == len(row) == expected


@pytest.mark.parametrize("recipe", [Recipe(), paper_recipe("tree-lstm", "History")])
def test_training_learns_and_leaves_unused_words_alone(recipe):
    net = network()
    unused = net.table[8].clone()
    history, kept = train_network(net, SENTENCES, LABELS, replace(recipe, epochs=8), 0, None)
    assert (kept, len(history)) == (8, 8)
    assert history[-1].cost < history[0].cost
    assert (net.encode(SENTENCES).roots @ net.answers.T).argmax(1).tolist() == LABELS.tolist()
    assert torch.equal(net.table[8], unused)


def test_row_updates_equal_dense_adagrad():
    recipe = Recipe(word_dropout=0, word_loss=0)
    fast, plain = network(), network()
    trainer = Trainer(fast, recipe, 0)
    table = plain.table.requires_grad_()
    groups = [{"params": plain.cell.parameters()}, {"params": [table]}]
    optimizer = torch.optim.Adagrad(groups, recipe.learning_rate)
    optimizer.state[table]["sum"].fill_(1e-8)
    for _ in range(3):
        trainer.step(SENTENCES, LABELS)
        forest = plain.forest(SENTENCES)
        scores = 5 * plain.cell.over(forest, table[forest.words])[forest.place] @ plain.answers.T
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(scores, torch.tensor(LABELS)[forest.tree_of]).backward()
        optimizer.step()
    torch.testing.assert_close(fast.table, table, atol=1e-4, rtol=0)


@pytest.mark.parametrize(("select_by", "best"), [("sentence", 2), ("full", 1)])
def test_the_best_epoch_on_dev_is_kept(select_by, best):
    net, tables = network(), []

    def score():
        tables.append(net.table.clone())
        return [DevScores(0.1, 0.9), DevScores(0.8, 0.2), DevScores(0.3, 0.3)][len(tables) - 1]

    _, kept = train_network(net, SENTENCES, LABELS, Recipe(epochs=3, select_by=select_by), 0, score)
    assert kept == best
    assert torch.equal(net.table, tables[best - 1])


@pytest.mark.parametrize(
    ("setting", "name"), [("l2_U", "cell.U"), ("l2_W", "cell.W"), ("l2_words", "table")]
)
def test_each_l2_weight_shrinks_its_own_parameters(setting, name):
    free, held = network(), network()
    train_network(free, SENTENCES, LABELS, Recipe(epochs=2), 0, None)
    train_network(held, SENTENCES, LABELS, Recipe(epochs=2, **{setting: 10.0}), 0, None)
    assert held.state_dict()[name].norm() < 0.7 * free.state_dict()[name].norm()


def test_mean_pooling_equals_plain_averages():
    net = network(weighted=False)
    net.word_weights.copy_(torch.tensor([0, 1, 1, 1, 1, 1, 1, 0, 1]))
    sentences = Sentences.of(
        [(Tree([4, 7, 5], [1, -1, 1], [0] * 3), [4, 5]), (Tree([0], [-1], [0]), [])]
    )
    h, encoding = net.node_vectors(sentences), net.encode(sentences)
    torch.testing.assert_close(encoding.roots, h[[1, 3]])
    torch.testing.assert_close(encoding.hidden, torch.stack([h[[0, 2]].mean(0), torch.zeros(D)]))
    torch.testing.assert_close(
        encoding.words, torch.stack([net.table[4:6].mean(0), torch.zeros(D)])
    )


def test_the_regression_runs_until_it_fits_among_many_answers():
    rng, labels = np.random.default_rng(0), np.arange(400).repeat(3)
    features = rng.normal(0, 0.004, (400, 40))[labels].astype(np.float32)
    weights, bias = _fit_classifier(features, labels, Recipe(C=1e4))
    assert ((features @ weights.T + bias).argmax(1) == labels).all()
