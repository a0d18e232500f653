"""What a question gives away about its answer."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from quizmind.text.referents import kind_of, kind_of_noun, pointing_phrases
from quizmind.text.words import stem, words

_HE_OR_SHE = re.compile(
    r"(?:^|[.?!,]\"? )(?:He|She|His|Her)\b|\b(?:[Ww]ho (?:was|is|wrote)|[Nn]ame h(?:im|er))\b"
)
_SOMEBODY = re.compile(r"\w{3,}(?:ist|[eo]r|man|ian|ess|ant|ent|ee)")  # a nominalist, a Frenchman
_IN_FICTION = ("character", "protagonist", "narrator", "heroine")


class Asked(NamedTuple):
    kind: str = ""  # such as "person" or "work"
    described_as: frozenset[str] = frozenset()  # the stems in phrases like "this eighth planet"
    stems: frozenset[str] = frozenset()  # of all its words
    may_be_a_person: bool = True

    def has(self, word: str) -> bool:
        return stem(word) in self.stems

    def calls_it(self, word: str) -> bool:
        return stem(word) in self.described_as

    @property
    def is_a_character(self) -> bool:
        return any(map(self.calls_it, _IN_FICTION))

    def for_a(self, kind: str) -> "Asked":
        """With a kind that is known some other way, if the question didn't give one."""
        if self.kind or not kind:
            return self
        return self._replace(kind=kind, may_be_a_person=kind == "person")


@lru_cache(maxsize=256)
def asked_by(question: str) -> Asked:
    """``question`` is cleaned."""
    phrases = list(pointing_phrases(question))
    nouns = [word for phrase in phrases for word in words(" ".join(phrase))]
    has_pronoun = bool(_HE_OR_SHE.search(question))
    kind = "person" if has_pronoun and not phrases else kind_of(question)
    sounds_personal = any(
        kind_of_noun(noun) == "person" or _SOMEBODY.fullmatch(noun) for noun in nouns
    )
    return Asked(
        kind,
        frozenset(map(stem, nouns)),
        frozenset(map(stem, words(question))),
        may_be_a_person=kind == "person" if kind else has_pronoun or sounds_personal or not phrases,
    )


NOTHING_ASKED = Asked()


def asked_by_all(questions: Sequence[str], kind: str) -> Asked:
    """What many questions on one answer agree on: the nouns that several of them call it."""
    nouns: Counter[str] = Counter()
    for text in questions:
        ends = (word for phrase in pointing_phrases(text) for word in (phrase[0], phrase[-1]))
        nouns.update({stem(word.lower()) for word in ends})
    usual = frozenset(noun for noun, count in nouns.items() if count > len(questions) / 6)
    may_be_a_person = kind == "person" or (not kind and asked_by(questions[0]).may_be_a_person)
    return Asked(kind, usual, usual, may_be_a_person)
