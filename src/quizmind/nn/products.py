"""Matrix products for tall, narrow operands whose height changes from call to call.

``torch.mm`` leaves AVX-512 unused on AMD's processors, where oneDNN, which PyTorch also holds, is
twice as fast. But oneDNN compiles code for each new shape. So it gets whole blocks of rows, which
come in few sizes, and ``torch.mm`` gets what is left over.
"""

from typing import Any

import torch
from torch import Tensor

_BLOCK = 256
_HAS_ONEDNN = (
    torch.backends.cpu.get_cpu_capability() == "AVX512"
    and torch.backends.mkldnn.is_available()
    and hasattr(torch.ops.mkldnn, "_linear_pointwise")
)


def product(rows: Tensor, matrix: Tensor, out: Tensor | None = None) -> Tensor:
    """``rows @ matrix``."""
    cut = _in_blocks(rows)
    if not cut:
        return torch.mm(rows, matrix, out=out)
    out = rows.new_empty(len(rows), matrix.shape[1]) if out is None else out
    out[:cut] = _onednn(rows[:cut], matrix)
    torch.mm(rows[cut:], matrix, out=out[cut:])
    return out


def matrix_gradient(rows: Tensor, d_product: Tensor) -> Tensor:
    """``rows.T @ d_product``."""
    cut = _in_blocks(rows)
    rest = rows[cut:].T @ d_product[cut:]
    return rest.add_(_onednn(rows[:cut].T, d_product[:cut])) if cut else rest


def dot_products(rows: Tensor, others: Tensor) -> Tensor:
    """``rows @ others.T``, with gradients."""
    return _Product.apply(rows, others.T)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, matrix: Tensor) -> Tensor:
        ctx.save_for_backward(rows, matrix)
        return product(rows, matrix)

    @staticmethod
    def backward(ctx: Any, d_product: Tensor) -> tuple[Tensor, Tensor]:
        rows, matrix = ctx.saved_tensors
        return product(d_product, matrix.T), matrix_gradient(rows, d_product)


def _in_blocks(rows: Tensor) -> int:
    cut = rows.shape[0] // _BLOCK * _BLOCK
    return cut if cut and _HAS_ONEDNN and rows.is_cpu and rows.dtype == torch.float32 else 0


def _onednn(left: Tensor, right: Tensor) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(left, right.T, None, "none", [], "")
