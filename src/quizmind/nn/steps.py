"""A level's work apart from its matrix products, in PyTorch, for any device and precision.

``fused_steps.py`` does the same in compiled loops. Gates are ordered i, o, u, f: the first three
belong to rows and the last to edges.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from quizmind.nn.derivatives import normtanh, normtanh_backward
from quizmind.nn.forest import Forest, Level


class Values(NamedTuple):
    """What the way up computes."""

    word_iou: Tensor  # (words, 3d): W x + b
    word_f: Tensor  # (words past the leaf-only ones, d)
    messages: Tensor  # (messages, d or 4d), ending with the forget gate's U h
    iou: Tensor  # (rows, 3d): the children's terms, then the gates, then their inputs' gradients
    f: Tensor  # (edges, d)
    c: Tensor  # (rows, d)
    y: Tensor  # (rows, d): tanh(c), or normtanh(c)
    length: Tensor  # (rows, 1): normtanh's divisor
    h: Tensor  # (rows, d)


class Gradients(NamedTuple):
    """Sums that the way down adds to, shaped like the values of the same names."""

    word_iou: Tensor
    word_f: Tensor
    messages: Tensor
    c: Tensor
    h: Tensor


class Steps:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest

    def add_up(self, level: Level, messages: Tensor, sums: Tensor) -> None:
        """Set the level's rows of ``sums`` to the sums of their children's messages, cut to fit."""
        sent = messages[self.forest.message_of[level.edges], : sums.shape[1]]
        sums[level.rows] = 0
        sums.index_add_(0, self.forest.parents[level.edges], sent)

    def hand_down(self, level: Level, d_sums: Tensor, d_messages: Tensor) -> None:
        """The gradient of ``add_up``. ``d_sums`` has only the level's rows."""
        each = d_sums[self.forest.parents[level.edges] - level.rows.start]
        d_messages[:, : each.shape[1]].index_add_(0, self.forest.message_of[level.edges], each)

    def up(self, level: Level, values: Values, normalize: bool) -> None:
        """Equations 2 to 7."""
        forest, rows, edges = self.forest, level.rows, level.edges
        i, o, u = values.iou[rows].add_(values.word_iou[forest.row_words[rows]]).chunk(3, dim=1)
        f, c, y = values.f[edges], values.c[rows], values.y[rows]
        from_children = values.messages[forest.message_of[edges], -f.shape[1] :]
        torch.sigmoid(values.word_f[self._parent_words(level)] + from_children, out=f)
        torch.mul(i.sigmoid_(), u.tanh_(), out=c)
        values.c.index_add_(0, forest.parents[edges], f * values.c[forest.children[edges]])
        if normalize:
            normtanh(c, y, values.length[rows])
        else:
            torch.tanh(c, out=y)
        torch.mul(o.sigmoid_(), y, out=values.h[rows])

    def down(self, level: Level, values: Values, d: Gradients, normalize: bool) -> None:
        """The gradient of ``up``."""
        forest, rows, edges = self.forest, level.rows, level.edges
        (i, o, u), y, f = values.iou[rows].chunk(3, dim=1), values.y[rows], values.f[edges]
        d_h, d_c = d.h[rows], d.c[rows]
        if normalize:
            d_c += normtanh_backward(d_h * o, y, values.length[rows])
        else:
            d_c += d_h * o * (1 - y * y)
        d_iou = [d_c * u * i * (1 - i), d_h * y * o * (1 - o), d_c * i * (1 - u * u)]
        torch.cat(d_iou, dim=1, out=values.iou[rows])
        d.word_iou.index_add_(0, forest.row_words[rows], values.iou[rows])

        children, d_child_c = forest.children[edges], d.c[forest.parents[edges]] * f
        d_f = d_child_c * values.c[children] * (1 - f)
        d.c.index_add_(0, children, d_child_c)
        d.word_f.index_add_(0, self._parent_words(level), d_f)
        d.messages[:, -f.shape[1] :].index_add_(0, forest.message_of[edges], d_f)

    def _parent_words(self, level: Level) -> Tensor:
        forest = self.forest
        return forest.row_words[forest.parents[level.edges]] - forest.leaf_only_words
