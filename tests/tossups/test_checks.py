import pytest

import quizmind
from quizmind import Bonus, Tossup
from quizmind.questions import BonusPart
from quizmind.text.words import terms
from quizmind.tossups.checks import order, report
from quizmind.tossups.checks.ease import Ease, shipped
from quizmind.tossups.checks.naming import own_answer_flags
from quizmind.tossups.checks.packets import Entry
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
        for n in range(8)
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
    monkeypatch.setattr(order, "FEWEST_QUESTIONS", 0)
    sound, faulty = (
        quizmind.check(model, [Tossup(f"{clues} {END}", "Henry <u>Clay</u>")])[0]
        for clues in (f"{HARD} {STOCK}", f"{STOCK} {HARD}")
    )
    assert (sound.flags, sound.unchecked) == ([], {})
    assert sorted(flag[:15] for flag in faulty.flags) == ["Clue 1 is stock", "Clue 1 looks ea"]


def test_a_giveaway_at_the_front_is_flagged_and_keeps_its_number(model):
    def flags(*clues):
        return quizmind.check(model, [Tossup(" ".join(clues), "Henry Clay")])[0].flags

    assert flags(END, HARD, STOCK) == [f"Clue 1 of 3 is the giveaway: “{END}”"]
    assert flags(END, HARD, "Clay ran.", HARD)[0].startswith("Clue 3 contains the answer, “Clay”")
    assert flags(HARD, STOCK, END, "He lost.") == []


def test_what_a_small_model_cannot_check_is_said(model):
    result = quizmind.check_set(model, [Tossup(f"{HARD} {STOCK} {END}", "Zorb")])
    [check] = result.tossups.values()
    assert check.checked == ["answer", "repeat", "clue", "reveal"]
    assert report.headline(result).endswith("no flags from the checks that ran.")
    assert report.gaps([check])[0].startswith(
        "Not checked for clue order and stock clues: 1 of 1 tossup, since the model knows"
    )


@pytest.mark.parametrize(
    ("text", "powered"),
    [
        (f"{STOCK} (*) {HARD} {END}", True),
        (f"{HARD} (*) {STOCK} {END}", False),
        (f"{HARD} {STOCK} {END}", None),
    ],
)
def test_whether_the_model_powers(model, text, powered):
    [result] = quizmind.check(model, [Tossup(text, "Henry Clay")])
    assert result.powered is powered
    assert ("before the power mark" in " ".join(overview(result))) == bool(powered)


def test_a_right_guess_that_does_not_stay_right(model):
    text = "This Great Compromiser. She wrote Pride and Prejudice, Emma, Persuasion and Mansfield Park, and created Mr. Darcy."
    [result] = quizmind.check(model, [Tossup(text, "Henry Clay")])
    assert result.first_right_word <= 3
    assert result.right_from_word is None


@pytest.mark.parametrize(
    ("line", "text", "said"),
    [
        ("gray <u>wolf</u>", "These wolves hunt.", "wolves"),
        ("Henry <u>Clay</u>", "This man's foes mocked Clay’s American System.", "Clay"),
        ("Henry Clay", "Clay's plan was this man's.", "Clay"),
        ("Charles <u>Darwin</u>", "This man inspired Darwinian medicine.", "Darwinian"),
        ("Karl Marx", "This thinker is read by Marxists.", "Marxists"),
        ("<u>photosynthesis</u>", "Photosynthetic algae use this process.", "Photosynthetic"),
        ("<u>mitosis</u>", "The mitotic spindle forms in this process.", "mitotic"),
        ("<u>Stoic</u>ism", "The Stoics founded this school.", "Stoics"),
        ("<u>France</u>", "This country saw the French Revolution.", "French"),
        ("<u>Lake</u> of the <u>Woods</u>", "This body of water is a lake, with woods.", None),
        ("Battle of Midway", "This battle was fought near Midway.", "Midway"),
        ("<u>World War II</u>", "This conflict, World War Two, ended in 1945.", "World War Two"),
        (
            "<u>ant</u>s [accept <u>Formicidae</u>]",
            "These insects are the Formicidae.",
            "Formicidae",
        ),
        ("Henry <u>Clay</u>", "This man collected clay pots.", None),
        ("Henry Clay", "This man admired Patrick Henry.", None),
        ("Stephen <u>King</u>", "This author quoted King Lear.", None),
        ("Robert <u>Frost</u>", "This poet wrote of frost on a pane.", None),
        ("Battle of <u>Midway</u>", "Midway through this battle a carrier sank.", None),
        ("<u>red</u> blood cells", "These cells are made in red marrow.", None),
        ("Great Barrier Reef", "This great formation lies off Queensland.", None),
        ("RNA polymerase", "This enzyme makes RNA.", None),
        ("<u>song</u>s", "These works date from the Song dynasty.", None),
        ("<u>point</u>s", "For 10 points, name these objects.", None),
        ("<u>diffusion</u>", "A difference in strength drives this process.", None),
        ("<u>US</u>", "This country gave us jazz.", None),
        ("<u>noble gas</u>es [accept <u>neon</u> until read]", "Neon is one of these.", None),
    ],
)
def test_the_answer_in_its_own_question(line, text, said):
    found = [flag.detail for flag in own_answer_flags(Entry(Tossup(text, line)))]
    assert [detail.split("“")[1].split("”")[0] for detail in found] == ([said] if said else [])


def test_a_bonus_may_name_an_answer_only_once_it_is_past():
    parts = (
        BonusPart("It reaches the sea at Le Havre.", "Seine"),
        BonusPart("The Seine's city.", "Paris"),
    )
    assert list(own_answer_flags(Entry(Bonus("Rivers.", parts)))) == []
    [flag] = own_answer_flags(Entry(Bonus("Rivers.", parts[::-1])))
    assert "the answer, “Seine”, before part 2" in flag.detail


def test_an_answer_that_the_model_lacks_is_pointed_out(model):
    known, unknown = quizmind.check(model, [Tossup(STOCK, "Henry Clay"), Tossup(STOCK, "Zorb")])
    assert "doesn't know this answer" in " ".join(overview(unknown))
    assert "doesn't know" not in " ".join(overview(known))


def test_ease_counts_agree_with_a_plain_count(model):
    item = Entry(Tossup(f"{STOCK} {END}", "Henry Clay")).items[0]
    scorer, answer = model.scorer, model.identify(item.mention)
    labels, clue = scorer.finder.index.clue_labels, "This Compromiser."
    holders = [at for at in range(len(labels)) if "compromis" in terms(scorer.past[at].text)]
    own = sum(labels[at] == answer for at in holders)
    found = Ease(model, item.mention, answer, END).features(clue)
    assert own >= 6
    assert found["same answer: best precision"] == pytest.approx(own / (len(holders) + 2))
    assert set(found) == set(shipped()["weights"])
