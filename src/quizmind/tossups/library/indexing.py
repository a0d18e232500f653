"""Filling in a library's full-text index, clues and confusions.

For a large set, this runs in a process of its own while the model trains:

    python -m quizmind.tossups.library.indexing FOLDER PARENT_PID
"""

import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from quizmind.runtime.processes import end_with
from quizmind.text.words import fold
from quizmind.tossups.library.clues import Past, distinct_clues
from quizmind.tossups.library.confusions import Confusions
from quizmind.tossups.library.matching import WordWeights
from quizmind.tossups.library.proofing import OwnAnswer, Spelling
from quizmind.tossups.library.schema import WORD, connect_for_writing
from quizmind.tossups.library.worth import recency


def index(folder: Path) -> None:
    with closing(connect_for_writing(folder)) as database, database:
        database.executemany(
            "INSERT INTO search (rowid, text, answer, origin) VALUES (?, ?, ?, ?)",
            _searched(database),
        )
        database.execute("INSERT INTO search (search) VALUES ('optimize')")
        weights = WordWeights.of(text for (text,) in database.execute("SELECT text FROM cleaned"))
        packed = np.array(list(weights.weights.items()), WORD).tobytes()
        database.execute("INSERT INTO word_weights VALUES (?)", [packed])
        _add_clues(database, weights)


def _searched(database: sqlite3.Connection) -> Iterator[tuple[int, str, str, str]]:
    rows = database.execute(
        """SELECT id, group_concat(text, ' '), group_concat(line, ' '), "set"
        FROM cleaned JOIN details ON id = question GROUP BY id"""
    )
    return ((question, fold(text), fold(line), fold(name)) for question, text, line, name in rows)


def _add_clues(database: sqlite3.Connection, weights: WordWeights) -> None:
    years = dict(database.execute("SELECT id, coalesce(year, 0) FROM details"))
    recent = dict(zip(years, recency(np.array(list(years.values()))).tolist(), strict=True))
    spoken = dict(database.execute("SELECT answer, name FROM names"))
    spelling, confusions = Spelling(weights), Confusions(weights)
    rows = database.execute(
        "SELECT answer, question, is_tossup, text, names FROM cleaned WHERE text != '' ORDER BY answer, rowid"
    )
    for answer, group in groupby(rows, itemgetter(0)):
        _, questions, are_tossups, texts, names = zip(*group, strict=True)
        if not any(are_tossups):
            continue
        pasts = [
            Past(question, bool(is_tossup), text.split("\n"), recent[question])
            for question, is_tossup, text in zip(questions, are_tossups, texts, strict=True)
        ]
        own = OwnAnswer(
            spoken[answer], (name for listed in set(names) for name in json.loads(listed))
        )

        def is_fit(text: str, own: OwnAnswer = own) -> bool:
            return own.fits(text) and spelling.is_sound(text)

        database.executemany(
            "INSERT INTO clues VALUES (NULL, ?, ?, ?, ?, ?)",
            [
                (answer, *clue[:3], clue.uses.tobytes())
                for clue in distinct_clues(pasts, weights, is_fit)
            ],
        )
        confusions.add(answer, [sentence for past in pasts for sentence in past.sentences])
    database.executemany("INSERT INTO confusions VALUES (?, ?)", confusions.pairs())


if __name__ == "__main__":
    end_with(int(sys.argv[2]))
    index(Path(sys.argv[1]))
