"""What English dictionaries say about a word. Each loads when it is first asked."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nicknames import NickNamer
    from spellchecker import SpellChecker

_RARE = 100  # uses
_EVERYDAY = 1000  # uses; "bleak" has more, and "Pierre" fewer


def uses(word: str) -> int:
    """How often a word occurs in a large body of film subtitles. A listed word has at least 50."""
    return int(_spelling().word_frequency.dictionary.get(word, 0))


def is_word(word: str) -> bool:
    return uses(word) > 0


def is_rare(word: str) -> bool:
    return uses(word) < _RARE


def is_everyday(word: str) -> bool:
    return uses(word) >= _EVERYDAY


def is_given_name(word: str) -> bool:
    """Only English names are listed."""
    return bool(_names().nicknames_of(word) or _names().canonicals_of(word))


def is_nickname(first: str, second: str) -> bool:
    """Whether either is short for the other, as "bill" is for "william"."""
    return first in _names().nicknames_of(second) or second in _names().nicknames_of(first)


@cache
def _spelling() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker()


@cache
def _names() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
