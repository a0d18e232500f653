"""An answer line cut into its main answer and its directions, each with its verdict."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from quizmind.answers.directions.asides import parts_and_asides
from quizmind.answers.directions.conditions import OPENING_CONDITION
from quizmind.answers.directions.quoting import MARKED, unquoted
from quizmind.answers.directions.verbs import (
    DIRECTIVE,
    KIND_OF_GROUP,
    OTHERWISE,
    VERDICT_LAST,
    Kind,
)
from quizmind.text.markup import Styled

_IF_THEY_SAY = re.compile(
    r"if (?:they|someone|a player|the player) (?:say|answer|give)s? ", re.IGNORECASE
)
# Beside underlined words, these show what a direction means even if its wording is unknown.
_SOUNDS_LIKE = re.compile(
    r"\b(?:(?P<reject>no|not|never|neg|DNA|deny|refuse|wrong|incorrect|\w+n't)"
    r"|(?P<prompt>prompt\w*|ask|clarif\w+|insufficient))\b"
)
_SEMICOLON = re.compile(rf";(?! (?:but |and |then )*(?:prompt|accept){OTHERWISE})")
_NEXT_CONDITION = re.compile(r'(?:until|before|after) "[^"]{1,80}" (?:is|are) \w+(?=,? or [^"])')


class Clause(NamedTuple):
    kind: Kind
    words: Styled
    part: Styled | None = None  # in "Peru [or X] AND Bolivia", the name that it follows

    @property
    def is_synonym(self) -> bool:
        """Editors write "or" before another name, and "accept" before what is near enough."""
        return self.kind == "accept" and not self.part and self.words.text.startswith("or ")


def main_answer(markup: str) -> Styled:
    return _joined(parts_and_asides(markup)[0])


def main_and_clauses(markup: str) -> tuple[Styled, list[Clause]]:
    parts, asides = parts_and_asides(markup)
    clauses = []
    for at, aside in enumerate(asides):
        # A second bracket in a row is about the whole answer.
        is_local = len(parts) > 1 and (at == 0 or asides[at - 1].follows != aside.follows)
        part = parts[aside.follows] if is_local else None
        clauses += [Clause(kind, words, part) for kind, words in _clauses(aside.words)]
    return _joined(parts), clauses


def _joined(parts: list[Styled]) -> Styled:
    return Styled.join(parts).strip(" ;,")


def _clauses(aside: Styled) -> Iterator[tuple[Kind, Styled]]:
    kind: Kind = "accept"
    for sentence in aside.split(unquoted(_SEMICOLON, aside)):
        sentence = sentence.strip(" ,.-–—")
        directives = unquoted(DIRECTIVE, sentence)
        opening, *rest = sentence.split(directives)
        if directives and (named := _IF_THEY_SAY.match(opening.text)):
            rest[0] = Styled.join([opening[named.end() :].strip(" ,"), rest[0]])
        elif directives and (
            OPENING_CONDITION.match(opening.text) or opening.text.startswith("in place of")
        ):
            rest[0] = _with_condition_last(opening.strip(" ,"), rest[0].strip(" ,"))
        elif opening.text.strip():
            yield _undirected(opening, kind)
        for directive, words in zip(directives, rest, strict=True):
            kind = KIND_OF_GROUP[directive.lastgroup]
            # Each name may have a condition of its own: A until "x" is read, or B until "y" is read.
            cuts = [cut.end() for cut in _NEXT_CONDITION.finditer(words.text)]
            for start, end in pairwise([0, *cuts, len(words.text)]):
                if words.text[start:end].strip():
                    yield kind, words[start:end]


def _with_condition_last(condition: Styled, names: Styled) -> Styled:
    """ "before X is read, accept Y" is "accept Y before X is read"."""
    lowered = Styled(condition.text[:1].lower() + condition.text[1:], condition.styles)
    end = len(names.text.partition(";")[0])  # "; prompt afterwards" stays last
    return Styled.join([names[:end], Styled.of(" "), lowered, names[end:]])


def _undirected(words: Styled, kind: Kind) -> tuple[Kind, Styled]:
    """Words without a known direction before them. Usually they go on from the last one."""
    if verdict := VERDICT_LAST.search(words.text):
        return KIND_OF_GROUP[verdict.lastgroup], Styled.join(words.split([verdict]))
    marked = [
        word for word in re.finditer(r"\S+", words.text) if words[slice(*word.span())].has(MARKED)
    ]
    if marked and not words.text.startswith("or "):
        start, end = marked[0].start(), marked[-1].end()
        if sound := _SOUNDS_LIKE.search(words.text, 0, start):
            return KIND_OF_GROUP[sound.lastgroup], words[start:end]
    return kind, words
