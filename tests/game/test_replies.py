"""The opponent after a prompt, and on a rebound."""

import pytest
from practice import BONUS, Practice, Scripted

import quizmind
from quizmind import Tossup, starter
from quizmind.game.replies import Reply, replies_to, still_open
from quizmind.game.rounds import Attempt
from quizmind.tossups.levels import LEVELS

PAST = [
    Tossup("This king married Anne Boleyn and met Francis at the Field of the Cloth of Gold.", "Henry [or Henry VIII]"),
    Tossup("This king was beaten at Pavia, and met Henry at the Field of the Cloth of Gold.", "Francis I"),
]  # fmt: skip
GOLD = "This king was at the Field of the Cloth of Gold."


@pytest.fixture(scope="module")
def model():
    return quizmind.train([*quizmind.read(starter.TOSSUPS)[:12], *PAST], "retrieval")


def attempts(practice):
    return [(attempt.given, attempt.right) for attempt in practice.room.round.attempts]


def test_when_prompted_it_gives_a_fuller_name(model):
    asked = Tossup("Boleyn.", "<u>Henry VIII</u> [prompt on <u>Henry</u>]")
    assert model.decide([asked.text])[0].answer == "Henry"
    assert attempts(Practice(model, tossups=[asked]).play("wait")) == [("Henry VIII", True)]


def test_with_nothing_fuller_a_prompt_ends_as_wrong():
    assert attempts(Practice(Scripted("Henry", 2)).play("wait")) == [("Henry", False)]


def test_on_a_rebound_it_gives_its_next_answer(model):
    best, second, *_ = (each.answer for each in replies_to(GOLD, model, LEVELS["full"]))
    practice = Practice(model, tossups=[Tossup(GOLD, second)]).play(
        f"1, Ada buzz, Ada: {best}, wait"
    )
    assert attempts(practice) == [(best, False), (second, True)]


def test_with_no_other_answer_it_keeps_quiet():
    practice = Practice(Scripted("Zog", 3), teams={"Ada": "Red", "Cy": "Blue"})
    assert attempts(practice.play("1, Ada buzz, Ada: zog, wait")) == [("zog", False)]


def test_so_it_does_when_a_bonus_bounces():
    practice = Practice(Scripted("Zog", 99), bonuses=[BONUS], bounces=True)
    practice.play("1, Ada buzz, Ada: Henry VIII, next, Ada: Nile, Ada: Zog, wait")
    assert attempts(practice) == [("Nile", True), ("Zog", False), ("", False)]


@pytest.mark.parametrize(
    ("given", "was_prompted", "is_open"),
    [
        ("emily bronte", False, False),
        ("Bronte", False, False),
        ("Bronte", True, True),
        ("Charlotte Bronte", True, True),
        ("Jane Austen", False, True),
    ],
)
def test_what_a_wrong_answer_rules_out(given, was_prompted, is_open):
    attempt = Attempt("Red", None, given, False, 1, was_prompted)
    assert bool(still_open([Reply("Emily Brontë")], [attempt], "This author wrote")) == is_open
