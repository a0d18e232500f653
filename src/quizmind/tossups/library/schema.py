"""A library's tables. They are part of the model folder's format."""

import sqlite3
from pathlib import Path

FILE = "library.sqlite"

TABLES = """
CREATE TABLE questions (id INTEGER PRIMARY KEY, source TEXT, json TEXT);  -- as `convert` writes
CREATE TABLE details (
    id INTEGER PRIMARY KEY, category TEXT, subcategory TEXT, difficulty INTEGER, year INTEGER, "set" TEXT
);
-- A row for each tossup and each bonus part, with its answer's number in the model.
CREATE TABLE asked (question INTEGER, answer INTEGER, is_tossup INTEGER);
CREATE VIRTUAL TABLE search USING fts5 (text, answer, origin, content = '', columnsize = 0);
CREATE TABLE word_weights (packed BLOB);
CREATE TABLE clues (
    id INTEGER PRIMARY KEY, answer INTEGER, text TEXT, is_card INTEGER, source INTEGER, uses BLOB
);
CREATE INDEX clues_by_answer ON clues (answer);
CREATE TABLE confusions (answer INTEGER, other INTEGER);
CREATE INDEX confusions_by_answer ON confusions (answer);

-- What the indexing works from. It is in a file of its own, which isn't kept.
CREATE TABLE work.cleaned (
    id INTEGER PRIMARY KEY, question INTEGER, is_tossup INTEGER, text TEXT, line TEXT
);
CREATE INDEX work.cleaned_by_question ON cleaned (question);
CREATE TABLE work.statements (id INTEGER PRIMARY KEY, found TEXT);
CREATE TABLE work.labels (id INTEGER PRIMARY KEY, answer INTEGER, spoken TEXT, names TEXT);
CREATE INDEX work.labels_by_answer ON labels (answer);
"""


def connect_for_writing(folder: Path) -> sqlite3.Connection:
    """The folder is scratch, so nothing in it needs to survive a crash."""
    database = sqlite3.connect(folder / FILE)
    database.execute("ATTACH ? AS work", [str(folder / "work.sqlite")])
    for name in ("main", "work"):
        database.executescript(f"PRAGMA {name}.synchronous = OFF; PRAGMA {name}.journal_mode = OFF")
    return database
