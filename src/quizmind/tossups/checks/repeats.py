"""Flags for answers that come up again, and how much each matters."""

from collections.abc import Iterator, Sequence

from quizmind.answers.names import name_key
from quizmind.tossups.checks.flags import FIX, MINOR, Flag, Spot
from quizmind.tossups.checks.overlaps import Overlaps, SharedClue
from quizmind.tossups.checks.packets import Item

_MOST_MATCHES = 5  # earlier questions with one answer


def repeat_flags(
    items: Sequence[Item], same: Sequence[Sequence[int]], overlaps: Overlaps
) -> Iterator[Flag]:
    """One for each time that an answer comes back, with its worst match. ``same`` is from ``same_answers``."""
    for at, item in enumerate(items):
        earlier = [n for n in same[at] if n < at and not _is_meant(item, items[n])]
        pairs = (
            _flag(item, items[n], overlaps.shared_clue(at, n)) for n in earlier[-_MOST_MATCHES:]
        )
        if worst := max(pairs, key=lambda flag: flag.weight, default=None):
            yield worst


def _flag(item: Item, other: Item, clues: SharedClue | None) -> Flag:
    alias = f" (as {other.mention.name})" if _is_renamed(item, other) else ""
    detail = f"The answer {item.mention.name} in {item.place} repeats that of {other.place}{alias}."
    if not clues:
        return Flag("repeat", detail, _weight(item, other), (Spot(item), Spot(other)))
    detail += f" They share a clue, too: {', '.join(clues.words)}."
    return Flag("repeat", detail, FIX + 0.8, (Spot(item, clues.first), Spot(other, clues.second)))


def _is_meant(first: Item, second: Item) -> bool:
    """One bonus may well ask for two names of a thing."""
    return first.entry is second.entry and _is_renamed(first, second)


def _weight(first: Item, second: Item) -> float:
    """Editors put up with an answer that two packets' bonuses share, if the clues differ."""
    tossups = (first.part, second.part).count(0)
    if first.entry.packet == second.entry.packet or tossups == 2:
        return FIX + tossups / 10
    return MINOR + tossups / 10


def _is_renamed(first: Item, second: Item) -> bool:
    return name_key(first.mention.name) != name_key(second.mention.name)
