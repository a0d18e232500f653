import pytest

from quizmind import ExamQuestion, Passage, exams, starter
from quizmind.exams.negation import Negation, negation_of

STEMS = {
    Negation.ODD_ONE_OUT: [
        "Which is NOT a mammal?",
        "Which of these does not conduct heat?",
        "Which one isn't a metal?",
        "Which one isn’t magnetic?",
        "Which trait is not an inherited one?",
        "Which animal does NOT lay eggs?",
        "All of these are gases except",
        "Each of the following is a planet, EXCEPT:",
        "Which is least likely to be inherited?",
        "Which statement about light is false?",
        "Which is a trait that a dog does NOT inherit?",
        "Which of these is NOT a logic gate?",
        "Mammals do NOT have ___.",
        "Which is not a gas? Choose one.",
        "Which of these is not a metal? (2 points)",
        "Which of these is not in the U.S. Senate?",
        "When water freezes which property does NOT change?",
        "Which of these does not operate on batteries?",
        "Which is the FALSE statement?",
        "Which of these is a vertebrate and NOT a mammal?",
        "Plants do not need which of the following?",
        "Each of these is a mammal, with the exception of the",
        "WHICH OF THESE IS NOT A FISH?",
    ],
    Negation.DESCRIBES: [
        "Which resource cannot be replaced once it is used?",
        "What type of respiration does not use oxygen?",
        "What does the moon not have to shield it?",
        "Which organisms can't make their own food?",
    ],
    Negation.NONE: [
        "What does a NOT gate do?",
        "Which of the following describes the logical NOT?",
        "What is the output of NOT gates wired in series?",
        "Which triangle has at LEAST two equal sides?",
        "What is the LEAST common multiple of 4 and 6?",
        "What is a false positive?",
        "Which of these is a fish, not a mammal?",
        "What decides whether or not a volcano erupts?",
        "If you touch a lamp which hasn't been on, it will feel",
        "Which gate is known as NOT?",
        "Which field uses AND, OR and NOT?",
        "Why does ice NOT sink?",
        "Which of these explains why oil does not mix with water?",
        "What do we call cells that do not have a nucleus?",
        "If a top is not spinning, what does it lack?",
        "Which disease occurs when there is not enough iron?",
        "Ice does NOT sink. Which property explains this?",
        "Name the fluid, which does not clot.",
        "What is the food of all primates except humans?",
        "Which of these is not only a predator but also prey?",
    ],
}


@pytest.mark.parametrize(
    ("stem", "expected"), [(stem, kind) for kind, stems in STEMS.items() for stem in stems]
)
def test_what_the_wording_says(stem, expected):
    assert negation_of(stem) is expected


FUELS = ("coal", "wind", "timber", "sunlight")


@pytest.mark.parametrize(
    ("stem", "options", "notes"),
    [
        ("Which resource cannot be replaced?", FUELS, "Coal is a resource that cannot be replaced. Wind is a resource."),
        ("Which resource cannot be replaced?", FUELS, "Coal is a nonrenewable resource, replaced only over ages."),
        ("Which of these can NOT be replaced?", FUELS, "Coal cannot be replaced. Timber can be replaced."),
        ("Which resource cannot be replaced?", FUELS, "Wind is replaced daily. Timber can be replaced. Sunlight is always replaced."),
        ("Which of these is not renewable?", FUELS, "Wind is renewable. So timber is renewable. Sunlight is renewable."),
        ("Which planet has no moons?", ("Venus", "Mars", "Earth"), "Mars has moons. Earth has moons. Venus has no moons."),
        ("Which is a non-mammal?", ("shark", "dog", "bat"), "A dog is a mammal. A bat is a mammal. A shark is a fish."),
        ("What does a NOT gate do?", ("inverts its input", "stores a bit", "adds numbers"), "A NOT gate inverts its input."),
    ],
)  # fmt: skip
def test_the_notes_have_the_last_word(stem, options, notes):
    solver = exams.train(starter.EXAM, "retrieval", knowledge=[Passage(notes, "notes")])
    [solution] = solver.answer([ExamQuestion(stem, options, 0)])
    assert solution.credit == 1
    assert solution.evidence
