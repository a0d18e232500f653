"""The phrases of a past clue that could be some other question's answer."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from quizmind.text.term_codes import word_codes
from quizmind.text.words import STOP_WORDS

# Initials and abbreviations keep their stops, and a possessive stands apart from its name.
_TOKEN = re.compile(r"(?:[A-Z]\.)+|(?:St|Mr|Mrs|Dr|Mt|No|v)\.|\w+(?:(?:-|'(?!s\b))\w+)*|'s\b|\S")
_IN_NAMES = frozenset("de von van der da del di du la le al el ibn bin y v.".split())
_IN_TITLES = _IN_NAMES | set("of the and in to a an for on with at from 's".split())
_NO_ANSWERS = STOP_WORDS | set(
    "ftpe name identify points point ten one two answer give following title work".split()
)
_LONGEST_QUOTED = 8  # tokens
_MOST_TOKENS = 300  # of a clue, since notes may run on without a stop


class Form(Enum):
    NAME = auto()  # Herman Melville
    TITLE = auto()  # The Turn of the Screw
    QUOTED = auto()  # "The Lottery"
    NAMED_THING = auto()  # Saadi dynasty
    WORD = auto()  # boots
    TWO_WORDS = auto()  # density matrix
    ANSWER = auto()  # a past answer's own name


class Phrase(NamedTuple):
    text: str
    codes: tuple[int, ...]  # of its words, as the index has them
    form: Form
    before: str = ""  # the tokens on either side, which hint at what it is: "by X", "X's"
    after: str = ""

    @classmethod
    def of_answer(cls, name: str) -> "Phrase":
        return cls(name, tuple(word_codes(name)), Form.ANSWER)

    @property
    def may_have_surname(self) -> bool:
        words = self.text.split()
        is_name = all(word[0].isupper() or word in _IN_NAMES for word in words)
        return is_name and 1 < len(words) <= 4 and words[0] != "The" and not words[-1].isupper()


def phrases_in(clue: str) -> list[Phrase]:
    """Far more than are answers. They overlap, since nothing here can tell where a name ends."""
    found = list(_TOKEN.finditer(clue))[:_MOST_TOKENS]
    tokens = [token[0] for token in found]
    codes, cues = list(map(_codes, tokens)), ["^", *map(_cue, tokens), "$"]
    phrases: dict[str, Phrase] = {}
    for start, end, form in [*_quoted(tokens), *_capitalised(tokens), *_common(tokens)]:
        text = clue[found[start].start() : found[end - 1].end()]
        if text not in phrases and (own := sum(codes[start:end], ())):
            phrases[text] = Phrase(text, own, form, cues[start], cues[end + 1])
    return list(phrases.values())


@lru_cache(maxsize=1 << 16)
def _codes(token: str) -> tuple[int, ...]:
    return tuple(word_codes(token))


def _cue(token: str) -> str:
    lowered = token.lower()
    return "Name" if token[0].isupper() and lowered not in STOP_WORDS else lowered


def _quoted(tokens: list[str]) -> Iterator[tuple[int, int, Form]]:
    marks = [at for at, token in enumerate(tokens) if token == '"']
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        end = closing - 1 if tokens[closing - 1] in ",.;" else closing
        if 1 < end - opening <= _LONGEST_QUOTED and tokens[opening + 1][0].isupper():
            yield opening + 1, end, Form.QUOTED


def _capitalised(tokens: list[str]) -> Iterator[tuple[int, int, Form]]:
    names = _names(tokens)
    for at, (start, end) in enumerate(names):
        yield start, end, Form.NAME
        if end < len(tokens) and _is_common(tokens[end]):
            yield start, end + 1, Form.NAMED_THING
        for next_start, next_end in names[at + 1 : at + 3]:
            if next_start - end > 2 or not _IN_TITLES.issuperset(tokens[end:next_start]):
                break
            end = next_end
            yield start, end, Form.TITLE


def _names(tokens: list[str]) -> list[tuple[int, int]]:
    """Where each run of capitalised words starts and ends."""
    names: list[tuple[int, int]] = []
    for at, token in enumerate(tokens):
        if not token[0].isupper() or token.startswith("FTP"):
            continue
        opens_sentence = at == 0 or tokens[at - 1] in ".:?!"
        if opens_sentence and token != "The" and token.lower() in _NO_ANSWERS:
            continue
        if names and _IN_NAMES.issuperset(tokens[names[-1][1] : at]):
            names[-1] = names[-1][0], at + 1
        else:
            names.append((at, at + 1))
    return names


def _common(tokens: list[str]) -> Iterator[tuple[int, int, Form]]:
    is_common = [*map(_is_common, tokens), False]
    for at in range(len(tokens)):
        if is_common[at]:
            yield at, at + 1, Form.WORD
            if is_common[at + 1]:
                yield at, at + 2, Form.TWO_WORDS


def _is_common(token: str) -> bool:
    return token[0].islower() and len(token) > 2 and token not in _NO_ANSWERS
