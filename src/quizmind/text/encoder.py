"""Sentence vectors from a small pretrained encoder."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from quizmind.runtime.cache import Recent, cached
from quizmind.runtime.hub import DEFAULT_ENCODER
from quizmind.runtime.pretrained import load_pretrained, torch_device
from quizmind.runtime.quantized import choose_precision, set_precision

_BATCH_TOKENS = 768  # small enough for the activations to stay in the processor's cache
_LONGEST = 64  # tokens


class SentenceEncoder:
    """Mean-pooled unit vectors, as the sentence-transformers models are trained to give."""

    def __init__(self, name: str = DEFAULT_ENCODER, device: str = "cpu") -> None:
        self.name, self._device = name, torch_device(device)
        self._precision = choose_precision("auto", self._device)
        self._lock = threading.Lock()  # a tokenizer isn't safe to share between threads
        self.encode_remembered = Recent(self.encode)

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        tokenizer, model = self._loaded
        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        with self._lock:
            tokens = (
                tokenizer(list(texts), truncation=True, max_length=_LONGEST).input_ids
                if texts
                else []
            )
        # Batching only texts of one length wastes nothing on padding.
        by_length = defaultdict(list)
        for row, own in enumerate(tokens):
            by_length[len(own)].append(row)
        for length, same in by_length.items():
            for start in range(0, len(same), _BATCH_TOKENS // length):
                rows = same[start : start + _BATCH_TOKENS // length]
                batch = torch.tensor([tokens[row] for row in rows], device=self._device)
                states = model(batch).last_hidden_state
                vectors[rows] = torch.nn.functional.normalize(states.float().mean(1)).cpu().numpy()
        return vectors

    def encode_cached(self, texts: Sequence[str]) -> NDArray[np.int8]:
        """Through the user's cache, a byte a number. Only the vectors' directions are kept."""

        def compute(chunk: list[str]) -> list[bytes]:
            vectors = self.encode(chunk)
            scaled = 127 * vectors / abs(vectors).max(1, keepdims=True)
            return [row.tobytes() for row in scaled.round().astype(np.int8)]

        version = f"1 {self.name} {_LONGEST} {self._precision}"
        stored = cached("embeddings", version, texts, compute, task="Encoding", chunk_size=2048)
        return np.frombuffer(b"".join(stored), np.int8).reshape(len(texts), -1)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModel, AutoTokenizer

        model = load_pretrained(AutoModel, self.name, use_safetensors=True)
        tokenizer = load_pretrained(AutoTokenizer, self.name)
        return tokenizer, set_precision(model, self._precision).to(self._device)
