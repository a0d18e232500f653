"""The SQLite file that holds every player's history, and its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quizmind.errors import QuizmindError

_APPLICATION_ID = 0x717A6D64  # "qzmd"

# The statements that lead to each format version. A new file takes the same steps as an old one.
_STEPS = [
    [
        """CREATE TABLE tossups (
            id TEXT PRIMARY KEY,
            played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            question_set TEXT NOT NULL,
            category TEXT NOT NULL,
            question TEXT NOT NULL,
            answer_line TEXT NOT NULL,
            words INTEGER NOT NULL,
            buzz_word INTEGER,  -- NULL if the player didn't buzz
            given TEXT,
            won INTEGER NOT NULL,
            points REAL NOT NULL
        )""",
        f"PRAGMA application_id = {_APPLICATION_ID}",
    ],
    [
        "CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE)",
        "INSERT INTO players VALUES (1, 'Player 1')",  # whoever plays without giving a name
        "ALTER TABLE tossups ADD COLUMN player INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE tossups ADD COLUMN subcategory TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE tossups ADD COLUMN heard INTEGER",
        "ALTER TABLE tossups ADD COLUMN game INTEGER",  # NULL unless it was imported
        "ALTER TABLE tossups ADD COLUMN team TEXT",
        "CREATE INDEX tossups_by_game ON tossups (game)",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, played_at TEXT NOT NULL,
            round TEXT NOT NULL, buzzes TEXT NOT NULL, teams TEXT NOT NULL, left_out TEXT NOT NULL
        )""",
        "CREATE INDEX tossups_by_player ON tossups (player)",
        # Who is meant by each name in imported games.
        """CREATE TABLE seats (
            team TEXT NOT NULL, name TEXT NOT NULL, player INTEGER NOT NULL, PRIMARY KEY (team, name)
        )""",
        """CREATE TABLE marks (
            player INTEGER NOT NULL, answer TEXT NOT NULL, clue TEXT NOT NULL, mark TEXT NOT NULL,
            PRIMARY KEY (player, answer, clue)
        )""",
        "CREATE TABLE exported (note TEXT PRIMARY KEY, answer TEXT NOT NULL, clue TEXT NOT NULL)",
        """CREATE TABLE bonus_parts (
            id TEXT NOT NULL, part INTEGER NOT NULL, player INTEGER NOT NULL,
            played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            question_set TEXT NOT NULL, category TEXT NOT NULL, subcategory TEXT NOT NULL,
            question TEXT NOT NULL, answer_line TEXT NOT NULL,
            given TEXT NOT NULL, won INTEGER NOT NULL, points REAL NOT NULL, PRIMARY KEY (id, part)
        )""",
        "CREATE INDEX bonus_parts_by_player ON bonus_parts (player)",
        # Every question that was begun in a room, even if it was then skipped.
        """CREATE TABLE met (
            id TEXT PRIMARY KEY, player INTEGER NOT NULL, question INTEGER NOT NULL,
            played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
        )""",
        "CREATE INDEX met_by_player ON met (player)",
    ],
]
FORMAT_VERSION = len(_STEPS)


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """All of its changes are kept, or none."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            yield database
    except sqlite3.DatabaseError as error:
        raise QuizmindError(
            f"{path}: the history can't be used ({error}). Give --history another file."
        ) from error


def bring_up_to_date(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with transaction(path) as database:
        if _version(database, path) == FORMAT_VERSION:
            return
        database.execute("BEGIN IMMEDIATE")  # and look again, since another process may be at it
        for step in _STEPS[_version(database, path) :]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _version(database: sqlite3.Connection, path: Path) -> int:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    (owner,), (version,) = (
        database.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
    )
    if owner != _APPLICATION_ID:
        raise QuizmindError(
            f"{path}: this database isn't a play history. Give --history another file."
        )
    if version > FORMAT_VERSION:
        raise QuizmindError(
            f"{path}: the history has format version {version}, and this quizmind reads "
            f"up to {FORMAT_VERSION}. Upgrade quizmind."
        )
    return int(version)
