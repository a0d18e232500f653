import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmind.answers.canonical import Answer
from quizmind.answers.grouping import group_answers
from quizmind.answers.names import Mention
from quizmind.answers.titles import wikipedia_title
from quizmind.answers.words.tokens import respelled_words, tokenize
from quizmind.text.markup import Styled

DRUM = "This author created Oskar Matzerath, who shatters glass in Danzig in The Tin Drum."
FILLER = [Mention(f"answer {n}", "", f"This thing{n} is unlike thing{n + 100}.") for n in range(30)]


def groups(*mentions):
    answers, labels = group_answers([Mention(*mention) for mention in mentions] + FILLER)
    assert [answers.find(Mention(*mention)) for mention in mentions] == labels[
        : len(mentions)
    ].tolist()
    return [answers[label][:2] for label in labels[: len(mentions)]]


def test_variants_of_a_name_are_one_answer():
    found = groups(
        ("Günter Grass", "Günter_Grass", DRUM),
        ("Grass", "", "This author of The Tin Drum set Cat and Mouse in Danzig."),
        (
            "Gunter Wilhelm <u>Grass</u> [do not accept Mann]",
            "",
            "This man wrote of Oskar in Danzig.",
        ),
        ("grasses", "", "These plants of the family Poaceae cover prairies."),
    )
    assert found == [("Günter Grass", "Günter_Grass")] * 3 + [("grasses", "")]


def test_namesakes_of_different_kinds_stay_apart():
    planet, element = "This planet has the Caloris Basin.", "This element is liquid."
    assert groups(("Mercury", "", planet), ("mercury [or Hg]", "", element)) == [
        ("Mercury (planet)", ""),
        ("mercury (element)", ""),
    ]
    titled = groups(
        ("Mercury", "Mercury_(planet)", planet),
        ("Mercury", "Mercury_(element)", element),
        ("mercury", "", "This metal is in cinnabar."),
    )
    assert [title for _, title in titled] == [
        "Mercury_(planet)",
        "Mercury_(element)",
        "Mercury_(element)",
    ]


def test_alike_names_need_alike_clues_and_titles_never_merge():
    found = groups(
        (
            "John Adams",
            "John_Adams",
            "This president signed the Sedition Act and lived in Braintree.",
        ),
        (
            "John Quincy Adams",
            "John_Quincy_Adams",
            "This president lived in Braintree, after the Sedition Act.",
        ),
        ("John Couch Adams", "", "This man predicted Neptune."),
        ("Henry VII", "", "This king of the Tudor house ruled England."),
        ("Henry VIII", "", "This king of the Tudor house ruled England."),
    )
    assert len(set(found)) == 5


def test_a_shared_surname_does_not_chain_two_people():
    home = "This person lived at Hyde Park and backed the New Deal."
    found = groups(
        ("Franklin Roosevelt", "Franklin_Roosevelt", home),
        ("Roosevelt", "", home),
        ("Roosevelt", "", home),
        ("Eleanor Roosevelt", "", home),
    )
    assert [name for name, _ in found] == ["Franklin Roosevelt"] * 3 + ["Eleanor Roosevelt"]


def test_a_symphony_is_one_answer_for_each_composer():
    joy, largo = (
        "This symphony sets the Ode to Joy by Schiller.",
        "This symphony has a Largo for English horn.",
    )
    found = groups(
        ("Symphony No. 9 (Beethoven)", "Symphony_No._9_(Beethoven)", joy),
        ("Beethoven's Ninth Symphony", "", joy),
        ("Symphony No. 9 by Ludwig van Beethoven", "", joy),
        ("Beethoven's Symphony No. 9 in D minor, Op. 125", "", joy),
        ("Symphony No. 9 [or New World Symphony]", "", largo),
        ("Mahler's Symphony No. 9", "", joy),
    )
    names = [name for name, _ in found]
    assert names == ["Beethoven's Symphony No. 9"] * 4 + [
        "Symphony No. 9",
        "Mahler's Symphony No. 9",
    ]


@pytest.mark.parametrize(
    ("noun", "lines", "name"),
    [
        (
            "senator",
            ["Henry Clay Sr.", "Henry Clay Sr.", "Henry Clay", "Clay", "CLAY <PE>"],
            "Henry Clay",
        ),
        ("country", ["Republic of Fiji", "Republic of Fiji", "Fiji"], "Fiji"),
        ("poet", ["Ovid [or Publius Ovidius Naso]"] * 2 + ["Publius Ovidius Naso"], "Ovid"),
        ("author", ["Edgar Allan Poe", "Edgar Allan Poe", "Edgar Allen Poe"], "Edgar Allan Poe"),
    ],
)
def test_an_answer_goes_by_the_name_that_people_use_most(noun, lines, name):
    found = groups(*((line, "", f"This {noun} is known for quinces and larks.") for line in lines))
    assert set(found) == {(name, "")}


def test_titles_that_differ_only_in_case_are_one_answer():
    text = "This dynasty was founded by Kublai Khan."
    assert (
        len(
            set(groups(*((t, t.replace(" ", "_"), text) for t in ("Yuan dynasty", "Yuan Dynasty"))))
        )
        == 1
    )


@given(st.lists(st.sampled_from("Henry VIII a St first twenty and Böll war 2nd x the".split())))
def test_plain_names_are_split_as_the_tokenizer_would(words):
    name = " ".join(words)
    assert respelled_words(name) == [word.text for word in tokenize(Styled.of(name))]


@pytest.mark.parametrize(
    ("answer", "title"),
    [
        (Answer("Henry Clay"), "Henry_Clay"),
        (Answer("Mercury", "Mercury_(planet)"), "Mercury_(planet)"),
        (Answer("Hamlet (work)", kind="work"), "Hamlet"),
        (Answer("the Cold War"), "Cold_War"),
        (Answer("The Tin Drum", kind="work"), "The_Tin_Drum"),
        (Answer("black holes"), "Black_hole"),
        (Answer("galaxies"), "Galaxy"),
        (Answer("photosynthesis"), "Photosynthesis"),
        (Answer("ideal gas"), "Ideal_gas"),
        (Answer("Athens"), "Athens"),
        (Answer("Maxwell's Equations"), "Maxwell's_equations"),
        (Answer("Tang Dynasty"), "Tang_dynasty"),
        (Answer("Spanish-American War"), "Spanish–American_War"),
        (Answer("Franco-Prussian War"), "Franco-Prussian_War"),
        (Answer("Jean-Paul Sartre"), "Jean-Paul_Sartre"),
    ],
)
def test_names_as_wikipedia_titles(answer, title):
    assert wikipedia_title(answer) == title
