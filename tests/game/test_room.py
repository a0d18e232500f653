import csv
import json
from dataclasses import replace

import pytest
from practice import BONUS, TEAMS, TOSSUP, Practice, Scripted

from quizmind import Bonus, QuizmindError, Rules, Tossup
from quizmind.coach.history import History
from quizmind.coach.recording import questions_met, save_records
from quizmind.game import actions
from quizmind.game.opponent import Thought
from quizmind.game.records import records
from quizmind.game.scoresheet import as_csv
from quizmind.game.seats import HOST
from quizmind.game.settings import Settings
from quizmind.game.views import host_view
from quizmind.questions import BonusPart
from quizmind.tossups.guesser import Decision
from quizmind.tossups.levels import LEVELS

WINS = "4, Ada buzz, Ada: Henry VIII"


@pytest.mark.parametrize(
    ("script", "model", "scores"),
    [
        ("3, Ada buzz, Ada: Henry VIII", None, [15]),
        (WINS, None, [10]),
        ("4, Ada buzz, Ada: Henry, Ada: the eighth", None, [10]),
        ("4, Ada buzz, Ada: Henry, Ada: ", None, [-5]),
        ("4, Ada buzz, wait", None, [-5]),
        ("6, Ada buzz, Ada: Zog", None, [0]),
        ("2, Ada buzz, Ada: Zog, overrule 0", None, [15]),
        ("wait", Scripted("Henry VIII", 2), [0, 15]),
        ("2, Ada buzz, Ada: Henry VIII", Scripted("Henry VIII", 2), [15, 0]),  # people get the tie
        (WINS, Scripted("Zog", 2), [10, -5]),
        ("4, Ada buzz, Ada: Zog", Scripted("Zog", 2), [0, -5]),  # only the first wrong buzz is a neg
        ("1, Ada buzz, Ada: Zog, wait", Scripted("Henry VIII", 2), [-5, 10]),
        ("1, Ada buzz, Ada: Zog, wait, overrule 0", Scripted("Henry VIII", 2), [15, 0]),
        ("1, Ada buzz, Ada: Henry VIII, overrule 0, wait", Scripted("Henry VIII", 2), [-5, 10]),
        ("1, Ada buzz, Ada: Henry VIII, overrule 0, skip", Scripted("Henry VIII", 2), [-5, 0]),
        ("wait, overrule 0", Scripted("Henry VIII", 2), [0, -5]),
        ("3, overrule 0", Scripted("Zog", 2), [0, 15]),
        ("wait", Scripted("Henry VIII", 99), [0, 10]),
        ("wait", Scripted("Henry VIII", 2, trained=True), [0, 0]),
        ("3, skip", Scripted("Zog", 2), [0, 0]),
    ],
)  # fmt: skip
def test_scoring_alone(script, model, scores):
    assert list(Practice(model).play(script).scores.values()) == scores


@pytest.mark.parametrize(
    ("script", "scores"),
    [
        ("2, Cy buzz, Ada buzz, Ada: Henry VIII, Cy: Henry VIII", [0, 15, 0]),
        ("2, Ada buzz, Ben: Henry VIII, wait", [-5, 0, 0]),  # whoever buzzed must answer
        ("2, Ada buzz, Ada: Zog, Ben buzz, Ben: Henry VIII, wait", [-5, 0, 0]),
        ("2, Ada buzz, Ada: Zog, 1, Cy buzz, Cy: Zog, 1, Dee buzz, Dee: Henry VIII", [-5, 0, 10]),
        ("2, Ada buzz, Ada: Zog, Cy buzz, overrule 0, Cy: Henry VIII", [15, 0, 0]),
        (f"{WINS}, next, Cy: Nile, Ben: Nile, Ada: Seine", [30, 0, 0]),
        (f"{WINS}, next, Ben: Po, Ada: Seine, overrule 0", [30, 0, 0]),
        (f"{WINS}, next, Ben: Nile, skip", [20, 0, 0]),
        (f"{WINS}, next, wait", [10, 0, 0]),
    ],
)  # fmt: skip
def test_scoring_in_teams(script, scores):
    practice = Practice(teams=TEAMS, bonuses=[BONUS]).play(script)
    assert practice.scores == dict(zip(["Red", "Blue", "Dee"], scores, strict=True))


def test_a_missed_part_bounces_to_the_next_side():
    practice = Practice(teams=TEAMS, bonuses=[BONUS], bounces=True).play(f"{WINS}, next, Ada: Po")
    assert "Nile" not in json.dumps(practice.view)
    assert practice.play("Dee: Nile, Cy: Nile, Ben: Seine").scores == {
        "Red": 20,
        "Blue": 10,
        "Dee": 0,
    }


def test_the_opponent_plays_its_bonus():
    assert (
        Practice(Scripted("Henry VIII", 2), bonuses=[BONUS])
        .play("wait, next, wait")
        .scores["Opponent"]
        == 25
    )


def test_a_protest_moves_the_bonus():
    practice = Practice(teams=TEAMS, bonuses=[BONUS] * 2)
    first = practice.room.round.number
    practice.play(
        "2, Cy buzz, Cy: Tudor, 2, Ada buzz, Ada: Henry VIII, next, Ada: Nile, Ada: Seine, next, 1"
    )
    practice.host(actions.Overrule(first, 0, True))
    assert practice.scores == {"Red": 0, "Blue": 15, "Dee": 0}
    assert practice.play("wait, next, Cy: Nile").scores["Blue"] == 25


def test_the_rules_and_the_packets_own_values_count():
    uneven = Bonus(
        "Rivers:", (BonusPart("In Egypt.", "Nile", 5), BonusPart("In Paris.", "Seine", 15))
    )

    def score(**rules):
        practice = Practice(
            tossups=[Tossup("one (+) two (*) three four", "Henry VIII")],
            bonuses=[uneven],
            rules=Rules(**rules),
        )
        return practice.play("1, Ada buzz, Ada: Henry VIII, next, Ada: Loire, Ada: Seine").scores[
            "Ada"
        ]

    assert [score(), score(superpower=30, bonus=7)] == [20 + 15, 30 + 7]


@pytest.mark.parametrize(
    ("answers", "points"), [("Ada: tin", 30), ("Ada: gold, Ada: , Ada: tin", 10)]
)
def test_a_30_20_10_falls_in_value(answers, points):
    falling = Bonus(
        "Name the metal.",
        (BonusPart("(30) It cries. (20) It coats cans. (10) It is Sn.", "tin", 30),),
    )
    practice = Practice(bonuses=[falling]).play(f"{WINS}, next, {answers}")
    assert (practice.scores["Ada"], practice.room.round.is_done) == (10 + points, True)


def test_new_rules_count_from_the_next_question():
    practice = Practice().play(WINS)
    practice.host(actions.Configure(Settings(Rules(correct=12))))
    assert practice.play(f"next, {WINS}").scores == {"Ada": 22}


@pytest.mark.parametrize(("words", "score"), [(2, 15), (4, -5)])
def test_the_judge_knows_when_the_power_mark_has_passed(words, score):
    tossup = Tossup(TOSSUP.text, "<u>Mars</u> [accept <u>Ares</u> before the power mark]")
    assert Practice(tossups=[tossup]).play(f"{words}, Ada buzz, Ada: Ares").scores == {"Ada": score}


def test_the_judge_sees_the_whole_question():
    tossup = Tossup("One two three. Name this novel.", "Jane Eyre")
    assert Practice(tossups=[tossup]).play("2, Ada buzz, Ada: Eyre").scores == {"Ada": -5}


@pytest.mark.parametrize(("script", "text"), [("4, Ada buzz", "Henry"), (f"{WINS}, next", "Nile")])
def test_an_answer_sent_twice_counts_once(script, text):
    practice = Practice(bonuses=[BONUS]).play(script)
    answer = actions.Answer(practice.room.round.answering.turn, text)
    practice.host(answer)
    if not practice.room.round.answering:
        practice.tick()
    before = practice.view
    practice.host(answer)
    assert practice.view == before


@pytest.mark.parametrize(
    "action",
    [actions.Pause(True), actions.Skip(1), actions.Next(1), actions.Overrule(1, 0, True), actions.Configure(Settings()),
     actions.Remove(3), actions.Admit(2, "Ada"), actions.End(), actions.Start([TOSSUP]), actions.Spoke(1, 0, 9)],
)  # fmt: skip
def test_only_the_host_runs_the_room(action):
    practice = Practice(teams=TEAMS)
    with pytest.raises(QuizmindError, match="Only the host"):
        practice.room.apply(practice.people["Ada"], action, 0)


def test_a_buzz_that_was_held_up_is_dropped_and_none_is_backdated():
    practice = Practice(speed=60).play("5")
    practice.host(actions.Buzz(1, words=1))
    assert not practice.room.round.answering
    practice.host(actions.Buzz(1, words=3))
    assert practice.play("Ada: Henry VIII").scores == {"Ada": 10}


def test_a_pause_stops_the_clock_and_the_buzzers():
    practice = Practice(teams=TEAMS).play("2")
    due = practice.room.due
    practice.host(actions.Pause(True))
    assert (practice.play("Ada buzz").room.round.answering, practice.room.due) == (None, None)
    practice.now += 60
    practice.host(actions.Pause(False))
    assert practice.room.due == pytest.approx(due + 60)


def test_a_room_that_everybody_has_left_pauses():
    practice = Practice(teams={"Ada": ""})
    practice.host(actions.Presence(False))
    assert not practice.room.is_paused
    practice.room.apply(2, actions.Presence(False), 0)
    assert practice.room.is_paused


def test_a_player_on_a_new_phone_gets_their_seat_once_the_host_agrees():
    practice = Practice(teams=TEAMS).play("2, Dee buzz, Dee: Zog")
    with pytest.raises(QuizmindError, match="is called"):
        practice.room.apply(9, actions.Knock("DEE"), 0)
    practice.room.apply(practice.people["Dee"], actions.Presence(False), 0)
    practice.room.apply(9, actions.Knock("DEE"), 0)
    with pytest.raises(QuizmindError, match="hasn't let you in"):
        practice.room.apply(9, actions.Buzz(1), 0)
    assert host_view(practice.room)["waiting"][0]["is_back"]
    practice.host(actions.Admit(9, "Dee"))
    assert practice.scores["Dee"] == -5
    assert not practice.room.can_buzz(practice.room.seats.of(9))
    assert practice.room.seats.of(practice.people["Dee"]) is None


def test_a_removed_player_loses_the_buzz():
    practice = Practice(teams=TEAMS).play("2, Dee buzz")
    practice.host(actions.Remove(practice.people["Dee"]))
    assert practice.play("Cy buzz, Cy: Henry VIII").scores == {"Red": 0, "Blue": 15}


def test_the_text_follows_the_hosts_voice():
    tossup = Tossup("This small river, which is blue, flows north.", "Nile")
    practice = Practice(tossups=[tossup], voice=True)
    assert host_view(practice.room)["phrase"] is None
    assert host_view(practice.play("1").room)["phrase"] == {
        "start": 0,
        "words": ["This", "small", "river,"],
    }
    assert "small" not in json.dumps(practice.view)
    practice.host(actions.Spoke(1, 0, 3))
    started = practice.now
    assert practice.play("2").now == started
    assert practice.room.due > started + 2  # it waits for the phrase to be finished
    practice.host(actions.Spoke(1, 0, 4))
    assert (practice.play("1").now, host_view(practice.room)["phrase"]["start"]) == (started, 3)
    assert host_view(practice.play("Ada buzz").room)["phrase"] is None


@pytest.mark.parametrize("level", LEVELS)
def test_the_opponent_buzzes_where_replay_says(level):
    tossup, model = Tossup(" ".join(["word"] * 60), "Rome"), Scripted("Rome", 7)
    decisions = LEVELS[level].apply(model.decide([" ".join(["word"] * n) for n in range(1, 61)]))
    attempts = Practice(model, tossups=[tossup], level=level).play("wait").room.round.attempts
    assert [attempt.at for attempt in attempts] == [
        n for n, d in enumerate(decisions, 1) if d.buzz
    ][:1]


def test_a_slow_opponent_is_late_and_the_room_does_not_wait():
    practice = Practice(Scripted("Henry VIII", 1))
    practice.thoughts[TOSSUP] = thought = Thought()
    practice.play("4").opponent.think(TOSSUP, thought, lambda: 4)
    assert [attempt.at for attempt in practice.play("wait").room.round.attempts] == [4]


def test_weaker_levels_are_later_and_know_less():
    decisions = [Decision("Rome", 1, True)] * 50
    assert [d.buzz for d in type(LEVELS["full"])(0, 8).apply(decisions)].index(True) == 8
    known = [
        sum(bool(level.recalls(Decision(f"answer {n}", 1, True)).answer) for n in range(1000))
        for level in LEVELS.values()
    ]
    assert known == pytest.approx([450, 650, 850, 1000], abs=50)


def test_each_player_gets_their_own_history(tmp_path):
    history = History(tmp_path / "h")
    with history.roster() as roster:
        players = {name: roster.add(name) for name in TEAMS}
    other = replace(TOSSUP, text="seven eight nine")
    practice = Practice(teams=TEAMS, tossups=[TOSSUP, other], bonuses=[BONUS], histories=players)
    for script in [
        "2, Cy buzz, Cy: Zog, 1, Ada buzz, Ada: Tudor, wait",
        "overrule 1",
        "next, Ben: Nile, Ada: Po",
        "next, 1, skip",
    ]:
        save_records(history.path, records(practice.play(script).room.match))

    def totals(name):
        return [
            (
                row["category"],
                row["tossups"],
                row["points"],
                row["bonus_parts"],
                row["bonus_points"],
            )
            for row in history.of(name).by_category()
        ]

    assert totals("Ada") == [("Geography", 0, 0, 2, 10), ("History", 1, 15, 0, 0)]
    assert totals("Ben") == [("Geography", 0, 0, 2, 10), ("History", 1, 0, 0, 0)]
    assert totals("Cy") == [("History", 1, -5, 0, 0)]
    assert (history.of("Ada").missed(), history.of("Cy").missed(), history.played()) == (
        [],
        [TOSSUP],
        [],
    )
    assert [
        met.players for met in questions_met(history.path, list(players.values())).values()
    ] == [4] * 3
    with pytest.raises(QuizmindError, match="writes to that history"):
        practice.host(actions.Admit(HOST, "Coach", history=players["Ada"]))


def test_somebody_who_was_away_missed_nothing():
    practice = Practice(teams=TEAMS).play("wait")
    practice.room.apply(practice.people["Dee"], actions.Presence(False), 0)
    assert len(records(practice.play("next, wait").room.match)) == 4 + 3


def test_the_scoresheet():
    practice = Practice(teams={"=Ada": "Red", "Cy": ""}, tossups=[TOSSUP] * 3, bonuses=[BONUS])
    practice.play(
        "2, Cy buzz, Cy: @Zog, 1, =Ada buzz, =Ada: Henry VIII, next, =Ada: Nile, wait, next, wait, next, skip"
    )
    rows = list(
        csv.reader(
            as_csv(practice.room.match, practice.room.seats).decode("utf-8-sig").splitlines()
        )
    )
    assert [",".join(row) for row in rows[1:]] == [
        "1,tossup,Henry VIII,History,Cy,Cy,2,'@Zog,wrong,-5",
        "1,tossup,Henry VIII,History,Red,'=Ada,3,Henry VIII,right,15",
        "1,bonus part 1,Nile,Geography,Red,'=Ada,,Nile,right,10",
        "1,bonus part 2,Seine,Geography,Red,,,,wrong,0",
        "2,tossup,Henry VIII,History,,,,,dead,0",
        "3,tossup,,,,,,,skipped,0",
        ",total,,,Red,,,,,25",
        ",total,,,Cy,,,,,-5",
    ]
    assert [
        (line["name"], line["powers"], line["negs"]) for line in practice.view["sheet"]["players"]
    ] == [("=Ada", 1, 0), ("Cy", 0, 1)]
