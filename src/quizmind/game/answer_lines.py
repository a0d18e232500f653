"""How much of an answer line players may see."""

import re

from quizmind.questions import Bonus
from quizmind.text.cleaning import KEEP_SECRET, TAG, clean
from quizmind.text.markup import Styled, plain
from quizmind.tossups.training.examples import whole_text

_SECRET = re.compile(
    rf"{KEEP_SECRET}|\bnote to (?:the )?(?:mod|reader)|\bmoderator:", re.IGNORECASE
)
_DIRECTIONS = re.compile(
    r"\[(?![^\]]{0,20}\] ?\w)|;| <[^\W\d]|\( ?(?:or|also|but|mod(?:erator)?|note|ed)\b"
    r"|\((?:[^() ]+ ){5}"  # a remark, and no part of a name
    rf"|(?<=[ (\[])(?:(?:do not |don['’]t |also )?(?:accept|(?:anti-?)?prompt|reject)\b|{KEEP_SECRET})",
    re.IGNORECASE,
)
_THE_ANSWER = re.compile(
    rf"{KEEP_SECRET}(?: aloud| out)? (?:the|this|any|either|these)"
    r"(?: full| correct| right| first| second)? answers?\b(?! ?line| otherwise)",
    re.IGNORECASE,
)
_AUTHOR = re.compile(rf" ?{TAG}\s*$")


def shown_line(line: str, question: str = "") -> Styled:
    """All of it, unless it or a note in its question tells the moderator to keep something back."""
    if _SECRET.search(plain(line)) or _notes_keep_a_secret(question):
        return main_answer(line)
    return Styled.parse(line).without(_AUTHOR)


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
    line, question = bonus.parts[part].answer, whole_text(bonus)
    if is_over:
        return shown_line(line, question)
    return None if _THE_ANSWER.search(plain(f"{question} {line}")) else main_answer(line)


def _notes_keep_a_secret(question: str) -> bool:
    return len(_SECRET.findall(plain(question))) > len(_SECRET.findall(clean(question)))
