"""Asking a chat model a multiple-choice question."""

import re
from collections.abc import Sequence

from quizmind.runtime.outside.chat import Chat

_PROMPT = """{stem}

{options}

Reply with the right option's label, and no other words. On a second line, write "Confidence:" \
and a percentage."""
_LABELLED = re.compile(r"(?:option |choice )?\(?(\w+)(?:[.):].*)?", re.IGNORECASE)


def choose(
    chat: Chat, stem: str, labels: Sequence[str], texts: Sequence[str]
) -> list[float] | None:
    """A probability for each option, or ``None`` if the reply names none."""
    options = "\n".join(map("{}. {}".format, labels, texts))
    answer, confidence = chat.ask(_PROMPT.format(stem=stem, options=options))
    labelled = _LABELLED.fullmatch(answer)
    for said, names in ((labelled[1] if labelled else "", labels), (answer, texts)):
        is_chosen = [name.strip(". ").casefold() == said.casefold() for name in names]
        if any(is_chosen):
            # The other options share the doubt, but none may overtake the chosen one.
            own = max(1.0 if confidence is None else confidence, 1.01 / len(names))
            return [own if chosen else (1 - own) / (len(names) - 1) for chosen in is_chosen]
    return None
