"""Filling in a library's full-text index, clues and confusions.

It takes two steps, since the first can run while the answers are still being grouped. For a large
set, each runs in a process of its own:

    python -m quizmind.tossups.library.indexing STEP FOLDER PARENT_PID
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
from quizmind.tossups.library.schema import connect_for_writing
from quizmind.tossups.library.statements import statements
from quizmind.tossups.library.worth import recency


def index_texts(database: sqlite3.Connection) -> None:
    database.executemany(
        "INSERT INTO search (rowid, text, answer, origin) VALUES (?, ?, ?, ?)", _searched(database)
    )
    database.execute("INSERT INTO search (search) VALUES ('optimize')")
    weights = WordWeights.of(text for (text,) in database.execute("SELECT text FROM cleaned"))
    database.execute("INSERT INTO word_weights VALUES (?)", [weights.packed()])
    spelling = Spelling(weights)
    for number, text in database.execute("SELECT id, text FROM cleaned WHERE is_tossup"):
        found = [list(filter(spelling.is_sound, statements(each))) for each in text.split("\n")]
        database.execute("INSERT INTO statements VALUES (?, ?)", [number, json.dumps(found)])


def find_clues(database: sqlite3.Connection) -> None:
    weights = WordWeights.unpacked(
        database.execute("SELECT packed FROM word_weights").fetchone()[0]
    )
    confusions = Confusions(weights)
    for answer, own, pasts in _by_answer(database):
        clues = distinct_clues(pasts, weights, own.fits)
        rows = [(answer, *clue[:3], clue.uses.tobytes()) for clue in clues]
        database.executemany("INSERT INTO clues VALUES (NULL, ?, ?, ?, ?, ?)", rows)
        confusions.add(answer, [sentence for past in pasts for sentence in past.sentences])
    database.executemany("INSERT INTO confusions VALUES (?, ?)", confusions.pairs())


STEPS = {"texts": index_texts, "clues": find_clues}


def run(step: str, folder: Path) -> None:
    with closing(connect_for_writing(folder)) as database, database:
        STEPS[step](database)


def _searched(database: sqlite3.Connection) -> Iterator[tuple[int, str, str, str]]:
    rows = database.execute(
        """SELECT question, group_concat(text, ' '), group_concat(line, ' '), "set"
        FROM cleaned JOIN details ON details.id = question GROUP BY question"""
    )
    return ((question, fold(text), fold(line), fold(name)) for question, text, line, name in rows)


def _by_answer(database: sqlite3.Connection) -> Iterator[tuple[int, OwnAnswer, list[Past]]]:
    """Each answer that has had a tossup, with its tossups and bonus parts."""
    years = [year or 0 for (year,) in database.execute("SELECT year FROM details ORDER BY id")]
    recent = recency(np.array(years)).tolist()
    rows = database.execute(
        """SELECT answer, spoken, names, question, text, found
        FROM labels JOIN cleaned USING (id) LEFT JOIN statements USING (id)
        WHERE text != '' ORDER BY answer, id"""
    )
    for (answer, spoken), group in groupby(rows, itemgetter(0, 1)):
        pasts, names = [], set()
        for _, _, listed, question, text, found in group:
            names.update(json.loads(listed))
            pasts.append(
                Past(question, text.split("\n"), json.loads(found or "[]"), recent[question])
            )
        if any(past.is_tossup for past in pasts):
            yield answer, OwnAnswer(spoken, names), pasts


if __name__ == "__main__":
    end_with(int(sys.argv[3]))
    run(sys.argv[1], Path(sys.argv[2]))
