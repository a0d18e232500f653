"""The dependency-tree RNN over a forest, forward and backward."""

from typing import Any

import torch
from torch import Tensor

from quizmind.nn.derivatives import first_derivative_only, normtanh, normtanh_backward
from quizmind.nn.forest import Forest
from quizmind.nn.relations import RelationMessages
from quizmind.nn.steps import Steps


class RnnPass(torch.autograd.Function):
    """h_j = normtanh(W x_j + b + Σ_k U[R(j, k)] h_k), given ``W x + b`` for each distinct word."""

    @staticmethod
    def forward(ctx: Any, projected: Tensor, U: Tensor, forest: Forest) -> Tensor:
        messages, steps = RelationMessages(U.detach(), forest), Steps(forest)
        h = projected.detach().index_select(0, forest.row_words)
        length, inherited = h.new_empty(len(h), 1), torch.empty_like(h)
        for level in forest.levels:
            steps.add_up(level, messages.values, inherited)
            total = h[level.rows].add_(inherited[level.rows])
            normtanh(total, total, length[level.rows])
            messages.send(level, h)
        ctx.forest, ctx.messages = forest, messages
        ctx.save_for_backward(h, length)
        return h

    @staticmethod
    @first_derivative_only
    def backward(ctx: Any, d_out: Tensor) -> tuple[Tensor, Tensor, None]:
        forest: Forest = ctx.forest
        (h, length), steps = ctx.saved_tensors, Steps(forest)
        d_rows = d_out.clone(memory_format=torch.contiguous_format)  # of h, then of the totals
        d_messages = torch.zeros_like(ctx.messages.values)
        for level in reversed(forest.levels):
            ctx.messages.send_back(level, d_messages, d_rows)
            d_total = normtanh_backward(d_rows[level.rows], h[level.rows], length[level.rows])
            steps.hand_down(level, d_total, d_messages)
        d_words = h.new_zeros(len(forest.words), h.shape[1]).index_add_(0, forest.row_words, d_rows)
        return d_words, ctx.messages.matrix_gradient(h, d_messages), None
