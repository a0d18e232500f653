"""What is made of a chat model's reply to a multiple-choice question."""

import math

import pytest
from stand_ins import completion

from quizmind.exams.chat import choose
from quizmind.exams.chat_choice import chosen
from quizmind.runtime.outside.chat import Chat

TEXTS = ["a newt", "pond snail", "water scorpion", "water scorpion larva"]
WALK = "A. a newt - Incorrect.\nB. pond snail - Incorrect.\nC. water scorpion - Correct.\nD. no"


@pytest.mark.parametrize(
    "reply",
    [
        "C",
        "c.",
        "(C)",
        "[C]",
        "Option C",
        "**C.** water scorpion",
        "C - water scorpion\nConfidence: 95%",
        "C water scorpion",
        "C, 90%",
        "C Confidence: 90%",
        "The answer is not B; it is C.",
        "Water scorpion.",
        "The water scorpion",
        "Answer: C",
        "### Answer:\n**C**",
        '{"answer": "C", "confidence": 0.9}',
        '```json\n{\n  "answer": "C"\n}\n```',
        "C is correct.",
        "B is incorrect. C is the right choice.",
        "I believe it is C.",
        "I'd go with C because it breathes air.",
        "The correct answer is (C) because A is an amphibian.",
        "The answer to this question is the water scorpion.",
        "The answer is a water scorpion, since it has six legs.",
        r"The final answer is $\boxed{C}$",
        "A newt has four legs. A snail has none.\n\n**C. water scorpion**",
        "Answer: D\n\nWait, that is wrong. Final answer: C",
        "The answer is C. A tempting answer is A.",
        "C\n\nA. a newt\nAn amphibian.\nB. pond snail\nA mollusc.",
        "C. water scorpion\nOption A is wrong, as is B.",
        "A. a newt\nB. pond snail\nC. water scorpion\nD. water scorpion larva\n\nC",
        "Option A is a newt, an amphibian.\nOption B is a pond snail.\nC",
        WALK,
        f"{WALK}\n\nSo the best choice is C.",
    ],
)
def test_the_choice_is_found_among_other_words(reply):
    assert chosen(reply, "ABCD", TEXTS).option == 2


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "A good question!",
        "I cannot say.",
        "The answer is a matter of opinion.",
        "The answer is not B.",
        "A is wrong.",
        "A or B",
        "A. a newt\nB. pond snail",
        "A. a newt - Incorrect, because it",
        "E",
    ],
)
def test_a_reply_that_settles_nothing_names_no_option(reply):
    assert chosen(reply, "ABCD", TEXTS) is None


@pytest.mark.parametrize(
    ("reply", "labels", "texts"),
    [
        ("B", "ABC", ["B", "AB", "O"]),
        ("Tt", "ABC", ["TT", "Tt", "tt"]),
        ("1.5", "123", ["1", "1.5", "15"]),
        ("The answer is 1,000.", "ABC", ["1", "1,000", "10"]),
        ("water scorpion larva", "ABC", ["water", "water scorpion larva", "water scorpion"]),
        ("B. wrong turn", "ABC", ["left turn", "wrong turn", "U-turn"]),
        ("2*3", "ABC", ["2", "2*3", "3"]),
    ],
)
def test_options_that_look_like_labels_or_each_other_are_told_apart(reply, labels, texts):
    assert chosen(reply, labels, texts).option == 1


def asked(server):
    return choose(Chat(f"{server.url}#any"), "Which is an insect?", "ABCD", TEXTS)


def test_only_the_labels_tokens_give_the_confidence(stand_in):
    tokens = ["<think>", "A", "</think>", "The answer", " is", " (", "C", ") because", " it is."]
    listed = [{"token": t, "logprob": math.log(0.97 if t == "C" else 0.5)} for t in tokens]
    server = stand_in(lambda _: completion("".join(tokens), logprobs={"content": listed}))
    assert asked(server) == pytest.approx([0.01, 0.01, 0.97, 0.01])


@pytest.mark.parametrize(
    ("start", "requests"), [("A. a newt is", 2), ("<think>So", 2), ("C\n\nA newt is", 1)]
)
def test_a_reply_that_is_cut_off_before_its_choice_is_asked_for_in_full(stand_in, start, requests):
    def reply(request):
        is_limited = "max_tokens" in request.body
        return completion(start, finish_reason="length") if is_limited else completion(WALK)

    server = stand_in(reply)
    assert asked(server) == [0, 0, 1, 0]
    assert len(server.log) == requests
