"""Asking a chat model a multiple-choice question."""

from collections.abc import Sequence

from quizmind.exams.chat_choice import chosen
from quizmind.runtime.outside.chat import Chat, stated_confidence

_PROMPT = """{stem}

{options}

Reply with the right option's label, and no other words. On a second line, write "Confidence:" \
and a percentage."""


def choose(
    chat: Chat, stem: str, labels: Sequence[str], texts: Sequence[str]
) -> list[float] | None:
    """A probability for each option, or ``None`` if the reply names none."""

    def is_enough(start: str) -> bool:
        """A model that doesn't keep to the form may be going through the options."""
        return start.partition("\n")[0].strip(" *().") in list(labels)

    options = "\n".join(map("{}. {}".format, labels, texts))
    reply = chat.complete([_PROMPT.format(stem=stem, options=options)], is_enough)
    choice = chosen(reply.text, labels, texts)
    if choice is None:
        return None
    if in_tokens := chosen(reply.spelled, labels, texts):
        confidence = reply.probability(in_tokens.start, in_tokens.end)
    else:
        stated = stated_confidence(reply.text)
        confidence = 1.0 if stated is None else stated
    # The other options share the doubt, but none may overtake the chosen one.
    own, count = max(confidence, 1.01 / len(labels)), len(labels)
    return [own if at == choice.option else (1 - own) / (count - 1) for at in range(count)]
