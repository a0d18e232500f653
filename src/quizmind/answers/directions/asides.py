"""An answer line cut at its brackets, with tags and notes left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quizmind.answers.directions.quoting import MARKED, between_names
from quizmind.answers.directions.verbs import DIRECTIVE, VERDICT_LAST
from quizmind.text.cleaning import TAG, is_guide
from quizmind.text.markup import UNDERLINE, Styled

_OPENS_WITH_DIRECTIVE = re.compile(
    r"[\s;,.]*(?:(?:and/)?or\b|either\b|any\b.* of |in (?:any|either) order|(?:need )?(?:both|all)\b)",
    re.IGNORECASE,
)
# Without brackets, a direction follows some punctuation, or can't be part of a name.
_BREAK = re.compile(
    r"[;,.:]\s+|\s[-–—]+\s*|[–—]\s*|\s(?=(?:accept|prompt on|do not|don't|a\.?k\.?a|also known)\b)"
)
_GOES_ON = re.compile(r"\s*(?:,\s*(?=\S)|(?:and|AND|&|to|from|by|vs?\.?|versus) )+")
_LABEL = re.compile(r"\s*answers?\s*:|\s*accept(?= )", re.IGNORECASE)
_STRAY_QUESTION = re.compile(r"^[^\[(]{20,}?(?=ANSWER:)|^\[10\].*?(?=ANSWER:)")
# A tag may have lost one of its brackets, and a page's footer may follow it.
_DEBRIS = re.compile(
    rf"{TAG}|(?<=\s)<[A-Z\d][^<>]*$|(?:\sEd\.|,) [^<>]{{1,40}}>$|\sPacket \d+\b|\sANSWER:|\s~\d+~"
    r"|\s\{[A-Z][\w ]{0,40}[-,|/][^{}]{0,60}\}\s*$"
    r"|\s(?:Bonuses|BONUSES|Tossups|TOSSUPS|HALFTIME|Tiebreakers?|Extra Tossups?)\W*$"
)
_PLAIN_CHARACTERS = str.maketrans("“”„’‘\xa0\n\t", '"""\'\'   ')
_MISDECODED = re.compile("Ã[\xa0-\xbf‰–œ]")  # public archives have "RenÃ©" for "René"
_CURLY = re.compile(r"\{(?=(?:accept|or|prompt|do not|reject)\b)([^{}]*)\}?")


class Aside(NamedTuple):
    words: Styled
    follows: int  # the number of a part of the main answer


def parts_and_asides(markup: str) -> tuple[list[Styled], list[Aside]]:
    line = Styled.parse(_MISDECODED.sub(lambda pair: pair[0].encode("cp1252").decode(), markup))
    text = line.text.translate(_PLAIN_CHARACTERS)
    if "{" in text:
        text = _CURLY.sub(lambda found: found[0].replace("{", "[").replace("}", "]"), text)
    stray = _STRAY_QUESTION.match(text) if "ANSWER:" in text else None
    label = _LABEL.match(text, stray.end() if stray else 0)
    start = label.end() if label else 0
    debris = _DEBRIS.search(text, start + 1)
    line = Styled(text, line.styles)[start : debris.start() if debris else None]
    parts, asides = _without_notes(line)
    head = parts[0]
    for gap in between_names(_BREAK, head):
        following = head.text[gap.end() : gap.end() + 60]
        if DIRECTIVE.match(following) and not following.startswith("Not "):  # "Bread, Not Stones"
            return [head[: gap.start()]], [Aside(head[gap.end() :], 0), *asides]
    return parts, asides


def _without_notes(line: Styled) -> tuple[list[Styled], list[Aside]]:
    """The name, with its optional words in parentheses, and each stretch that holds directions."""
    pieces = list(_top_level(line))
    if len(pieces) == 1:
        return [line], []
    parts: list[list[Styled]] = [[]]
    asides: list[Aside] = []
    outside = [
        at for at, (bracket, piece) in enumerate(pieces) if not bracket and piece.text.strip()
    ]
    first, last = (outside[0], outside[-1]) if outside else (len(pieces), len(pieces))
    for at, (bracket, piece) in enumerate(pieces):
        inside = piece.text.strip()
        has_ended = bool(asides) and asides[-1].follows == len(parts) - 1
        if not bracket:
            goes_on = _GOES_ON.match(piece.text)
            if not has_ended:
                parts[-1].append(piece)
            elif _is_direction(piece[goes_on.end() :] if goes_on else piece):
                asides.append(Aside(piece, len(parts) - 1))
            elif goes_on or piece.has(UNDERLINE):
                parts.append([piece])
        elif at > first and _holds_directions(bracket, piece, is_last=at > last):
            asides.append(Aside(piece, len(parts) - 1))
        elif inside and not has_ended and not is_guide(inside):
            is_short = inside.count(" ") < 4 and not inside.endswith((".", '."'))
            if at < last or (bracket == "(" and is_short):
                parts[-1] += [Styled.of("("), piece, Styled.of(")")]
    return [Styled.join(part) for part in parts], asides


def _is_direction(piece: Styled) -> bool:
    return bool(
        _OPENS_WITH_DIRECTIVE.match(piece.text) or DIRECTIVE.match(piece.text.lstrip(" ;,.-–—"))
    )


def _holds_directions(bracket: str, piece: Styled, is_last: bool) -> bool:
    is_note = bracket == "(" and piece.text.rstrip(' "').endswith(".")
    return bool(
        _is_direction(piece)
        or (DIRECTIVE.search(piece.text) and not is_note)
        or VERDICT_LAST.search(piece.text)
        or (is_last and piece.has(MARKED) and not is_note)
    )


def _top_level(line: Styled) -> Iterator[tuple[str, Styled]]:
    """Stretches of the line, each with the bracket that opened it. The last may stay open."""
    opened: list[str] = []
    squares = start = 0
    for found in re.finditer(r"[\[\]()]", line.text):
        if found[0] in "[(":
            if not opened:
                yield "", line[start : found.start()]
                start = found.end()
            opened.append(found[0])
            squares += found[0] == "["
        # A square bracket also closes any parentheses left open inside it.
        elif len(opened) == 1 or (found[0] == "]" and opened[:1] == ["["] and squares == 1):
            yield opened[0], line[start : found.start()]
            opened, squares, start = [], 0, found.end()
        elif opened:
            squares -= opened.pop() == "["
        elif DIRECTIVE.match(line.text, found.end()):  # an opening bracket, typed backwards
            yield "", line[start : found.start()]
            opened, squares, start = ["["], 1, found.end()
    yield "".join(opened[:1]), line[start:]
