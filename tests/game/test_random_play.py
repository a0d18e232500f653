"""Random actions by anybody, at random times."""

import json
import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from practice import TEAMS, Practice, Scripted

from quizmind import Bonus, QuizmindError, Tossup
from quizmind.game import actions
from quizmind.game.records import records
from quizmind.game.scoresheet import as_csv
from quizmind.game.seats import HOST
from quizmind.game.settings import Settings
from quizmind.game.tossup import TossupRound
from quizmind.game.views import host_view, own_view
from quizmind.questions import BonusPart

# Every word is unique, so that a leak shows. "secret" is in each answer line, and nobody says it.
TOSSUPS = [
    Tossup(
        f"t{n}w0 t{n}w1 t{n}w2 (*) t{n}w3 t{n}w4 t{n}w5",
        f"<u>Oslo</u> secret{n}t [prompt on Norway]",
    )
    for n in range(8)
]
BONUSES = [
    Bonus(
        f"b{n}w0",
        tuple(
            BonusPart(f"b{n}w{2 * p + 1} b{n}w{2 * p + 2}", f"<u>Oslo</u> secret{n}b{p}", 5 + 5 * p)
            for p in range(3)
        ),
    )
    for n in range(12)
]


def random_action(rng, practice):
    current, person = practice.room.round, rng.choice([0, 2, 3, 4, 5, 9])
    number = current.number - (rng.random() < 0.1)
    turn = current.answering.turn - (rng.random() < 0.1) if current.answering else 0
    earlier = rng.choice(practice.room.match.rounds[-3:])
    name = rng.choice([*TEAMS, "Eve"])
    weights = {
        actions.Buzz(number): 8,
        actions.Answer(turn, rng.choice(["Oslo", "Norway", "Rome", ""])): 25,
        actions.Presence(rng.random() < 0.7): 2,
        actions.Knock(name): 1,
        actions.Admit(
            rng.choice([0, 2, 3, 4, 5, 9]),
            name,
            rng.choice(["Red", "Blue", ""]),
            rng.random() < 0.9,
        ): 2,
        actions.Remove(rng.choice([3, 9])): 0.3,
        actions.Pause(rng.random() < 0.2): 4,
        actions.Next(number): 8,
        actions.Skip(number): 0.3,
        actions.Overrule(earlier.number, rng.randrange(3), rng.random() < 0.5): 3,
        actions.Configure(Settings(bounces=rng.random() < 0.5, voice=rng.random() < 0.3)): 1,
        actions.Spoke(number, current.reading.phrase.start, rng.randrange(9)): 2,
    }
    [action] = rng.choices(list(weights), list(weights.values()))
    return HOST if isinstance(action, actions.ByHost) and rng.random() < 0.8 else person, action


def plain_scores(match):
    """From the rulings alone, by the usual rules."""
    scores, winners = Counter(), {}
    for played in match.rounds:
        if isinstance(played, TossupRound):
            for order, attempt in enumerate([] if played.is_skipped else played.attempts):
                if attempt.right:
                    scores[attempt.side] += 15 if attempt.at <= 3 else 10
                    winners[played] = attempt.side
                    break
                scores[attempt.side] -= 5 if order == 0 and attempt.at < 6 else 0
        elif winners.get(played.tossup) == played.side:
            for part in range(3):
                rights = [
                    attempt for attempt in played.attempts if attempt.at == part and attempt.right
                ]
                if rights:
                    scores[rights[0].side] += 5 + 5 * part
    return {side: score for side, score in scores.items() if score}


def check_nothing_is_early(practice):
    room, allowed = practice.room, set()
    for played in room.match.rounds:
        allowed |= {word.text for word in played.reading.words[: played.reading.read]}
        if isinstance(played, TossupRound):
            assert not (played.is_revealed and played.people_are_in)
            allowed |= {f"secret{TOSSUPS.index(played.question)}t"} if played.is_revealed else set()
        else:
            assert not played.answering or played.clue == played.settled
            allowed |= {
                f"secret{BONUSES.index(played.question)}b{p}" for p in range(played.settled)
            }
    host = host_view(room)
    assert room.table.settings.voice or not host["phrase"]
    sent = json.dumps(
        [practice.view, host | {"phrase": None}, [own_view(room, seat) for seat in room.seats]]
    )
    sent += as_csv(room.match, room.seats).decode()
    assert set(re.findall(r"[tb]\d+w\d|secret\w+", sent)) <= allowed


@pytest.mark.parametrize("seed", range(30))
def test_random_play(seed):
    rng = random.Random(seed)
    model = rng.choice([None, Scripted("Oslo", 5), Scripted("Rome", 2)])
    practice = Practice(model, teams=TEAMS, tossups=TOSSUPS, bonuses=BONUSES)
    room, match = practice.room, practice.room.match
    while current := room.round:
        read, holder, due = current.reading.read, current.answering, room.due
        if due is not None and rng.random() < 0.4:
            practice.tick()
        else:
            practice.now += rng.expovariate(5)
            person, action = random_action(rng, practice)
            with suppress(QuizmindError):
                room.apply(person, action, practice.now)
            if isinstance(action, actions.Buzz):
                assert current.reading.read == read
                assert not holder or current.answering is holder
        assert {side: score for side, score in match.scores().items() if score} == plain_scores(
            match
        )
        if isinstance(current, TossupRound) and current is room.round:
            assert sum(bool(own_view(room, seat)["turn"]) for seat in room.seats) == bool(
                current.answering
            )
            assert len({attempt.side for attempt in current.attempts}) == len(current.attempts)
            assert current.is_revealed or current.reading.read <= read + 1
        check_nothing_is_early(practice)
    assert len(match.asked) == len(TOSSUPS)
    assert any(played.attempts for played in match.rounds)
    assert all(
        record.finished is None or record.finished.won == (record.finished.points > 0)
        for record in records(match).values()
    )
