"""Child-sum Tree-LSTMs from four sources, with the same weights, for `tree_speed.py`.

Each has three jobs on a batch of tree numbers, and forms the batch and looks up its words itself:
`hidden` gives every token's vector, `passes` also takes their sum's gradient down to the word
vectors, and `train` takes an AdaGrad step on a softmax over the answers at every node.
"""

import copy
import os
from typing import NamedTuple

import numpy as np
import torch
import treelstm
from torch.nn.functional import cross_entropy

from quizmind.nn.cells import TreeLSTM
from quizmind.nn.forest import Forest
from quizmind.tossups.paper.network import Sentences, TreeNetwork
from quizmind.tossups.paper.trainer import Trainer
from quizmind.tossups.training.recipe import Recipe

D = 100
ANSWERS = 409  # the word table's first rows
LEARNING_RATE = 0.05
SHARPNESS = 5.0


class Task(NamedTuple):
    trees: list
    labels: np.ndarray
    table: torch.Tensor
    cell: TreeLSTM


class Quizmind:
    """As its own training runs, where a batch's repeated words share their work."""

    def __init__(self, task, cell=None):
        self.labels, self.sentences = task.labels, Sentences.of([(t, []) for t in task.trees])
        weights = torch.ones(len(task.table))
        self.cell, self.table = cell or copy.deepcopy(task.cell), task.table.clone()
        self.network = TreeNetwork(self.cell, self.table, torch.arange(ANSWERS), weights, False)
        recipe = Recipe(word_loss=0, word_dropout=0, learning_rate=LEARNING_RATE)
        self.trainer = Trainer(self.network, recipe, seed=0)

    def forest(self, batch):
        return Forest(self.sentences.trees.select(batch), bool(self.cell.relations))

    def hidden(self, batch):
        forest = self.forest(batch)
        x = self.table.index_select(0, forest.words).requires_grad_()
        return self.cell.over(forest, x).index_select(0, forest.place)

    def passes(self, batch):
        self.cell.zero_grad()
        self.hidden(batch).sum().backward()

    def gradient(self):
        return self.cell.U.grad

    def train(self, batch):
        return self.trainer.step(self.sentences.select(batch), self.labels[batch])[0]


class InPyTorch:
    """A module in a network of the user's own: a vector for every token, and a stock optimiser."""

    def __init__(self, task, cell):
        self.task, self.cell = task, cell
        self.words = [torch.tensor(tree.words) for tree in task.trees]
        self.table = torch.nn.Embedding.from_pretrained(task.table.clone(), False, sparse=True)
        weights = [*cell.parameters(), self.table.weight]
        self.optimizer = torch.optim.Adagrad(weights, LEARNING_RATE)

    def tokens(self, batch):
        return torch.cat([self.words[index] for index in batch])

    def hidden(self, batch):
        x = self.table.weight.detach().index_select(0, self.tokens(batch)).requires_grad_()
        return self.encode(x, batch)

    def passes(self, batch):
        self.cell.zero_grad()
        self.hidden(batch).sum().backward()

    def train(self, batch):
        h = self.encode(self.table(self.tokens(batch)), batch)
        labels = self.task.labels[batch].repeat([len(self.words[index]) for index in batch])
        answers = SHARPNESS * self.table(torch.arange(ANSWERS))
        loss = cross_entropy(h @ answers.T, torch.from_numpy(labels))
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        return loss.item()


class PublicModule(InPyTorch):
    def __init__(self, task):
        super().__init__(task, copy.deepcopy(task.cell))

    def encode(self, x, batch):
        return self.cell(x, [self.task.trees[index].heads for index in batch])

    def gradient(self):
        return self.cell.U.grad


class PytorchTreeLstm(InPyTorch):
    def __init__(self, task):
        super().__init__(task, treelstm.TreeLSTM(D, D))
        self.cell.load_state_dict(by_gates(task.cell))
        self.prepared = []
        for tree, words in zip(task.trees, self.words, strict=True):
            edges = sorted((head, child) for child, head in enumerate(tree.heads) if head >= 0)
            nodes, edge_order = treelstm.calculate_evaluation_orders(edges, len(words))
            orders = {"node_order": nodes, "edge_order": edge_order, "adjacency_list": edges}
            self.prepared.append(
                {"features": words} | {k: torch.tensor(v) for k, v in orders.items()}
            )

    def encode(self, x, batch):
        joined = treelstm.batch_tree_input([self.prepared[index] for index in batch])
        return self.cell(x, joined["node_order"], joined["adjacency_list"], joined["edge_order"])[0]

    def gradient(self):
        return torch.cat([self.cell.U_iou.weight.grad, self.cell.U_f.weight.grad]).T


class DyNet:
    """With its autobatching. It has one thread."""

    def __init__(self, task):
        self.task, self.dy = task, import_dynet()
        self.parameters = self.dy.ParameterCollection()
        self.table = self.parameters.lookup_parameters_from_numpy(task.table.numpy())
        self.weights = {
            name: self.parameters.parameters_from_numpy(np.ascontiguousarray(weights.numpy()))
            for name, weights in by_gates(task.cell).items()
        }
        self.optimizer = self.dy.AdagradTrainer(self.parameters, LEARNING_RATE)
        self.optimizer.set_clip_threshold(0)
        self.children = [
            [[k for k, head in enumerate(tree.heads) if head == j] for j in range(len(tree.heads))]
            for tree in task.trees
        ]

    def encode(self, batch):
        dy, tokens = self.dy, []
        dy.renew_cg()
        W_iou, b_iou, U_iou, W_f, b_f, U_f = self.weights.values()

        def visit(index, node, hidden):
            states = [visit(index, child, hidden) for child in self.children[index][node]]
            x = self.table[self.task.trees[index].words[node]]
            child_sum = [U_iou, dy.esum([h for h, _ in states])] if states else []
            iou = dy.affine_transform([b_iou, W_iou, x, *child_sum])
            c = dy.cmult(dy.logistic(iou[:D]), dy.tanh(iou[2 * D :]))
            if states:
                f = dy.affine_transform([b_f, W_f, x])
                c = dy.esum([c, *(dy.cmult(dy.logistic(f + U_f * h), k) for h, k in states)])
            hidden[node] = dy.cmult(dy.logistic(iou[D : 2 * D]), dy.tanh(c))
            return hidden[node], c

        for index in batch:
            heads = self.task.trees[index].heads
            hidden = [None] * len(heads)
            visit(index, heads.index(-1), hidden)
            tokens += hidden
        return tokens

    def hidden(self, batch):
        return torch.tensor(self.dy.concatenate_cols(self.encode(batch)).npvalue().T).float()

    def passes(self, batch):
        loss = self.dy.sum_elems(self.dy.esum(self.encode(batch)))
        loss.value()
        loss.backward()

    def gradient(self):
        parts = [self.weights[name].grad_as_array() for name in ("U_iou.weight", "U_f.weight")]
        return torch.tensor(np.vstack(parts).T).float()

    def train(self, batch):
        dy = self.dy
        h = dy.concatenate_cols(self.encode(batch))
        labels = self.task.labels[batch].repeat([len(self.children[index]) for index in batch])
        answers = dy.reshape(dy.lookup_batch(self.table, range(ANSWERS)), (D, ANSWERS), 1)
        scores = dy.reshape(dy.transpose(answers * SHARPNESS) * h, (ANSWERS,), len(labels))
        loss = dy.mean_batches(dy.pickneglogsoftmax_batch(scores, labels.tolist()))
        value = loss.value()
        loss.backward()
        self.optimizer.update()
        return value


def by_gates(cell):
    """Under pytorch-tree-lstm's names, and in its layout."""
    W, b, U = (each.detach().movedim(-1, 0).split(3 * D) for each in (cell.W, cell.b, cell.U))
    named = {}
    for at, gates in enumerate(["iou", "f"]):
        named |= {f"W_{gates}.weight": W[at], f"W_{gates}.bias": b[at], f"U_{gates}.weight": U[at]}
    return named


def import_dynet():
    """It prints a banner from C++, which would spoil the JSON."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        import dynet_config

        dynet_config.set(mem=1024, autobatch=1)
        import dynet
    finally:
        os.dup2(saved, 1)
    return dynet
