"""The one record of a tossup as players hear it."""

import re
from bisect import bisect_right
from functools import cached_property

from quizmind.rules.phrases import GIVEAWAY, stated_value
from quizmind.rules.scoring import Marks
from quizmind.text.cleaning import POWER_MARK, UNSPOKEN, blank_unspoken
from quizmind.text.markup import Styled

_MARK = re.compile(rf"{POWER_MARK.pattern}(?<!\w\(\+\))(?!-)")  # not "Na(+)" or "(+)-limonene"
_UNSPOKEN = re.compile(f"{UNSPOKEN}+")
_WORD = re.compile(rf"[^\s{UNSPOKEN}]\S*")


class ReadAloud:
    """Without power marks, pronunciation guides, author tags or notes to the moderator."""

    def __init__(self, markup: str) -> None:
        self._written = Styled.parse(markup)
        text = self._written.text
        marks = list(_MARK.finditer(text))
        for mark in marks:
            start, end = mark.span()
            # A mark parts the words around it, but not a word from its comma.
            if text.startswith(tuple(",.;:?!"), end):
                text = text[:start].rstrip(" ").ljust(end, UNSPOKEN) + text[end:]
            else:
                text = text[:start].ljust(end) + text[end:]
        self._spoken = blank_unspoken(text)
        self.marks = self._count_to(marks)

    def __len__(self) -> int:
        return self.marks.end

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in _WORD.finditer(self._spoken)] or [(0, 0)]

    @cached_property
    def words(self) -> list[str]:
        return [self._spoken[start:end].replace(UNSPOKEN, "") for start, end in self._spans]

    @cached_property
    def styled_words(self) -> list[Styled]:
        whole = Styled(self._spoken, self._written.styles)
        words = (whole[start:end] for start, end in self._spans)
        return [word.without(_UNSPOKEN) for word in words]

    @cached_property
    def places(self) -> list[int]:
        """Each word's number among the words as written, which is how buzzes are recorded."""
        starts = [word.start() for word in re.finditer(r"\S+", self._written.text)]
        return [*(bisect_right(starts, start) for start, _ in self._spans[:-1]), len(starts) or 1]

    def words_by(self, place: int) -> int:
        """How many have been read aloud by a recorded buzz."""
        return max(bisect_right(self.places, place), 1)

    @property
    def text(self) -> str:
        return self.heard(len(self))

    @property
    def prefixes(self) -> list[str]:
        """What has been heard after each word."""
        return [self.heard(count) for count in range(1, len(self) + 1)]

    def heard(self, words: int) -> str:
        return " ".join(self.words[:words])

    def heard_with_mark(self, words: int) -> str:
        """As the judge needs it, for directions such as "accept before the power mark"."""
        power = self.marks.power
        if not 0 < power < words:
            return self.heard(words)
        return " ".join([*self.words[:power], "(*)", *self.words[power:words]])

    def _words_before(self, offset: int) -> int:
        return len(self._spoken[:offset].replace(UNSPOKEN, "").split())

    def _count_to(self, marks: list[re.Match[str]]) -> Marks:
        """Power ends at "(*)", and superpower at a "(+)" before it. A lone "(+)" ends power."""
        stars = [mark.start() for mark in marks if "*" in mark[0]]
        pluses = [mark.start() for mark in marks if "+" in mark[0]]
        power = max(stars or pluses, default=0)
        superpower = max((plus for plus in pluses if stars and plus < power), default=0)
        # "For 15 points" before the mark only says that the power still holds.
        stated = [stated_value(found) for found in GIVEAWAY.finditer(self._spoken, power)]
        return Marks(
            superpower=self._words_before(superpower),
            power=self._words_before(power),
            end=self._words_before(len(self._spoken)) or 1,
            value=stated[-1] if stated and stated[-1] != 10 else None,
        )
