"""PyTorch's devices, and models from Hugging Face by name or folder."""

import sys
from typing import Any

import torch

from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.hub import megabytes_to_download


def torch_device(name: str) -> torch.device:
    try:
        torch.empty(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise QuizmindError(
            f"PyTorch can't use the device {name!r} here. Use --device cpu."
        ) from error
    return torch.device(name)


def load_pretrained(kind: Any, name: str, **options: Any) -> Any:
    """``kind.from_pretrained(name)``, which never runs the model's own code."""
    import transformers

    if options.get("use_safetensors") and (megabytes := megabytes_to_download(name)):
        progress.announce_download(name, megabytes)
    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:  # the hub, the tokenizers and safetensors each have their own
        cause = str(error).strip().partition("\n")[0][:200]
        raise QuizmindError(
            f"{name}: the pretrained model can't be loaded ({cause}). Check the connection, and "
            "that this is a Hugging Face name or folder with safetensors weights."
        ) from error
