"""An answer line cut into its main answer and its directions, with tags and notes left out."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from quizmind.answers.directions.conditions import OPENING_CONDITION
from quizmind.text.cleaning import TAG, is_guide
from quizmind.text.markup import BOLD, ITALIC, UNDERLINE, Styled

MARKED = BOLD | UNDERLINE

Kind = Literal["accept", "prompt", "reject", "refuse"]  # the last is open to a prompt

# As in "until read, but prompt after".
OTHERWISE = (
    r"(?: on)?(?: it| them)?(?-i: (?:(?:there)?after(?:wards?| that| then)?|before(?:hand| that| then)?"
    r"|until then|otherwise))(?=\W*$|[,;]| by )"
)
_NOT = r"(?:do not|don't|never)"
_TAKE = r"(?:accept|take|allow)"
_OPENS = r"(?:^|(?<=[;,.] )|(?<=^ ))"
_DIRECTIVE = re.compile(
    rf"(?:(?P<reject>\b{_NOT} (?:{_TAKE},? n?or (?:otherwise )?)?prompt(?: on)?"
    rf"(?:,? n?or (?:otherwise )?accept)?|\breject|\bno prompt(?:s|ing)?(?: on| for)?"
    r"|\bno (?:credit|points) (?:for|on)|\bdisallow"
    rf"|(?-i:{_OPENS}(?:and )?(?:not|NOT)(?= \S)|\bbut (?:not|NOT)(?! (?:after|once|before|until|if)\b)|^Not(?= \S)))"
    rf"|(?P<refuse>\b{_NOT} {_TAKE})"
    rf"|(?P<prompt>\b(?:anti-? ?|reverse[- ])?prompt(?!{OTHERWISE})(?: on| for| if (?:they say|given))?"
    r"|\b(?:ask|need) (?:\w+ ){0,4}?(?:more|less|to clarify)"
    r"(?:(?: \w+){0,2} (?:on|if given|if they say|after)|(?: \w+){0,2}(?=\W*$)))"
    rf"|(?P<accept>\b(?:also |\w+ly )?accept(?!{OTHERWISE})|{_OPENS}(?:acc\b\.?|a\.?k\.?a\b\.?"
    r"|(?-i:(?:also |better )?(?:known as|called)|also(?: take| allow)?(?! do| prompt| reject)|allow|take"
    r"|alternatively|formerly|née)\b)))(?!\w):?",
    re.IGNORECASE,
)
_KINDS: dict[str | None, Kind] = {
    "accept": "accept",
    "prompt": "prompt",
    "reject": "reject",
    "refuse": "refuse",
}
_VERDICT_LAST = re.compile(
    r"(?: alone| by itself)? (?:is|are|should be|may be|gets a)(?: also)? "
    r"(?:(?P<accept>acceptable|accepted|ok(?:ay)?|fine|enough|sufficient)"
    r"|(?P<reject>wrong|incorrect|unacceptable|not (?:acceptable|accepted|correct))"
    r"|(?P<prompt>prompt(?:able|ed)?|not enough|insufficient))(?: too| as well)?(?=\W*$| until | before )",
    re.IGNORECASE,
)
_OPENS_WITH_DIRECTIVE = re.compile(
    r"[\s;,.]*(?:(?:and/)?or\b|either\b|any\b.* of |in (?:any|either) order|(?:need )?(?:both|all)\b)",
    re.IGNORECASE,
)
_IF_THEY_SAY = re.compile(
    r"if (?:they|someone|a player|the player) (?:say|answer|give)s? ", re.IGNORECASE
)
# Beside underlined words, these show what a direction means even if its wording is unknown.
_SOUNDS_LIKE = re.compile(
    r"\b(?:(?P<reject>no|not|never|neg|DNA|deny|refuse|wrong|incorrect|\w+n't)"
    r"|(?P<prompt>prompt\w*|ask|clarif\w+|insufficient))\b"
)
# Without brackets, a direction follows some punctuation, or can't be part of a name.
_BREAK = re.compile(
    r"[;,.:]\s+|\s[-–—]+\s*|[–—]\s*|\s(?=(?:accept|prompt on|do not|don't|a\.?k\.?a|also known)\b)"
)
_SEMICOLON = re.compile(rf";(?! (?:but |and |then )*(?:prompt|accept){OTHERWISE})")
_NEXT_CONDITION = re.compile(r'(?:until|before|after) "[^"]{1,80}" (?:is|are) \w+(?=,? or [^"])')
_GOES_ON = re.compile(r"\s*(?:,\s*(?=\S)|(?:and|AND|&|to|from|by|vs?\.?|versus) )+")
_LABEL = re.compile(r"\s*answers?\s*:|\s*accept(?= )", re.IGNORECASE)
_STRAY_QUESTION = re.compile(r"^[^\[(]{20,}?(?=ANSWER:)|^\[10\].*?(?=ANSWER:)")
# A tag may have lost one of its brackets, and a page's footer may follow it.
_DEBRIS = re.compile(
    rf"{TAG}|(?<=\s)<[A-Z\d][^<>]*$|(?:\sEd\.|,) [^<>]{{1,40}}>$|\sPacket \d+\b|\sANSWER:|\s~\d+~"
    r"|\s\{[A-Z][\w ]{0,40}[-,|/][^{}]{0,60}\}\s*$"
    r"|\s(?:Bonuses|BONUSES|Tossups|TOSSUPS|HALFTIME|Tiebreakers?|Extra Tossups?)\W*$"
)
_QUOTATION = re.compile(r'(?<![^\s(])"[^"]*[^",;]("|(?=[,;]"))')
_PLAIN_CHARACTERS = str.maketrans("“”„’‘\xa0\n\t", '"""\'\'   ')
_MISDECODED = re.compile("Ã[\xa0-\xbf‰–œ]")  # public archives have "RenÃ©" for "René"
_CURLY = re.compile(r"\{(?=(?:accept|or|prompt|do not|reject)\b)([^{}]*)\}?")


class Clause(NamedTuple):
    kind: Kind
    words: Styled
    part: Styled | None = (
        None  # of an answer like "Peru [or X] AND Bolivia", the one that it follows
    )

    @property
    def is_synonym(self) -> bool:
        """Editors write "or" before another name, and "accept" before what is near enough."""
        return self.kind == "accept" and not self.part and self.words.text.startswith("or ")


class _Aside(NamedTuple):
    words: Styled
    follows: int  # the number of a part of the main answer


def main_answer(markup: str) -> Styled:
    return _joined(_parts_and_asides(markup)[0])


def main_and_clauses(markup: str) -> tuple[Styled, list[Clause]]:
    parts, asides = _parts_and_asides(markup)
    clauses = []
    for at, aside in enumerate(asides):
        # A second bracket in a row is about the whole answer.
        is_local = len(parts) > 1 and (at == 0 or asides[at - 1].follows != aside.follows)
        part = parts[aside.follows] if is_local else None
        clauses += [Clause(kind, words, part) for kind, words in _clauses(aside.words)]
    return _joined(parts), clauses


def unquoted(pattern: re.Pattern[str], text: Styled) -> list[re.Match[str]]:
    matches = list(pattern.finditer(text.text))
    if not matches or '"' not in text.text:
        return matches
    quoted = {at for found in _QUOTATION.finditer(text.text) for at in range(*found.span())}
    return [found for found in matches if found.start() not in quoted]


def between_names(
    pattern: re.Pattern[str], text: Styled, styles: tuple[int, ...] = (UNDERLINE, ITALIC)
) -> list[re.Match[str]]:
    """Matches outside quotation marks, and outside any one underlined or italic stretch."""

    def is_enclosed(found: re.Match[str]) -> bool:
        around = text.styles[max(found.start() - 1, 0) : found.end() + 1]
        return any(all(style & bit for style in around) for bit in styles)

    return [found for found in unquoted(pattern, text) if not is_enclosed(found)]


def _joined(parts: list[Styled]) -> Styled:
    return Styled.join(parts).strip(" ;,")


def _parts_and_asides(markup: str) -> tuple[list[Styled], list[_Aside]]:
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
        if _DIRECTIVE.match(head.text[gap.end() : gap.end() + 60]):
            return [head[: gap.start()]], [_Aside(head[gap.end() :], 0), *asides]
    return parts, asides


def _without_notes(line: Styled) -> tuple[list[Styled], list[_Aside]]:
    """The name, with its optional words in parentheses, and each stretch that holds directions."""
    pieces = list(_top_level(line))
    if len(pieces) == 1:
        return [line], []
    parts: list[list[Styled]] = [[]]
    asides: list[_Aside] = []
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
                asides.append(_Aside(piece, len(parts) - 1))
            elif goes_on or piece.has(UNDERLINE):
                parts.append([piece])
        elif at > first and _holds_directions(bracket, piece, is_last=at > last):
            asides.append(_Aside(piece, len(parts) - 1))
        elif inside and not has_ended and not is_guide(inside):
            is_short = inside.count(" ") < 4 and not inside.endswith((".", '."'))
            if at < last or (bracket == "(" and is_short):
                parts[-1] += [Styled.of("("), piece, Styled.of(")")]
    return [Styled.join(part) for part in parts], asides


def _is_direction(piece: Styled) -> bool:
    return bool(
        _OPENS_WITH_DIRECTIVE.match(piece.text) or _DIRECTIVE.match(piece.text.lstrip(" ;,.-–—"))
    )


def _holds_directions(bracket: str, piece: Styled, is_last: bool) -> bool:
    is_note = bracket == "(" and piece.text.rstrip(' "').endswith(".")
    return bool(
        _is_direction(piece)
        or (_DIRECTIVE.search(piece.text) and not is_note)
        or _VERDICT_LAST.search(piece.text)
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
        elif _DIRECTIVE.match(line.text, found.end()):  # an opening bracket, typed backwards
            yield "", line[start : found.start()]
            opened, squares, start = ["["], 1, found.end()
    yield "".join(opened[:1]), line[start:]


def _clauses(aside: Styled) -> Iterator[tuple[Kind, Styled]]:
    kind: Kind = "accept"
    for sentence in aside.split(unquoted(_SEMICOLON, aside)):
        sentence = sentence.strip(" ,.-–—")
        directives = unquoted(_DIRECTIVE, sentence)
        opening, *rest = sentence.split(directives)
        if directives and (named := _IF_THEY_SAY.match(opening.text)):
            rest[0] = Styled.join([opening[named.end() :].strip(" ,"), rest[0]])
        elif directives and (
            OPENING_CONDITION.match(opening.text) or opening.text.startswith("in place of")
        ):
            rest[0] = _with_condition_last(opening.strip(" ,"), rest[0].strip(" ,"))
        elif opening.text.strip():
            yield _undirected(opening, kind)
        for directive, words in zip(directives, rest, strict=True):
            kind = _KINDS[directive.lastgroup]
            # Each name may have a condition of its own: A until "x" is read, or B until "y" is read.
            cuts = [cut.end() for cut in _NEXT_CONDITION.finditer(words.text)]
            for start, end in pairwise([0, *cuts, len(words.text)]):
                if words.text[start:end].strip():
                    yield kind, words[start:end]


def _with_condition_last(condition: Styled, names: Styled) -> Styled:
    """ "before X is read, accept Y" is "accept Y before X is read"."""
    lowered = Styled(condition.text[:1].lower() + condition.text[1:], condition.styles)
    end = len(names.text.partition(";")[0])  # "; prompt afterwards" stays last
    return Styled.join([names[:end], Styled.of(" "), lowered, names[end:]])


def _undirected(words: Styled, kind: Kind) -> tuple[Kind, Styled]:
    """Words without a known direction before them. Usually they go on from the last one."""
    if verdict := _VERDICT_LAST.search(words.text):
        return _KINDS[verdict.lastgroup], Styled.join(words.split([verdict]))
    marked = [
        word for word in re.finditer(r"\S+", words.text) if words[slice(*word.span())].has(MARKED)
    ]
    if marked and not words.text.startswith("or "):
        start, end = marked[0].start(), marked[-1].end()
        if sound := _SOUNDS_LIKE.search(words.text, 0, start):
            return _KINDS[sound.lastgroup], words[start:end]
    return kind, words
