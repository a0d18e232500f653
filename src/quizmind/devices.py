"""Where PyTorch runs."""

import torch

from quizmind.errors import QuizmindError


def torch_device(name: str) -> torch.device:
    try:
        torch.empty(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise QuizmindError(
            f"PyTorch can't use the device {name!r} here. Use --device cpu."
        ) from error
    return torch.device(name)
