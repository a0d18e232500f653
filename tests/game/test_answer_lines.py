import json

import pytest
from practice import Practice

from quizmind import Bonus
from quizmind.game.answer_lines import main_answer, shown_line
from quizmind.questions import BonusPart
from quizmind.rules.read_aloud import ReadAloud


@pytest.mark.parametrize(
    "line",
    [
        "<u>Blue Nile</u> [accept but DO NOT REVEAL Abbay]",
        "Blue Nile (prompt on, but do not reveal, Abbay)",
        "Blue Nile [prompt on Abbay; don’t reveal this]",
        "Blue Nile (Abbay is fine, but do not reveal it)",
        "Blue Nile [or Abbay, without revealing that]",
        "Blue Nile; accept, but do not otherwise reveal, Abbay",
        "Blue Nile - DO NOT READ the alternate, Abbay",
        "Blue Nile (do NOT accept or otherwise reveal Abbay)",
        "Blue Nile [Note to moderator: Abbay comes up next]",
        "Blue Nile [Moderator: accept Abbay, but do not say it aloud]",
    ],
)
def test_what_the_moderator_is_to_keep_back(line):
    assert shown_line(line).text == "Blue Nile"


@pytest.mark.parametrize(
    ("line", "main"),
    [("Nile [or Iteru] <Jo, Geography>", "Nile"), ("(type 2) diabetes (or T2D)", "(type 2) diabetes"),
     ("[Joseph] Maurice Ravel", "[Joseph] Maurice Ravel"), ("Samuel [Langhorne] Clemens", "Samuel [Langhorne] Clemens"),
     ("“Do Not Go Gentle into That Good Night” [prompt on part]", "“Do Not Go Gentle into That Good Night”"),
     ("The Moderator's Tale", "The Moderator's Tale"), ("x < y", "x < y"), ("-1 [accept minus one]", "-1")],
)  # fmt: skip
def test_main_answers(line, main):
    assert main_answer(line).text == main


@pytest.mark.parametrize(
    "note",
    [
        "Note to moderator: do not reveal the prompt on part one.",
        "<em>Note: do not reveal alternative answers to part 1.</em>",
        "[Moderator: Do not reveal the alternate answers]",
        "NOTE TO MODERATOR: Thanks for reading! Also, please don’t read the prompts to the teams.",
        "Do not read this question to Lincoln A. Do not reveal the alternates.",
        "(Do not reveal the alternate answers.)",
        "Moderator: do not reveal Abbay.",
    ],
)
def test_a_note_is_not_read_and_is_obeyed(note):
    bonus = Bonus(
        f"{note} Name rivers.",
        (BonusPart("In Ethiopia.", "Blue Nile [or Abbay]"), BonusPart("Its local name.", "Abay")),
    )
    practice = Practice(bonuses=[bonus]).play("4, Ada buzz, Ada: Henry VIII, next, Ada: Po")
    assert practice.view["round"]["leadin"] == ["Name", "rivers."]
    assert practice.view["round"]["clues"][0]["answer"] == [("Blue Nile", 0)]
    assert "Abbay" not in json.dumps(practice.play("wait").view)


def test_an_answer_that_would_spoil_the_next_part_waits_for_the_end():
    bonus = Bonus(
        "Rivers.",
        (
            BonusPart("In Ethiopia.", "Blue Nile [do not reveal this answer if missed]"),
            BonusPart("In Egypt.", "Nile"),
        ),
    )
    practice = Practice(bonuses=[bonus]).play("4, Ada buzz, Ada: Henry VIII, next, Ada: Po")
    assert "Nile" not in json.dumps(practice.view)
    assert "Blue Nile" in json.dumps(practice.play("wait").view)


@pytest.mark.parametrize(
    "clue",
    ["Voters do not reveal their answers to pollsters in this effect.", "Do not read this letter, he tells her.",
     'A sign here says, "Do not reveal the answer."', "Never read any part of this book, warns its preface."],
)  # fmt: skip
def test_clues_about_secrets_are_read(clue):
    assert ReadAloud(f"It is old. {clue}").text == f"It is old. {clue}"


def test_a_tossups_note_covers_its_answer_line():
    assert (
        shown_line(
            "Nile [or Iteru]", "Note to moderator: do not reveal the alternate. Name it."
        ).text
        == "Nile"
    )
    assert shown_line("Nile [or Iteru]", "Maps do not reveal its source.").text == "Nile [or Iteru]"
