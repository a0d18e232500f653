"""Choosing evidence, the second reading, and a reader behind an endpoint."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from stand_ins import completion

import quizmind
from quizmind import ExamQuestion, Passage, QuizmindError, exams, starter
from quizmind.exams.auditing.report import about_solver
from quizmind.exams.evidence import closeness, reranked
from quizmind.exams.open_book import FEATURES
from quizmind.exams.reader import Reader
from quizmind.exams.wording import Problem
from quizmind.formats.writers import as_json
from quizmind.text.encoder import SentenceEncoder

EXAM = quizmind.read(starter.EXAM)[:4]


def knowing(request, confidence="90%"):
    prompt = request.body["messages"][-1]["content"]
    [question] = [q for q in EXAM if q.stem in prompt]
    right = re.escape(question.options[question.key])
    label = re.search(rf"^(\w)\. {right}$", prompt, re.MULTILINE | re.IGNORECASE)[1]
    return completion(f"{label}\nConfidence: {confidence}")


def behind(server, notes=starter.NOTES):
    return exams.load("open-book", knowledge=notes, reader=f"{server.url}#big")


def test_an_endpoint_reads_our_evidence_once_and_it_is_cited(stand_in):
    server = stand_in(knowing)
    [solution] = behind(server).answer([EXAM[2]])
    [request] = server.log
    assert request.body["model"] == "big"
    assert "Xylem carries water" in request.body["messages"][-1]["content"]
    assert solution.evidence[0].source == "notes.txt, line 5"
    assert solution.probabilities[EXAM[2].key] == pytest.approx(0.9, abs=0.01)


def test_the_search_never_outvotes_an_endpoint(stand_in):
    wrong = [Passage(f"{q.stem[:-1]} is {q.options[q.key - 1]}.", "notes") for q in EXAM]
    solver = behind(stand_in(lambda request: knowing(request, "5%")), wrong)
    assert exams.evaluate(solver, EXAM).accuracy.value == 1


def test_the_search_answers_where_an_endpoint_does_not(stand_in, caplog):
    [solution] = behind(stand_in(lambda _: completion("I cannot say."))).answer([EXAM[2]])
    assert solution.credit == 1
    assert max(solution.probabilities) < 0.26
    assert "chose no option for 1 of 1" in caplog.text


def test_a_saved_model_neither_keeps_a_password_nor_calls_its_endpoint_unasked(stand_in, tmp_path):
    server = stand_in(knowing)
    address = server.url.replace("//", "//me:hunter2@") + "#big"
    exams.train(EXAM[:2], dev=EXAM[2:], knowledge=starter.NOTES, reader=address, out=tmp_path)
    assert "hunter2" not in (tmp_path / "manifest.json").read_text()
    with pytest.raises(QuizmindError, match="Give it again with --reader"):
        exams.load(tmp_path)
    assert exams.evaluate(tmp_path, EXAM, reader=address).accuracy.value == 1


def test_an_endpoint_can_read_for_a_model_that_was_trained_without_one(solver, stand_in, tmp_path):
    solver("open-book").save(tmp_path)
    server = stand_in(lambda request: knowing(request, "5%"))
    assert exams.evaluate(tmp_path, EXAM, reader=f"{server.url}#big").accuracy.value == 1


def test_an_interrupted_evaluation_keeps_the_endpoints_replies(stand_in, run, tmp_path):
    (tmp_path / "bank.jsonl").write_text("\n".join(json.dumps(as_json(q)) for q in EXAM))
    server = stand_in(lambda request: knowing(request) if len(server.log) < 3 else (401, {}))
    command = ["exam", "evaluate", "open-book", tmp_path / "bank.jsonl", "--json"]
    command += ["--reader", f"{server.url}#big", "--predictions", tmp_path / "out.csv"]
    assert not run(*command).ok
    server.reply = knowing
    resumed = run(*command)
    assert "with 2 replies" in resumed.err
    assert json.loads(resumed.out)["accuracy"] == 1


def test_an_audit_through_an_endpoint_finds_a_wrong_key(stand_in):
    bank = [replace(EXAM[0], key=(EXAM[0].key + 1) % 4), *EXAM[1:]]
    findings = exams.audit(behind(stand_in(knowing)), bank)
    assert ["key" in finding.by_kind for finding in findings] == [True, False, False, False]


def test_an_audit_says_that_an_endpoint_chose_nothing(stand_in):
    findings = exams.audit(behind(stand_in(lambda _: completion("I cannot say."))), EXAM)
    assert about_solver(findings) == [
        "The solver agrees with 0 of 4 keys, and can't tell for 4.",
        "It chose no option for 4 questions.",
    ]


def test_an_endpoint_sees_symbols_as_written_and_its_doubt_is_no_vote_for_both(stand_in):
    server = stand_in(lambda _: completion("A\nConfidence: 40%"))
    question = ExamQuestion("Which gas is poisonous?", ("He", "CO", "Both A and B"))
    [solution] = behind(server).answer([question])
    assert "A. CO\nB. He" in server.log[0].body["messages"][-1]["content"]
    assert solution.choice == 1


def test_reranking_lifts_what_is_close_in_meaning_and_keeps_the_searchs_best():
    cosines = np.array([[0.5, 0.1, 0.2, 0.3], [0, 0, 0, 0.9]], np.float32)
    assert reranked([10, 11, 12, 13], cosines) == [10, 13, 11, 12]
    assert reranked([10, 11, 12, 13], 0 * cosines) == [10, 11, 12, 13]


def test_closeness_follows_meaning():
    problem = Problem.of(ExamQuestion("What do bees collect to make honey?", ("sand", "nectar")))
    sentences = ["Collect sand to make glass.", "A bee drinks the sweet liquid in blossoms."]
    [cosines] = closeness(SentenceEncoder(), [problem], [sentences])
    assert cosines[0, 1] > cosines[0, 0]  # options are sorted, so nectar is first
    assert cosines[1, 0] > cosines[0, 0]


def test_without_the_encoder_there_is_still_evidence(stand_in, monkeypatch, caplog):
    def refuse(*_):
        raise QuizmindError("no connection.")

    monkeypatch.setattr(SentenceEncoder, "encode", refuse)
    [solution] = behind(stand_in(knowing)).answer([EXAM[2]])
    assert solution.evidence[0].source == "notes.txt, line 5"
    assert "words alone" in caplog.text


def test_two_readings_that_disagree_bring_a_third(solver, monkeypatch):
    replies = iter(np.log([[[0.7, 0.3]], [[0.8, 0.2]], [[0.1, 0.9]]]))  # the second is turned
    monkeypatch.setattr(Reader, "score", lambda *_: list(next(replies)))
    problem = Problem.of(ExamQuestion(EXAM[2].stem, ("phloem", "xylem")))
    [features], _ = solver("open-book").scorer.features([problem])
    np.testing.assert_allclose(np.exp(2 * features[:, 0]), [0.07, 0.27])


@pytest.mark.parametrize("count", [2, 3, 4, 5])
@pytest.mark.parametrize(("lead", "is_read_again"), [(1, True), (9, False)])
def test_only_a_doubt_brings_a_second_reading(solver, monkeypatch, count, lead, is_read_again):
    asked = []

    def score(_, readings):
        asked.extend(readings)
        logits = [lead * np.equal(reading.options, "xylem") for reading in readings]
        return [row - np.logaddexp.reduce(row) for row in logits]

    monkeypatch.setattr(Reader, "score", score)
    options = ("xylem", "zinc", "bark", "cork", "pith")[:count]
    problem = Problem.of(ExamQuestion(EXAM[2].stem, options))
    [features], _ = solver("open-book").scorer.features([problem])
    columns = dict(zip(FEATURES, features.T, strict=True))
    assert [bool(reading.evidence) for reading in asked] == [True, False][: 1 + is_read_again]
    np.testing.assert_allclose(columns["second reading"], columns["reader"] * is_read_again)
    np.testing.assert_allclose(columns["sure reader"], columns["reader"] * (not is_read_again))
