import sqlite3
from contextlib import closing

import pytest

from quizmind import Bonus, QuizmindError, Rules, Tossup
from quizmind.coach.anki import tossups_as_text
from quizmind.coach.history import History
from quizmind.game.match import Match
from quizmind.game.rounds import Opponent
from quizmind.questions import BonusPart
from quizmind.tossups.guesser import Decision
from quizmind.tossups.levels import LEVELS

TOSSUP = Tossup(
    "<b>one two (“TOO”) three (*)</b> four five six",
    "<u>Henry VIII</u> [prompt on <u>Henry</u> by asking “which?”]",
    category="History",
)
BONUS = Bonus("Rivers:", (BonusPart("In Egypt.", "Nile"), BonusPart("In Paris.", "Seine")))


class Scripted:
    """Says one answer, and buzzes from some word on."""

    def __init__(self, answer, word, trained=False):
        self.answer, self.word, self.trained = answer, word, trained

    def trained_on(self, text):
        return self.trained

    def decide(self, texts):
        return [
            Decision(
                "Nile" if "Egypt" in text else self.answer, 0.5, len(text.split()) >= self.word
            )
            for text in texts
        ]


@pytest.fixture
def play(tmp_path):
    def run(script, model=None, bonuses=(), tossup=TOSSUP, **rules):
        match = Match(
            [tossup] * 2,
            bonuses,
            model and Opponent(model, LEVELS["full"]),
            History(tmp_path / "h"),
            Rules(**rules),
        )
        for step in script.split(", "):
            if step.isdigit():
                for _ in range(int(step)):
                    match.act("word")
            else:
                match.act(*step.split(" ", 1))
        return match

    return run


@pytest.mark.parametrize(
    ("script", "model", "scores"),
    [
        ("3, buzz, answer Henry VIII", None, (15, 0)),
        ("4, buzz, answer Henry VIII", None, (10, 0)),
        ("4, buzz, answer Henry, answer the eighth", None, (10, 0)),
        ("4, buzz, answer Henry, answer ", None, (-5, 0)),
        ("6, buzz, answer Zog", None, (0, 0)),
        ("2, buzz, answer Zog, overrule", None, (15, 0)),
        ("6", Scripted("Henry VIII", 2), (0, 15)),
        ("4, buzz, answer Henry VIII", Scripted("Zog", 2), (10, -5)),
        ("4, buzz, answer Zog", Scripted("Zog", 2), (0, -5)),  # only the first wrong buzz is a neg
        ("1, buzz, answer Zog, 5, finish", Scripted("Henry VIII", 2), (-5, 10)),
        ("1, buzz, answer Zog, 5, finish, overrule", Scripted("Henry VIII", 2), (15, 0)),
        ("1, buzz, answer Henry VIII, overrule", Scripted("Henry VIII", 2), (-5, 10)),
        ("6, finish", Scripted("Henry VIII", 99), (0, 10)),
        ("6, finish", Scripted("Henry VIII", 2, trained=True), (0, 0)),
        ("3, skip", Scripted("Zog", 2), (0, 0)),
    ],
)
def test_scoring(play, script, model, scores):
    match = play(script, model)
    assert (match.score("you"), match.score("opponent")) == scores


def test_bonuses_go_to_the_tossups_winner(play):
    match = play(
        "4, buzz, answer Henry VIII, next, answer nile, answer Loire, overrule, next, skip",
        bonuses=[BONUS],
    )
    assert (match.score("you"), match.over) == (30, True)
    assert play("2, next", Scripted("Henry VIII", 2), [BONUS]).score("opponent") == 25


def test_the_rules_and_the_packets_own_values_count(play):
    tossup = Tossup("one (+) two (*) three four", "Henry VIII")
    uneven = Bonus(
        "Rivers:", (BonusPart("In Egypt.", "Nile", 5), BonusPart("In Paris.", "Seine", 15))
    )
    script = "1, buzz, answer Henry VIII, next, answer Loire, answer Seine"
    assert play(script, bonuses=[uneven], tossup=tossup).score("you") == 20 + 15
    assert (
        play(script, bonuses=[uneven], tossup=tossup, superpower=30, bonus=7).score("you") == 30 + 7
    )
    assert play("1, buzz, answer Zog", neg=0).score("you") == 0


@pytest.mark.parametrize(("words", "score"), [(2, 15), (4, -5)])
def test_the_judge_knows_when_the_power_mark_has_passed(play, words, score):
    tossup = Tossup(TOSSUP.text, "<u>Mars</u> [accept <u>Ares</u> before the power mark]")
    assert play(f"{words}, buzz, answer Ares", tossup=tossup).score("you") == score


def test_the_judge_sees_the_whole_question(play):
    tossup = Tossup("One two three. Name this novel.", "Jane Eyre")
    assert play("2, buzz, answer Eyre", tossup=tossup).score("you") == -5


def test_a_player_who_negged_cannot_buzz_again(play):
    with pytest.raises(QuizmindError, match="can't buzz"):
        play("1, buzz, answer Zog, buzz", Scripted("Zog", 99))


def test_weaker_levels_are_later_and_know_less():
    decisions = [Decision("Rome", 1, True)] * 50
    assert [d.buzz for d in type(LEVELS["full"])(0, 8).apply(decisions)].index(True) == 8
    known = [
        sum(bool(level.recalls(Decision(f"answer {n}", 1, True)).answer) for n in range(1000))
        for level in LEVELS.values()
    ]
    assert known == pytest.approx([450, 650, 850, 1000], abs=50)


def test_history_has_each_finished_tossup_once(play, tmp_path):
    play("3, buzz, answer Zog, overrule, next, 2, buzz, answer Zog")
    history = History(tmp_path / "h")
    assert history.by_category() == [
        {"category": "History", "tossups": 2, "won": 1, "negs": 1, "points": 10, "heard": 0.5}
    ]
    assert history.missed() == [TOSSUP]
    play("3, buzz, answer Henry VIII")
    assert history.missed() == []


def test_the_anki_export_keeps_text_as_text(tmp_path):
    history = History(tmp_path / "h")
    Match(
        [
            Tossup(
                "=1+1 <img src=x> <i>is</i>\tthis", "'); DROP TABLE tossups", category="Fine Arts"
            )
        ],
        [],
        None,
        history,
        Rules(),
    ).act("finish")
    assert (
        tossups_as_text(history.missed()).splitlines()[3]
        == '"\'=1+1 &lt;img src=x&gt; <i>is</i>\tthis"\t"&#x27;); DROP TABLE tossups"\t"Fine_Arts"'
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [("user_version = 9", "Upgrade"), ("application_id = 1", "isn't a play history")],
)
def test_other_databases_are_left_alone(tmp_path, change, message):
    History(tmp_path / "h")
    with closing(sqlite3.connect(tmp_path / "h")) as database:
        database.execute(f"PRAGMA {change}")
    with pytest.raises(QuizmindError, match=message):
        History(tmp_path / "h")
