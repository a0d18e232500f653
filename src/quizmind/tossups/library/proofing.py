"""What keeps a well-formed statement off a card: its own answer, or a damaged word."""

import re
from collections.abc import Iterable
from functools import cache

from quizmind.answers.words.dictionary import is_everyday, is_word
from quizmind.text.term_codes import word_codes
from quizmind.text.words import STOP_WORDS, stem, words
from quizmind.tossups.library.matching import WordWeights

# A question on people called Gore may be filed under Al Gore, who is then no answer to it.
_ASKS_FOR_A_NAME = re.compile(r"his (?:surname|(?:last |first |given |family |regnal )?name)\b")
_LETTERS = re.compile(r"[^\W\d_]{4,}")
_SHORTEST_ROOT = 4  # letters
_MUCH_COMMONER = 0.25  # in word weight; about twenty times, in a large set
_MANY_WORDS = 50_000  # in a set this rich, a word that comes only once is probably misspelled


class OwnAnswer:
    def __init__(self, name: str, other_names: Iterable[str]) -> None:
        own = [word for word in words(name) if word not in STOP_WORDS]
        self._stems = {stem(word) for word in own if len(word) > 1}
        # "Italian" gives Italy away, and "Sikh" gives Sikhism.
        roots = (
            stem(word).removesuffix("ism")[: max(len(word) - 2, _SHORTEST_ROOT)] for word in own
        )
        self._roots = tuple(root for root in roots if len(root) >= _SHORTEST_ROOT)
        self._phrases = {f" {' '.join(words(each))} " for each in (name, *other_names)}
        # "This battle" doesn't give the Battle of Waterloo away.
        self._nouns = self._stems if len(own) > 1 else set()

    def fits(self, text: str) -> bool:
        return not (self.is_in(text) or (self._nouns and _ASKS_FOR_A_NAME.search(text)))

    def is_in(self, text: str) -> bool:
        said = words(text)
        joined = f" {' '.join(said)} "
        if any(phrase in joined for phrase in self._phrases):
            return True
        for at, word in enumerate(said):
            if stem(word) in self._stems or word.startswith(self._roots):
                is_pointer = not {"this", "these"}.isdisjoint(said[max(at - 2, 0) : at])
                if not (is_pointer and stem(word) in self._nouns and f" {word}" in text):
                    return True
        return False


class Spelling:
    """Questions that were taken from PDFs lose the spaces at the ends of their lines: "ofthe"."""

    def __init__(self, weights: WordWeights) -> None:
        self._weights = weights.weights
        self._is_damaged = cache(self._check)

    def is_sound(self, text: str) -> bool:
        return not any(map(self._is_damaged, _LETTERS.findall(text)))

    def _check(self, written: str) -> bool:
        word = written.lower()
        if is_word(word) or word in STOP_WORDS:
            return False
        weight = self._weight(word)
        if written.islower() and weight == 1 and len(self._weights) > _MANY_WORDS:
            return True

        def is_likelier(half: str) -> bool:
            is_plain = written.islower() and weight == 1 and is_everyday(half)
            return is_plain or self._weight(half) < weight - _MUCH_COMMONER

        return any(
            is_likelier(word[:at]) and is_likelier(word[at:]) for at in range(2, len(word) - 1)
        )

    def _weight(self, word: str) -> float:
        """0 for a stop word."""
        return max((self._weights.get(code, 1.0) for code in word_codes(word)), default=0)
