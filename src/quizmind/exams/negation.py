"""What a "not" in a question's stem asks for."""

import re
from enum import Enum

from quizmind.text.sentences import split_sentences

_NEGATOR = r"(?:\b(?:not|cannot|never)|n['’]t)\b"
_ABSENCE = r"\b(?:(?:has|have|contains?) no|lacks?|is an? non)[ -](?=\w)"
_WRONG = r"\b(?:least likely|false|incorrect|untrue)\b"
_BE = r"(?:is|are|was|were|would be|seems?)"
_HELPER = r"(?:is|are|was|were|does|do|did|has|have|can|could|will|would|should|must|may|might)"

# "A NOT gate" and "the word 'never'" name a thing, and "a fish, not a mammal" only contrasts.
_NAMED = re.compile(
    r"\b(?:an?|the|logical|bitwise|boolean|word|as|called|(?-i:AND|OR),?(?: and| or)?) (?:not|except)\b"
    r"|\b(?:not|except) (?:gates?|operators?|operations?|keywords?|clauses?|only|just)\b"
    r"|, not (?:an?|the|of|in|from)\b"
    r"|\bfalse (?:positive|negative|ribs?|fruits?|feet|colou?r)s?\b|\bor (?:false|not)\b|\bat least\b"
    r"|[\"'“‘](?:not|never|false)\b",
    re.IGNORECASE,
)
# A negation in one of these describes the situation, or what is to be explained.
_SIDE_CLAUSE = re.compile(
    r"\b(?:when|while|if|because|since|unless|although|though|why|how|explains?"
    r"|reason(?! (?:that|which) is))\b(?:(?! (?:which|what) [^,]*$)[^,])*",
    re.IGNORECASE,
)
_FURTHER_CLAUSE = re.compile(r"(?<=[\w,]) (?:that|which|who|whose|where|but|and|so)\b[^,]*")
_ASKING = re.compile(r"\b(?:which|what|name|select|choose|identify|pick)\b", re.IGNORECASE)
_EXCEPT = re.compile(
    r"\b(?:all|each|every\w*|any)\b.*\b(?:except(?: for)?|with the exception of|apart from|other than)"
    r"(?: which of\b.*| the| one| that| to| an?| in)?[\W_]*$",
    re.IGNORECASE,
)
_SHOUTED = re.compile(r"\b(?:NOT|EXCEPT|NEVER|CANNOT|LEAST (?i:likely)|FALSE|INCORRECT)\b")
_AMONG_OPTIONS = re.compile(
    r"\bwhich (?:one )?of\b|\b(?:following|below|listed)\b|" + _WRONG
    + rf"|^(?:which(?: one)? (?:{_HELPER}|ca|wo)?|what {_BE}) ?{_NEGATOR}"
    + rf"|\b{_BE} ?{_NEGATOR} (?:an?|one|part|true|correct|accurate)\b",
    re.IGNORECASE,
)  # fmt: skip
_DENIAL = re.compile(
    rf"{_NEGATOR}|\b(?:no|non|none|neither|nor|without|lacks?|unable|except|rarely)\b",
    re.IGNORECASE,
)
_WORDS_DENIED = 6


class Negation(Enum):
    NONE = "What does a NOT gate do?"
    DESCRIBES = "Which resource cannot be replaced?"
    ODD_ONE_OUT = "Which of these is not a mammal?"


def negation_of(stem: str) -> Negation:
    sentences = split_sentences(stem[-400:]) or [""]
    # The question may be followed by "Choose one." or "(2 points)".
    *_, last = [sentence for sentence in sentences if "?" in sentence] or sentences
    question = _NAMED.sub("it", last.partition("?")[0])
    if _EXCEPT.search(question):
        return Negation.ODD_ONE_OUT
    main = _SIDE_CLAUSE.sub("", question).strip(" ,")
    if _SHOUTED.search(main) and not question.isupper():
        return Negation.ODD_ONE_OUT
    asking = _ASKING.search(main)
    if not asking:
        return Negation.NONE
    # The clause may begin earlier: "Plants do not need which of these?"
    before = main[: asking.start()].rpartition(",")[2].lstrip()
    asked = _FURTHER_CLAUSE.sub("", before) + _FURTHER_CLAUSE.sub("", main[asking.start() :])
    if not re.search(f"{_NEGATOR}|{_WRONG}", asked, re.IGNORECASE):
        return Negation.DESCRIBES if re.search(_ABSENCE, asked) else Negation.NONE
    return Negation.ODD_ONE_OUT if _AMONG_OPTIONS.search(asked) else Negation.DESCRIBES


def denied_text(sentence: str) -> str:
    """The few words after each of a sentence's negations."""
    after = (
        sentence[found.end() :].split()[:_WORDS_DENIED] for found in _DENIAL.finditer(sentence)
    )
    return " ".join(word for words in after for word in words)
