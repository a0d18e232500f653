"""Rulings on a guesser's plain names and titles. The cases are model-written."""

import pytest
from answer_lines import line

from quizmind.answers.guesses import is_exact, rule_on_guess
from quizmind.answers.names import Mention


def test_strict_matching_takes_no_misspellings():
    assert is_exact(Mention(line("Leo {Tolstoy}"), "", ""), "Tolstoy")
    assert not is_exact(Mention(line("Leo {Tolstoy}"), "", ""), "Tolstoi")


@pytest.mark.parametrize(
    ("page", "guess", "is_right"),
    [
        ("Henry_Clay", "Henry Clay", True),
        ("Henry_Clay", "henry_clay", True),
        ("Henry_Clay", "Cassius Clay", False),
        ("Henry_Clay", "", False),
        ("Henry_Clay", "Henry Clay (or Daniel Webster)", False),
        ("Henry_Clay", "Henry Clay (senator)", True),
        ("Henry_Clay", "Clay", True),
        ("John_Quincy_Adams", "John Adams", False),
        ("Francisco_Franco", "France", False),
        ("Lady_Macbeth", "Macbeth", False),
        ("Macbeth", "Lady Macbeth", False),
        ("Vichy_France", "France", False),
        ("Animal_Farm", "Farm", False),
        ("Qing_dynasty", "King", False),
        ("Qing_dynasty", "the Qing", True),
        ("Roman_Empire", "Roman Republic", False),
        ("Battle_of_Hastings", "Hastings", True),
        ("Henry_VIII_of_England", "King Henry the Eighth", True),
        ("Mercury_(planet)", "Mercury", True),
        ("Mercury_(planet)", "Mercury (planet)", True),
        ("Mercury_(planet)", "Mercury_(element)", False),
        ("Henry_VIII_of_England", "Henry VIII", True),
        ("Henry_VIII_of_England", "Henry VII", False),
        ("Henry_IV_of_England", "Henry IV of France", False),
        ("Portland,_Oregon", "Portland", True),
        ("Günter_Grass", "Gunter Grass", True),
        ("Treaty_of_Paris_(1783)", "Treaty of Paris (1763)", False),
    ],
)
def test_plain_names_against_wikipedia_titles(page, guess, is_right):
    text = "Name this person." if page.startswith(("Henry", "John", "Franc", "Lady")) else ""
    assert (
        rule_on_guess(Mention(page.replace("_", " "), page, text), guess) == "accept"
    ) == is_right


def test_a_hedge_is_no_qualifier():
    mention = Mention("<u>Mercury</u> [do not accept Venus]", "", "")
    assert [rule_on_guess(mention, f"Mercury ({aside})") for aside in ("planet", "or Venus")] == [
        "accept",
        "reject",
    ]


@pytest.mark.parametrize(
    "guess", ["Yuán dynasty", "Yuán (“yoo-WEN”) dynasty", "Yuán (“yoo-WEN”) dynasty [or Mongol]"]
)
def test_a_guess_that_is_copied_from_the_line_is_right(guess):
    assert (
        rule_on_guess(Mention("<u>Yuán</u> (“yoo-WEN”) dynasty [or Mongol]", "", ""), guess)
        == "accept"
    )
