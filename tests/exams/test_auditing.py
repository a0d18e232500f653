import json
from dataclasses import replace

import pytest

import quizmind
from quizmind import ExamQuestion, Passage, QuizmindError, exams, starter
from quizmind.exams.auditing import report
from quizmind.exams.auditing import run as auditing
from quizmind.exams.auditing.duplicates import Pair
from quizmind.exams.auditing.options import giveaway, same_options
from quizmind.exams.auditing.second_reading import reader_of, views

EXAM = quizmind.read(starter.EXAM)
PLANETS = ("Jupiter", "Mercury", "Mars", "Venus")
PASSAGE = (
    "A class grows beans in two trays of the same soil. One tray stands by a sunny window, and the "
    "other in a cupboard. Each is watered daily, and measured after ten days."
)
VARIABLES = ("light", "height", "soil", "time")


def ask(stem, key, options=PLANETS):
    return ExamQuestion(stem, options, None if key is None else options.index(key))


def always_first(_, options):
    return 0


@pytest.fixture(scope="module")
def encode():
    return auditing.sentence_vectors()


def test_each_kind_of_fault_is_found(solver):
    wordy = "the tilt of the axis about which our planet spins every day"
    bank = [
        *EXAM[:3],
        replace(EXAM[3], key=0, id="wrong"),
        replace(EXAM[2], stem=f"In a tree, {EXAM[2].stem}", id="copy"),
        ExamQuestion("Who wrote Hamlet?", ("Marlowe", "Shakespeare"), 1, id="off topic"),
        ExamQuestion("What causes the seasons?", ("wind", wordy, "tides"), 1, id="wordy"),
        replace(EXAM[6], key=None),
        replace(EXAM[7], needs_picture=True),
    ]
    findings = exams.audit(solver("open-book"), bank)
    by_id = {finding.solution.question.id: finding for finding in findings}
    assert findings[0] is by_id["wrong"]
    assert "key may be wrong" in findings[0].flags[0]
    assert findings[0].solution.evidence
    assert [by_id[name].duplicates for name in ("copy", "3", "1")] == [("3",), ("copy",), ()]
    assert [name for name, finding in by_id.items() if finding.uncovered] == ["off topic"]
    assert by_id["wordy"].guessable
    assert not by_id["7"].flags
    assert "needs a picture" in by_id["8"].flags[0]


@pytest.mark.parametrize(
    ("chances", "is_flagged"),
    [
        ((0.17, 0.81, 0.01, 0.01), True),
        ((0.02, 0.4, 0.3, 0.28), True),
        ((0.19, 0.81), True),
        ((0.2, 0.5, 0.2, 0.1), False),
        ((0.4, 0.6), False),
        ((0.25, 0.25, 0.25, 0.25), False),
    ],
)
def test_a_key_is_doubted_when_the_solver_is_confident(chances, is_flagged):
    question = ask("Which is it?", "Jupiter", PLANETS[: len(chances)])
    [finding] = exams.audit(lambda *_: chances, [question])
    assert ("key" in finding.by_kind) == is_flagged


def test_a_second_reading_follows_the_options_wherever_they_stand(solver):
    model, question = solver("open-book"), EXAM[2]
    turned = replace(question, options=question.options[::-1])
    ours, theirs = (views(reader_of(model), each) for each in model.answer([question, turned]))
    assert ours == pytest.approx(theirs[::-1])
    assert ours[:, :2].argmax(axis=0).tolist() == [question.key] * 2


@pytest.mark.parametrize(
    ("first", "second", "are_same"),
    [
        ("oxygen", "oxygen", True),
        ("The nucleus.", "nucleus", True),
        ("sulphur", "sulfur", True),
        ("0.5", "1/2", True),
        ("50%", "one half", True),
        ("three quarters", "0.75", True),
        ("1½", "1.5", True),
        ("1 km", "1,000 metres", True),
        ("half an hour", "30 minutes", True),
        ("3 × 10⁸ m/s", "300,000 km/s", True),
        ("H₂O", "water", True),
        ("ultra high frequency", "UHF", True),
        ("Tt", "TT", False),
        ("Co", "CO", False),
        ("5 mW", "5 MW", False),
        ("-2", "2", False),
        ("2 m", "2 m²", False),
        ("1010", "01010", False),
        ("<ol>", "<ul>", False),
        ("x + 1", "x - 1", False),
        ("A and B", "and B", False),
        ("one lung", "one lungs", False),
    ],
)
def test_two_options_that_are_the_same(first, second, are_same):
    found = same_options(ExamQuestion("Which?", ("iron", first, second)))
    assert found == ((1, 2) if are_same else None)


def test_options_may_differ_only_in_writing_where_that_is_asked():
    assert not same_options(ExamQuestion("Which is in lowest terms?", ("1/2", "2/4", "3/9")))
    assert not same_options(ExamQuestion("Which is capitalized correctly?", ("Paris", "paris")))


def test_an_article_that_fits_only_the_key():
    options = ("ion", "proton", "neutron")
    assert "“an”" in giveaway(ask("A charged atom is an ____.", "ion", options))
    assert not giveaway(ask("A charged atom is a(n) ____.", "ion", options))


LARGEST = ask("Which planet is the largest?", "Jupiter")
SUMS = ("4", "0", "8", "1")


@pytest.mark.parametrize(
    ("first", "second", "are_same"),
    [
        (LARGEST, ask(LARGEST.stem, "Jupiter", PLANETS[::-1]), True),
        (LARGEST, ask("The biggest of the planets is ____.", "Jupiter"), True),
        (LARGEST, ask("Name the largest planet.", "jupiter", ("Saturn", "jupiter", "Earth")), True),
        (LARGEST, ask("Which of the following planets is largest?", "Mars"), True),
        (ask("Does Mars pull Venus?", "Mars"), ask("Does Venus pull Mars?", "Venus"), False),
        (LARGEST, ask("Which planet is the smallest?", "Mercury"), False),
        (LARGEST, ask("Which planet is NOT the largest?", "Mars"), False),
        (LARGEST, ask("Which planet has the Great Red Spot?", "Jupiter"), False),
        (ask("What is 2 + 2?", "4", SUMS), ask("What is 2 × 2?", "4", SUMS), False),
        (ask("What is 2 + 2?", "4", SUMS), ask("What is 3 + 1?", "4", SUMS), False),
        (ask("What is 5 - 1?", "4", SUMS), ask("What is 1 - 5?", "4", SUMS), False),
        (ask("Is x > 0 when x is 3?", "1", SUMS), ask("Is x >= 0 when x is 3?", "1", SUMS), False),
        (
            ask(f"{PASSAGE} What was changed?", "light", VARIABLES),
            ask(f"{PASSAGE} What do the beans in the cupboard lack?", "light", VARIABLES),
            False,
        ),
        (
            ask(f"{PASSAGE} What was changed?", "light", VARIABLES),
            ask(f"{PASSAGE} What was measured?", "height", VARIABLES),
            False,
        ),
        (
            ask(f"{PASSAGE[:-1].replace('.', ',')}, so what was changed?", "light", VARIABLES),
            ask(f"{PASSAGE[:-1].replace('.', ',')}, so what do some lack?", "light", VARIABLES),
            False,
        ),
        (ask("What is 1 AND 0?", "0", SUMS), ask("What is 1 OR 0?", "1", SUMS), False),
        (
            ask("A whale is a mammal.", "True", ("True", "False")),
            ask("A bat is a mammal.", "True", ("True", "False")),
            False,
        ),
        (
            ask("Which is true?", "All of these", ("Ice floats", "Oil floats", "All of these")),
            ask("Which is true?", "All of these", ("Bats fly", "Bees fly", "All of these")),
            False,
        ),
    ],
)
def test_duplicates_and_look_alikes(encode, first, second, are_same):
    assert Pair(first, second, encode, None).asks_the_same() == are_same
    assert Pair(second, first, encode, None).asks_the_same() == are_same


def test_the_reader_tells_which_stems_ask_the_same(solver, encode):
    reader = reader_of(solver("open-book"))
    same, other = (
        Pair(LARGEST, ask(stem, "Jupiter"), encode, reader).features()[-2]
        for stem in ("What is the biggest planet?", "Which planet has the Great Red Spot?")
    )
    assert same > 0 > other


@pytest.mark.parametrize("key", ["Jupiter", None])
def test_every_copy_of_many_is_flagged(key):
    findings = exams.audit(always_first, [ask(LARGEST.stem, key)] * 40)
    assert all(finding.duplicates for finding in findings)


def test_a_conflict_ends_when_the_key_is_corrected():
    audit = auditing.Audit([LARGEST, replace(LARGEST, key=2)])
    with auditing.opened(always_first) as model:
        audit.run(model)
    assert audit.finding(0).flags == ["It asks the same as question 2, with another key."]
    assert audit.set_key(1, 0) == [1, 0]
    assert audit.finding(0).flags == ["It repeats question 2."]


def test_a_repeat_ends_when_a_corrected_key_shows_a_look_alike():
    vessels = ("Veins", "Arteries", "Capillaries")
    stems = [f"Which vessels carry blood {way} the heart?" for way in ("leaving", "entering")]
    audit = auditing.Audit([ask(stem, "Veins", vessels) for stem in stems])
    with auditing.opened(always_first) as model:
        audit.run(model)
    assert audit.finding(1).duplicates == ("1",)
    audit.set_key(0, 1)
    assert audit.finding(1).flags == []


def test_synonyms_in_the_notes():
    solver = exams.train(
        EXAM, "retrieval", knowledge=[Passage("Air goes down the trachea (windpipe).", "n")]
    )
    question = ask("What does air go down?", "Trachea", ("Trachea", "Gullet", "The windpipe"))
    assert exams.audit(solver, [question])[0].flags == ["Options A and C may both be right."]


def test_a_calculation_is_not_passed_off_as_checked(solver):
    bank = [ask("What is 7 × 9?", key, ("56", "63", "72")) for key in ("56", "63", "72")]
    findings = exams.audit(solver("open-book"), bank)
    assert not any("key" in finding.by_kind or finding.is_sure for finding in findings)
    assert report.about_solver(findings) == [
        "The solver agrees with 0 of 3 keys, and can't tell for 3.",
        "It can't calculate, which 3 questions need.",
    ]


def test_without_the_encoder_copies_are_still_found(monkeypatch):
    def offline():
        raise QuizmindError("no connection")

    monkeypatch.setattr(auditing, "sentence_vectors", offline)
    audit = auditing.Audit([LARGEST, ask(LARGEST.stem, "Jupiter", PLANETS[::-1])])
    with auditing.opened(always_first) as model:
        audit.run(model)
    assert audit.finding(0).duplicates == ("2",)
    assert "reworded duplicates are missed" in audit.unchecked[-1]


def test_the_command(solver, run, tmp_path):
    solver("retrieval").save(tmp_path)
    result = run("exam", "audit", tmp_path, "starter-exam", "--json")
    doubts = [json.loads(line)["doubt"] for line in result.out.splitlines()]
    assert len(doubts) == 20
    assert doubts == sorted(doubts, reverse=True)
    assert "20 of 20 questions have keys." in result.err


def test_a_bank_without_keys_gets_a_draft(solver, run, tmp_path):
    model, bank, keyed = tmp_path / "model", tmp_path / "bank.csv", tmp_path / "keyed.xlsx"
    solver("retrieval").save(model)
    bank.write_text("question,A,B\nWhat carries water from roots?,cork,xylem\n")
    shown = run("exam", "audit", model, bank, "--bank", keyed).out
    assert "0 of 1 question have keys, so no key can be checked." in shown
    assert "unsure: 1 B" in shown
    assert [question.key for question in quizmind.read(keyed)] == [1]
    assert "add --overwrite" in run("exam", "audit", model, bank, "--bank", keyed).error
    assert "ending in" in run("exam", "audit", model, bank, "--bank", "a.pdf").error


def test_the_findings_as_a_spreadsheet(solver, run, tmp_path):
    solver("retrieval").save(tmp_path / "model")
    bank, sheet = tmp_path / "bank.csv", tmp_path / "audit.csv"
    bank.write_text("question,A,B,answer\n=What carries water from roots?,cork,xylem,A\n")
    assert (
        "one of the inputs" in run("exam", "audit", tmp_path / "model", bank, "--csv", bank).error
    )
    assert run("exam", "audit", tmp_path / "model", bank, "--csv", sheet).ok
    assert "1,'=What carries water from roots?,A,B,xylem" in sheet.read_text("utf-8-sig")


def test_a_sentence_that_shares_one_word_is_not_cited(solver):
    question = ExamQuestion("When did the studio release Casablanca?", ("1942", "1970"))
    assert solver("open-book").scorer.knowledge.coverage(question.stem) > 0
    assert solver("open-book").answer([question])[0].evidence == ()
