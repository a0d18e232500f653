"""Trees in flat arrays, and a batch of them laid out level by level."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from quizmind.errors import BadTrees

Indices = NDArray[np.int64]

_HOW = "Count from 0 within each sentence, and give the root -1."


class Tree(NamedTuple):
    """One sentence as rows of the word table. The root's head is -1."""

    words: Sequence[int]
    heads: Sequence[int]
    relations: Sequence[int]


@dataclass(frozen=True)
class Treebank:
    """Many trees, end to end. Tree ``t`` owns nodes ``offsets[t]`` to ``offsets[t + 1]``."""

    words: Indices
    heads: Indices  # counted from the start of the node's own tree
    relations: Indices
    heights: Indices  # 0 at the leaves
    offsets: Indices

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> "Treebank":
        words, relations = _flat(t.words for t in trees), _flat(t.relations for t in trees)
        return replace(cls.of_heads([t.heads for t in trees]), words=words, relations=relations)

    @classmethod
    def of_heads(cls, sentences: Sequence[Sequence[int]]) -> "Treebank":
        """With a word of its own for each token, and no relations."""
        try:
            sentences = list(sentences)
            sizes = np.fromiter(map(len, sentences), np.int64)
            heads = _flat(map(operator.index, _listed(own)) for own in sentences)
        except TypeError as error:
            raise BadTrees(
                "heads needs a list of whole numbers for each sentence, as in [[1, -1]]."
            ) from error
        offsets = offsets_of(sizes)
        for node in np.flatnonzero((heads < -1) | (heads >= sizes.repeat(sizes))):
            raise BadTrees(
                f"heads{_place(node, offsets)} is {heads[node]}, which points outside its sentence. {_HOW}"
            )
        heights = _heights(np.where(heads < 0, -1, heads + offsets[:-1].repeat(sizes)))
        for node in np.flatnonzero(heights < 0):
            raise BadTrees(
                f"heads{_place(node, offsets)} is {heads[node]}, which forms a cycle. {_HOW}"
            )
        return cls(np.arange(len(heads)), heads, np.zeros_like(heads), heights, offsets)

    def with_relations(
        self, given: Sequence[Sequence[Any]] | None, known: Sequence[Any]
    ) -> "Treebank":
        """Each relation is one of ``known``, but for a root's, which is never used."""
        if given is None or list(map(len, given)) != np.diff(self.offsets).tolist():
            raise BadTrees("relations needs a list for each sentence, as long as that in heads.")
        numbers = {label: at for at, label in enumerate(known)}
        labels = list(chain.from_iterable(map(_listed, given)))
        relations = np.array([numbers.get(label, -1) for label in labels], np.int64)
        for node in np.flatnonzero((relations < 0) & (self.heads >= 0)):
            raise BadTrees(
                f"relations{_place(node, self.offsets)} is {labels[node]!r}, which isn't among this "
                f"module's {len(known)}. Build it with all the labels."
            )
        return replace(self, relations=relations.clip(0))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def select(self, trees: Indices) -> "Treebank":
        nodes, offsets = select_ragged(self.offsets, trees)
        columns = self.words, self.heads, self.relations, self.heights
        words, heads, relations, heights = (column[nodes] for column in columns)
        return Treebank(words, heads, relations, heights, offsets)


class Level(NamedTuple):
    """The rows of one height above the leaves."""

    rows: slice
    edges: slice  # down to their children
    messages: slice  # up to their parents
    relations: list[int]  # when messages are grouped by relation: each group's relation
    relation_sizes: list[int]  # and its number of messages


class Forest:
    """A batch of trees as *rows* of work, sorted by height so that each level is a slice.

    A leaf's state depends on its word alone, so leaves with one word share a row. Every other
    node has its own. Without ``shares_words`` no two tokens have one word, so words, rows and
    tokens differ only in their order.

    A child reaches its parent's gates through a *message*, which is also computed only once:
    one for each row, or with ``by_relation`` one for each row and relation that an edge has.
    """

    def __init__(
        self,
        trees: Treebank,
        by_relation: bool = False,
        device: torch.device | str = "cpu",
        shares_words: bool = True,
    ) -> None:
        self._device = device
        tree_of = np.repeat(np.arange(len(trees)), np.diff(trees.offsets))
        order = _stable_order(trees.heights)
        level_sizes = np.bincount(trees.heights, minlength=1)
        leaves = level_sizes[0]
        words, node_words = trees.words[order], np.arange(len(order))
        leaf_words = leaf_rows = node_words[:leaves]
        if shares_words:
            words, node_words = np.unique(words, return_inverse=True)
            leaf_words, leaf_rows = np.unique(node_words[:leaves], return_inverse=True)
        level_sizes[0] = len(leaf_words)
        level_starts = offsets_of(level_sizes)
        self.row_count = int(level_starts[-1])
        place = np.empty_like(order)
        place[order] = np.concatenate([leaf_rows, np.arange(level_sizes[0], self.row_count)])

        self.place = self._tensor(place)  # (tokens,) each one's row
        self.tree_of = self._tensor(tree_of)  # (tokens,)
        self.roots = self._tensor(place[trees.heads < 0])  # (trees,) rows
        self.words = self._tensor(words)  # the distinct rows of the word table
        self.row_words = self._tensor(np.concatenate([leaf_words, node_words[leaves:]]))
        self.leaf_only_words = 0 if shares_words else int(leaves)  # these need no forget gate

        below = np.flatnonzero(trees.heads >= 0)
        parents = place[trees.heads[below] + trees.offsets[tree_of[below]]]
        by_parent = _stable_order(parents)
        below = below[by_parent]
        first_edges = offsets_of(np.bincount(parents, minlength=self.row_count))
        self.parents = self._tensor(parents[by_parent])  # (edges,) rows, in order
        self.children = self._tensor(place[below])  # (edges,) rows
        self.first_edges = self._tensor(first_edges)  # (rows + 1,)

        senders, message_of = np.arange(self.row_count), place[below]
        group_sizes = np.zeros((len(level_sizes), 0), np.int64)  # (levels, relations)
        self._message_relations = senders[:0]
        if by_relation:
            count = trees.relations.max(initial=0) + 1
            groups = trees.heights[below] * count + trees.relations[below]
            keys, message_of = np.unique(groups * self.row_count + message_of, return_inverse=True)
            groups, senders = np.divmod(keys, max(self.row_count, 1))
            group_sizes = np.bincount(groups, minlength=len(level_sizes) * count).reshape(-1, count)
            self._message_relations = groups % count
        self.senders = self._tensor(senders)  # (messages,) rows
        self.message_of = self._tensor(message_of)  # (edges,)

        message_starts = offsets_of(group_sizes.sum(axis=1)) if by_relation else level_starts
        spans = map(_spans, (level_starts, first_edges[level_starts], message_starts))
        self.levels = [
            Level(rows, edges, messages, np.flatnonzero(sizes).tolist(), sizes[sizes > 0].tolist())
            for rows, edges, messages, sizes in zip(*spans, group_sizes, strict=True)
        ]

    @cached_property
    def messages_by_relation(self) -> tuple[Tensor, list[int]]:
        """All messages sorted by relation, and how many each relation has."""
        sizes = np.bincount(self._message_relations).tolist()
        return self._tensor(_stable_order(self._message_relations)), sizes

    def _tensor(self, indices: Indices) -> Tensor:
        return torch.from_numpy(indices).to(self._device)


def _spans(starts: Indices) -> list[slice]:
    return [slice(*ends) for ends in pairwise(starts.tolist())]


def offsets_of(sizes: Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64, copy=False)


def select_ragged(offsets: Indices, rows: Indices) -> tuple[Indices, Indices]:
    """The items of some rows of a ragged array, and the offsets of the selection."""
    sizes = offsets[rows + 1] - offsets[rows]
    selected = offsets_of(sizes)
    return np.arange(selected[-1]) + np.repeat(offsets[rows] - selected[:-1], sizes), selected


def _stable_order(keys: Indices) -> Indices:
    # NumPy sorts keys of up to 16 bits by radix, several times as fast as wider ones.
    return np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")


def _listed(values: Any) -> Any:
    """Tensors and arrays are slow to go through one item at a time."""
    return values.tolist() if hasattr(values, "tolist") else values


def _flat(rows: Iterable[Iterable[int]]) -> Indices:
    return np.fromiter(chain.from_iterable(rows), np.int64)


def _place(node: np.integer, offsets: Indices) -> str:
    tree = np.searchsorted(offsets, node, "right") - 1
    return f"[{tree}][{node - offsets[tree]}]"


def _heights(parents: Indices) -> Indices:
    """-1 for nodes on a cycle. A node is ready once all its children have been."""
    heights = np.full_like(parents, -1)
    waiting = np.bincount(parents[parents >= 0], minlength=len(parents))
    ready, height = np.flatnonzero(waiting == 0), 0
    while len(ready):
        heights[ready] = height
        above = parents[ready]
        above = above[above >= 0]
        np.subtract.at(waiting, above, 1)
        ready, height = np.unique(above[waiting[above] == 0]), height + 1
    return heights
