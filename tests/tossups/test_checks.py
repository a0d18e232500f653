import json
from pathlib import Path

import pytest

import quizmind
from quizmind import Bonus, Tossup
from quizmind.questions import BonusPart
from quizmind.tossups.checks import tossup as checks
from quizmind.tossups.checks.report import overview

HARD = "This man was born in Hanover County (“HAN-oh-ver”) during a wet April."
STOCK = "This Kentucky Whig was called the Great Compromiser."
END = "For 10 points, name this senator."


@pytest.fixture(scope="module")
def model():
    past = [
        Tossup(
            f"This man owned farm number {n}, and raised {n} mules on it every year. {STOCK}",
            "Henry Clay",
            set="Old Open",
        )
        for n in range(6)
    ]
    return quizmind.train(["starter", *past], "retrieval")


def test_a_sound_tossup(model):
    [result] = quizmind.check(model, [Tossup(f"{HARD} {STOCK} {END}", "Henry <u>Clay</u>")])
    assert result.flags == []
    assert result.characters_with_guides - result.characters == len(" (“HAN-oh-ver”)")
    assert 11 < result.buzz_word <= 19
    assert result.clues[1].uses >= 6
    assert result.clues[1].nearest[0].source == "Old Open"


def test_a_stock_clue_too_early_and_out_of_order(model, monkeypatch):
    monkeypatch.setattr(checks, "_FEWEST_QUESTIONS", 0)
    [result] = quizmind.check(model, [Tossup(f"{STOCK} {HARD} {END}", "Henry <u>Clay</u>")])
    assert [flag[:15] for flag in result.flags] == ["Clue 1 is stock", "Clue 1 looks ea"]


def test_a_right_guess_that_does_not_stay_right(model):
    text = "This Great Compromiser. She wrote Pride and Prejudice, Emma, Persuasion and Mansfield Park, and created Mr. Darcy."
    [result] = quizmind.check(model, [Tossup(text, "Henry Clay")])
    assert result.first_right_word <= 3
    assert result.right_from_word is None


def test_answers_that_appear_or_repeat(model):
    questions = [
        Tossup(
            "These gases fill signs. Neon is one. Name them.",
            "<u>noble gas</u>es [accept <u>neon</u> until read]",
        ),
        Tossup("These wolves hunt. Name them.", "gray <u>wolf</u>"),
        Bonus("", (BonusPart("Group 18.", "the Noble Gases"),)),
    ]
    flags = [result.flags for result in quizmind.check(model, questions)]
    assert flags == [
        ["The answer repeats that of bonus 1."],
        ['Clue 1 contains the answer, "wolf".'],
    ]


@pytest.mark.parametrize("name", ["retrieval", "bow"])
def test_the_three_reports(trained, run, tmp_path, name):
    packet, page = tmp_path / "<p>.txt", tmp_path / "report.html"
    packet.write_text(f"1. <script>x</script> {STOCK} {END}\nANSWER: Henry Clay\n")
    folder = trained(name)[1]
    assert "Tossup 1: Henry Clay" in run("check", folder, packet).out
    assert (
        json.loads(run("check", folder, packet, "--json", "--html", page).out)[0]["trace"][-1][
            "word"
        ]
        == "senator."
    )
    assert "&lt;script&gt;" in page.read_text()
    assert "<script" not in page.read_text()


def test_repeats_under_other_names(model):
    results = quizmind.check(model, Path(__file__).with_name("repeats.txt"))
    flags = [[flag.rpartition(" of ")[2] for flag in r.flags if "repeats" in flag] for r in results]
    assert flags == [["tossup 4."], [], [], ["tossup 1."], ["bonus 1."], ["bonus 2."], ["bonus 2."]]


def test_an_answer_that_the_model_lacks_is_pointed_out(model):
    known, unknown = quizmind.check(model, [Tossup(STOCK, "Henry Clay"), Tossup(STOCK, "Zorb")])
    assert "doesn't know this answer" in " ".join(overview(unknown))
    assert "doesn't know" not in " ".join(overview(known))
