"""The child-sum Tree-LSTM over a forest (equations 1 to 7), forward and backward.

The backward pass is written out because autograd would copy whole buffers at every level.
The matrix products are here, and the rest of each level's work is in ``steps.py``.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from quizmind.nn.derivatives import first_derivative_only
from quizmind.nn.forest import Forest, Level
from quizmind.nn.products import matrix_gradient, product
from quizmind.nn.relations import RelationMessages
from quizmind.nn.steps import Gradients, Steps, Values

# Loading the compiled steps takes half a second, which a few sentences would never win back.
FEWEST_FUSED_ROWS = 300


class LstmPass(torch.autograd.Function):
    """Every row's hidden vector, given the vector of each of the forest's words."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, W: Tensor, b: Tensor, U: Tensor, forest: Forest, normalize: bool
    ) -> Tensor:
        ctx.save_for_backward(x, W, b, U)
        ctx.forest, ctx.normalize = forest, normalize
        ctx.sweep = _Sweep([x, W, b, U], forest, normalize)
        return ctx.sweep.up().detach()  # the sweep's own tensor would close a cycle of references

    @staticmethod
    @first_derivative_only
    def backward(ctx: Any, d_h: Tensor) -> tuple[Tensor | None, ...]:
        tensors, sweep, ctx.sweep = ctx.saved_tensors, ctx.sweep, None
        with torch.autocast(d_h.device.type, enabled=False):
            if sweep is None:  # the graph was retained, and an earlier backward pass used it up
                sweep = _Sweep(tensors, ctx.forest, ctx.normalize)
                sweep.up()
            return *sweep.down(d_h), None, None


class _Sweep:
    """One trip up the levels and back down. Gradients overwrite values that are done with."""

    def __init__(self, tensors: Sequence[Tensor], forest: Forest, normalize: bool) -> None:
        x, W, b, U = (tensor.detach() for tensor in tensors)
        d, rows = U.shape[-2], forest.row_count
        self._forest, self._normalize, self._steps = forest, normalize, _steps_for(forest, U)
        self._x, self._parent_x = x, x[forest.leaf_only_words :]
        self._W_iou, self._W_f = _by_gates(W)
        self._terms = (_SharedTerms if U.dim() == 2 else _RelationTerms)(U, self._steps)
        self._values = Values(
            word_iou=product(x, self._W_iou).add_(b[: 3 * d]),
            word_f=product(self._parent_x, self._W_f).add_(b[3 * d :]),
            messages=self._terms.values,
            iou=U.new_empty(rows, 3 * d),
            f=U.new_empty(len(forest.children), d),
            c=U.new_empty(rows, d),
            y=U.new_empty(rows, d),
            length=U.new_empty(rows, 1),
            h=U.new_empty(rows, d),
        )

    def up(self) -> Tensor:
        values = self._values
        for level in self._forest.levels:
            self._terms.receive(level, values)
            self._steps.up(level, values, self._normalize)
            self._terms.send(level, values.h)
        return values.h

    def down(self, d_out: Tensor) -> tuple[Tensor, ...]:
        """The gradients of x, W, b and U."""
        values = self._values
        d = Gradients(
            word_iou=values.word_iou.zero_(),
            word_f=values.word_f.zero_(),
            messages=values.messages.zero_(),
            c=torch.zeros_like(values.c),
            h=d_out.clone(memory_format=torch.contiguous_format),
        )
        for level in reversed(self._forest.levels):
            self._terms.send_back(level, d.messages, d.h)
            self._steps.down(level, values, d, self._normalize)
            self._terms.receive_back(level, values.iou[level.rows], d)
        d_x = product(d.word_iou, self._W_iou.T)
        d_x[self._forest.leaf_only_words :] += product(d.word_f, self._W_f.T)
        d_W = [matrix_gradient(self._x, d.word_iou), matrix_gradient(self._parent_x, d.word_f)]
        d_b = torch.cat([d.word_iou.sum(0), d.word_f.sum(0)])
        return d_x, torch.cat(d_W, dim=1), d_b, self._terms.gradient(values, d)


class _SharedTerms:
    """The children's terms in the gates, with one U (d, 4d) for all relations.

    The gates i, o and u need just one product for all of a node's children, after their sum.
    """

    def __init__(self, U: Tensor, steps: Steps) -> None:
        self._U_iou, self._U_f = _by_gates(U)
        self._steps = steps
        self.values, self._sums = (U.new_empty(steps.forest.row_count, len(U)) for _ in range(2))

    def send(self, level: Level, h: Tensor) -> None:
        product(h[level.rows], self._U_f, out=self.values[level.rows])

    def send_back(self, level: Level, d_messages: Tensor, d_h: Tensor) -> None:
        d_h[level.rows] += product(d_messages[level.rows], self._U_f.T)

    def receive(self, level: Level, values: Values) -> None:
        if level.rows.start == 0:
            values.iou[level.rows] = 0
        else:
            self._steps.add_up(level, values.h, self._sums)
            product(self._sums[level.rows], self._U_iou, out=values.iou[level.rows])

    def receive_back(self, level: Level, d_iou: Tensor, d: Gradients) -> None:
        if level.rows.start > 0:
            self._steps.hand_down(level, product(d_iou, self._U_iou.T), d.h)

    def gradient(self, values: Values, d: Gradients) -> Tensor:
        parents = slice(self._steps.forest.levels[0].rows.stop, None)
        d_U_iou = matrix_gradient(self._sums[parents], values.iou[parents])
        return torch.cat([d_U_iou, matrix_gradient(values.h, d.messages)], dim=1)


class _RelationTerms(RelationMessages):
    """The children's terms in the gates, with a U (d, 4d) for each relation."""

    def __init__(self, U: Tensor, steps: Steps) -> None:
        super().__init__(U, steps.forest)
        self._steps = steps

    def receive(self, level: Level, values: Values) -> None:
        self._steps.add_up(level, values.messages, values.iou)

    def receive_back(self, level: Level, d_iou: Tensor, d: Gradients) -> None:
        self._steps.hand_down(level, d_iou, d.messages)

    def gradient(self, values: Values, d: Gradients) -> Tensor:
        return self.matrix_gradient(values.h, d.messages)


def _by_gates(weights: Tensor) -> list[Tensor]:
    """The columns for i, o and u, and those for f."""
    return [part.contiguous() for part in weights.split(3 * weights.shape[1] // 4, dim=1)]


def _steps_for(forest: Forest, weights: Tensor) -> Steps:
    if weights.is_cpu and weights.dtype == torch.float32 and forest.row_count >= FEWEST_FUSED_ROWS:
        from quizmind.nn.fused_steps import FusedSteps

        return FusedSteps(forest)
    return Steps(forest)
