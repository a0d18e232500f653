"""Checking a packet or a whole set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from quizmind.data.filters import Filters
from quizmind.data.folds import Sources
from quizmind.questions import Tossup
from quizmind.runtime import progress
from quizmind.tossups.checks.flags import Flag
from quizmind.tossups.checks.naming import own_answer_flags
from quizmind.tossups.checks.overlaps import Overlaps
from quizmind.tossups.checks.packets import Entry, read_set
from quizmind.tossups.checks.repeats import repeat_flags
from quizmind.tossups.checks.same_answers import Known, same_answers
from quizmind.tossups.checks.tossup import TossupCheck, check_tossup
from quizmind.tossups.guesser import Guesser

ACROSS_THE_SET = ("repeat", "clue", "reveal")


class PacketSummary(NamedTuple):
    name: str
    tossups: int
    bonuses: int
    median_length: int | None  # of its tossups, in characters
    longest: TossupCheck | None
    powered: int  # by the model
    with_power_marks: int
    categories: dict[str, tuple[int, int]]  # tossups and bonuses


@dataclass(frozen=True)
class SetCheck:
    """What ``check_set`` returns.

    Args:
        entries: The questions, each with its ``packet`` and ``label``.
        tossups: The check of each entry that is a tossup.
        flags: Worst first. Each has a ``kind``, a ``level``, a ``detail`` and an ``item.place``.
    """

    entries: list[Entry]
    tossups: dict[Entry, TossupCheck]
    flags: list[Flag]

    @cached_property
    def flags_on(self) -> dict[Entry, list[Flag]]:
        """A flag about two questions is on both."""
        found: dict[Entry, list[Flag]] = {entry: [] for entry in self.entries}
        for flag in self.flags:
            for entry in {spot.item.entry for spot in flag.spots}:
                found[entry].append(flag)
        return found

    @cached_property
    def packets(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            found[entry.packet].append(entry)
        return dict(found)

    def summary(self, packet: str) -> PacketSummary:
        entries = self.packets[packet]
        checks = [self.tossups[entry] for entry in entries if entry in self.tossups]
        counts = Counter((entry.question.category, entry in self.tossups) for entry in entries)
        names = sorted({name for name, _ in counts}, key=lambda name: (not name, name))
        return PacketSummary(
            name=packet,
            tossups=len(checks),
            bonuses=len(entries) - len(checks),
            median_length=median_low(check.characters for check in checks) if checks else None,
            longest=max(checks, key=lambda check: check.characters, default=None),
            powered=sum(check.powered is True for check in checks),
            with_power_marks=sum(check.powered is not None for check in checks),
            categories={name: (counts[name, True], counts[name, False]) for name in names},
        )


def check(
    model: Guesser, questions: Sources, *, filters: Filters | None = None
) -> list[TossupCheck]:
    """Check each tossup of a packet or set, for its writer. ``check_set`` has the bonuses' flags too.

    Args:
        model: A trained model.
        questions: Tossups and bonuses.
        filters: Which questions to take.
    """
    return list(check_set(model, questions, filters=filters).tossups.values())


def check_set(model: Guesser, questions: Sources, *, filters: Filters | None = None) -> SetCheck:
    """Check packets together, for their editor.

    Args:
        model: A trained model.
        questions: Packets, a folder of them, or tossups and bonuses.
        filters: Which questions to take.
    """
    return check_entries(model, read_set(questions, filters))


def check_entries(
    model: Guesser, entries: Sequence[Entry], after_each: Callable[[], None] = lambda: None
) -> SetCheck:
    tossups, flags, known = {}, [], []
    for entry in progress.track(entries, "Checking", len(entries)):
        if isinstance(entry.question, Tossup):
            tossups[entry] = check_tossup(model, entry)
            flags += tossups[entry].found
        else:
            flags += own_answer_flags(entry)
        known += [Known.of(model, item.mention) for item in entry.items]
        after_each()
    items = [item for entry in entries for item in entry.items]
    same = same_answers([item.mention for item in items], known)
    overlaps = Overlaps(items, same)
    flags += [*repeat_flags(items, same, overlaps), *overlaps.flags()]
    places = {item: at for at, item in enumerate(items)}
    flags.sort(key=lambda flag: (-flag.weight, places[flag.item]))
    whole = SetCheck(list(entries), tossups, flags)
    for entry, own in tossups.items():
        checked = [*own.checked, *ACROSS_THE_SET]
        tossups[entry] = replace(own, checked=checked, found=whole.flags_on[entry])
    return whole
