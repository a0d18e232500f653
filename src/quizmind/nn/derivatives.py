"""What the two written-out backward passes share."""

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

SHORTEST = 1e-6


def normtanh(x: Tensor, out: Tensor, length: Tensor) -> None:
    """Write tanh(x) / |tanh(x)| to ``out`` (rows, d), and the divisor to ``length`` (rows, 1)."""
    # tanh(x) = 2 sigmoid(2x) - 1, and PyTorch's sigmoid is several times as fast on a CPU.
    torch.add(x, x, out=out).sigmoid_().sub_(0.5)
    torch.linalg.vector_norm(out, dim=1, keepdim=True, out=length)
    out.div_(length.clamp_(min=SHORTEST))
    length.add_(length)


def normtanh_backward(gradient: Tensor, y: Tensor, length: Tensor) -> Tensor:
    """Turn the gradient of ``y = normtanh(x)`` into that of ``x``, in place.

    Zero has no direction, and passes nothing back.
    """
    gradient.mul_(length > 2 * SHORTEST)
    gradient.addcmul_(y, torch.linalg.vecdot(gradient, y).unsqueeze_(1), value=-1)
    return gradient.mul_(torch.addcmul(length.reciprocal(), y * length, y, value=-1))


def first_derivative_only(backward: Callable[..., Any]) -> Callable[..., Any]:
    """PyTorch's ``once_differentiable`` would let a penalty on the gradients silently do nothing."""

    @functools.wraps(backward)
    def checked(*arguments: Any) -> Any:
        if torch.is_grad_enabled():
            raise RuntimeError("tree cells have no second derivatives, so create_graph must be off")
        return backward(*arguments)

    return checked
