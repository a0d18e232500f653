"""The paper's four ways of composing a node from its word and its children.

Matrices act on row vectors, so each is the transpose of the paper's.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from quizmind.errors import BadTrees
from quizmind.nn.forest import Forest, Treebank
from quizmind.nn.lstm_pass import LstmPass
from quizmind.nn.rnn_pass import RnnPass

GATES = "iouf"


class Cell(nn.Module):
    """Subclasses make their weights, and then call ``reset_parameters``."""

    def __init__(
        self, input_size: int, hidden_size: int, gates: int, relations: int | Sequence[str] = 0
    ) -> None:
        super().__init__()
        self.input_size, self.hidden_size = input_size, hidden_size
        if min(input_size, hidden_size) < 1:
            raise BadTrees("input_size and hidden_size must be 1 or more.")
        self.relations = _relation_list(relations)
        self.W = nn.Parameter(torch.empty(input_size, gates * hidden_size))
        self.b = nn.Parameter(torch.empty(gates * hidden_size))

    def reset_parameters(
        self, bound: float | None = None, generator: torch.Generator | None = None
    ) -> None:
        """Uniform within ``bound``, which by default is that of ``nn.LSTM``."""
        nn.init.zeros_(self.b)
        for weights, own in self._bounds(bound or 1 / math.sqrt(self.hidden_size)):
            nn.init.uniform_(weights, -own, own, generator)

    def forward(
        self,
        x: Tensor,
        heads: Sequence[Sequence[int]],
        relations: Sequence[Sequence[int | str]] | None = None,
    ) -> Tensor:
        """Every token's hidden vector, (tokens, hidden_size), in the order of ``x``.

        Args:
            x: (tokens, input_size), the sentences end to end.
            heads: For each sentence, each token's head within it, and -1 for the root.
            relations: Likewise, each token's relation to its head. ``TreeLSTM`` needs none.
        """
        trees = Treebank.of_heads(heads)
        if not isinstance(x, Tensor):
            raise BadTrees(f"x is a {type(x).__name__}. Give a torch.Tensor.")
        if x.shape != (len(trees.heads), self.input_size):
            raise BadTrees(
                f"x has the shape {tuple(x.shape)}. Give it a row for each of the {len(trees.heads)} "
                f"tokens in heads, and input_size = {self.input_size} columns."
            )
        if self.relations:
            trees = trees.with_relations(relations, self.relations)
        forest = Forest(trees, bool(self.relations), x.device, shares_words=False)
        if torch.is_autocast_enabled(x.device.type):
            x = x.to(self.W.dtype)
        with torch.autocast(
            x.device.type, enabled=False
        ):  # the passes write into their own buffers
            h = self.over(forest, _Reorder.apply(x, forest.words, forest.place))
        return _Reorder.apply(h, forest.place, forest.words)

    def over(self, forest: Forest, x: Tensor) -> Tensor:
        """From the vectors of ``forest.words`` to a hidden vector for each of its rows."""
        raise NotImplementedError

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"

    def _bounds(self, bound: float) -> list[tuple[Tensor, float]]:
        return [(self.W, bound), (self.get_parameter("U"), bound)]


class DependencyRNN(Cell):
    """QANTA: one matrix for each relation, and no gates."""

    def __init__(self, input_size: int, hidden_size: int, relations: int) -> None:
        super().__init__(input_size, hidden_size, 1, relations)
        self.U = nn.Parameter(torch.empty(relations, hidden_size, hidden_size))
        self.reset_parameters()

    def over(self, forest: Forest, x: Tensor) -> Tensor:
        return RnnPass.apply(torch.addmm(self.b, x, self.W), self.U, forest)


class GatedCell(Cell):
    normalize: bool

    def matrices(self) -> Tensor:
        """U with the gates side by side: (d, 4d), or (relations, d, 4d)."""
        return self.get_parameter("U")

    def over(self, forest: Forest, x: Tensor) -> Tensor:
        return LstmPass.apply(x, self.W, self.b, self.matrices(), forest, self.normalize)


class TreeLSTM(GatedCell):
    """The child-sum Tree-LSTM of Tai, Socher and Manning (2015).

    ``W`` is (input, 4 hidden), ``U`` (hidden, 4 hidden) and ``b`` (4 hidden), for the gates i, o, u, f.

    Args:
        input_size: Of each token's vector.
        hidden_size: Of each token's result.
        normalize: Scales the memory's tanh to unit length, as the quiz bowl paper does.
    """

    def __init__(self, input_size: int, hidden_size: int, *, normalize: bool = False) -> None:
        super().__init__(input_size, hidden_size, len(GATES))
        self.normalize = normalize
        self.U = nn.Parameter(torch.empty(hidden_size, 4 * hidden_size))
        self.reset_parameters()


class RelationTreeLSTM(GatedCell):
    """The quiz bowl paper's LSTMrel: each gate has a matrix for each dependency relation.

    ``W`` and ``b`` are as in ``TreeLSTM``, and ``U`` has one of its matrices for each of ``relations``.

    Args:
        input_size, hidden_size, normalize: As for ``TreeLSTM``.
        relations: Their labels, in any order, or their count if they will be given as numbers from 0.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        relations: int | Sequence[str],
        *,
        normalize: bool = False,
    ) -> None:
        super().__init__(input_size, hidden_size, len(GATES), relations)
        self.normalize = normalize
        self.U = nn.Parameter(torch.empty(len(self.relations), hidden_size, 4 * hidden_size))
        self.reset_parameters()


class TensorTreeLSTM(GatedCell):
    """The quiz bowl paper's LSTMtensor: each relation mixes a few latent matrices.

    ``matrices()`` mixes each gate's ``U[gate]`` by ``R[gate]``, into the ``U`` of ``RelationTreeLSTM``.

    Args:
        input_size, hidden_size, relations, normalize: As for ``RelationTreeLSTM``.
        ranks: How many latent matrices the gates i, f, o and u have.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        relations: int | Sequence[str],
        ranks: Sequence[int] = (5, 5, 2, 10),
        *,
        normalize: bool = False,
    ) -> None:
        super().__init__(input_size, hidden_size, len(GATES), relations)
        self.normalize = normalize
        if not isinstance(ranks, Sequence) or len(ranks) != len(GATES) or min(ranks) < 1:
            raise BadTrees(f"ranks is {ranks}. Give one for each of the gates i, f, o and u.")
        self.U, self.R = nn.ParameterDict(), nn.ParameterDict()
        for gate, rank in zip("ifou", ranks, strict=True):
            self.U[gate] = nn.Parameter(torch.empty(rank, hidden_size, hidden_size))
            self.R[gate] = nn.Parameter(torch.empty(len(self.relations), rank))
        self.reset_parameters()

    def matrices(self) -> Tensor:
        return torch.cat([torch.tensordot(self.R[gate], self.U[gate], 1) for gate in GATES], dim=2)

    def _bounds(self, bound: float) -> list[tuple[Tensor, float]]:
        # Mixing weights of length about 1 give the mixed matrices the other cells' scale.
        mixing = [(self.R[gate], math.sqrt(3 / len(self.U[gate]))) for gate in GATES]
        return [(self.W, bound), *((self.U[gate], bound) for gate in GATES), *mixing]


def _relation_list(given: int | Iterable[str]) -> Sequence[int | str]:
    """Labels are sorted, so that saved weights fit whatever order they are given in next time."""
    if isinstance(given, int):
        return range(given)
    labels = list(given)
    if isinstance(given, str) or not labels or not all(isinstance(each, str) for each in labels):
        raise BadTrees('relations is a count, or one list of labels such as ["nsubj", "obj"].')
    return sorted(set(labels))


class _Reorder(torch.autograd.Function):
    """``rows[order]``. Knowing the inverse order makes the gradient a gather, not a scatter."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, order: Tensor, inverse: Tensor) -> Tensor:
        ctx.inverse = inverse
        return rows.index_select(0, order)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return gradient.contiguous().index_select(0, ctx.inverse), None, None
