"""A set as its editor sees it: packets by name, and questions by their own numbers."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from quizmind.answers.names import Mention
from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, read_listing
from quizmind.data.sources import list_sources
from quizmind.errors import QuizmindError
from quizmind.questions import TYPE_NAMES, Bonus, Question, Tossup
from quizmind.runtime import progress
from quizmind.text.cleaning import clean
from quizmind.tossups.training.examples import part_texts
from quizmind.tossups.training.prefixes import clues_of

_LONGEST_NUMBER = 8  # characters; a longer id is a database's


@dataclass(frozen=True, eq=False)
class Entry:
    """A question in its place."""

    question: Tossup | Bonus
    packet: str = ""
    label: str = "tossup"  # such as "bonus 14"
    file: Path | None = None

    @property
    def place(self) -> str:
        return f"{self.packet}, {self.label}" if self.packet else self.label

    @property
    def passages(self) -> list[str]:
        """Its texts and answer lines, in the order of writing."""
        question = self.question
        if isinstance(question, Tossup):
            return [question.text, question.answer]
        return [question.leadin, *(text for p in question.parts for text in (p.text, p.answer))]

    @cached_property
    def items(self) -> list["Item"]:
        question = self.question
        if isinstance(question, Tossup):
            return [Item(self, 0, Mention.of(question), clues_of(question.text))]
        items = []
        for at, (part, text) in enumerate(zip(question.parts, part_texts(question), strict=True)):
            leadin = [] if at else clues_of(question.leadin)
            mention = Mention(part.answer, "", clean(text))
            items.append(Item(self, at + 1, mention, leadin + clues_of(part.text)))
        return items


@dataclass(frozen=True, eq=False)
class Item:
    """What has one answer: a tossup, or a part of a bonus."""

    entry: Entry
    part: int  # from 1, or 0 for a tossup
    mention: Mention
    clues: list[str]  # a first part's start with the lead-in

    @property
    def place(self) -> str:
        return f"{self.entry.place}, part {self.part}" if self.part else self.entry.place


def read_set(sources: Sources, filters: Filters | None = None) -> list[Entry]:
    given = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    files: dict[Path | None, list[Question]] = {}
    for listing in list_sources(s for s in given if not isinstance(s, Question)).values():
        found = read_listing(listing, 0)[0]
        files.update((path, found[path]) for path in sorted(found, key=natural_order))
    files[None] = [source for source in given if isinstance(source, Question)]
    entries = entries_of(files)
    if filters:
        kept = set(map(id, filters.pick([entry.question for entry in entries], "the packets")))
        return [entry for entry in entries if id(entry.question) in kept]
    return entries


def entries_of(files: Mapping[Path | None, Sequence[Question]]) -> list[Entry]:
    """``None`` holds records that came from no file."""
    entries: list[Entry] = []
    for file, name in _file_names(list(files)).items():
        own = [question for question in files[file] if isinstance(question, Tossup | Bonus)]
        if others := len(files[file]) - len(own):
            progress.warn(f"{file or 'input'}: leaving out {others:,} multiple-choice")
        entries += _labelled(own, file, name)
    if not entries:
        raise QuizmindError(
            f"{next(iter(files), None) or 'input'}: there are no tossups or bonuses. "
            "`quizmind exam audit` takes multiple-choice questions."
        )
    return entries


def natural_order(name: object) -> list[str]:
    """Round 2 comes before round 10."""
    pieces = re.split(r"(\d+)", str(name).casefold())
    return [piece.zfill(20) if piece.isdecimal() else piece for piece in pieces]


def _file_names(files: list[Path | None]) -> dict[Path | None, str]:
    stems = Counter(file.stem for file in files if file)
    return {
        file: "" if file is None else file.stem if stems[file.stem] == 1 else file.as_posix()
        for file in files
    }


def _labelled(questions: list[Tossup | Bonus], file: Path | None, name: str) -> Iterator[Entry]:
    """A database's export holds many packets, and may give its questions no numbers."""
    has_several = len({(question.set, question.packet) for question in questions}) > 1
    has_sets = len({question.set for question in questions}) > 1

    def packet_of(question: Tossup | Bonus) -> str:
        if file and not has_several:
            return name
        parts = [name, question.set if has_sets else "", question.packet]
        return ", ".join(filter(None, parts))

    seen: Counter[tuple[str, str]] = Counter()
    for packet, own in groupby(questions, packet_of):
        for question in own:
            kind = TYPE_NAMES[type(question)]
            seen[packet, kind] += 1
            is_numbered = 0 < len(question.id) <= _LONGEST_NUMBER
            label = f"{kind} {question.id if is_numbered else seen[packet, kind]}"
            seen[packet, label] += 1
            if seen[packet, label] > 1:  # as when one document holds several rounds
                label += f" ({_ordinal(seen[packet, label])} so numbered)"
            yield Entry(question, packet, label, file)


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
