"""Adding real games to their players' histories."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time

from quizmind.coach.history import History
from quizmind.coach.history_file import transaction
from quizmind.coach.players import Player, Roster, name_key
from quizmind.coach.recording import save_tossup
from quizmind.coach.results import Finished
from quizmind.coach.saved_games import SavedGames
from quizmind.coach.seating import Seating, forget_unused_seats
from quizmind.data.games import Game, Heard
from quizmind.errors import QuizmindError
from quizmind.formats.packets.qbj import Seat
from quizmind.runtime import progress
from quizmind.runtime.progress import counted


@dataclass
class Imported:
    added: int = 0  # games
    corrected: int = 0
    unchanged: int = 0
    new_players: list[str] = field(default_factory=list)
    new_teams: list[str] = field(
        default_factory=list
    )  # for players who were here, as in "Ada for Grant"

    def __str__(self) -> str:
        counts = [f"Added {counted(self.added, 'game')}"]
        counts += [f"corrected {self.corrected:,}"] if self.corrected else []
        counts += [f"{self.unchanged:,} there already"] if self.unchanged else []
        sentences = [", ".join(counts)]
        if self.new_players:
            sentences.append(f"New players: {', '.join(self.new_players)}")
        if self.new_teams:
            sentences.append(
                f"Taken to be playing for another team too: {', '.join(self.new_teams)}"
            )
        return f"{'. '.join(sentences)}."


def import_games(
    history: History,
    games: Sequence[Game],
    teams: Sequence[str] = (),
    day: date | None = None,
    as_strangers: bool = False,
) -> Imported:
    """With ``teams``, only their players. Without ``day``, a new game is dated by its file.

    With ``as_strangers``, nobody on a new team is taken for a player who is here already.
    """
    present = sorted({team for game in games for team in game.teams})
    if lacking := [team for team in teams if name_key(team) not in map(name_key, present)]:
        raise QuizmindError(
            f'no team in these games is called "{lacking[0]}". Choose among {", ".join(present)}.'
        )
    if day and day > date.today():
        raise QuizmindError(f"{day} is still to come. Give the day that the games were played.")
    wanted, imported = set(map(name_key, teams or present)), Imported()
    with transaction(history.path) as database:
        before, seating = Roster(database).players(), Seating(database, as_strangers)
        for game in sorted(games, key=lambda game: game.saved):
            if not wanted.isdisjoint(map(name_key, game.teams)):
                _import(database, seating, game, wanted, day, imported)
        forget_unused_seats(database)
        _note_players(before, Roster(database).players(), imported)
    return imported


def _import(
    database: sqlite3.Connection,
    seating: Seating,
    game: Game,
    wanted: set[str],
    day: date | None,
    imported: Imported,
) -> None:
    saved = SavedGames(database)
    earlier = saved.earlier_copy(game)
    if earlier and saved.goes_on_after(game, earlier.number):
        progress.warn(f"{game.name}: it was saved partway through {earlier.name}, which is kept")
        imported.unchanged += 1
        return
    was = saved.results(earlier.number) if earlier else None
    expected = saved.players(earlier.number) if earlier else set()
    kept = wanted | set(map(name_key, earlier.teams if earlier else ()))
    teams = [team for team in game.teams if name_key(team) in kept]
    moment = (datetime.combine(day, time(12)) if day else game.saved).astimezone(UTC)
    when = f"{moment:%Y-%m-%d %H:%M:%S}" if day or not earlier else None
    number = saved.start(game, teams, earlier, when)
    players = seating.players(
        [seat for seat in game.seats if seat.team in teams], game.seats, expected
    )
    for at, heard in enumerate(game.tossups):
        for seat in filter(players.__contains__, heard.seats):
            key = f"game {number} {at} {seat.team} {seat.player}"
            save_tossup(database, key, players[seat], heard.tossup, _result(heard, seat))
            saved.claim(number, key, seat.team)
    if was is None:
        imported.added += 1
    elif was == saved.results(number):
        imported.unchanged += 1
    else:
        imported.corrected += 1


def _result(heard: Heard, seat: Seat) -> Finished:
    own = [buzz for who, buzz in heard.buzzes if who == seat]
    rights = [heard.reading.words_by(buzz.word) for _, buzz in heard.buzzes if buzz.points > 0]
    return Finished(
        words=len(heard.reading),
        buzz_word=heard.reading.words_by(own[-1].word) if own else None,
        given=None,
        won=any(buzz.points > 0 for buzz in own),
        points=sum(buzz.points for buzz in own),
        heard=min(rights, default=None),
    )


def _note_players(before: Sequence[Player], after: Sequence[Player], imported: Imported) -> None:
    teams = {player.name: player.teams for player in before}
    for player in after:
        if player.name not in teams:
            imported.new_players.append(player.name)
        earlier = teams.get(player.name, player.teams[:1])
        imported.new_teams += [
            f"{player.name} for {team}" for team in player.teams if team not in earlier
        ]
