"""Writing what players met and how it went into their histories."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from quizmind.coach.history_file import transaction
from quizmind.coach.players import Player, Roster
from quizmind.coach.results import AnsweredPart, Finished
from quizmind.questions import Bonus, Tossup
from quizmind.runtime.store import short_hash
from quizmind.text.markup import plain
from quizmind.text.words import words
from quizmind.tossups.training.examples import part_texts, whole_text


class Record(NamedTuple):
    """One question for one seat. Until it is finished, it says only that they met it."""

    player: Player | None  # None for a seat without a history
    question: Tossup | Bonus
    finished: Finished | None = None
    parts: tuple[AnsweredPart, ...] = ()


class Met(NamedTuple):
    players: int
    last: str  # a time, as the history has it


def identity(question: Tossup | Bonus | str) -> int:
    """The same for copies that differ only in markup, letter case or punctuation."""
    text = question if isinstance(question, str) else whole_text(question)
    return short_hash(" ".join(words(plain(text)))) >> 1  # SQLite's integers have a sign


def save_records(path: Path, records: Mapping[str, Record]) -> None:
    """All at once. A key that was saved before is replaced, as after an overruling."""
    with transaction(path) as database:
        database.execute("BEGIN IMMEDIATE")
        roster = Roster(database)
        players = {r.player.id: r.player for r in records.values() if r.player}
        numbers = {number: roster.again(player).id for number, player in players.items()}
        for key, (player, question, finished, parts) in records.items():
            for table in ("met", "tossups", "bonus_parts"):
                database.execute(f"DELETE FROM {table} WHERE id = ?", [key])
            if not player:
                continue
            number = numbers[player.id]
            database.execute(
                "INSERT INTO met (id, player, question) VALUES (?, ?, ?)",
                [key, number, identity(question)],
            )
            if isinstance(question, Bonus):
                _save_parts(database, key, number, question, parts)
            elif finished:
                save_tossup(database, key, number, question, finished)


def questions_met(path: Path, players: Sequence[Player]) -> dict[int, Met]:
    """By identity. Imported games, and matches from version 0.2, have only their tossups to go by."""
    counts: Counter[int] = Counter()
    last: dict[int, str] = {}
    with transaction(path) as database:
        for player in players:
            number = [Roster(database).again(player).id]
            rows = database.execute(
                "SELECT question, played_at FROM met WHERE player = ?", number
            ).fetchall()
            others = database.execute(
                """SELECT question, played_at FROM tossups
                WHERE player = ? AND id NOT IN (SELECT id FROM met)""",
                number,
            )
            rows += [(identity(text), time) for text, time in others]
            counts.update({key for key, _ in rows})
            for key, time in rows:
                last[key] = max(time, last.get(key, ""))
    return {key: Met(count, last[key]) for key, count in counts.items()}


def save_tossup(
    database: sqlite3.Connection, key: str, player: int, tossup: Tossup, finished: Finished
) -> None:
    about = [tossup.set, tossup.category, tossup.subcategory, tossup.text, tossup.answer]
    database.execute(
        """INSERT OR REPLACE INTO tossups (
            id, player, question_set, category, subcategory, question, answer_line,
            words, buzz_word, given, won, points, heard
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [key, player, *about, *finished],
    )


def _save_parts(
    database: sqlite3.Connection, key: str, player: int, bonus: Bonus, parts: Sequence[AnsweredPart]
) -> None:
    about, texts = [key, player, bonus.set, bonus.category, bonus.subcategory], part_texts(bonus)
    database.executemany(
        """INSERT INTO bonus_parts (
            id, player, question_set, category, subcategory, question, answer_line, part, given, won, points
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [[*about, texts[each.part], bonus.parts[each.part].answer, *each] for each in parts],
    )
