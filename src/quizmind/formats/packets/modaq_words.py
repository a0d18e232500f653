"""How MODAQ counts a tossup's words, which is what a buzz's ``word_index`` refers to.

It splits at white space, and counts from 0. A word doesn't count if it starts with a power mark,
or within a pronunciation guide or a direction such as "[emphasize]". One more word, at the end,
stands for a buzz after the question is over.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from quizmind.text.markup import Styled

_MARKS = ("(*)", "(+)")
_DIRECTIONS = r"(?i:[(\[](?:emphasize|pause|read slowly)[)\]])"
_QUOTED_GUIDES = re.compile(rf'\(["“].*?(?:["”]\)|$)|{_DIRECTIONS}', re.DOTALL)
_ALL_PARENTHESES = re.compile(rf"\(.*?(?:\)|$)|{_DIRECTIONS}", re.DOTALL)
_PLAIN_VALUE = 10


class Counted(NamedTuple):
    places: list[int]  # for each index, the word's number from 1 among all that are written
    power: int  # the words that count before the last power mark, or 0

    def contradicts(self, index: int, points: int, has_powers: bool) -> bool:
        """Whether MODAQ, counting this way, couldn't have given a buzz there those points."""
        end = len(self.places) - 1
        if index > end or (points < 0 and index == end):
            return True
        return has_powers and points > 0 and (points > _PLAIN_VALUE) != (index < self.power)


class Counting(NamedTuple):
    """A game's format decides, and the game's file doesn't record it."""

    guides: re.Pattern[str]
    skips_marks: bool = True  # a format without powers takes a mark for a word

    def of(self, markup: str) -> Counted:
        text = Styled.parse(markup).text
        unread = {at for guide in self.guides.finditer(text) for at in range(*guide.span())}
        places: list[int] = []
        power, place = 0, 1
        for place, word in enumerate(re.finditer(r"\S+", text), 1):
            if self.skips_marks and word[0].startswith(_MARKS):
                power = len(places)
            elif word.start() not in unread:
                places.append(place)
        return Counted([*places, place], power)


# The usual one is first. Up to 2024, MODAQ's formats took any parentheses for a guide.
_COUNTINGS = [Counting(_QUOTED_GUIDES), Counting(_ALL_PARENTHESES), Counting(_QUOTED_GUIDES, False)]


def likeliest_counting(buzzes: Iterable[tuple[str, int, int]]) -> tuple[Counting, int]:
    """The one that fewest buzzes contradict, and how many do. Each is a tossup, an index and points."""
    listed = list(buzzes)
    has_powers = any(points > _PLAIN_VALUE for _, _, points in listed)
    misfits = {
        counting: sum(
            counting.of(text).contradicts(index, points, has_powers)
            for text, index, points in listed
        )
        for counting in _COUNTINGS
        if counting.skips_marks or not has_powers
    }
    return min(misfits.items(), key=lambda pair: pair[1])
