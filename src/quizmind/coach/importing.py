"""Adding real games to their players' histories."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from quizmind.answers.names import line_name
from quizmind.coach.history import History, save_tossup
from quizmind.coach.history_file import transaction
from quizmind.coach.players import Roster, name_key
from quizmind.coach.results import Finished
from quizmind.data.games import Game, Heard
from quizmind.errors import QuizmindError
from quizmind.formats.packets.qbj import Seat
from quizmind.runtime.store import short_hash
from quizmind.text.words import words

_OPENING = 5  # words


@dataclass
class Imported:
    """The counts are of a player's tossups, so each tossup counts once for everyone who heard it."""

    games: int = 0
    added: int = 0
    corrected: int = 0
    unchanged: int = 0
    new_players: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = [f"{self.added:,} results added"]
        counts += [f"{self.corrected:,} corrected"] if self.corrected else []
        counts += [f"{self.unchanged:,} there already"] if self.unchanged else []
        players = f" New players: {', '.join(self.new_players)}." if self.new_players else ""
        return f"Read {self.games:,} game{'' if self.games == 1 else 's'}: {', '.join(counts)}.{players}"


def import_games(
    history: History, games: Sequence[Game], team: str | None = None, when: datetime | None = None
) -> Imported:
    """With a ``team``, only its players. Without ``when``, a game is dated by its file."""
    teams = sorted({seat.team for game in games for seat in game.seats})
    wanted = [name for name in teams if not team or name_key(name) == name_key(team)]
    if not wanted:
        raise QuizmindError(
            f'no team in these games is called "{team}". Choose among {", ".join(teams)}.'
        )
    imported = Imported(len(games))
    with transaction(history.path) as database:
        roster = Roster(database)
        before = {player.id for player in roster.players()}
        for game in sorted(games, key=lambda game: game.saved):
            players = _seated(roster, [seat for seat in game.seats if seat.team in wanted])
            moment = f"{(when or game.saved).astimezone(UTC):%Y-%m-%d %H:%M:%S}"
            for heard in game.tossups:
                for seat in filter(players.__contains__, heard.seats):
                    _save(
                        database, heard, seat, players[seat], moment, imported, redates=bool(when)
                    )
        imported.new_players = [
            player.name for player in roster.players() if player.id not in before
        ]
    return imported


def _seated(roster: Roster, seats: Sequence[Seat]) -> dict[Seat, int]:
    players: dict[Seat, int] = {}
    for team in dict.fromkeys(seat.team for seat in seats):
        names = [seat.player for seat in seats if seat.team == team]
        found = roster.seat(team, names, taken=set(players.values()))
        players |= {Seat(team, name): player for name, player in found.items()}
    return players


def _save(
    database: sqlite3.Connection,
    heard: Heard,
    seat: Seat,
    player: int,
    moment: str,
    imported: Imported,
    redates: bool,
) -> None:
    """A player hears a tossup once, so a second copy of the game can only correct the first."""
    key = _identity(heard, seat)
    finished = _result(heard, seat)
    earlier = database.execute(
        "SELECT played_at, buzz_word, won, points FROM tossups WHERE id = ?", [key]
    ).fetchone()
    if not earlier:
        imported.added += 1
    elif earlier[1:] == (finished.buzz_word, finished.won, finished.points):
        imported.unchanged += 1
    else:
        imported.corrected += 1
    save_tossup(
        database,
        key,
        player,
        heard.tossup,
        finished,
        earlier[0] if earlier and not redates else moment,
    )


def _identity(heard: Heard, seat: Seat) -> str:
    """The same in any copy of the game and the packet, whatever their files' names and formats."""
    teams = sorted({name_key(each.team) for each in heard.seats})
    tossup = "".join(words(f"{heard.reading.heard(_OPENING)} {line_name(heard.tossup.answer)}"))
    return (
        f"game {short_hash(json.dumps([teams, *map(name_key, seat), heard.number, tossup])):016x}"
    )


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
