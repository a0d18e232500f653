"""An answer line cut into its main answer and its directions, with the notes left out."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from quizmind.text.cleaning import is_guide
from quizmind.text.markup import BOLD, ITALIC, UNDERLINE, Styled

MARKED = BOLD | UNDERLINE

Kind = Literal["accept", "prompt", "reject", "refuse"]  # the last is open to a prompt

_NOT = r"(?:do not|don't|never)"
_AFTERWARDS = r" (?:on )?(?:after|there|them\b|it\b)"  # as in "until read, but prompt after"
_DIRECTIVE = re.compile(
    rf"\b(?:(?P<reject>{_NOT} (?:(?:accept|take|allow),? n?or (?:otherwise )?)?prompt(?: on)?"
    r"(?:,? n?or (?:otherwise )?accept)?|reject)"
    rf"|(?P<refuse>{_NOT} (?:accept|take|allow))"
    rf"|(?P<prompt>(?:anti-? ?|reverse[- ])?prompt(?!{_AFTERWARDS})(?: on)?)"
    r"|(?P<accept>(?:also |\w+ly )?accept))\b:?",
    re.IGNORECASE,
)
_KINDS: dict[str | None, Kind] = {
    "accept": "accept",
    "prompt": "prompt",
    "reject": "reject",
    "refuse": "refuse",
}
_OPENS_WITH_DIRECTIVE = re.compile(
    rf"[\s;,.]*(?:or\b|either\b|in (?:any|either) order|{_DIRECTIVE.pattern})", re.IGNORECASE
)
_SEMICOLON = re.compile(rf";(?! (?:but |and |then )*prompt{_AFTERWARDS})")
_LABEL = re.compile(r"\s*answers?\s*:", re.IGNORECASE)
_AUTHOR_TAG = re.compile(r"<[A-Za-z][^<>]{0,120}>")
_QUOTATION = re.compile(r'(?<![^\s(])"[^"]*[^",;]("|(?=[,;]"))')
_PLAIN_CHARACTERS = str.maketrans("“”„’‘\xa0\n\t", '"""\'\'   ')


class Clause(NamedTuple):
    kind: Kind
    words: Styled


def main_and_clauses(markup: str) -> tuple[Styled, list[Clause]]:
    main, asides = main_and_asides(markup)
    return main, [clause for aside in asides for clause in _clauses(aside)]


def main_and_asides(markup: str) -> tuple[Styled, list[Styled]]:
    line = Styled.parse(markup)
    line = Styled(line.text.translate(_PLAIN_CHARACTERS), line.styles)
    label, tag = _LABEL.match(line.text), _AUTHOR_TAG.search(line.text)
    head, asides = _without_notes(line[label.end() if label else 0 : tag.start() if tag else None])
    for directive in _DIRECTIVE.finditer(head.text):
        # Some writers use no brackets: "Paris; accept Lutetia".
        if head.text[: directive.start()].rstrip().endswith((";", ",", ".")):
            head, asides = head[: directive.start()], [head[directive.start() :], *asides]
            break
    return head.strip(" ;,"), asides


def unquoted(pattern: re.Pattern[str], text: Styled) -> list[re.Match[str]]:
    quoted = {at for found in _QUOTATION.finditer(text.text) for at in range(*found.span())}
    return [found for found in pattern.finditer(text.text) if found.start() not in quoted]


def between_names(pattern: re.Pattern[str], text: Styled) -> list[re.Match[str]]:
    """Matches outside quotation marks, and outside any one underlined or italic stretch."""

    def is_enclosed(found: re.Match[str]) -> bool:
        around = text.styles[max(found.start() - 1, 0) : found.end() + 1]
        return any(all(style & bit for style in around) for bit in (UNDERLINE, ITALIC))

    return [found for found in unquoted(pattern, text) if not is_enclosed(found)]


def _without_notes(line: Styled) -> tuple[Styled, list[Styled]]:
    """The name, with its optional parts in parentheses, and each stretch that holds directions."""
    head: list[Styled] = []
    asides: list[Styled] = []
    pieces = list(_top_level(line))
    outside = [
        at for at, (bracket, piece) in enumerate(pieces) if not bracket and piece.text.strip()
    ]
    first, last = (outside[0], outside[-1]) if outside else (len(pieces), len(pieces))
    for at, (bracket, piece) in enumerate(pieces):
        inside = piece.text.strip()
        if not bracket:
            if not asides or piece.has(UNDERLINE):
                head.append(piece)
            elif _OPENS_WITH_DIRECTIVE.match(inside):
                asides.append(piece)
        elif at > first and _holds_directions(bracket, piece, is_last=at > last):
            asides.append(piece)
        elif inside and not asides and not is_guide(inside):
            is_short = inside.count(" ") < 4 and not inside.endswith((".", '."'))
            if at < last or (bracket == "(" and is_short):
                head += [Styled.of("("), piece, Styled.of(")")]
    return Styled.join(head), asides


def _holds_directions(bracket: str, piece: Styled, is_last: bool) -> bool:
    is_note = bracket == "(" and piece.text.rstrip(' "').endswith(".")
    return bool(
        _OPENS_WITH_DIRECTIVE.match(piece.text)
        or (_DIRECTIVE.search(piece.text) and not is_note)
        or (bracket == "[" and is_last and piece.has(MARKED))
    )


def _top_level(line: Styled) -> Iterator[tuple[str, Styled]]:
    """Stretches of the line, each with the bracket that opened it. The last may stay open."""
    opened: list[str] = []
    start = 0
    for found in re.finditer(r"[\[\]()]", line.text):
        if found[0] in "[(":
            if not opened:
                yield "", line[start : found.start()]
                start = found.end()
            opened.append(found[0])
        # A square bracket also closes any parentheses left open inside it.
        elif len(opened) == 1 or (
            found[0] == "]" and opened[:1] == ["["] and opened.count("[") == 1
        ):
            yield opened[0], line[start : found.start()]
            opened, start = [], found.end()
        elif opened:
            opened.pop()
    yield "".join(opened[:1]), line[start:]


def _clauses(aside: Styled) -> Iterator[Clause]:
    kind: Kind = "accept"
    for part in aside.split(unquoted(_SEMICOLON, aside)):
        directives = unquoted(_DIRECTIVE, part)
        for directive, words in zip([None, *directives], part.split(directives), strict=True):
            kind = _KINDS[directive.lastgroup] if directive else kind
            if words.text.strip():
                yield Clause(kind, words)
