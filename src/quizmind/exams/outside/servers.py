"""Asking servers about multiple-choice questions. Each reply becomes a score for each option."""

import json
from collections.abc import Callable
from functools import partial

import numpy as np

from quizmind.exams.chat import choose
from quizmind.questions import ExamQuestion
from quizmind.runtime.outside.chat import Chat
from quizmind.runtime.outside.endpoint import Endpoint
from quizmind.text.markup import plain


def server_at(address: str) -> tuple[str, Callable[[str], list[float] | None]]:
    """Its name, and how to ask it one request."""
    if "#" in address:
        chat = Chat(address)
        return chat.endpoint.name, partial(_ask_chat, chat)
    endpoint = Endpoint(address)
    return endpoint.name, partial(_ask_aristo, endpoint)


def as_request(question: ExamQuestion) -> str:
    pairs = zip(question.labels, question.options, strict=True)
    choices = [{"label": label, "text": plain(text)} for label, text in pairs]
    return json.dumps({"stem": plain(question.stem), "choices": choices})


def from_request(request: str) -> ExamQuestion:
    fields = json.loads(request)
    labels, texts = zip(*((c["label"], c["text"]) for c in fields["choices"]), strict=True)
    return ExamQuestion(fields["stem"], texts, labels=labels)


def _ask_aristo(endpoint: Endpoint, request: str) -> list[float]:
    question = json.loads(request)
    path = endpoint.path.removesuffix("/answer") + "/answer"
    reply = endpoint.request(path, question)
    try:
        listed = reply["multipleChoiceAnswer"]["choiceConfidences"]
        scores = {each["choice"]["label"]: float(each["confidence"]) for each in listed}
    except (LookupError, TypeError, ValueError):
        raise endpoint.odd_reply(path) from None
    lowest = -np.inf if min(scores.values(), default=0) < 0 else 0.0  # for an option left out
    return [scores.get(choice["label"], lowest) for choice in question["choices"]]


def _ask_chat(chat: Chat, request: str) -> list[float] | None:
    question = from_request(request)
    return choose(chat, question.stem, question.labels, question.options)
