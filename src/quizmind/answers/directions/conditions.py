"""When a direction holds: "until read", "before the power mark", "after the first sentence"."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from quizmind.answers.words.spelling import same_but_for_number
from quizmind.answers.words.tokens import Word, content, tokenize
from quizmind.rules.phrases import has_for_points
from quizmind.text.cleaning import POWER_MARK, clean
from quizmind.text.sentences import sentence_spans

_NTH = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4}
_COUNTS = {"two": 2, "three": 3, "four": 4}
_SENTENCES = (
    rf"(?:the )?(?:(?P<nth>{'|'.join(_NTH)})(?: (?P<count>{'|'.join(_COUNTS)}))? "
    r"(?:sentence|line|clue)s?|lead-?in)\b"
)
_EARLY = (
    r"(?:during|in|on|within|for|through) (?:the )?"
    r"(?:(?:first|1st) (?:\w+ )?(?:sentence|line|clue)|lead-?in|power\b)"
)
_UNTIL = (
    r"(?:up )?(?:until|untill|till?|'till?)\b|(?:before|prior to|up to the|unless|but not (?:after|once|if))\b"
    rf"|(?={_EARLY})|(?:if|as long as|so long as|while)\b(?=[^;]{{0,60}}(?:not|n't)\b)|early(?=\W*$)"
)
_AFTER = r"(?:after|once|but not (?:before|until))\b|(?=(?:at|on) the (?:end|giveaway))"
# In lower case only, so that titles like "Before the Law" stay whole.
CONDITION = re.compile(
    rf",? \(?(?:only |but only |if (?:buzzed|given|said) )?(?:(?P<until>{_UNTIL})|{_AFTER})"
)
OPENING_CONDITION = re.compile(rf"\s*(?:but |and )?(?:{_UNTIL}|{_AFTER})", re.IGNORECASE)

_READ = re.compile(
    r"\b(?:(?:is|are|was|has|have)(?:n't| not)?(?: yet| already)?(?: been)? |not (?:yet |already )?)?"
    r"(?:read|mention(?:ed)?(?! of)|said|given|stated|named|heard|spoken|appears?|comes up)\b.*"
    r"|\b(?:it's|its?|they're|they|their|each|either|that's|that|those|being|respective(?:ly)?"
    r"|the (?:words?|phrase|name|term)|(?:his|her) name|words?|mention of|already|you (?:read|say|reach))\b"
)
_GIVEAWAY = re.compile(
    r"\b(?:end|giveaway|FTP|(?:last|final) (?:sentence|line|clue))\b", re.IGNORECASE
)
_POWER = re.compile(rf"\b(?:power|asterisk)\b|{POWER_MARK.pattern}")


class Cue(NamedTuple):
    """A moment in the reading of a question."""

    at: Literal["own words", "words", "giveaway", "power mark", "sentence"]
    words: str = ""
    sentence: int = 0  # the number of the one that begins


class Condition(NamedTuple):
    until: Cue | None = None
    after: Cue | None = None

    @classmethod
    def read(cls, opening: re.Match[str]) -> "Condition":
        """From a match of ``CONDITION`` to the end of its text."""
        cue = _cue(opening.string[opening.end() :], opening[0])
        return cls(until=cue) if opening["until"] is not None else cls(after=cue)

    @property
    def otherwise(self) -> "Condition":
        return Condition(until=self.after, after=self.until)


ALWAYS = Condition()
UNTIL_READ = Condition(until=Cue("own words"))


class Heard:
    """The question so far."""

    def __init__(self, text: str) -> None:
        self._text = text

    def allows(self, condition: Condition, own_words: Sequence[Word]) -> bool:
        if condition.until and self._has_reached(condition.until, own_words):
            return False
        return not condition.after or self._has_reached(condition.after, own_words)

    def _has_reached(self, cue: Cue, own_words: Sequence[Word]) -> bool:
        if cue.at == "giveaway":
            return has_for_points(self._text)
        if cue.at == "power mark":
            return bool(POWER_MARK.search(self._text)) or has_for_points(self._text)
        if cue.at == "sentence":
            return self._sentences >= cue.sentence
        wanted = content(tokenize(cue.words))
        if not wanted:  # the form's own words, which may be apart
            return all(any(_is_read(w, target) for w in self._words) for target in own_words)
        starts = range(len(self._words) - len(wanted) + 1)
        runs = (self._words[start : start + len(wanted)] for start in starts)
        return any(all(map(_is_read, run, wanted)) for run in runs)

    @cached_property
    def _words(self) -> list[Word]:
        return content(tokenize(clean(self._text)))

    @cached_property
    def _sentences(self) -> int:
        return len(sentence_spans(clean(self._text)))


def _cue(text: str, opening: str) -> Cue:
    quoted = re.search(r'"([^"]+)"?', text)
    if quoted and not POWER_MARK.fullmatch(quoted[1]):
        return Cue("giveaway") if has_for_points(quoted[1]) else Cue("words", quoted[1])
    if opening.endswith("early"):
        return Cue("giveaway")
    if counted := re.search(_SENTENCES, text):
        number = _COUNTS.get(counted["count"]) or _NTH.get(counted["nth"], 1)
        # "Before the second sentence" stops as it begins, and "in the second" as it ends.
        is_its_start = number > 1 and not counted["count"] and re.search("before|til", opening)
        return Cue(
            "sentence", sentence=number if is_its_start and "end" not in text else number + 1
        )
    if _POWER.search(text):
        return Cue("power mark")
    if _GIVEAWAY.search(text) or has_for_points(text):
        return Cue("giveaway")
    words = _READ.sub("", text).strip(" ,.)")
    return Cue("words", words) if words else Cue("own words")


def _is_read(word: Word, target: Word) -> bool:
    if word.text == target.text or word.written == target.written:
        return True
    has_stem = len(target.marked) > 3 and target.marked != target.written
    return (has_stem and target.marked in word.text) or same_but_for_number(word.text, target.text)
