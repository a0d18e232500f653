"""Making a library as a model trains."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.names import line_names
from quizmind.errors import QuizmindError
from quizmind.formats.records import whole_number
from quizmind.formats.writers import as_json
from quizmind.questions import TYPE_NAMES, Bonus, Tossup, year_of
from quizmind.runtime import progress
from quizmind.runtime.files import scratch_beside
from quizmind.runtime.store import read_only
from quizmind.text.markup import plain
from quizmind.tossups.library import indexing
from quizmind.tossups.library.reading import Library, numbers_by_name
from quizmind.tossups.library.schema import FILE, TABLES, connect_for_writing
from quizmind.tossups.training.examples import Example

_LONGEST_NUMBER = 3  # digits. A longer id is a database's
_WORTH_A_PROCESS = 5000  # tossups and bonus parts


class LibraryBuilder:
    """Give it the questions, their cleaned texts and their answers, in turn, and later take the library."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._worker: subprocess.Popen[str] | None = None
        self._folder = self._cleanup.enter_context(
            scratch_beside(Path(tempfile.gettempdir(), "library"))
        )
        self._folder.mkdir(mode=0o700)
        with self._writing() as database:
            database.executescript(TABLES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.kill()
            self._worker.wait()
        self._cleanup.close()

    def add_questions(self, questions: Sequence[Tossup | Bonus]) -> None:
        """They are numbered from 0, which their examples' families must match."""
        whole = (
            (n, _source(q), json.dumps(as_json(q), default=int)) for n, q in enumerate(questions)
        )
        details = (
            (n, q.category, q.subcategory, whole_number(q.difficulty), _year(q), q.set)
            for n, q in enumerate(questions)
        )
        with self._writing() as database:
            database.executemany("INSERT INTO questions VALUES (?, ?, ?)", map(_storable, whole))
            database.executemany(
                "INSERT INTO details VALUES (?, ?, ?, ?, ?, ?)", map(_storable, details)
            )

    def add_texts(self, examples: Sequence[Example]) -> None:
        rows = (
            (at, e.family, e.type == "tossup", e.text, f"{plain(e.line)} {e.page}")
            for at, e in enumerate(examples)
            if e.type != "note"
        )
        with self._writing() as database:
            database.executemany("INSERT INTO cleaned VALUES (?, ?, ?, ?, ?)", map(_storable, rows))
        self._start("texts", len(examples))

    def add_answers(self, answers: AnswerSet, examples: Sequence[Example]) -> None:
        """The same examples, now labelled."""
        numbers = numbers_by_name(answers)
        kept = [numbers[answer.name] for answer in answers.answers]
        labels = [(number, answers[number].spoken) for number in kept]
        rows = (
            (at, *labels[e.label], json.dumps(line_names(e.line))) for at, e in enumerate(examples)
        )
        self._wait()
        with self._writing() as database:
            database.executemany("INSERT INTO labels VALUES (?, ?, ?, ?)", map(_storable, rows))
            database.execute(
                "INSERT INTO asked SELECT question, answer, is_tossup FROM cleaned JOIN labels USING (id) ORDER BY id"
            )
        self._start("clues", len(examples))

    def library(self, answers: AnswerSet) -> Library:
        """Its scratch folder lasts for as long as it does."""
        self._wait()
        library = Library(
            self._cleanup.enter_context(closing(read_only(self._folder / FILE))), answers
        )
        weakref.finalize(library, self._cleanup.pop_all().close)
        return library

    def _start(self, step: str, size: int) -> None:
        if size < _WORTH_A_PROCESS:
            indexing.run(step, self._folder)
            return
        command = [
            sys.executable,
            "-P",
            "-m",
            indexing.__name__,
            step,
            str(self._folder),
            str(os.getpid()),
        ]
        # In a process group of its own, so that Ctrl-C reaches only this process, which then ends it.
        self._worker = subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def _wait(self) -> None:
        if not self._worker:
            return
        if self._worker.poll() is None:
            progress.say("Waiting for the search index and the cards")
        _, errors = self._worker.communicate()
        if self._worker.returncode:
            raise self._failure(errors.strip().rpartition("\n")[2] or "its process was stopped")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(connect_for_writing(self._folder)) as database, database:
                yield database
        except sqlite3.OperationalError as error:
            raise self._failure(str(error)) from error

    def _failure(self, cause: str) -> QuizmindError:
        return QuizmindError(
            f"{self._folder.parent}: the library of questions couldn't be made there ({cause}). "
            "Free some space, set TMPDIR to another folder, or give --no-library."
        )


def _storable(row: Sequence[object]) -> list[object]:
    """Text from a program may hold half of a surrogate pair, which SQLite refuses."""
    return [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in row]


def _source(question: Tossup | Bonus) -> str:
    """As in "2019 ACF Fall, Packet 3, tossup 5". Without a set, it is the file's name and the place."""
    if not question.set:
        return re.split(r"[/\\]", question.place)[-1]
    packet = f"packet {question.packet}" if question.packet.isdecimal() else question.packet
    is_numbered = question.id.isdecimal() and len(question.id) <= _LONGEST_NUMBER
    number = f"{TYPE_NAMES[type(question)]} {question.id}" if is_numbered else ""
    return ", ".join(dict.fromkeys(filter(None, [question.set, packet, number])))


def _year(question: Tossup | Bonus) -> int | None:
    """A packet's set is its file's name, such as "2014-scop-novice"."""
    return whole_number(question.year) or year_of(re.sub("[-_]", " ", question.set))
