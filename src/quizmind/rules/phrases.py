"""How questions announce their points. Whatever looks for a giveaway or a lead-in uses these."""

import re

_VALUES = {"10": 10, "ten": 10, "15": 15, "fifteen": 15, "20": 20, "twenty": 20}

# "For 10 points" or "FTP". Opening with a plain letter lets the search skip ahead.
FOR_POINTS = re.compile(rf"[Ff](?<!\w.)(?i:or\s+({'|'.join(_VALUES)})\s+points?|TP)\b")
GIVEAWAY = re.compile(rf"{FOR_POINTS.pattern}(?!(?i: each| apiece))")
LEAD_IN = re.compile(r"\b(?:(?:points|10 point) (?:each|apiece)|FTPE)\b", re.IGNORECASE)
_ASKING = re.compile(
    r"\b(?:(?:name|identify|give) (?:this|these)|^(?:what|which|who))\b", re.IGNORECASE
)
_FINISHED = re.compile(r"""(?<!\b[A-Z])[.?!]["')\]]*$""")


def is_finished(sentence: str) -> bool:
    return bool(_FINISHED.search(sentence)) or (sentence.endswith(".") and asks_outright(sentence))


def asks_outright(sentence: str) -> bool:
    """As a giveaway does, and many a bonus part."""
    return has_for_points(sentence) or bool(_ASKING.search(sentence))


def has_for_points(text: str) -> bool:
    return bool(FOR_POINTS.search(text))


def stated_value(giveaway: re.Match[str]) -> int:
    return _VALUES[(giveaway[1] or "10").casefold()]
