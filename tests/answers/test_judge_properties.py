"""What holds for any answer line."""

import pytest
from answer_lines import line
from hypothesis import given
from hypothesis import strategies as st

from quizmind import judge
from quizmind.answers.matching import alignment

PIECES = ["[", "]", "(", ")", "<u>", "</u>", "“", "”", "; ", ", ", " or ", "accept ", "prompt on ",
          "do not accept ", " until ", " in place of ", "either", "Rome", "/", " AND ", "any two of ", "NOT ", "<", "{", "last name", "½", "v. ", "'s ",
           " ", "a", "II", "one ", "hundred "]  # fmt: skip


NAMES = st.lists(
    st.sampled_from([*PIECES, "Henry ", "of ", "the ", "King ", "y ", "Jr.", ": ", "1920s", "%"]),
    max_size=7,
).map("".join)


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_line_accepts_nonsense_or_silence(text):
    assert judge(text, "zzyzx quux", heard=text).verdict == judge(text, " ").verdict == "reject"


@given(st.lists(st.text("bcdfgéo", min_size=3, max_size=8).map(str.title), min_size=1, max_size=3))
def test_an_answer_is_accepted_unless_the_line_refuses_it(words):
    name = " ".join(words)
    assert judge(line(f"{{{name}}}"), name.upper()).verdict == "accept"
    assert (
        judge(line(f"{{Rome}} [accept {{{name}}}; do not accept “{name}”]"), name).verdict
        == "reject"
    )


@given(
    NAMES, NAMES, st.sampled_from(["", "Name this king.", "Name this novel.", "Name this city."])
)
def test_any_answer_to_any_line_gets_a_verdict_and_any_prompt_a_reason(text, answer, question):
    for said in (answer, f"{answer} {text}", text[: len(text) // 2]):
        ruling = judge(text, said, question)
        assert bool(ruling.reason) == (ruling.verdict == "prompt")


@given(st.integers(1, 999), st.integers(2, 999))
def test_a_number_is_itself_in_any_spelling_and_no_other(top, bottom):
    assert judge(f"{top / 1000}", f"{top * 100 / 1000:g}%").verdict == "accept"
    assert judge(f"{top}/{bottom}", f"{top} over {bottom}").verdict == "accept"
    assert judge(f"{top}/{bottom}", f"{top + 1}/{bottom}").verdict == "reject"


@pytest.mark.parametrize(
    ("opening", "piece", "ending"),
    [
        ("", "{w#} and ", "{z} [accept either]"),
        ("", "{w#} [or v#] AND ", "{z}"),
        ("{z} [accept ", "{w#} or ", "{y} in place of z]"),
        ("any two of ", "w#, ", "z"),
        ("Aa Bb " * 5 + "[", "accept either; accept specific types; accept w# until read; ", "]"),
    ],
)
def test_the_work_grows_no_faster_than_the_line(monkeypatch, opening, piece, ending):
    compare, calls = alignment._word_cost, []
    monkeypatch.setattr(alignment, "_word_cost", lambda *both: calls.append(1) or compare(*both))
    counts = []
    for pieces in (8, 80):
        body = "".join(piece.replace("#", str(number)) for number in range(pieces))
        judge(line(opening + body + ending), "w3 and z")
        counts.append(len(calls) - sum(counts))
    assert 0 < counts[1] <= 11 * counts[0]
