"""A room with a clock, a history file and people watching. All of it runs on the event loop."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from quizmind.answers.judging import KnowsAnswers
from quizmind.coach.recording import Record, save_records
from quizmind.errors import QuizmindError
from quizmind.game import actions
from quizmind.game.opponent import Opponent, next_action
from quizmind.game.records import records
from quizmind.game.room import Room
from quizmind.game.seats import HOST, OPPONENT
from quizmind.game.settings import Settings
from quizmind.game.views import host_view, own_view, shared_view
from quizmind.questions import Bonus, Tossup
from quizmind.web.rooms.dealing import Dealer
from quizmind.web.rooms.thinking import Thinking

SCREEN = -1  # the person of a window that the host opens for everybody to look at

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_CODE_LENGTH = 16  # 79 bits


@dataclass(eq=False)
class Watcher:
    """One connection. Only the newest view waits for it, so a slow one holds nobody up."""

    person: int
    view: str = ""
    is_last: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, view: str) -> None:
        if view != self.view and not self.is_last:
            self.view = view
            self.changed.set()

    def send_away(self, reason: str) -> None:
        self.show(json.dumps({"gone": reason}))
        self.is_last = True


class LiveRoom:
    def __init__(self, settings: Settings, history: Path, *, is_open: bool) -> None:
        self.room, self.is_open, self._history = Room(settings), is_open, history
        self.key = secrets.token_urlsafe(16)  # the host's
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self.screen_token = secrets.token_urlsafe(16)
        self.people = {self.screen_token: SCREEN}  # by token
        self.watchers: set[Watcher] = set()
        self.used_at = time.monotonic()
        self._new_people = count(OPPONENT + 1)
        self._lock = asyncio.Lock()  # first come, first served
        self._timer: asyncio.TimerHandle | None = None
        self._ticks: set[asyncio.Task[None]] = set()
        self._thinking = Thinking(self.room, None)
        self._dealer: Dealer | None = None
        self._asked: list[Tossup | Bonus] = []  # in earlier matches
        self._records: dict[str, Record] = {}  # of this match, as they last stood
        self._unsaved: dict[str, Record] = {}
        self._unsaved_because = ""
        self._is_closed = False

    async def apply(self, person: int, action: actions.Action) -> None:
        is_ruling = isinstance(action, actions.Overrule | actions.Admit)
        await self._change(
            lambda now: self.room.apply(person, action, now), may_alter_past=is_ruling
        )

    async def knock(self, knock: actions.Knock) -> str:
        """It gives the token by which this person is known from now on."""
        person, token = next(self._new_people), secrets.token_urlsafe(16)
        await self.apply(person, knock)
        self.people[token] = person
        return token

    async def start(
        self, dealer: Dealer, opponent: Opponent | None, knowledge: KnowsAnswers | None
    ) -> None:
        tossups, bonuses = await self._deal(dealer)

        def begin(now: float) -> None:
            asked = self._all_asked()
            self.room.apply(HOST, actions.Start(tossups, bonuses, bool(opponent)), now)
            self.room.table.knowledge, self._dealer, self._asked = knowledge, dealer, asked
            self._thinking.stop()
            self._thinking = Thinking(self.room, opponent)

        await self._change(begin)

    async def admit(self, admit: actions.Admit) -> None:
        """Somebody who comes late may have met the questions that were drawn."""
        await self.apply(HOST, admit)
        if self.room.round and self._dealer and not self._dealer.is_packet and admit.history:
            tossups, bonuses = await self._deal(self._dealer)
            await self.apply(HOST, actions.Redeal(tossups, bonuses))

    async def arrive(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        await self.apply(watcher.person, actions.Presence(True))

    async def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        if all(other.person != watcher.person for other in self.watchers):
            await self.apply(watcher.person, actions.Presence(False))

    def close(self) -> None:
        self._is_closed = True
        self._thinking.stop()
        for watcher in self.watchers:
            watcher.send_away("The host has closed the room.")

    def _all_asked(self) -> list[Tossup | Bonus]:
        match = self.room.match
        return [*self._asked, *(each.question for each in (match.rounds if match else ()))]

    async def _deal(self, dealer: Dealer) -> tuple[list[Tossup], list[Bonus]]:
        players = [seat.history for seat in self.room.seats.players() if seat.history]
        return await asyncio.to_thread(dealer.deal, self._history, players, self._all_asked())

    async def _change(self, change: Callable[[float], None], may_alter_past: bool = False) -> None:
        """Results are saved before anybody is shown them, so a kill loses none that was seen."""
        async with self._lock:
            if self._is_closed:
                return
            self.used_at, before = time.monotonic(), self._progress()
            change(self.used_at)
            if may_alter_past or self._progress() != before:
                await self._save()
            self._publish()
            self._thinking.keep_up()
            self._set_timer()

    def _progress(self) -> object:
        """It is the same after a word or a buzz, which need no saving."""
        current = self.room.round
        return current and (
            current.number,
            len(current.attempts),
            current.is_done,
            len(current.hearers),
        )

    async def _save(self) -> None:
        before, self._records = self._records, records(self.room.match) if self.room.match else {}
        self._unsaved |= {key: new for key, new in self._records.items() if before.get(key) != new}
        try:
            if self._unsaved:
                await asyncio.to_thread(save_records, self._history, self._unsaved)
        except QuizmindError as error:
            self._unsaved_because = f"Results will be saved once this is mended: {error}"
        else:
            self._unsaved, self._unsaved_because = {}, ""

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if (due := self.room.due) is not None:
            self._timer = asyncio.get_running_loop().call_later(due - time.monotonic(), self._wake)

    def _wake(self) -> None:
        task = asyncio.create_task(self._change(self._tick))
        self._ticks.add(task)  # the loop itself keeps only a weak reference
        task.add_done_callback(self._ticks.discard)

    def _tick(self, now: float) -> None:
        current, due = self.room.round, self.room.due
        if current and due is not None and due <= now:
            action = next_action(current, self._thinking.about(current))
            self.room.apply(OPPONENT, action or actions.Tick(), now)

    def _publish(self) -> None:
        room = self.room
        shared = json.dumps(shared_view(room, time.monotonic()))  # once, for all
        for watcher in self.watchers:
            seat = room.seats.of(watcher.person)
            if watcher.person in room.seats.waiting:
                watcher.show(json.dumps({"waiting": True}))
            elif not seat and watcher.person != SCREEN:
                watcher.send_away("The host has taken you out of this room.")
            else:
                own = {"you": own_view(room, seat) if seat else None}
                if watcher.person == HOST:
                    own["host"] = host_view(room) | {
                        "problem": self._unsaved_because or self._thinking.problem
                    }
                watcher.show(f'{{"room": {shared}, {json.dumps(own)[1:]}')
