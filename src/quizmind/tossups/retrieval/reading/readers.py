"""Asking a language model, here or behind an endpoint, to answer from an excerpt."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from quizmind.runtime.outside.chat import Chat
from quizmind.tossups.retrieval.reading.excerpt import Excerpt

_UNSTATED_CONFIDENCE = 0.7
_GIVING_UP = re.compile(
    r"I(?:['’]m| am)? (?:do(?:n['’]t| not)|can(?:['’]t|not)|not sure|sorry|unable|unsure|have no)\b"
    r"|(?:sorry\b|(?:unknown|unsure|not sure|no idea|none|n/a|unanswerable)$)",
    re.IGNORECASE,
)
# Small models follow examples much better than a description of the form.
_EXAMPLES = [
    "Answer each quiz bowl question. Clues from past questions come first, each after its own "
    "answer, and may or may not help. Reply with the answer's name, and no other words. On a "
    "second line, give your confidence.\n\n"
    "Tagus River: This river reaches the sea at Lisbon.\n\n"
    "Question: This city's Alfama district overlooks the Tagus. Name this capital of Portugal.",
    "Lisbon\nConfidence: 99%",
]


class Reply(NamedTuple):
    written: str
    confidence: float
    # If the reader can tell: for each option and then for what it wrote, its tokens' log-probabilities.
    scores: Sequence[Sequence[float]] = ()


class Reader(Protocol):
    def read(self, excerpt: Excerpt, options: Sequence[str]) -> Reply: ...

    def load(self) -> None:
        """Do now what the first reading would otherwise wait for."""


class EndpointReader(Reader):
    def __init__(self, address: str) -> None:
        self._chat = Chat(address)

    def read(self, excerpt: Excerpt, options: Sequence[str]) -> Reply:
        asked = f"{excerpt.evidence}\n\nQuestion: {excerpt.question}"
        answer, confidence = self._chat.ask(*_EXAMPLES, asked)
        answer = "" if _GIVING_UP.match(answer) else answer
        return Reply(answer, _UNSTATED_CONFIDENCE if confidence is None else confidence)

    def load(self) -> None:
        """The server holds the model."""
