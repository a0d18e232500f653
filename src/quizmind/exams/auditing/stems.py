"""The words by which two stems that look alike may ask different things."""

import re
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from quizmind.answers.words.tokens import tokenize
from quizmind.text.words import STOP_WORDS, fold, stem, terms

_SAME_FRAME = 0.6
_SWAPPED = 2  # words
_LONGEST = 400  # tokens that are compared, from the end

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[^\w\s.,?:;'’‘\"“”…]")
_SPARE = re.compile(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})|\(n\)|['’]s\b|(?<=[^\W\d]{2})!$")
_NEGATIONS = frozenset(
    ["not", "no", *terms("except never least false incorrect untrue cannot without unlikely")]
)
# Small words that change what is asked, and longer ones that only frame it.
_TELLING = frozenset("above below before after up down over under more most all same".split())
_OPPOSITES = [{"and", "or"}, {"to", "from"}, {"into", "from"}, {"in", "out"}, {"on", "off"}]
_FRAMING = (STOP_WORDS - _TELLING).union(
    terms(
        """following called known name named term word type kind best describes choose select identify
        one option answer statement correct true referred example find calculate give state
        normally usually mainly typically generally"""
    )
)


class Words:
    def __init__(self, text: str) -> None:
        self.text = text
        spelled = _SPARE.sub(" ", re.sub(r"n['’]t\b", " not", text)).replace("−", "-")
        self.tokens = list(map(_normal, _TOKEN.findall(spelled)[-_LONGEST:]))
        self.content = [token for token in self.tokens if token not in _FRAMING]
        self.is_negated = sum(token in _NEGATIONS for token in self.tokens) % 2 == 1

    @property
    def asked_for(self) -> set[str]:
        following = (b for a, b in pairwise(self.tokens) if a in ("which", "what"))
        return set(following).intersection(self.content)

    @cached_property
    def numbers(self) -> set[str]:
        found = (word for word in tokenize(self.text) if word.is_number)
        return {word.text for word in found if word.written not in ("one", "first")}  # "which one"


def differ_in_a_detail(ours: Words, theirs: Words, is_free: bool) -> bool:
    """In a "not", a number, an operator, or the order of the same words.

    With ``is_free``, a stem in quite other words may bring in numbers and a "not" of its own.
    """
    if not have_one_frame(ours, theirs):
        have_own_numbers = bool(ours.numbers - theirs.numbers and theirs.numbers - ours.numbers)
        differ = have_own_numbers or ours.is_negated != theirs.is_negated
        return (differ and not is_free) or _are_turned_round(ours, theirs)
    if ours.is_negated != theirs.is_negated or ours.numbers != theirs.numbers:
        return True
    symbols = [[token for token in own.content if not token.isalpha()] for own in (ours, theirs)]
    differ = all(symbols) and symbols[0] != symbols[1]  # one may spell them out
    return differ or _are_turned_round(ours, theirs)


def shared_frame(ours: Words, theirs: Words) -> float:
    """The share of their words that they have in one order."""
    return SequenceMatcher(None, ours.tokens, theirs.tokens, autojunk=False).ratio()


def have_one_frame(ours: Words, theirs: Words) -> bool:
    return shared_frame(ours, theirs) >= _SAME_FRAME


def differ_in_a_word(ours: Words, theirs: Words) -> bool:
    """Whether all that differs is a word or two, such as "largest" for "smallest"."""
    only_ours = set(ours.content) - set(theirs.content)
    only_theirs = set(theirs.content) - set(ours.content)
    if have_one_frame(ours, theirs):
        return bool(only_ours or only_theirs)
    return 0 < len(only_ours) <= _SWAPPED and 0 < len(only_theirs) <= _SWAPPED


def _are_turned_round(ours: Words, theirs: Words) -> bool:
    """As "solid to liquid" is in "liquid to solid", or "to the heart" in "from the heart"."""
    if not _moves(ours).isdisjoint((b, a) for a, b in _moves(theirs)):
        return True
    if len(ours.tokens) != len(theirs.tokens):
        return False
    changes = {(a, b) for a, b in zip(ours.tokens, theirs.tokens, strict=True) if a != b}
    return any((b, a) in changes or {a, b} in _OPPOSITES for a, b in changes)


def _moves(words: Words) -> set[tuple[str, str]]:
    threes = zip(words.tokens, words.tokens[1:], words.tokens[2:], strict=False)
    return {(a, b) for a, link, b in threes if link in ("to", "into", "than") and a != b}


def _normal(token: str) -> str:
    """Case stays in a genotype or a symbol."""
    folded = fold(token)
    if folded in STOP_WORDS and len(token) > 1:
        return folded
    return token if len(token) < 3 else stem(folded)
