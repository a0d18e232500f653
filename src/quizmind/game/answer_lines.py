"""How much of an answer line players may see."""

import re

from quizmind.questions import Bonus
from quizmind.text.cleaning import KEEP_SECRET, TAG
from quizmind.text.markup import Styled, plain

_SECRET = re.compile(KEEP_SECRET, re.IGNORECASE)
_DIRECTIONS = re.compile(
    r"\[(?![^\]]{0,20}\] ?\w)|;| <[^\W\d]|\( ?(?:or|also|but|mod(?:erator)?|note)\b"
    rf"|(?<=[ (\[])(?:(?:do not |don['’]t |also )?(?:accept|(?:anti-?)?prompt|reject)\b|{KEEP_SECRET})",
    re.IGNORECASE,
)
_THE_ANSWER = re.compile(
    rf"{KEEP_SECRET}(?: aloud| out)? (?:the|this|any|either|these)"
    r"(?: full| correct| right| first| second)? answers?\b(?! ?line| otherwise)",
    re.IGNORECASE,
)
_AUTHOR = re.compile(rf" ?{TAG}\s*$")


def shown_line(line: str) -> Styled:
    """All of it, unless it tells the moderator to keep something back."""
    return main_answer(line) if _SECRET.search(plain(line)) else Styled.parse(line).without(_AUTHOR)


def main_answer(line: str) -> Styled:
    """Without what else is accepted or prompted on."""
    whole = Styled.parse(line).strip()
    directions = _DIRECTIONS.search(whole.text, 1)
    main = whole[: directions.start() if directions else None]
    if main.text.count("[") > main.text.count("]"):
        main = main[: main.text.rindex("[")]
    if main.text.count("(") > main.text.count(")"):
        main = main[: main.text.rindex("(")]
    return main[: len(main.text.rstrip(" ,:-–—"))] if directions else main


def shown_part(bonus: Bonus, part: int, is_over: bool) -> Styled | None:
    """While a bonus lasts, a moderator reads only main answers: the rest often gives a part away."""
    line = bonus.parts[part].answer
    notes = plain(" ".join([bonus.leadin, *(each.text for each in bonus.parts)]))
    if is_over:
        return main_answer(line) if _SECRET.search(notes) else shown_line(line)
    return None if _THE_ANSWER.search(f"{notes} {plain(line)}") else main_answer(line)
