import json
import random
from dataclasses import replace

import numpy as np
import pytest

import quizmind
from quizmind import QuizmindError, exams, starter
from quizmind.exams.combination import fit_weights
from quizmind.exams.models import MODELS
from quizmind.exams.solver import Solution
from quizmind.questions import ExamQuestion, Passage

EXAM = quizmind.read(starter.EXAM)
ODD = [
    ExamQuestion("?", ("", "zzyzx")),
    ExamQuestion("The cell. " * 900 + "Which unit measures force?", (*"abcdefg", "newton")),
]


def probabilities(solutions):
    return np.concatenate([solution.probabilities for solution in solutions])


@pytest.mark.parametrize("name", MODELS)
def test_order_and_case_of_options_change_nothing(solver, name):
    rng, ordinary = random.Random(0), EXAM[:14]
    shuffled = [
        replace(q, options=tuple(rng.sample([o.upper() for o in q.options], 4))) for q in ordinary
    ]
    for before, after in zip(
        solver(name).answer(ordinary), solver(name).answer(shuffled), strict=True
    ):
        assert before.as_json()["answer"].upper() == after.as_json()["answer"]
        assert sorted(before.probabilities) == pytest.approx(sorted(after.probabilities))


@pytest.mark.parametrize("name", MODELS)
def test_a_score_is_the_same_alone_in_a_batch_and_reloaded(solver, name, tmp_path):
    questions = [*EXAM[:4], *ODD]
    together = solver(name).answer(questions)
    assert [sum(solution.probabilities) for solution in together] == pytest.approx([1] * 6)
    solver(name).save(tmp_path)
    reloaded = exams.load(tmp_path)
    alone = [reloaded.answer([question])[0] for question in questions]
    np.testing.assert_allclose(probabilities(alone), probabilities(together), atol=1e-5)
    assert reloaded.seen == solver(name).seen
    assert reloaded.answer([]) == []


@pytest.mark.parametrize("name", [name for name in MODELS if "cnn" in name or "lstm" in name])
def test_networks_can_fit_their_questions(name):
    recipe = {"dimension": 32, "epochs": 40, "batch_size": 8, "lstm_layers": 2, "dropout": 0}
    recipe["learning_rate"] = 0.03  # with so little text, the starting cosine has to be unlearned
    network = exams.train(EXAM[:9], name, knowledge=starter.NOTES, recipe=recipe)
    assert exams.evaluate(network, EXAM[:9]).accuracy.value > 0.75


def test_a_long_stem_keeps_its_end(solver):
    ending = "plant water roots leaves " * 16
    stems = [f"Force is measured in newtons. {ending}", ending, f"{ending} force newtons"]
    opening, plain, closing = solver("cnn-lstm-attention").answer(
        [replace(EXAM[2], stem=s) for s in stems]
    )
    assert opening.probabilities == pytest.approx(plain.probabilities)
    assert closing.probabilities != pytest.approx(plain.probabilities)


@pytest.mark.parametrize("name", ["retrieval", "open-book"])
def test_evidence_and_its_source(solver, name):
    [solution] = solver(name).answer([EXAM[2]])
    assert solution.label == "A"
    assert solution.evidence[0].text.startswith("Xylem carries water")
    assert solution.evidence[0].source == "notes.txt, line 5"


@pytest.mark.parametrize("name", ["retrieval", "open-book"])
@pytest.mark.parametrize("number", [5, 10, 15, 20])
def test_negated_stems_and_options_about_options(solver, name, number):
    assert solver(name).answer([EXAM[number - 1]])[0].credit == 1


def test_all_of_the_above(solver):
    assert solver("retrieval").answer([EXAM[18]])[0].credit == 1


@pytest.mark.usefixtures("real_data")  # only a full run should download 3 GB
def test_the_default_reader_on_the_awkward_questions():
    awkward = [EXAM[number - 1] for number in (5, 10, 15, 19, 20)]
    assert (
        exams.evaluate(exams.load("open-book", knowledge=starter.NOTES), awkward).accuracy.value
        == 1
    )


def test_a_causal_reader_works_closed_book():
    causal = exams.load("open-book", reader="HuggingFaceTB/SmolLM2-135M-Instruct")
    question = ExamQuestion("What gas do people need to breathe?", ("helium", "oxygen", "methane"))
    [solution] = causal.answer([question])
    assert (solution.label, solution.evidence) == ("B", ())


def test_a_reader_that_is_not_there(tmp_path):
    with pytest.raises(QuizmindError, match="can't be loaded"):
        exams.load("open-book", reader=str(tmp_path)).answer(EXAM[:1])


def test_a_tie_among_k_options_earns_a_kth():
    question = ExamQuestion("?", tuple("wxyz"), key=1)
    credits = [
        Solution(question, 0, p, ()).credit
        for p in [(0.25,) * 4, (0.4, 0.4, 0.1, 0.1), (0.4, 0.1, 0.4, 0.1)]
    ]
    assert credits == [0.25, 0.5, 0]


def test_dev_questions_and_their_supports_stay_out_of_training():
    secret = "The zorblat is the organ that makes a snark glow in the dark."
    dev = ExamQuestion("What makes a snark glow?", ("zorblat", "liver"), 0, support=secret)
    repeat = replace(dev, stem="what makes a SNARK glow", options=("skin", "Zorblat"), key=1)
    neighbour = ExamQuestion(
        "When do snarks glow?", ("in the dark", "never"), 0, support=f"{secret} Yes."
    )
    model = exams.train([repeat, neighbour, *EXAM], "retrieval", dev=[dev], knowledge=starter.NOTES)
    evaluation = exams.evaluate(model, [dev, EXAM[0]])
    assert model.about["questions"] == len(EXAM) + 1
    assert evaluation.seen_in_training == 1
    assert evaluation.solutions[0].credit == 0.5


def test_held_out_supports_are_hidden_while_fitting_and_used_afterwards():
    questions = [
        ExamQuestion(
            f"What is topic{n}?", (f"right{n}", f"wrong{n}"), 0, support=f"Topic{n} is right{n}."
        )
        for n in range(40)
    ]
    model = exams.train(questions, "retrieval", knowledge=[Passage("Nothing.", "notes")])
    assert model.scorer.sharpness == pytest.approx(
        5
    )  # the prior: no held-out question found any evidence
    assert exams.evaluate(model, questions).accuracy.value == 1


def test_fitting_recovers_known_weights():
    rng = np.random.default_rng(0)
    features = [rng.normal(size=(2 + n % 4, 2)) for n in range(3000)]
    keys = [int(np.argmax(f @ [2, -1] + rng.gumbel(size=len(f)))) for f in features]
    assert fit_weights(features, keys, [0, 0]) == pytest.approx([2, -1], abs=0.15)


def test_the_commands(run, tmp_path):
    assert run(
        "exam",
        "train",
        "starter-exam",
        "--model",
        "retrieval",
        "--knowledge",
        "starter-notes",
        "--out",
        tmp_path / "m",
    ).ok
    report = json.loads(run("exam", "evaluate", tmp_path / "m", starter.EXAM, "--json").out)
    assert (report["questions"], report["seen_in_training"]) == (20, 20)
    (tmp_path / "q.csv").write_text("question,a,b\nWhich unit measures force?,watt,newton\n")
    line = json.loads(run("exam", "answer", tmp_path / "m", tmp_path / "q.csv", "--json").out)
    assert (line["id"], line["label"]) == ("1", "B")
    assert "has no key" in run("exam", "evaluate", tmp_path / "m", tmp_path / "q.csv").error
    assert "not for tossups" in run("ask", tmp_path / "m", "a clue").error
    options = ["--knowledge", starter.NOTES, "--reader", "google/flan-t5-small"]
    assert "notes.txt, line" in run("exam", "answer", "open-book", tmp_path / "q.csv", *options).out
