"""Messages that depend on the dependency relation: ``h_k U[R(j, k)]``."""

import torch
from torch import Tensor

from quizmind.nn.forest import Forest, Level


class RelationMessages:
    """A forest's messages, with one product for each level and relation."""

    def __init__(self, matrices: Tensor, forest: Forest) -> None:
        self._matrices, self._forest = matrices, forest  # (relations, d, width)
        self._forward = matrices.unbind()
        self._backward = matrices.transpose(1, 2).unbind()
        self.values = matrices.new_empty(len(forest.senders), matrices.shape[2])

    def send(self, level: Level, h: Tensor) -> None:
        senders = h.index_select(0, self._forest.senders[level.messages])
        _grouped(level, senders, self._forward, self.values[level.messages])

    def send_back(self, level: Level, d_messages: Tensor, d_h: Tensor) -> None:
        senders = self._forest.senders[level.messages]
        d_senders = d_h.new_empty(len(senders), d_h.shape[1])
        _grouped(level, d_messages[level.messages], self._backward, d_senders)
        d_h.index_add_(0, senders, d_senders)

    def matrix_gradient(self, h: Tensor, d_messages: Tensor) -> Tensor:
        """One product a relation, over the messages of all levels."""
        order, sizes = self._forest.messages_by_relation
        senders = h.index_select(0, self._forest.senders[order]).split_with_sizes(sizes)
        result = torch.empty_like(self._matrices)
        result[len(sizes) :] = 0
        for own, sent, out in zip(order.split_with_sizes(sizes), senders, result, strict=False):
            torch.mm(sent.T, d_messages.index_select(0, own), out=out)
        return result


def _grouped(level: Level, rows: Tensor, matrices: tuple[Tensor, ...], out: Tensor) -> None:
    sources = rows.split_with_sizes(level.relation_sizes)
    targets = out.split_with_sizes(level.relation_sizes)
    for relation, source, target in zip(level.relations, sources, targets, strict=True):
        torch.mm(source, matrices[relation], out=target)
