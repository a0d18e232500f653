"""Running a pretrained model's linear layers on fewer bits, where the processor gains by it."""

import ctypes
import mmap
import sys
from collections import Counter
from typing import Any

import torch
from torch import Tensor, nn

from quizmind.runtime import progress


class Rounder:
    """Rounds a model's layers' inputs. Attention and gated layers take one input several times.

    A model that can be trained never changes a layer's input in place, since its gradient needs it.
    """

    def __init__(self) -> None:
        self._last: tuple[Tensor, Tensor, Tensor] | None = None

    def __call__(self, x: Tensor) -> tuple[Tensor, Tensor]:
        last = self._last  # read once, since threads share a model
        if last is None or last[0] is not x:
            last = self._last = (x, *_to_int8(x.reshape(-1, x.shape[-1])))
        return last[1:]


class Int8Linear(nn.Module):
    """A scale for each output's weights and for each token's inputs.

    PyTorch's own dynamic quantization has one scale for all tokens, which T5's few huge
    activations ruin.
    """

    weight: Tensor
    scale: Tensor

    def __init__(self, layer: nn.Linear, rounded: Rounder) -> None:
        super().__init__()
        self._rounded = rounded
        weight, scale = _to_int8(layer.weight.detach())
        self.register_buffer("weight", weight)
        self.register_buffer("scale", scale.T)
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        tokens, scale = self._rounded(x)
        y = torch._int_mm(tokens, self.weight.T).float().mul_(self.scale).mul_(scale)
        return (y if self.bias is None else y.add_(self.bias)).view(*x.shape[:-1], -1)


def choose_precision(precision: str, device: torch.device) -> str:
    if precision == "auto":
        return "int8" if _has_int8(device) and _is_int8_faster(device) else "float32"
    if precision == "int8" and not _has_int8(device):
        progress.warn("this build of PyTorch has no int8 products here, so float32 is used")
        return "float32"
    return precision


def _has_int8(device: torch.device) -> bool:
    """Some builds lack the operator, and some have no engine behind it."""
    ones = torch.ones(1, 32, dtype=torch.int8, device=device)
    try:
        return bool(torch._int_mm(ones, ones.T).item() == 32)
    except (AttributeError, RuntimeError):
        return False


def _is_int8_faster(device: torch.device) -> bool:
    """PyTorch's quick int8 product needs both oneDNN and AVX-512 VNNI. Its other is a plain loop."""
    has_engine = torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled
    has_instructions = getattr(torch.cpu, "_is_vnni_supported", lambda: False)
    return bool(device.type == "cpu" and has_engine and has_instructions())


def set_precision(model: Any, precision: str) -> Any:
    if precision == "bfloat16":
        return model.bfloat16()
    head, rounded = model.get_output_embeddings(), Rounder()
    uses = Counter(
        weight.data_ptr() for _, weight in model.named_parameters(remove_duplicate=False)
    )
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if precision == "int8" and isinstance(layer, nn.Linear) and layer is not head:
                setattr(parent, name, Int8Linear(layer, rounded))
                if uses[layer.weight.data_ptr()] == 1:
                    _release(layer.weight)
            elif type(layer).__name__ == "NewGELUActivation":
                setattr(parent, name, nn.GELU("tanh"))  # the same function, in one pass
            elif name == "relative_attention_bias":
                layer.register_forward_hook(_by_head)
    return model


def _by_head(_layer: nn.Module, _inputs: Any, biases: Tensor) -> Tensor:
    """T5's (queries, keys, heads), laid out as attention needs, which else copies it in every layer."""
    return biases.movedim(-1, 0).contiguous().movedim(0, -1)


def _release(weight: Tensor) -> None:
    """Give back the pages of a weight that won't be read again.

    Weights are views of one mapped file, which would otherwise stay in memory whole.
    """
    if sys.platform == "linux":
        skipped = -weight.data_ptr() % mmap.PAGESIZE
        length = max(weight.nbytes - skipped, 0) // mmap.PAGESIZE * mmap.PAGESIZE
        start = ctypes.c_void_p(weight.data_ptr() + skipped)
        ctypes.CDLL(None).madvise(start, ctypes.c_size_t(length), mmap.MADV_DONTNEED)


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    scale = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12).div_(127)
    return (rows / scale).round_().to(torch.int8), scale
