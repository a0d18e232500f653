"""A pretrained language model that reads evidence and scores a question's options."""

import copy
import json
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy

from quizmind.questions import LETTERS
from quizmind.runtime.cache import cached
from quizmind.runtime.language_model import shared_model

Scores = NDArray[np.float64]

_PROMPT_VERSION = 2
_MOST_ORDERS = 4
_CHARACTERS_A_TOKEN = 4
_STEM_TOKENS = 256
_OPTION_TOKENS = 64


class Reading(NamedTuple):
    evidence: str
    stem: str
    options: Sequence[str]


class Reader:
    """Sequence-to-sequence models pick a letter. Causal ones score each option as a continuation,
    because small ones pick letters little better than chance."""

    def __init__(
        self, name: str, device: str = "cpu", precision: str = "auto", prompt: str = "article"
    ) -> None:
        self._prompt = prompt
        self._model = shared_model(name, device, precision)
        self.name, self._device = self._model.name, self._model.device

    @property
    def picks_letters(self) -> bool:
        return self._model.is_encoder_decoder

    def score(self, readings: Sequence[Reading]) -> list[Scores]:
        """Log-probabilities of each reading's options. The cache keeps scores, never text."""
        return self._cached("", readings, self._score)

    def score_again(self, stem: str, options: list[str]) -> Scores:
        """A row for each option: how it does in any order, judged alone, and as a written reply.

        This costs about six readings. Like ``compare``, it needs a reader that picks letters.
        """
        [found] = self._cached(" again", [Reading("", stem, options)], self._score_again)
        return found.reshape(len(options), -1)

    def compare(self, stem: str, first: str, second: str) -> Scores:
        """The log-odds that two options mean the same, that one follows from the other, and that
        the less likely one is right."""
        return self._cached(" pair", [Reading("", stem, [first, second])], self._compare)[0]

    def compare_questions(self, first: str, second: str, answers: Sequence[str]) -> Scores:
        """The log-odds that two stems ask the same, and that with their answers they say the same."""
        pair = Reading("", "", [first, second, *answers])
        return self._cached(" questions", [pair], self._compare_questions)[0]

    def _cached(
        self, way: str, readings: Sequence[Reading], score: Callable[[Reading], torch.Tensor]
    ) -> list[Scores]:
        @torch.inference_mode()
        def compute(chunk: list[str]) -> list[bytes]:
            with self._model.lock:
                found = [score(self._shortened(Reading(*json.loads(item)))) for item in chunk]
            return [scores.double().cpu().numpy().tobytes() for scores in found]

        edited = max((path.stat().st_mtime for path in Path(self.name).glob("*")), default=0)
        version = (
            f"{_PROMPT_VERSION} {self.name} {edited} {self._model.precision} {self._prompt}{way}"
        )
        texts = [json.dumps(reading) for reading in readings]
        stored = cached("reader", version, texts, compute, task="Reading", chunk_size=4)
        return [np.frombuffer(scores) for scores in stored]

    def _shortened(self, reading: Reading) -> Reading:
        stem = self._model.cut(reading.stem, slice(-_STEM_TOKENS, None))
        options = [self._model.cut(option, slice(_OPTION_TOKENS)) for option in reading.options]
        return Reading(reading.evidence, stem, options)

    def _score(self, reading: Reading) -> torch.Tensor:
        if not self.picks_letters:
            return self._by_text(reading).double().log_softmax(0)
        return self._by_letter([reading], self._prompt)[0]

    def _score_again(self, reading: Reading) -> torch.Tensor:
        stem, options = reading.stem, list(reading.options)
        turns = range(min(len(options), _MOST_ORDERS))
        turned = [Reading("", stem, options[n:] + options[:n]) for n in turns]
        lettered = self._by_letter(turned, "plain")  # in other words than the solver has tried
        in_any_order = torch.stack([lettered[n].roll(n) for n in turns]).mean(0)
        verdicts = self._yes([_is_right(stem, option) for option in options])
        return torch.stack([in_any_order, verdicts, self._as_written(stem, options)], dim=1)

    def _compare(self, reading: Reading) -> torch.Tensor:
        stem, (first, second) = reading.stem, reading.options
        prompts = [
            f'Do "{first}" and "{second}" mean the same thing? yes or no',
            _follows(f"{stem} {first}", f"{stem} {second}"),
            _is_right(stem, first),
            _is_right(stem, second),
        ]
        verdicts = self._yes(prompts)
        return torch.stack([verdicts[0], verdicts[1], verdicts[2:].min()])

    def _compare_questions(self, reading: Reading) -> torch.Tensor:
        first, second, ours, theirs = reading.options
        asking = (
            f"{first}\n{second}\nWould you say that these questions ask the same thing? yes or no"
        )
        return self._yes([asking, _follows(f"{second} {theirs}", f"{first} {ours}")])

    def _by_letter(self, readings: list[Reading], prompt: str) -> torch.Tensor:
        write, label = (_as_article, "({})") if prompt == "article" else (_as_plain, "{}")
        labels = [label.format(letter) for letter in LETTERS[: len(readings[0].options)]]
        return self._reply_logits(list(map(write, readings)), labels).log_softmax(1)

    def _yes(self, prompts: list[str]) -> torch.Tensor:
        yes, no = self._reply_logits(prompts, ["yes", "no"]).T
        return torch.sub(yes, no)

    def _reply_logits(self, prompts: list[str], replies: Sequence[str]) -> torch.Tensor:
        """(prompts, replies): the logits at the first token where the replies differ."""
        tokenizer, model = self._model.loaded
        batch = tokenizer(prompts, padding=True, return_tensors="pt").to(self._device)
        tokens = tokenizer(list(replies), add_special_tokens=False).input_ids
        columns = list(zip_longest(*tokens, fillvalue=tokenizer.eos_token_id))
        parting = next((at for at, own in enumerate(columns) if len(set(own)) > 1), 0)
        shared = [model.config.decoder_start_token_id, *tokens[0][:parting]]
        start = self._tensor(shared).repeat(len(prompts), 1)
        with self._model.scoring_only(list(columns[parting])):
            logits: torch.Tensor = model(**batch, decoder_input_ids=start, use_cache=False).logits
        return logits[:, -1, list(columns[parting])].double()

    def _as_written(self, stem: str, options: list[str]) -> torch.Tensor:
        """Each option's mean log-probability a token, as a reply to the stem alone."""
        tokenizer, model = self._model.loaded
        asked = model.get_encoder()(self._tensor(tokenizer.encode(f"Answer the question. {stem}")))
        replies = tokenizer(options, padding=True, return_tensors="pt").to(self._device)
        labels = replies.input_ids.masked_fill(replies.attention_mask == 0, -100)
        states = asked.last_hidden_state.expand(len(options), -1, -1)
        logits = model(encoder_outputs=(states,), labels=labels, use_cache=False).logits
        surprise = cross_entropy(logits.float().transpose(1, 2), labels, reduction="none")
        return torch.div(-surprise.sum(1), replies.attention_mask.sum(1)).double()

    def _by_text(self, reading: Reading) -> torch.Tensor:
        tokenizer, model = self._model.loaded
        evidence, stem, options = reading
        *prompt, last = tokenizer.encode(f"{evidence}\n\nQuestion: {stem}\nAnswer:".lstrip())
        past = model.base_model(self._tensor(prompt), use_cache=True).past_key_values
        scores = []
        for option in options:
            tokens = self._tensor([last, *tokenizer.encode(f" {option}", add_special_tokens=False)])
            logits = model(tokens[:, :-1], past_key_values=copy.deepcopy(past)).logits
            # By characters, since a mean over tokens favours words that are split into pieces.
            surprise = cross_entropy(logits[0].float(), tokens[0, 1:], reduction="sum")
            scores.append(-surprise * _CHARACTERS_A_TOKEN / (len(option) + 1))
        return torch.stack(scores)

    def _tensor(self, tokens: list[int]) -> torch.Tensor:
        return torch.tensor([tokens], device=self._device)


def _as_article(reading: Reading) -> str:
    """The form of the reading tests that Flan's models were tuned on."""
    evidence, stem, options = reading
    listed = " ".join(f"({LETTERS[at]}) {option}" for at, option in enumerate(options))
    article = f"Read the article and answer the question.\n\n{evidence}\n\n" if evidence else ""
    return f"{article}Question: {stem}\nOptions:\n{listed}\nAnswer:"


def _as_plain(reading: Reading) -> str:
    evidence, stem, options = reading
    listed = " ".join(f"{LETTERS[at]}. {option}." for at, option in enumerate(options))
    context = f"Context: {evidence}\n" if evidence else ""
    return f"Question: {stem}\nOptions: {listed}\n{context}Answer:"


def _follows(premise: str, hypothesis: str) -> str:
    asking = "Does the premise entail the hypothesis? yes or no"
    return f"Premise: {premise}.\nHypothesis: {hypothesis}.\n{asking}"


def _is_right(stem: str, option: str) -> str:
    return f"Question: {stem}\nProposed answer: {option}\nIs the proposed answer correct? yes or no"
