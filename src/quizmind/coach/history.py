"""One player's finished tossups and bonus parts, and the cards that they have marked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

import platformdirs

from quizmind.coach.history_file import bring_up_to_date, transaction
from quizmind.coach.players import Roster
from quizmind.coach.results import Finished, Played, PlayedPart, bonus_totals, split_by, totals
from quizmind.coach.saved_games import SavedGames
from quizmind.errors import QuizmindError
from quizmind.questions import Tossup
from quizmind.runtime.places import Source

Mark = Literal["known", "unwanted"]


class MarkedCard(NamedTuple):
    answer: str
    clue: str
    mark: Mark


class ExportedCard(NamedTuple):
    note: str  # its identity in Anki
    answer: str
    clue: str


def default_history() -> Path:
    return platformdirs.user_data_path("quizmind") / "history.sqlite"


def opened_history(path: Source | None, player: str | None) -> "History | None":
    """For reading. Nothing is made where nobody has played yet."""
    if Path(path or default_history()).exists():
        return History(Path(path or default_history()), player)
    if path or player:
        raise QuizmindError(
            f"{path or default_history()}: there is no history there yet. Play a match, or import a game."
        )
    return None


class History:
    def __init__(self, path: Path, player: str | None = None) -> None:
        """Without a name, it is the first player's."""
        self.path = path
        bring_up_to_date(path)
        with self.roster() as roster:
            self.player = roster.called(player)

    def of(self, player: str | None) -> "History":
        return History(self.path, player)

    @contextmanager
    def roster(self) -> Iterator[Roster]:
        with transaction(self.path) as database:
            yield Roster(database)

    @contextmanager
    def games(self) -> Iterator[SavedGames]:
        with transaction(self.path) as database:
            yield SavedGames(database)

    def played(self) -> list[Played]:
        """Oldest first."""
        rows = self._rows(
            """SELECT question, answer_line, category, subcategory, question_set,
                date(played_at, 'localtime'), words, buzz_word, given, won, points, heard
            FROM tossups WHERE player = ? ORDER BY played_at, rowid"""
        )
        return [
            Played(
                Tossup(text, line, category=category, subcategory=subcategory, set=name),
                Finished(*finished),
                day,
            )
            for text, line, category, subcategory, name, day, *finished in rows
        ]

    def bonus_parts(self) -> list[PlayedPart]:
        """Oldest first."""
        rows = self._rows(
            """SELECT question, answer_line, category, given, won, points
            FROM bonus_parts WHERE player = ? ORDER BY played_at, rowid"""
        )
        return [PlayedPart(*row) for row in rows]

    def by_category(self) -> list[dict[str, Any]]:
        groups, parts = split_by(self.played(), "category"), self.bonus_parts()
        names = sorted({*groups, *(part.category.partition(" - ")[0] for part in parts)})
        return [
            {"category": name, **totals(groups.get(name, [])), **bonus_totals(parts, name)}
            for name in names
        ]

    def missed(self) -> list[Tossup]:
        """Tossups that the player lost the last time they came up, latest first."""
        latest: dict[str, Played] = {}
        for played in reversed(self.played()):
            latest.setdefault(played.tossup.text, played)
        return [played.tossup for played in latest.values() if not played.finished.won]

    def mark(self, answer: str, clue: str, mark: Mark | None) -> None:
        """None takes a mark back."""
        with transaction(self.path) as database:
            card = [self.player.id, answer, clue]
            database.execute("DELETE FROM marks WHERE (player, answer, clue) = (?, ?, ?)", card)
            if mark:
                database.execute("INSERT INTO marks VALUES (?, ?, ?, ?)", [*card, mark])

    def marked(self) -> list[MarkedCard]:
        rows = self._rows(
            "SELECT answer, clue, mark FROM marks WHERE player = ? ORDER BY rowid DESC"
        )
        return [MarkedCard(*row) for row in rows]

    def exported(self) -> list[ExportedCard]:
        """Those of all players, who may share an Anki collection."""
        with transaction(self.path) as database:
            return [ExportedCard(*row) for row in database.execute("SELECT * FROM exported")]

    def note_exported(self, cards: Sequence[ExportedCard]) -> None:
        with transaction(self.path) as database:
            database.executemany("INSERT OR REPLACE INTO exported VALUES (?, ?, ?)", cards)

    def _rows(self, query: str) -> list[Any]:
        with transaction(self.path) as database:
            return database.execute(query, [self.player.id]).fetchall()
