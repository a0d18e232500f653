"""As much of an encyclopaedia as a model can hold: shorter articles first, and then fewer."""

import heapq
import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from quizmind.errors import UnsupportedFile
from quizmind.formats.wikipedia import Article, articles
from quizmind.questions import Passage
from quizmind.runtime import progress

Worth = Callable[[str], float]  # of an article, by its title

ROOM = 70_000_000  # characters, which is about as much as 170,000 tossups and bonus parts
_LONGEST = 32_000  # characters of an article, while there is room
_SHORTEST = 2000
_REPORT_EVERY = 200_000  # articles
_LIST = re.compile(r"(?:Lists?|Index|Outline|Timeline|Glossary) of |.*\(disambiguation\)$")


class _Kept(NamedTuple):
    """The least worth keeping sorts first."""

    worth: float
    whole_length: int
    order: int
    source: str
    title: str
    paragraphs: list[str]


class Encyclopedia:
    def __init__(self, worth: Worth | None = None) -> None:
        """Among articles of equal worth, the longer are kept."""
        self._worth, self._order = worth or (lambda title: 0), count()
        self._kept: list[_Kept] = []
        self._size, self._longest, self._is_cut = 0, _LONGEST, False
        self._read = self._lists = 0

    def add_file(self, path: Path) -> None:
        before = self._read
        for article in articles(path):
            if _LIST.match(article.title) or "may refer to:" in article.text[:300]:
                self._lists += 1
            else:
                self._add(article, path.name)
            self._read += 1
            if self._read % _REPORT_EVERY == 0:
                progress.say(f"Read {self._read:,} articles so far")
        if self._read == before:
            raise UnsupportedFile(f'{path}: no record in it has both a "title" and a "text".')

    def passages(self) -> Iterator[Passage]:
        """It says what had to be left out."""
        if self._lists:
            progress.say(f"Leaving out lists and disambiguation pages: {self._lists:,}")
        if self._is_cut or len(self._kept) + self._lists < self._read:
            progress.say(
                f"For want of room, keeping {len(self._kept):,} of {progress.counted(self._read, 'article')}, "
                f"and up to {self._longest:,} characters of each"
            )
        for kept in sorted(self._kept, key=lambda kept: kept.order):
            source = f"{kept.source}, {kept.title}"
            yield from (
                Passage(text, source, kept.title, is_article=True) for text in kept.paragraphs
            )

    def _add(self, article: Article, source: str) -> None:
        rank = self._worth(article.title), len(article.text)
        is_full = self._longest == _SHORTEST and self._size > ROOM - _SHORTEST
        if is_full and rank <= self._kept[0][:2]:
            return
        paragraphs = self._opening(article.paragraphs())
        heapq.heappush(
            self._kept, _Kept(*rank, next(self._order), source, article.title, paragraphs)
        )
        self._size += sum(map(len, paragraphs))
        while self._size > ROOM and self._longest > _SHORTEST:
            self._longest //= 2
            for kept in self._kept:
                kept.paragraphs[:] = self._opening(iter(kept.paragraphs))
            self._size = sum(len(text) for kept in self._kept for text in kept.paragraphs)
        while self._size > ROOM:
            self._size -= sum(map(len, heapq.heappop(self._kept).paragraphs))

    def _opening(self, paragraphs: Iterator[str]) -> list[str]:
        """It ends with a whole sentence, if there is one."""
        kept: list[str] = []
        room = self._longest
        for text in paragraphs:
            if len(text) > room:
                self._is_cut = True
                end = text.rfind(". ", 0, room) + 1 or (0 if kept else room)
                return [*kept, text[:end]] if end else kept
            kept.append(text)
            room -= len(text)
        return kept
