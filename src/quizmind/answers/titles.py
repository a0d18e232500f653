"""An answer as Wikipedia would title it, which is what QANTA's scorer compares."""

import re
import unicodedata

from quizmind.answers.canonical import Answer

_COMMON_NOUN = re.compile(
    r"(?<= )(?:Dynasty|Shogunate|Law|Experiment|Effect|Theorem|Equation|Principle|Reaction|Cycle"
    r"|Constant|Model|Theory|Paradox|Number|Boson)s?$"
)
_BETWEEN_TWO_NAMES = re.compile(r"(?<=[a-z][a-np-z])-(?=[A-Z]\w+ (?:War$|[a-z]))")
_PLURALS = {"(?<=[^aeiou])ies$": "y", "(?:(?<=x)|(?<=[cs]h)|(?<=ss))es$": "", "(?<![suic])s$": ""}
_NOT_PLURAL = ("species", "series", "gas", "lens", "pancreas", "diabetes", "rabies", "chaos")


def wikipedia_title(answer: Answer) -> str:
    """The answer's own title if training gave one, and otherwise its name in Wikipedia's style."""
    if answer.title:
        return answer.title
    name = unicodedata.normalize("NFC", answer.spoken).strip('"').removeprefix("the ")
    if answer.kind != "work":
        name = _COMMON_NOUN.sub(lambda noun: noun[0].lower(), name)
        name = _singular(_BETWEEN_TWO_NAMES.sub("–", name))
    return (name[:1].upper() + name[1:]).replace(" ", "_")


def _singular(name: str) -> str:
    """Only for a common noun: "black holes", but not "Athens" or "Maxwell's equations"."""
    last = name.rpartition(" ")[2]
    if not last.islower() or last in _NOT_PLURAL or "'s " in name or " of " in name:
        return name
    for ending, replacement in _PLURALS.items():
        if re.search(ending, name):
            return re.sub(ending, replacement, name)
    return name
