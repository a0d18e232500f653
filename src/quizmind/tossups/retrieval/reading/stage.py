"""When to read, and what comes of it."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from quizmind.rules.phrases import has_for_points, is_finished
from quizmind.runtime.hub import DEFAULT_READER, NO_READER
from quizmind.runtime.outside.endpoint import is_address
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.mentions.past import Numbers
from quizmind.tossups.retrieval.mentions.second_look import Look
from quizmind.tossups.retrieval.reading.excerpt import Excerpt
from quizmind.tossups.retrieval.reading.merging import is_written, merged
from quizmind.tossups.retrieval.reading.readers import EndpointReader, Reader, Reply
from quizmind.tossups.training.family import Option, Runtime, leading

_OPTIONS_READ = 10
_SURE = 0.85  # past which reading hardly ever changes the answer
_LONGEST_PART = 60  # words of a bonus part without its lead-in
_LONGEST_NAME = 12  # words, or else the reader wrote something other than an answer
_REMEMBERED = 256  # readings. Evaluation asks about a whole question twice


class ReadingStage:
    def __init__(self, runtime: Runtime) -> None:
        self._name, self._device = runtime.reader or DEFAULT_READER, runtime.device
        self._ask = lru_cache(_REMEMBERED)(lambda *asked: self.reader.read(*asked))

    @cached_property
    def reader(self) -> Reader:
        if is_address(self._name):
            return EndpointReader(self._name)
        from quizmind.tossups.retrieval.reading.local_reader import LocalReader  # loads PyTorch

        return LocalReader(self._name, self._device)

    def load(self) -> None:
        if self._name != NO_READER:
            self.reader.load()

    def read(self, look: Look) -> Look:
        """The same look, unless reading may matter."""
        if self._name == NO_READER or not may_matter(look):
            return look
        excerpt, options, reply = self.asked(look)
        chances, read = merged(options, reply, look.heard), {each[:2] for each in options}
        unread = [option for option in look.options if option[:2] not in read]
        # Those share in what is left as they did before.
        left = (1 - sum(chances)) / max(1 - sum(option.probability for option in options), 1e-6)
        chances += [option.probability * min(left, 1) for option in unread]
        pairs = zip([*options, *unread], chances, strict=True)
        ranked = [option._replace(probability=chance) for option, chance in pairs]
        ranked.sort(key=lambda option: -option.probability)
        clues = {options[-1][:2]: _clues_behind(options[-1], excerpt, look)} | look.clues
        return replace(look, options=ranked, clues=clues)

    def asked(self, look: Look) -> tuple[Excerpt, list[Option], Reply]:
        """The options are those read, then anything new that was written, at a probability of 0."""
        excerpt, options = Excerpt.of(look), look.options[:_OPTIONS_READ]
        reply = self._ask(excerpt, tuple(option.name for option in options))
        written, answers = reply.written, look.memory.past.answers
        if word_codes(written) and len(written.split()) <= _LONGEST_NAME:
            [number, *_] = answers.called(written) or [-1]
            reply = reply._replace(written=answers[number].spoken if number >= 0 else written)
            if not any(is_written(options, reply)):
                options.append(Option(reply.written, number, 0, from_reader=True))
        return excerpt, options, reply


def _clues_behind(option: Option, excerpt: Excerpt, look: Look) -> Numbers:
    """Its own and those read that name it, or else all that were read."""
    texts, codes = look.memory.past.texts, set(word_codes(option.name))
    naming = [clue for clue in excerpt.clues if codes <= set(word_codes(texts[clue]))]
    return np.array([*look.memory.clues_on(option.number), *naming] or excerpt.clues, np.int32)


def may_matter(look: Look) -> bool:
    """At the end of a giveaway, or of what could be a bonus part. Earlier clues gain nothing."""
    clues = look.heard.clues
    text = " ".join(clues)
    is_whole = is_finished(clues[-1]) and (has_for_points(text) or text.count(" ") < _LONGEST_PART)
    return is_whole and len(look.heard.nearest) > 0 and leading(look.options)[0].probability < _SURE
