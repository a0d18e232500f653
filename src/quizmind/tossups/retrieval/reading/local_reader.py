"""The exam solver's language model, answering a tossup or a bonus part."""

import math
from collections.abc import Sequence
from typing import Any

import torch

from quizmind.runtime.language_model import shared_model
from quizmind.tossups.retrieval.reading.excerpt import Excerpt
from quizmind.tossups.retrieval.reading.readers import Reader, Reply

_EVIDENCE_TOKENS = 360
_QUESTION_TOKENS = 140
_WRITTEN_TOKENS = 12
_OPTION_TOKENS = 16


class LocalReader(Reader):
    """Sequence-to-sequence models also score the options. Causal ones only write."""

    def __init__(self, name: str, device: str) -> None:
        self._model = shared_model(name, device, "auto")

    def load(self) -> None:
        with self._model.lock:
            _ = self._model.loaded

    @torch.inference_mode()
    def read(self, excerpt: Excerpt, options: Sequence[str]) -> Reply:
        shared = self._model
        with shared.lock:
            tokenizer, network = shared.loaded
            evidence = shared.cut(excerpt.evidence, slice(_EVIDENCE_TOKENS))
            question = shared.cut(excerpt.question, slice(-_QUESTION_TOKENS, None))
            prompt = tokenizer(f"{evidence}\n\nQuestion: {question}\nAnswer:", return_tensors="pt")
            prompt = prompt.to(shared.device)
            if not shared.is_encoder_decoder:
                return self._write(prompt)
            encoded = network.get_encoder()(**prompt)
            reply = self._write({"encoder_outputs": encoded})
            return reply._replace(scores=self.scores(encoded, [*options, reply.written]))

    def _write(self, prompt: Any) -> Reply:
        tokenizer, network = self._model.loaded
        made = network.generate(
            **prompt,
            do_sample=False,
            min_new_tokens=1,
            max_new_tokens=_WRITTEN_TOKENS,
            output_logits=True,
            return_dict_in_generate=True,
        )
        tokens, written, total = made.sequences[0, -len(made.logits) :].tolist(), "", 0.0
        for count, logits in enumerate(made.logits, 1):
            text = tokenizer.decode(tokens[:count], skip_special_tokens=True).lstrip()
            if "\n" in text:  # a causal model goes on to ask questions of its own
                break
            written, total = text, total + float(logits[0].log_softmax(0)[tokens[count - 1]])
        return Reply(written.strip(" ."), math.exp(total))

    def scores(self, encoded: Any, replies: Sequence[str]) -> list[list[float]]:
        """In one pass, end to end, each masked from the others.

        That works since T5's positions are relative. A batch would project the excerpt again for
        every reply.
        """
        (tokenizer, network), device = self._model.loaded, self._model.device
        tokens = tokenizer(list(replies), truncation=True, max_length=_OPTION_TOKENS).input_ids
        start, sizes = network.config.decoder_start_token_id, list(map(len, tokens))
        given = torch.tensor([[token for own in tokens for token in (start, *own[:-1])]])
        wanted = torch.tensor([token for own in tokens for token in own])
        is_seen = torch.block_diag(*(torch.ones(size, size) for size in sizes)).tril().bool()
        mask = torch.zeros(is_seen.shape).masked_fill(~is_seen, torch.finfo().min)
        logits = network(
            encoder_outputs=encoded,
            decoder_input_ids=given.to(device),
            decoder_attention_mask=mask[None, None].to(device),
            use_cache=False,
        ).logits[0]
        found = logits.float().log_softmax(1).cpu()[torch.arange(len(wanted)), wanted]
        return [own.tolist() for own in found.split(sizes)]
