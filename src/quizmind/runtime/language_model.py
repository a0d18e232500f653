"""A pretrained language model, loaded once for all that read with it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import torch

from quizmind.runtime.pretrained import load_pretrained, torch_device
from quizmind.runtime.quantized import choose_precision, set_precision


class LanguageModel:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else name
        self.lock = threading.Lock()  # a tokenizer isn't safe to share between threads
        self.device = torch_device(device)
        self.precision = choose_precision(precision, self.device)

    @cached_property
    def is_encoder_decoder(self) -> bool:
        import transformers as hf

        return bool(load_pretrained(hf.AutoConfig, self.name).is_encoder_decoder)

    @cached_property
    def loaded(self) -> tuple[Any, Any]:
        """Its tokenizer and its network."""
        import transformers as hf

        kind = hf.AutoModelForSeq2SeqLM if self.is_encoder_decoder else hf.AutoModelForCausalLM
        tokenizer = load_pretrained(hf.AutoTokenizer, self.name)
        model = load_pretrained(kind, self.name, use_safetensors=True, dtype=torch.float32)
        return tokenizer, set_precision(model, self.precision).to(self.device)

    @contextmanager
    def scoring_only(self, tokens: list[int]) -> Iterator[None]:
        """Other tokens' logits are left at 0, which saves reading the largest matrix. Hold the lock."""
        head = self.loaded[1].get_output_embeddings()

        def forward(states: torch.Tensor) -> torch.Tensor:
            bias = None if head.bias is None else head.bias[tokens]
            logits = states.new_zeros(*states.shape[:-1], head.out_features)
            logits[..., tokens] = torch.nn.functional.linear(states, head.weight[tokens], bias)
            return logits

        head.forward = forward
        try:
            yield
        finally:
            del head.forward

    def cut(self, text: str, kept: slice) -> str:
        """To some of its tokens."""
        tokenizer = self.loaded[0]
        tokens = tokenizer.encode(text, add_special_tokens=False, verbose=False)
        return text if tokens[kept] == tokens else str(tokenizer.decode(tokens[kept]))


shared_model = lru_cache(maxsize=1)(LanguageModel)  # the player and the exam solvers load it once
