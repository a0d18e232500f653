"""Words as the models see them: lower case, without accents."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

# Letters that Unicode doesn't decompose into a base and an accent.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_SPACE_FOR_PUNCTUATION = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))

# Larger numerals are nearly always words or initials: "mix", "Li", "DC".
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN_NUMERALS = {value: "x" * (value // 10) + _ROMAN_UNITS[value % 10] for value in range(1, 40)}

STOP_WORDS = frozenset(
    """a about above after again against all also am an and another any are as at be because been
    before being below between both but by can could did do does doing down during each few for
    from ftp further had has have having he her here hers herself him himself his how if in into
    is it its itself just me more most my no nor not now of off on once only or other our out over
    own s 's same she should so some such t than that the their theirs them themselves then there
    these they this those through to too under until up very was we were what when where which
    while who whom whose why will with would you your""".split()
)


def fold(text: str) -> str:
    """Lower case without accents, so that "Günter" and "gunter" meet."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return bare if bare.isascii() else bare.translate(_LETTERS)


def words(text: str) -> list[str]:
    folded = fold(text)
    if folded.isascii():  # the same words, three times as fast
        return folded.encode().translate(_SPACE_FOR_PUNCTUATION).decode().split()
    return _WORD.findall(folded)


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    import Stemmer

    # A stemmer mustn't be shared between threads, and a new one costs a microsecond.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """What searches match on: stems, without stop words."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def pairs(tokens: list[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(tokens)]


def phrases(text: str) -> list[str]:
    """The words that searches match on, as written, and each two that stand side by side."""
    found = [word for word in _WORD.finditer(text) if fold(word[0]) not in STOP_WORDS]
    joined = [f"{a[0]} {b[0]}" for a, b in pairwise(found) if b.start() - a.end() == 1]
    return [*(word[0] for word in found), *joined]


def without_halves(scores: dict[str, float]) -> dict[str, float]:
    """Scores of phrases, less the single words that a scored pair already has."""
    paired = {word for phrase in scores if " " in phrase for word in phrase.split()}
    return {phrase: score for phrase, score in scores.items() if phrase not in paired}
