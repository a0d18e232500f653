"""A language model behind the OpenAI-compatible chat API."""

import json
import math
import os
import re
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple

from quizmind.errors import QuizmindError
from quizmind.runtime.outside.endpoint import BadRequest, Endpoint

_PATH = "/chat/completions"
# In turn: models that reason first need more tokens, and some refuse some options or all.
_OPTIONS: list[dict[str, Any]] = [
    {"temperature": 0, "max_tokens": 40, "logprobs": True},
    {"temperature": 0},
]
_THOUGHTS = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_LABEL = re.compile(
    r"(?i:\b(?:answer|guess|option)\W{0,3}(?::|is\b:?))"
    r"|^(?:I think )?(?:(?:[Tt]his|[Tt]hat|[Ii]t|What|Who) (?:is|was)|[Ii]t's) |^.*:$",
    re.MULTILINE,
)
_END_OF_BOLD = re.compile(r"(?<=[^\s*])\*\*(?!\*)")
_CONFIDENCE = re.compile(
    r"(?:[\s,;(*]{0,9}\bconfidence\b[^\w.]{0,9}|\n(?=[\d.]+ ?%))(\d*\.?\d+) ?(%|/ ?10+)?",
    re.IGNORECASE,
)


class Reply(NamedTuple):
    answer: str
    confidence: float | None  # the probability of the answer's tokens, or else what the model says


class Chat:
    def __init__(self, address: str) -> None:
        key = os.environ.get("QUIZMIND_API_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise QuizmindError(
                "QUIZMIND_API_KEY has a line break or an odd character. Set it again."
            )
        self.endpoint = Endpoint(address, key)
        if not self.endpoint.model:
            raise QuizmindError(
                f"{self.endpoint.name}: give the model's name after a #, as in URL#llama3."
            )
        self._path = (self.endpoint.path.removesuffix(_PATH) or "/v1") + _PATH
        self._options = _OPTIONS

    def ask(self, *turns: str) -> Reply:
        """``turns`` are the user's and the model's by turns, so that examples can come first."""
        for options in self._options:
            try:
                reply, is_cut_short = self._complete(turns, options)
                if reply.answer or not is_cut_short:
                    return reply
            except BadRequest:
                self._options = [other for other in self._options if other != options]
        reply, is_cut_short = self._complete(turns, {})
        if is_cut_short and not reply.answer:
            raise QuizmindError(
                f"{self.endpoint.name}: the model ran out of tokens before it answered. "
                "Raise the server's limit on context or output."
            )
        return reply

    def _complete(self, turns: tuple[str, ...], options: dict[str, Any]) -> tuple[Reply, bool]:
        roles = cycle(["user", "assistant"])
        messages = [{"role": next(roles), "content": turn} for turn in turns]
        body = {"model": self.endpoint.model, "messages": messages}
        completion = self.endpoint.request(self._path, body | options)
        try:
            choice = completion["choices"][0]
            answer, stated = _read(self.endpoint.without_key(choice["message"]["content"] or ""))
            probability = _probability(answer, (choice.get("logprobs") or {}).get("content") or [])
        except (LookupError, TypeError, AttributeError):
            raise self.endpoint.odd_reply(self._path) from None
        reply = Reply(answer, stated if probability is None else probability)
        return reply, choice.get("finish_reason") == "length"


def _read(content: str) -> Reply:
    """From a bare name, "Answer: name" and "Confidence: 80%", or JSON with those two fields."""
    text = _THOUGHTS.sub("", content).strip()
    with suppress(ValueError, LookupError, TypeError):
        fields = json.loads(text.strip("`").removeprefix("json"))
        text = f"{fields['answer']}\nConfidence: {fields.get('confidence')}"
    stated = _CONFIDENCE.search(text)
    line = text[_answer_start(text) :].lstrip("* \n").partition("\n")[0]
    answer = _END_OF_BOLD.split(_CONFIDENCE.split(line)[0])[0].strip(' *`"“”.?\r')
    if not stated:
        return Reply(answer, None)
    value, unit = float(stated[1]), stated[2] or ""
    scale = 100 if unit == "%" or value > 1 else 1
    return Reply(answer, min(value / int(unit[1:] or scale), 1.0))


def _answer_start(text: str) -> int:
    """A first line that is no sentence holds the answer, whatever explanation follows it."""
    first = text.partition("\n")[0].rstrip()
    is_sentence = first.count(" ") > (1 if first.endswith((".", "!")) else 8)
    label = _LABEL.search(text if is_sentence else first)
    return label.end() if label else 0


def _probability(answer: str, tokens: list[dict[str, Any]]) -> float | None:
    text = "".join(token["token"] for token in tokens)
    after_thoughts = max(text.rfind("</think>"), 0)
    start = text.find(answer, after_thoughts + _answer_start(text[after_thoughts:]))
    if not answer or start < 0:
        return None
    total, position = 0.0, 0
    for token in tokens:
        if start - len(token["token"]) < position < start + len(answer):
            total += token["logprob"]
        position += len(token["token"])
    return math.exp(min(total, 0))
