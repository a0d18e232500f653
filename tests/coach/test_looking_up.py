import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from past_tossups import past_questions

import quizmind
from quizmind import Filters
from quizmind.coach.answers import answer_page
from quizmind.coach.search import find, marked_words
from quizmind.text.cleaning import clean
from quizmind.text.words import words


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("MAHLKE minesweeper", 9),
        ("minesweeper castorp", 0),
        ("gunter", 9),
        ("KRÖGER", 2),
        ('"cellar nightclub"', 6),  # across a power mark
        ("“Schmuh in charge”", 3),  # across a guide
        ('"nightclub cellar"', 0),
        ('"sunken polish', 9),
        ("minesw*", 9),
        ("matzerath -mahlke", 1),
        ("lubeck castorp", 2),
        ("polish mahlke OR castorp", 11),
        ("mahlke NOT (schmuh) OR text:x", 0),
        ("schmuh's", 3),
    ],
)
def test_queries(library, query, count):
    assert len(find(library, query, False, None)) == count


def test_punctuation_may_be_left_out_or_added():
    names = ["T. S. Eliot", "Ohm's law", "Flannery O’Connor", "Finnegans Wake", "X-ray", "DNA"]
    tossups = [quizmind.Tossup(f"Clue {n} isn't one.", name) for n, name in enumerate(names)]
    model = quizmind.train([*past_questions(), *tossups], "retrieval")
    queries = ["TS Eliot", "ohms law", "oconnor", "finnegan's wake", "xray", "D.N.A."]
    for query, name in zip(queries, names, strict=True):
        assert name in [found["answer"] for found in quizmind.search(model, f"clue {query}")]
    assert not quizmind.search(model, "clue tone")
    assert not quizmind.search(model, 'clue "ohms law"')
    assert not quizmind.search(model, "clue eliot -ts")
    assert marked_words("ohms law X-ray") == ["ohms", "law", "x", "ray", "xray"]


@given(st.text(max_size=30) | st.text('ab "*-^:(){}\0', max_size=12))
def test_nothing_typed_is_an_operator(library, query):
    try:
        found = find(library, query, False, None)
    except quizmind.QuizmindError as error:
        assert "Give" in str(error)  # noqa: PT017
    else:
        assert len(set(found)) == len(found)


@given(st.data())
def test_search_agrees_with_reading_every_tossup(library, data):
    tossups = [q for q in past_questions() if isinstance(q, quizmind.Tossup)]
    said = words(clean(data.draw(st.sampled_from(tossups)).text))
    start = data.draw(st.integers(0, len(said) - 3))
    phrase = " ".join(said[start : start + 3])
    found = library.questions(find(library, f'"{phrase}"', False, None))
    expected = [t.text for t in tossups if f" {phrase} " in f" {' '.join(words(clean(t.text)))} "]
    assert sorted(q["text"] for q in found if q["type"] == "tossup") == sorted(expected)


def test_answer_lines_come_first_and_then_the_newest(folder):
    bonus, *_ = quizmind.search(folder, "baltic")
    assert bonus["answers"] == ["Danzig", "Baltic"]
    assert quizmind.search(folder, "baltic", answers=True) == [bonus]
    sets = [q["set"] for q in quizmind.search(folder, "mahlke", filters=Filters(year="2018-"))]
    assert sets == ["2020 Baltic Open", "2019 Baltic Open", "2018 Baltic Open"]


def test_the_frequency_list(folder):
    assert quizmind.frequency_list(folder, count=1) == [("Günter Grass", 9, 0, "Literature")]
    novice = quizmind.frequency_list(folder, filters=Filters(set="Lübeck Novice"))
    assert novice[0] == ("Thomas Mann", 2, 0, "Literature")
    assert sorted(novice[1:]) == [("Baltic", 0, 1, "Geography"), ("Danzig", 0, 1, "Geography")]


def test_an_answers_page(library):
    page = answer_page(library, "gunter grass")
    assert [clue.tossups for clue in page.clues] == [9, 9, 9]
    assert all(w in c.clue for w, c in zip(("Schmuh", "Mahlke", "Oskar"), page.clues, strict=True))
    assert page.confused_with[0] == "Thomas Mann"
    assert len(page.questions) == 9
    assert answer_page(library, "Günter Grass", Filters(difficulty=3)).clues == []
    assert answer_page(library, "MANN").frequency.answer == "Thomas Mann"
    assert answer_page(library, "Danzig").frequency.bonus_parts == 1
    with pytest.raises(quizmind.QuizmindError, match="no past question"):
        answer_page(library, "Zanzibar")


def test_the_commands(run, folder, tmp_path):
    shown = run("search", folder, "matzerath", "--count", 2)
    assert shown.out.count("Baltic Open") == 2
    assert "[10] Name its sea.\nANSWER: Baltic" in run("search", folder, "danzig").out
    assert "Questions found: 10" in shown.err
    (tmp_path / "found.jsonl").write_text(run("search", folder, "matzerath", "--json").out)
    assert len(quizmind.read(tmp_path / "found.jsonl")) == 10
    first = json.loads(run("answers", folder, "--json").out.splitlines()[0])
    assert first == {
        "answer": "Günter Grass",
        "tossups": 9,
        "bonus_parts": 0,
        "category": "Literature",
    }
    assert "Confused with: Thomas Mann" in run("answers", folder, "Grass").out
    assert "nothing to search for" in run("search", folder, "?!").error


def test_a_surname_means_the_commonest_answer_and_lists_the_others():
    lines = ["Leopold Mozart", *["Wolfgang Amadeus Mozart [or Wolferl]"] * 2]
    library = quizmind.train(
        [quizmind.Tossup(f"This man wrote piece {n}.", line) for n, line in enumerate(lines)],
        "retrieval",
    ).library
    page = answer_page(library, "mozart")
    assert [row.answer for row in (page.frequency, *page.namesakes)] == [
        "Wolfgang Amadeus Mozart",
        "Leopold Mozart",
    ]
    assert answer_page(library, "Leopold Mozart").frequency.tossups == 1
    assert answer_page(library, "Wolferl").frequency == page.frequency
