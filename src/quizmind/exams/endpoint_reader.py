"""A chat model behind an OpenAI-compatible endpoint, in the place of the local reader."""

import json
from collections.abc import Sequence

import numpy as np

from quizmind.exams.chat import choose
from quizmind.exams.reader import Reading, Scores
from quizmind.questions import LETTERS
from quizmind.runtime import progress
from quizmind.runtime.outside.chat import Chat
from quizmind.runtime.outside.replies import Ask

_NOTES = "These notes may or may not help. Where they bear on the question, go by them.\n\n{}\n\n"
_LEAST_LIKELY = 0.002  # chat models claim a certainty that they don't have


class EndpointReader:
    """Its replies stay out of the user's cache, since a server may put a new model behind a name."""

    picks_letters = False  # not with the logits that the audit's closer look needs

    def __init__(self, address: str) -> None:
        self._chat = Chat(address)
        self.name = self._chat.endpoint.name
        self.ask: Ask = lambda requests: list(map(self._ask_one, requests))

    def score(self, readings: Sequence[Reading]) -> list[Scores]:
        tracked = progress.track(readings, "Reading", len(readings))
        replies = [self.ask([json.dumps(reading)])[0] for reading in tracked]
        if unclear := replies.count(None):
            progress.warn(
                f"{self.name} chose no option for {unclear:,} of {len(replies):,} questions, such "
                f'as "{readings[replies.index(None)].stem[:60]}". Their options get equal chances'
            )
        return [
            np.log(np.maximum(reply or np.ones(len(reading.options)), _LEAST_LIKELY))
            for reply, reading in zip(replies, readings, strict=True)
        ]

    def _ask_one(self, request: str) -> list[float] | None:
        evidence, stem, options = json.loads(request)
        asked = f"{_NOTES.format(evidence) if evidence else ''}Question: {stem}"
        return choose(self._chat, asked, LETTERS[: len(options)], options)
