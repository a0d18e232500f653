"""What a "not" in a question's stem asks for."""

import re
from enum import Enum

_NEGATOR = r"(?:\b(?:not|cannot|never)|n['’]t)\b"
_WRONG = r"\b(?:least likely|false|incorrect|untrue)\b"
_BE = r"(?:is|are|was|were|would be|seems?)"
_HELPER = r"(?:is|are|was|were|does|do|did|has|have|can|could|will|would|should|must|may|might)"

_SENTENCE = re.compile(r"(?:[^.?!]|\.(?=\S))*\w(?:[^.?!]|\.(?=\S))*")
# "A NOT gate" and "the word 'never'" name a thing, and deny nothing.
_NAMED = re.compile(
    r"\b(?:an?|the|logical|bitwise|boolean|word|and|or) (?:not|except|false)\b|\bat least\b"
    r"|\b(?:not|except) (?:gates?|operat\w+|keywords?|functions?\b(?! )|clauses?|only|just)\b"
    r"|\bfalse (?:positive|negative|ribs?|fruits?|feet|colou?r)s?\b|[\"'“‘](?:not|never|false)\b",
    re.IGNORECASE,
)
# A negation in one of these describes the situation, or what is to be explained.
_SIDE_CLAUSE = re.compile(
    r"\b(?:when|while|if|because|since|unless|although|though|why|how|reason|explains?)\b[^,]*",
    re.IGNORECASE,
)
_FURTHER_CLAUSE = re.compile(r"(?<=[\w,]) (?:that|which|who|whose|where|but|and|so)\b[^,]*")
_ASKING = re.compile(r"\b(?:which|what|name|select|choose|identify|pick)\b", re.IGNORECASE)
_EXCEPT = re.compile(
    r"\b(?:all|each|every\w*|any)\b.*\bexcept(?: for)?(?: which of\b.*| the| one| that| to| an?| in)?[\W_]*$",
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
    rf"{_NEGATOR}|\b(?:no|none|neither|nor|without|lacks?|unable|except|rarely)\b", re.IGNORECASE
)
_WORDS_DENIED = 6


class Negation(Enum):
    NONE = "What does a NOT gate do?"
    DESCRIBES = "Which resource cannot be replaced?"
    ODD_ONE_OUT = "Which of these is not a mammal?"


def negation_of(stem: str) -> Negation:
    *_, last = ["", *_SENTENCE.findall(stem[-400:])]
    question = _NAMED.sub("it", last.strip())
    if _EXCEPT.search(question):
        return Negation.ODD_ONE_OUT
    main = _SIDE_CLAUSE.sub("", question).strip(" ,")
    if _SHOUTED.search(main) and not question.isupper():
        return Negation.ODD_ONE_OUT
    asking = _ASKING.search(main)
    asked = _FURTHER_CLAUSE.sub("", main[asking.start() :]) if asking else ""
    if not re.search(f"{_NEGATOR}|{_WRONG}", asked, re.IGNORECASE):
        return Negation.NONE
    return Negation.ODD_ONE_OUT if _AMONG_OPTIONS.search(asked) else Negation.DESCRIBES


def denied_text(sentence: str) -> str:
    """The few words after each of a sentence's negations."""
    after = (
        sentence[found.end() :].split()[:_WORDS_DENIED] for found in _DENIAL.finditer(sentence)
    )
    return " ".join(word for words in after for word in words)
