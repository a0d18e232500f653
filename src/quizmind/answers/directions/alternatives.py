"""The names that a stretch of an answer line lists, without the editor's words around them."""

import re
from collections.abc import Iterator

from quizmind.answers.directions.quoting import MARKED, between_names
from quizmind.answers.words.vocabulary import KINDS, SORTS
from quizmind.text.markup import ITALIC, Styled

_OR = re.compile(r"[,;]? (?:or|OR)(?:[,:]? |$)|; Or, ")
_OR_SEMICOLON = re.compile(f"{_OR.pattern}|; ")
_IDIOM = re.compile(
    r"fight or flight|trick or treat|liberty or|all or no|more or less|plus or minus|to be or not"
    r"|join, or die|publish or perish|heads or tails|true or false|equal to or|than or equal",
    re.IGNORECASE,
)
_SLASH = re.compile(r"(?<=[^\d ]) ?[/|] ?(?=[^\d ])")
_LISTED = re.compile(r',"? (?:or |and )?| or | OR |(?<=") and (?=")')
_FILLER = re.compile(
    r"""(?:[\s,:"]|(?:and/or|or|OR|and|any (?:one )?of|just|only"""
    r"""|also|simply|things|e\.g\.|i\.e\.|to be confused with)(?=[\s,])"""
    r"|(?:[\w-]+ ){0,5}?(?:answers?|descriptions?|equivalents?|synonyms?|forms?|anything|variants?|terms?"
    r"|types?|kinds?|examples?|translations?|spellings?)"
    r"(?: [\w-]+){0,3}?,? (?:like|such as|of|for|about|including|with|e\.g\.|that (?:\w+ )??\w+s(?: that)?"
    r"|(?:that |which )?(?:mention|indicate|involve|describe|include|contain)s?"
    r"|\w+(?:ating|ioning|ibing|olving|aining|essing))(?!\w)){0,12}"
)
_TRAILING_FILLER = re.compile(
    r"""(?:[\s,.:"]|\b(?:alone|by itself|etc|but|and|as well|though|however)\b)*$"""
)
_ONLY_FILLER = re.compile(
    r"(?:[\w-]+ ){0,3}(?:word ?forms?|equivalents?|synonyms?|descriptions?|answers?|similar|types|kinds)"
    r"|(?:in )?(?:any|either)\b.*|partial\b.*|(?:need )?(?:both|all)\b.*(?:required|needed|parts)|both|etc\.?"
)


def main_names(main: Styled) -> list[Styled]:
    """The usual name first: "Burma/Myanmar", "Walden; or, Life in the Woods", "tin or Sn"."""
    if not re.search(r"[/|;]| or\b| OR ", main.text) or _IDIOM.search(main.text):
        return [main]
    is_marked = main.has(MARKED)
    sides = main.split(between_names(_OR_SEMICOLON if is_marked else _OR, main))
    if is_marked and not all(side.has(MARKED) for side in sides):
        return _slashed(main)
    named = [side for side in sides if side.text.strip() and not _is_filler(side)] or [main]
    names = [name for side in _completed(named) for name in _slashed(side)]
    may_be_a_title = 1 < len(named) == len(sides)
    return [*names, main] if may_be_a_title else names


def listed_names(clause: Styled, marked: bool) -> Iterator[Styled]:
    """``marked`` says that the line underlines its names."""
    is_one_list = marked and ", and " in clause.text and " or " not in clause.text
    pieces = clause.split(between_names(re.compile(" or ") if is_one_list else _LISTED, clause))
    shows_names = marked and clause.has(MARKED)
    for piece in pieces:
        # Beside underlined forms, words without underlining only describe.
        if shows_names and not piece.has(MARKED) and '"' not in piece.text:
            continue
        leading = _FILLER.match(piece.text)
        start = leading.end() if leading and not piece[: leading.end()].has(MARKED) else 0
        trailing = _TRAILING_FILLER.search(piece.text, max(start, len(piece.text) - 40))
        end = trailing.start() if trailing and not piece[trailing.start() :].has(MARKED) else None
        if not _is_filler(bare := piece[start:end]):
            yield from _slashed(bare)


def _is_filler(piece: Styled) -> bool:
    return not piece.has(MARKED) and bool(_ONLY_FILLER.fullmatch(piece.text.strip()))


def _slashed(name: Styled) -> list[Styled]:
    """Its sides, and then the whole, since "AC/DC" and "shot/reverse shot" are single names."""
    if "/" not in name.text and "|" not in name.text:
        return [name]
    sides = name.split(between_names(_SLASH, name, (ITALIC,)))
    sides = [side.strip() for side in sides if not _is_filler(side)]
    is_marked_apart = name.has(MARKED) and len(between_names(_SLASH, name)) > 0
    shortest = 1 if is_marked_apart else 4
    if len(sides) < 2 or any(len(side.text) < shortest for side in sides):
        return [name]
    names = _completed(sides)
    if name.has(MARKED):
        names = [side for side in names if side.has(MARKED)]
    return [*names, name]


def _completed(sides: list[Styled]) -> list[Styled]:
    """Sides that share words: "Khmer Empire/Kingdom", or "killing or murdering Caesar"."""
    first, last = sides[0], sides[-1]
    head, tail = first.text.rfind(" ") + 1, last.text.find(" ")
    if len(sides) > 4 or len(first.text) + len(last.text) > 200:
        return sides
    if head and tail < 0 and _is_lone_kind(last) and _is_lone_kind(first[head:]):
        return [first, *(Styled.join([first[:head], side]) for side in sides[1:])]
    is_verb = first.text.endswith("ing") and last.text[:tail].endswith("ing")
    if not head and tail > 0 and is_verb and first.text.islower():
        return [*(Styled.join([side, last[tail:]]) for side in sides[:-1]), last]
    return sides


def _is_lone_kind(side: Styled) -> bool:
    word = side.text.lower()
    return not {word, word.removesuffix("s")}.isdisjoint(KINDS | SORTS)
