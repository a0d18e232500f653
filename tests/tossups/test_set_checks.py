import csv
import io
import json
import random
from pathlib import Path

import docx
import pytest
from documents import word_document
from docx.oxml.ns import qn
from hypothesis import given
from hypothesis import strategies as st

import quizmind
from quizmind import Bonus, Tossup
from quizmind.formats.documents.word.comments import Comment, with_comments
from quizmind.questions import BonusPart

BARTLEBY = "This author's scrivener Bartleby keeps saying that he would prefer not to, and dies in the Tombs."
ROUND_2 = [
    "Round 2",
    f"7. <b>{BARTLEBY} (*)</b> For 10 points, name this author of <i>Typee</i>.",
    "ANSWER: Herman <b><u>Melville</u></b>",
    "&lt;Ann, Literature&gt;",
    "8. This man (“KLAY”) was born in a wet April. Foes mocked Clay's plan. For 10 points, name this Whig.",
    "ANSWER: Henry <b><u>Clay</u></b>",
]
ROUND_10 = [
    "3. =Answer these about writers, for 10 points each.",
    "[10] This man wrote Omoo.",
    "ANSWER: <b><u>Melville</u></b>",
    "[10] This poet wrote Lamia.",
    "ANSWER: John <b><u>Keats</u></b>",
]


@pytest.fixture
def model(trained):
    return trained("retrieval")[0]


@pytest.fixture
def packets(tmp_path):
    (tmp_path / "set").mkdir()
    word_document(ROUND_2).save(tmp_path / "set/Round.2.docx")
    word_document(ROUND_10).save(tmp_path / "set/Round.10.docx")
    return tmp_path / "set"


def kinds(model, *questions):
    return [flag.kind for flag in quizmind.check_set(model, questions).flags]


def commented_words(content):
    """Each comment's text, and the words that it is on."""
    document, spans, open_ids = docx.Document(content), {}, set()
    for element in document.element.body.iter():
        if element.tag == qn("w:commentRangeStart"):
            open_ids.add(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:commentRangeEnd"):
            open_ids.remove(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:t"):
            for number in open_ids:
                spans[number] = spans.get(number, "") + (element.text or "")
    return [(comment.text, spans[comment.comment_id].strip()) for comment in document.comments]


def test_repeats_under_other_names_and_between_bonuses(model):
    result = quizmind.check_set(model, Path(__file__).with_name("repeats.txt"))
    repeats = [flag for flag in result.flags if flag.kind == "repeat"]
    assert {tuple(spot.item.entry.label for spot in flag.spots) for flag in repeats} == {
        ("tossup 4", "tossup 1"),
        ("bonus 1", "tossup 5"),
        ("bonus 2", "tossup 6"),
        ("bonus 2", "tossup 7"),
        ("bonus 2", "bonus 1"),
    }
    assert "share a clue, too: Cairo." in repeats[0].detail
    assert repeats[1].detail == (
        "The answer J. S. Bach in repeats, tossup 4 repeats that of repeats, tossup 1 (as Johann Sebastian Bach)."
    )
    flagged = [any("repeats that of" in f for f in c.flags) for c in result.tossups.values()]
    assert flagged == [True, False, False, True, True, True, True]


@pytest.mark.parametrize(
    ("first", "second", "is_repeat"),
    [
        ("Zorba Quill [or Anton Lee Marsh]", "Anton Marsh", True),
        ("adrenaline [or epinephrine]", "epinephrine", True),
        ("torque [or tau]", "tau", False),
        ("guanine [or G]", "G", False),
        ("space shuttle Columbia", "Columbia River", False),
        ("Morgan le Fay [or Morgane]", "John Pierpont Morgan", False),
        ("Los Angeles, California [or L.A., California]", "California", False),
    ],
)
def test_what_counts_as_one_answer(model, first, second, is_repeat):
    pair = Tossup("It is old.", first), Tossup("Name the other.", second)
    assert ("repeat" in kinds(model, *pair)) == is_repeat


def test_a_name_that_past_editors_accepted(model):
    clue = "This boxer beat Foreman in the Rumble in the Jungle."
    past = [
        Tossup(f"{clue} He won bout {n}.", "Muhammad Ali [accept Cassius Clay]") for n in range(3)
    ]
    pair = Tossup(clue, "Cassius Clay"), Tossup("He lit a torch in Atlanta.", "Muhammad Ali")
    assert kinds(quizmind.train(["starter", *past], "retrieval"), *pair) == ["repeat"]
    assert kinds(model, *pair) == []


def test_the_same_clue_twice(model):
    first = Tossup(f"{BARTLEBY} Name this author.", "Herman Melville")
    again = "A scrivener named Bartleby dies in the Tombs in a story by this man."
    for text, is_shared in ((again, True), ("This man wrote Omoo.", False)):
        [flag] = quizmind.check_set(model, [first, Tossup(text, "Melville")]).flags
        assert ("share a clue, too: scrivener, Bartleby" in flag.detail) == is_shared
    fact = "Nippers and Turkey work beside the scrivener Bartleby, who dies in the Tombs"
    pair = Tossup(f"{fact}, in this city.", "New York"), Tossup(f"In this job, {fact}.", "copyist")
    assert kinds(model, *pair) == ["clue"]
    assert kinds(model, first, Tossup("This man wrote Lamia. Name this author.", "Keats")) == []


def test_a_question_that_gives_away_another(model):
    ghana = Tossup("Kwame Nkrumah led this country.", "Ghana", packet="B", id="5")
    telling = Tossup(
        "This ideology was urged by Kwame Nkrumah of Ghana.", "Pan-Africanism", packet="A"
    )
    passing = Tossup("This crop is grown in Ghana.", "cocoa", packet="A", id="2")
    [flag] = quizmind.check_set(model, [telling, ghana]).flags
    assert (flag.kind, flag.item.entry.packet) == ("reveal", "A")
    assert "“Ghana”, the answer to B, tossup 5" in flag.detail
    assert kinds(model, passing, ghana) == []
    assert kinds(model, Tossup(passing.text, "cocoa", packet="B", id="2"), ghana) == ["reveal"]
    assert kinds(model, ghana, Tossup(passing.text, "cocoa", packet="B", id="9")) == []


def test_many_copies_make_no_more_than_a_few_flags_each(model):
    bonus = Bonus("", (BonusPart(BARTLEBY, "Herman Melville"),))
    flags = quizmind.check_set(model, [bonus] * 300).flags
    assert sum(flag.kind == "repeat" for flag in flags) == 299
    assert len(flags) < 600
    assert max(len(flag.detail) for flag in flags) < 300


def test_a_set_by_packet_and_own_number(trained, run, packets, tmp_path):
    folder, sheet = trained("retrieval")[1], tmp_path / "flags.csv"
    lines = run("check", folder, packets).out.splitlines()
    assert lines[0] == "2 tossups and 1 bonus in 2 packets: 2 flags (1 to fix, 1 minor)."
    assert lines[1].startswith("Not checked for clue order")
    assert len(lines) < 16 < len(run("check", folder, packets, "--details").out.splitlines())
    assert "  Tossups/bonuses: Literature 1/0, Untagged 1/0." in lines
    assert run("check", folder, packets, "--csv", sheet).ok
    rows = list(csv.DictReader(sheet.open(encoding="utf-8-sig")))
    assert [list(row.values())[:3] for row in rows] == [
        ["Round.2", "tossup 8", "answer"],
        ["Round.10", "bonus 3", "repeat"],
        *[["", "", "unchecked"]] * len(rows[2:]),
    ]
    assert rows[2]["detail"].startswith("Not checked for clue order")
    assert list(rows[0]) == ["packet", "question", "kind", "detail"]
    assert "Round.10, bonus 3, part 1 repeats that of Round.2, tossup 7" in rows[1]["detail"]


@pytest.mark.parametrize("name", ["retrieval", "bow"])
def test_json_and_the_page(trained, run, tmp_path, name):
    packet, page = tmp_path / "<p>.txt", tmp_path / "report.html"
    packet.write_text(
        "4. <script>x</script> Clay's foes. For 10 points, name this man.\nANSWER: Henry Clay\n"
    )
    [check] = json.loads(run("check", trained(name)[1], packet, "--json", "--html", page).out)
    assert (check["packet"], check["question"], check["flag_kinds"]) == (
        "<p>",
        "tossup 4",
        ["answer"],
    )
    assert check["trace"][-1]["word"] == "man."
    assert {"buzz_word", "powered", "checked"} <= set(check)
    assert "order" in check["unchecked"]
    assert "&lt;script&gt;" in page.read_text("utf-8")
    assert "<script" not in page.read_text("utf-8")


def test_copies_in_word_have_a_comment_on_each_flag(trained, run, packets):
    folder, originals = trained("retrieval")[1], {p: p.read_bytes() for p in packets.iterdir()}
    for _ in range(2):  # the copies are replaced, and aren't taken for packets
        assert run("check", folder, packets, "--docx", packets / "checked").ok
    second, tenth = (packets / f"checked/Round.{n}.docx" for n in (2, 10))
    assert [(text[:13], words) for text, words in commented_words(second)] == [
        ("Minor. Repeat", "Herman Melville"),
        ("Fix. Answer i", "Foes mocked Clay's plan."),
        ("Not checked f", "This author's scrivener Bartle"),
    ]
    assert [words for _, words in commented_words(tenth)] == ["Melville"]
    assert quizmind.read(second) == quizmind.read(packets / second.name)
    assert (
        "one of the inputs" in run("check", folder, packets, "--docx", packets, "--overwrite").error
    )
    assert {path: path.read_bytes() for path in originals} == originals

    edited = docx.Document(second)
    edited.add_comment(edited.paragraphs[0].runs, "Mine.", author="Ann")
    edited.save(second)
    assert run("check", folder, second, "--docx", packets.parent / "again").ok
    comments = commented_words(packets.parent / "again" / second.name)
    assert [text[:5] for text, _ in comments] == ["Mine.", "Fix. ", "Not c"]
    files = sorted(originals)
    assert "add --overwrite" in run("check", folder, *files, "--docx", second.parent).error


def test_comments_need_a_word_packet(trained, run, tmp_path):
    error = run("check", trained("retrieval")[1], "starter", "--docx", tmp_path).error
    assert "none of these is one" in error


@given(st.integers(0, 10**6))
def test_a_comment_lands_on_its_words_however_the_runs_fall(seed):
    rng = random.Random(seed)
    sentences = [f"Clue {n} has {rng.choice(['ébène', 'CO2', 'a b'])} in it." for n in range(9)]
    passages = [rng.choice(" \n\t").join(sentences[at : at + 3]) for at in (0, 3, 6)]
    document = docx.Document()
    for passage in passages:
        paragraph, cuts = document.add_paragraph(), sorted(rng.sample(range(len(passage)), 4))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            paragraph.add_run(passage[start:end]).bold = rng.random() < 0.5
    saved, chosen = io.BytesIO(), rng.sample(range(9), 4)
    document.save(saved)
    comments = [Comment(range(n // 3, n // 3 + 1), sentences[n], str(n)) for n in chosen]
    copy = io.BytesIO(with_comments(saved.getvalue(), passages, comments))
    found = [(int(text), words.rstrip(".")) for text, words in commented_words(copy)]
    assert found == [(n, sentences[n].rstrip(".")) for n in chosen]
    assert [paragraph.text for paragraph in docx.Document(copy).paragraphs] == passages
