from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion


def texts(*options, labels=()):
    return [option.text for option in Problem.of(ExamQuestion("?", options, labels=labels)).options]


def test_options_about_options_are_spelled_out():
    assert texts("Tin", "Oak", "Ash", "Both A and C.")[-1] == "ash and tin"
    assert texts("All of the above", "Tin", "Oak", "Ash")[-1] == "ash, oak and tin"
    assert texts("Tin", "Oak", "neither A nor B")[-1] == "neither oak nor tin"
    assert texts("Tin", "Oak", "1 and 2", labels=("1", "2", "3"))[-1] == "oak and tin"


def test_letters_that_are_answers_stay():
    assert texts("A", "B", "O", "A and B") == ["a", "a and b", "b", "o"]
    assert texts("1 and 2", "2 and 3", "1 and 3", labels=("1", "2", "3"))[0] == "1 and 2"


def test_case_is_kept_only_where_it_tells_options_apart():
    assert texts("Iron", "tin") == ["iron", "tin"]
    assert texts("tt", "Tt", "TT") == ["TT", "Tt", "tt"]
