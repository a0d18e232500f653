"""Something for an editor to fix, and where it is."""

from dataclasses import dataclass
from typing import NamedTuple

from quizmind.tossups.checks.packets import Item

KINDS = {
    "answer": "Answer in its question",
    "repeat": "Repeated answer",
    "clue": "Same clue twice",
    "reveal": "Gives away another answer",
    "order": "Clue order",
    "stock": "Stock clue",
}
# How much a flag matters. A fraction may be added, to order those of one level.
FIX, LOOK, MINOR = 3, 2, 1
LEVELS = {FIX: "Fix", LOOK: "Look", MINOR: "Minor"}

_QUOTED_WORDS = 12


class Spot(NamedTuple):
    item: Item
    clue: str = ""  # or nothing, for the answer line


@dataclass(frozen=True, eq=False)
class Flag:
    kind: str
    detail: str
    weight: float
    spots: tuple[Spot, ...]  # it is listed under the first

    @property
    def item(self) -> Item:
        return self.spots[0].item

    @property
    def level(self) -> str:
        return LEVELS[int(self.weight)]


def quoted(clue: str, around: str = "") -> str:
    """Enough of it to search a document for, from its start or from shortly before some words."""
    words = clue.split()
    start = max(clue[: max(clue.find(around), 0)].count(" ") - _QUOTED_WORDS // 2, 0)
    start = min(start, max(len(words) - _QUOTED_WORDS, 0))
    shown, rest = words[start : start + _QUOTED_WORDS], words[start + _QUOTED_WORDS :]
    return f"“{'…' if start else ''}{' '.join(shown)}{'…' if rest else ''}”"
