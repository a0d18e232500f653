"""Words that may stand for others in any form of an answer, and the ones that everybody knows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from quizmind.answers.directions.conditions import ALWAYS, UNTIL_READ
from quizmind.answers.forms import Form
from quizmind.answers.words.tokens import Word
from quizmind.answers.words.vocabulary import SYMBOLS, SYNONYMS


class Swap(NamedTuple):
    """As in "accept Soeharto in place of Suharto"."""

    form: Form
    stands_for: list[Word]
    prompts: bool = False  # the answer that it makes earns only a prompt


def everyday_swaps(accepts: list[Form]) -> list[Swap]:
    """What any moderator takes, until the question says it: "USA", or "Au" for gold."""
    timed = {_spelled(form) for form in accepts if form.condition != ALWAYS}  # by the line itself
    return [swap for swap in _synonyms_within(accepts) if _spelled(swap.form) not in timed]


def _synonyms_within(accepts: list[Form]) -> Iterator[Swap]:
    spelled = "".join(f"| {_spelled(form)} " for form in accepts)
    for group in _synonyms():
        found = (name for name in group if f" {name} " in spelled or f" {name}s " in spelled)
        if own := next(found, None):
            others = (form for name, form in group.items() if name != own)
            yield from (Swap(form, group[own].required) for form in others)
    for word in accepts[0].words[:1] if accepts else ():
        if word.text in SYMBOLS and not word.capital:
            yield Swap(_until_read(SYMBOLS[word.text]), [word])


def _until_read(name: str) -> Form:
    return replace(Form.of(name, whole=True), condition=UNTIL_READ)


@cache
def _synonyms() -> list[dict[str, Form]]:
    groups = (list(map(_until_read, group)) for group in SYNONYMS)
    return [{_spelled(form): form for form in group} for group in groups]


def _spelled(form: Form) -> str:
    return " ".join(word.text for word in form.words)
