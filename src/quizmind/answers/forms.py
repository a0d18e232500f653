"""One way of saying an answer, and which of its words are underlined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from quizmind.answers.asked import NOTHING_ASKED, Asked
from quizmind.answers.directions.conditions import ALWAYS, Condition
from quizmind.answers.words.dictionary import is_everyday, is_given_name, is_rare
from quizmind.answers.words.tokens import ARTICLES, SMALL_WORDS, Word, content, tokenize
from quizmind.answers.words.vocabulary import (
    GENERATIONS,
    KINDS,
    NOT_GIVEN_NAMES,
    PARTICLES,
    SORTS,
    TITLES,
)
from quizmind.text.markup import BOLD, ITALIC, UNDERLINE, Styled
from quizmind.text.words import STOP_WORDS

_LONGEST_NAME = 9  # words
_CATALOGUES = frozenset("op opus k kv bwv hob rv".split())


@dataclass(frozen=True)
class Form:
    text: str
    words: tuple[Word, ...]
    is_known: bool  # whether the line shows what is required. If not, ``needs`` estimates it
    is_title: bool = False  # in italics or quotation marks
    is_synonym: bool = True  # the answer's own name, and not one that is merely accepted
    more: str = ""  # what else may be said: "narrowing" words, or "anything"
    parts_needed: int = 0  # as in "accept either" or "any two of"
    condition: Condition = ALWAYS
    question: str = ""  # what a directed prompt asks

    @classmethod
    def of(cls, answer: Styled | str, whole: bool = False) -> "Form":
        """With ``whole``, every word is required, as in a rejection."""
        answer = Styled.of(answer) if isinstance(answer, str) else answer
        mark = 0 if whole else next((style for style in (UNDERLINE, BOLD) if answer.has(style)), 0)
        words = tokenize(answer, mark)
        shown = [at for at, word in enumerate(words) if word.marked or not mark]
        needed = {at for at in shown if words[at].text not in SMALL_WORDS} or set(shown)
        is_title = bool(answer.common_style() & ITALIC) or answer.text.lstrip().startswith('"')
        form = cls(" ".join(answer.text.split()), tuple(words), bool(mark) or whole, is_title)
        return form.needing([float(at in needed) for at in range(len(words))])

    @property
    def required(self) -> list[Word]:
        """For a form without underlining, the words that are likeliest to be."""
        most = max((word.need for word in self.words), default=0)
        return [word for word in self.words if word.required or word.need == most]

    @property
    def ways(self) -> list[list[Word]]:
        """Each set of words that is enough by itself."""
        if self.parts_needed != 1:
            return [self.required]
        return [list(part) for _, part in groupby(self.required, key=lambda word: word.part)]

    def needing(self, needs: Sequence[float]) -> "Form":
        pairs = zip(self.words, needs, strict=True)
        return replace(self, words=tuple(word._replace(need=need) for word, need in pairs))


def own_name(words: Sequence[Word]) -> range:
    """Where a person's names would be: after any titles, and before "the Great" or "of Ockham"."""
    start = 0
    while start < len(words) - 1 and words[start].text in TITLES:
        start += 1
    end = start + 1
    while end < len(words):
        word = words[end]
        is_added = (word.text in SMALL_WORDS | GENERATIONS and not word.is_initial) or (
            word.text == "y" and end > 1 and not word.capital
        )
        if is_added or word.is_number or "," in word.before:
            break
        end += 1
    return range(start, min(end, len(words)))


def is_personal_name(words: Sequence[Word], asked: Asked = NOTHING_ASKED) -> bool:
    """If the question doesn't say, the dictionary tells "Toni Morrison" from "Animal Farm"."""
    span = own_name(words)
    names = [words[at] for at in span if words[at].text not in PARTICLES]
    if not asked.may_be_a_person or not 0 < len(names) <= _LONGEST_NAME:
        return False
    first, last = names[0], names[-1]
    if not (first.capital and last.capital) or first.text in NOT_GIVEN_NAMES | SMALL_WORDS - {"s"}:
        return False
    if any(word.text == "and" for word in words[span.stop : span.stop + 1]):
        return False  # two of them
    if asked.kind == "person":
        return True
    rest = content(words[span.stop :])
    if not all(
        word.capital or word.is_number or word.text in PARTICLES for word in [*names, *rest]
    ):
        return False
    if len(names) == 1:
        return span.start > 0 or (bool(rest) and is_given_name(first.text))
    if last.is_initial or (last.acronym and not first.acronym):
        return False
    if (
        any(word.is_initial and "." in word.after for word in names)
        or first.is_initial
        or is_given_name(first.text)
    ):
        return not any(word.text in KINDS for word in names)
    if any(word.text.removesuffix("s") in KINDS | SORTS for word in names):
        return False
    return not is_everyday(first.text) or is_rare(last.text)


def in_parentheses(words: Sequence[Word]) -> list[bool]:
    inside, is_open = [], False
    for word in words:
        opens, closes = word.before.rfind("("), word.before.rfind(")")
        is_open = opens > closes or (is_open and closes < 0)
        inside.append(is_open)
    return inside


def catalogue_words(words: Sequence[Word]) -> set[int]:
    """Where a numbered piece has its key and its opus: "No. 9 in D minor, Op. 125"."""
    places: set[int] = set()
    is_numbered = False
    for at, word in enumerate(words):
        ahead = [other.text for other in words[at + 1 : at + 4]]
        if word.text in _CATALOGUES and at > 1 and ahead and words[at + 1].is_number:
            places |= {at, at + 1}
        elif word.text == "in" and is_numbered and ("major" in ahead or "minor" in ahead):
            places |= set(
                range(at, at + 2 + max(ahead.index(m) for m in ("major", "minor") if m in ahead))
            )
        is_numbered = is_numbered or (word.is_number and at not in places)
    return places


def looks_like_a_title(form: Form, asked: Asked) -> bool:
    """That of a work: by its italics, by the question, or by a capital on its article."""
    words = form.words
    is_capitalized = all(
        word.capital or word.is_number or word.text in PARTICLES | STOP_WORDS for word in words
    )
    has_article = words[0].text in ARTICLES and words[0].capital
    return form.is_title or (
        is_capitalized and (asked.kind == "work" or (has_article and not asked.kind))
    )
