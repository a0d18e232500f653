"""Packets in the styles of different leagues and years. A slash between spaces is a line break."""

import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from quizmind import read
from quizmind.formats.readers import read_file
from quizmind.formats.remarks import LeftOut

TOSSUP = "1. This gas glows red. For 10 points, name it. / ANSWER: neon"


@pytest.fixture
def typed(tmp_path):
    """typed(text) gives its questions, and the reasons of its warnings."""

    def found(text):
        (tmp_path / "p.txt").write_text(text.replace(" / ", "\n"), "utf-8")
        remarks = []
        questions = read_file(tmp_path / "p.txt", remarks)
        return questions, [remark.reason for remark in remarks if not isinstance(remark, LeftOut)]

    return found


@pytest.mark.parametrize(
    ("lead_in", "marks", "values"),
    [
        ("Name these for the stated points.", ["For 5 points, ", "For 15 points, "], [5, 15]),
        ("Name these.", ["5 pts: ", "10 pts: "], [5, 10]),
        ("Name these.", ["A. [5] ", "B. (15) "], [5, 15]),
        ("Name these.", ["A. [5] ", "B. [10] "], [5, 10]),
        ("Name these.", ["10: ", "10: "], [10, 10]),
        ("For 15 points each, name these.", ["i. ", "ii. "], [15, 15]),
        ("FFPE, name these.", ["• ", "• "], [5, 5]),
        ("Name these, for 10 points each.", ["1 ", "2 "], [10, 10]),
        ("Name these, for 10 points each.", ["[5,5] ", "{10} "], [10, 10]),
    ],
)
def test_parts_and_their_values(typed, lead_in, marks, values):
    (_, bonus), warnings = typed(
        f"{TOSSUP} / Bonuses / 1. {lead_in} / {marks[0]}This metal is Sn. / ANSWER: tin / {marks[1]}This is Au. / ANSWER: gold"
    )
    assert (bonus.leadin, warnings) == (lead_in, [])
    assert [(part.answer, part.value) for part in bonus.parts] == list(
        zip(["tin", "gold"], values, strict=True)
    )
    assert bonus.parts[1].text.removeprefix("For 15 points, ") == "This is Au."


@pytest.mark.parametrize(
    "text",
    [
        "[1] This gas glows. Name it. / ANSWER: neon / [2] This is Sn. Name it. / ANSWER: tin",
        "Q: This gas glows. Name it. / A: neon / Q: This is Sn. Name it. / A: tin",
        "For 10 points, name this gas. / neon / For 10 points, name this metal. / tin",
        "For 10 points each, name this gas. / ANSWER: neon / This is Sn. Name it. / ANSWER: tin",
    ],
)
def test_tossups_that_could_be_taken_for_something_else(typed, text):
    questions, warnings = typed(text)
    assert ([(q.id, q.answer) for q in questions], warnings) == ([("1", "neon"), ("2", "tin")], [])


def test_where_answers_have_no_labels_a_part_may_lack_its_stop(typed):
    parts = "A. This metal is Sn. / tin / B. This one is Au. / gold / C. This one is Pb. / lead / D. Fe /  / iron"
    [bonus], _ = typed(f"1. Metals, FTPE: / {parts}")
    assert [part.answer for part in bonus.parts] == ["tin", "gold", "lead", "iron"]


def test_clues_of_falling_value_are_one_part(typed):
    (_, bonus), _ = typed(
        f"{TOSSUP} / 1. Name the metal, 30-20-10. / [30] It cries. / [20] It coats cans. / [10] It is Sn. / ANSWER: tin"
    )
    assert [(p.text, p.value) for p in bonus.parts] == [
        ("(30) It cries. (20) It coats cans. (10) It is Sn.", 30)
    ]


@pytest.mark.parametrize("answers", ["ANSWERS: A. tin B. gold", "Answers: / A. tin / B. gold"])
def test_answers_after_all_the_parts(typed, answers):
    [bonus], _ = typed(
        f"1. Metals, for 10 points each: / A. This is Sn. / B. This is Au. / {answers}"
    )
    assert [(p.text, p.answer) for p in bonus.parts] == [
        ("This is Sn.", "tin"),
        ("This is Au.", "gold"),
    ]


def test_a_list_within_a_question_and_bonuses_of_one_part(typed):
    (tossup, bonus), warnings = typed(
        "TOSS-UP / 1) PHYSICS Short Answer Order these: / 1) Mars / 2) Venus / ANSWER: 2, 1 / BONUS / 1) Which are gases: 1) tin; 2) neon? / ANSWER: 2"
    )
    assert (tossup.text, tossup.category, warnings) == (
        "Short Answer Order these: 1) Mars 2) Venus",
        "Science",
        [],
    )
    assert [part.answer for part in bonus.parts] == ["2"]


def test_what_stands_between_questions(typed):
    (first, second, third), warnings = typed(
        f'{TOSSUP} / Do not accept "Ne". / Note to moderator: Read slowly. / Two answers required. / '
        "2 These gases make water. Name them. / a. ANSWER: _hydrogen_ and oxygen <Science, Chemistry> / "
        "Tiebreaker 1: Name this metal. / ANSWER: tin"
    )
    assert (first.answer, second.answer) == (
        'neon [Do not accept "Ne".]',
        "<u>hydrogen</u> and oxygen",
    )
    assert second.text == "Two answers required. These gases make water. Name them."
    assert (second.id, second.author, second.subcategory, third.id, warnings) == (
        "2",
        "",
        "Chemistry",
        "TB1",
        [],
    )


def test_counts_that_disagree_with_the_packet_are_reported(typed):
    parts = "[10] Name this. / ANSWER: x / "
    bonuses = "".join(
        f"{at}. For 10 points each: / {parts * (2 if at == 4 else 3)}" for at in (1, 2, 3, 4, 6)
    )
    assert typed(f"{TOSSUP} / An editor thought that it was too easy. / Bonuses / {bonuses}")[
        1
    ] == [
        "text outside any question",
        "the other bonuses have 3 parts",
        "the numbering skips or repeats, so a question may be missing",
    ]


@pytest.mark.parametrize(("creator", "word"), [("TeX", "surviving"), ("Word", "sur-viving")])
def test_only_a_typesetters_hyphens_are_removed(tmp_path, creator, word):
    canvas = Canvas(str(tmp_path / "p.pdf"))
    canvas.setCreator(creator)
    for at, row in enumerate(
        ["1. Name this last sur-", "viving and well-", "known wonder.", "ANSWER: Giza"]
    ):
        canvas.drawString(50, 700 - 14 * at, row)
    canvas.save()
    assert read(tmp_path / "p.pdf")[0].text == f"Name this last {word} and well-known wonder."


def test_modaq_keeps_what_was_read(tmp_path, run):
    (tmp_path / "p.txt").write_text(
        "1. It is 10<sup>3</sup> <i>times</i> H<sub>2</sub>. Name it.\nANSWER: x <Jo, Science - Math> <ed. Al>\n"
        "1. For the stated points:\n[5e] One.\nANSWER: y\n[15h] Two.\nANSWER: z\n"
    )
    assert run("convert", tmp_path / "p.txt", "--to", tmp_path / "p.json").ok
    packet = json.loads(run("convert", tmp_path / "p.json", "--to", "modaq").out)
    [tossup], [bonus] = packet["tossups"], packet["bonuses"]
    assert tossup["question"] == "It is 10<sup>3</sup> <em>times</em> H<sub>2</sub>. Name it."
    assert tossup["metadata"] == "Jo, Science - Math, ed. Al"
    assert (bonus["values"], bonus["difficultyModifiers"]) == ([5, 15], ["e", "h"])


def test_a_tag_with_spaces_and_a_bar(tmp_path):
    path = tmp_path / "round.txt"
    path.write_text("1. Name this faith.\nANSWER: Shinto < Pat Example | Religion >\n")
    [tossup] = read(path)
    assert (tossup.answer, tossup.author, tossup.category) == ("Shinto", "Pat Example", "Religion")
