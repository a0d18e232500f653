"""A language model behind the OpenAI-compatible chat API."""

import json
import math
import os
import re
from collections.abc import Callable, Sequence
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


class Completion(NamedTuple):
    """Without the model's thoughts."""

    text: str
    tokens: list[tuple[str, float]]  # with their log-probabilities, if the server gives those
    is_cut_short: bool

    @property
    def spelled(self) -> str:
        """By the tokens, which don't always add up to the text. Thoughts are blanked out."""
        whole = "".join(token for token, _ in self.tokens)
        return _THOUGHTS.sub(lambda found: "\n" * len(found[0]), whole)

    def probability(self, start: int, end: int) -> float:
        """Of the tokens in that part of ``spelled``."""
        total, position = 0.0, 0
        for token, log_probability in self.tokens:
            if start - len(token) < position < end:
                total += log_probability
            position += len(token)
        return math.exp(min(total, 0))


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
        """For a name. ``turns`` are the user's and the model's by turns, so examples can come first."""
        reply = self.complete(turns, lambda start: bool(_read(start).answer))
        answer, stated = _read(reply.text)
        spelled = reply.spelled.lstrip()
        found = spelled.find(answer, _answer_start(spelled))
        if not answer or found < 0:
            return Reply(answer, stated)
        start = len(reply.spelled) - len(spelled) + found
        return Reply(answer, reply.probability(start, start + len(answer)))

    def complete(self, turns: Sequence[str], is_enough: Callable[[str], bool]) -> Completion:
        """``is_enough`` says whether a reply will do that was cut off after a few words."""
        for options in self._options:
            try:
                reply = self._request(turns, options)
                will_do = is_enough if "max_tokens" in options else bool
                if not reply.is_cut_short or will_do(reply.text):
                    return reply
            except BadRequest:
                self._options = [other for other in self._options if other != options]
        reply = self._request(turns, {})
        if reply.is_cut_short and not reply.text:
            raise QuizmindError(
                f"{self.endpoint.name}: the model ran out of tokens before it answered. "
                "Raise the server's limit on context or output."
            )
        return reply

    def _request(self, turns: Sequence[str], options: dict[str, Any]) -> Completion:
        roles = cycle(["user", "assistant"])
        messages = [{"role": next(roles), "content": turn} for turn in turns]
        body = {"model": self.endpoint.model, "messages": messages}
        completion = self.endpoint.request(self._path, body | options)
        try:
            choice = completion["choices"][0]
            content = self.endpoint.without_key(choice["message"]["content"] or "")
            listed = (choice.get("logprobs") or {}).get("content") or []
            tokens = [(str(each["token"]), float(each["logprob"])) for each in listed]
            text = _THOUGHTS.sub("", content).strip()
        except (LookupError, TypeError, ValueError, AttributeError):
            raise self.endpoint.odd_reply(self._path) from None
        return Completion(text, tokens, choice.get("finish_reason") == "length")


def stated_confidence(text: str) -> float | None:
    stated = _CONFIDENCE.search(text)
    if not stated:
        return None
    value, unit = float(stated[1]), stated[2] or ""
    scale = 100 if unit == "%" or value > 1 else 1
    return min(value / int(unit[1:] or scale), 1.0)


def _read(text: str) -> Reply:
    """From a bare name, "Answer: name" and "Confidence: 80%", or JSON with those two fields."""
    with suppress(ValueError, LookupError, TypeError):
        fields = json.loads(text.strip("`").removeprefix("json"))
        text = f"{fields['answer']}\nConfidence: {fields.get('confidence')}"
    line = text[_answer_start(text) :].lstrip("* \n").partition("\n")[0]
    answer = _END_OF_BOLD.split(_CONFIDENCE.split(line)[0])[0].strip(' *`"“”.?\r')
    return Reply(answer, stated_confidence(text))


def _answer_start(text: str) -> int:
    """A first line that is no sentence holds the answer, whatever explanation follows it."""
    first = text.partition("\n")[0].rstrip()
    is_sentence = first.count(" ") > (1 if first.endswith((".", "!")) else 8)
    label = _LABEL.search(text if is_sentence else first)
    return label.end() if label else 0
