import math
import subprocess
import sys

import numpy as np
import pytest
import torch

import quizmind
from quizmind import Bonus, QuizmindError, Tossup, starter
from quizmind.data.folds import gather
from quizmind.questions import BonusPart
from quizmind.text.words import pairs, terms
from quizmind.tossups import models
from quizmind.tossups.retrieval import ensemble
from quizmind.tossups.retrieval.matcher import Matcher
from quizmind.tossups.retrieval.ranker import Ranker

TRAINING = gather(starter.TOSSUPS, Tossup, "train")


def test_matching_equals_plain_sums(trained):
    model, _ = trained("retrieval")
    index, query = (
        model.scorer.finder.index,
        "This Whig lost to James K. Polk, and led the War Hawks in 1812.",
    )

    def bag(text):
        return {*terms(text), *pairs(terms(text))}

    clues = [(bag(model.scorer.past[at].text), label) for at, label in enumerate(index.clue_labels)]

    def answer_idf(holders, total):
        return math.log(1 + (total - holders + 0.5) / (holders + 0.5))

    uses = {
        term: [label for held, label in clues if term in held] for held, _ in clues for term in held
    }
    weight = {term: answer_idf(len(labels), len(clues)) for term, labels in uses.items()}
    asked, found = bag(query) & uses.keys(), Matcher(index).match([query])
    for answer in range(len(model.answers)):
        counts = {term: uses[term].count(answer) for term in asked if answer in uses[term]}
        pooled = sum(
            (1 + math.log(n)) * answer_idf(len(set(uses[t])), len(model.answers)) ** 2
            for t, n in counts.items()
        )
        cosine = max(
            sum(weight[t] ** 2 for t in held & asked)
            / math.hypot(*map(weight.get, held))
            / math.hypot(*map(weight.get, asked))
            for held, label in clues
            if label == answer
        )
        assert found.pooled[answer] == pytest.approx(pooled, rel=1e-4)
        assert found.precision[answer] == pytest.approx(
            sum(n / (len(uses[t]) + 2) for t, n in counts.items()), rel=1e-4
        )
        assert found.clue[answer] == pytest.approx(cosine * (cosine > 0.04), rel=1e-4)


def test_the_type_tells_a_novel_from_its_author():
    plot = "a whale bites off the leg of Ahab, captain of the Pequod"
    pair = [
        Tossup(f"In this novel, {plot}. Name this novel.", "Moby-Dick"),
        Tossup(f"In a book by this author, {plot}. Name this author.", "Herman Melville"),
    ]
    model = quizmind.train([*TRAINING, *pair * 2], "retrieval")
    asked = ["Ahab sails the Pequod in this novel", "Ahab sails the Pequod for this author"]
    assert [ranked[0].answer for ranked in model.guess(asked)] == ["Moby-Dick", "Herman Melville"]


@pytest.mark.parametrize("name", ["retrieval", "ensemble"])
def test_an_unknown_answer_gets_no_confident_guess(trained, name):
    model, _ = trained(name)
    [guesses] = model.guess(
        ["This sitcom follows six friends who drink coffee at Central Perk."], top=30
    )
    assert guesses[0].probability < 0.4
    assert sum(guess.probability for guess in guesses) < 0.99


def test_evidence_is_the_answers_own_nearest_clue(trained):
    [[guess]] = trained("retrieval")[0].guess(
        ["His Raleigh letter opposed annexing Texas"], top=1, evidence=True
    )
    assert "Raleigh" in guess.clues[0].text
    assert "model-written" in guess.clues[0].source


@pytest.mark.parametrize("name", ["retrieval", "ensemble"])
def test_bonuses_notes_and_bare_names_add_answers(tmp_path, name):
    (tmp_path / "notes.md").write_text(
        "# Tallinn\n\nIts Old Town has a tower called Fat Margaret.\n"
    )
    (tmp_path / "cards.txt").write_text("This moon of Saturn has lakes of methane\tTitan\n")
    (tmp_path / "names.txt").write_text("James K. Polk\n")
    bonus = Bonus("Rivers:", (BonusPart("This river passes Pisa and Florence.", "Arno"),))
    mention = Tossup("This man lost to the dark horse James K. Polk, of Tennessee.", "Henry Clay")
    model = quizmind.train(
        [*TRAINING, bonus, mention], name, notes=tmp_path, recipe={"dimension": 16, "epochs": 1}
    )
    asked = [
        "Name this home of Fat Margaret.",
        "It has methane lakes.",
        "Florence and Pisa lie on it.",
    ]
    assert [ranked[0].answer for ranked in model.guess(asked)] == ["Tallinn", "Titan", "Arno"]
    related, unrelated = (
        [guess.answer for guess in ranked].index("James K. Polk")
        for ranked in model.guess(
            ["This dark horse came from Tennessee.", "This sonnet has an octave."], top=40
        )
    )
    assert related < unrelated
    assert quizmind.evaluate(model, [bonus]).as_json()["bonus"] == 1


def test_other_models_refuse_notes():
    with pytest.raises(QuizmindError, match="takes no notes"):
        quizmind.train(TRAINING, "bow", notes=starter.NOTES)


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [({"dimension": 200, "epochs": 8}, (200, 8, 2)), ({"min_count": 1}, (100, 3, 1))],
)  # fmt: skip
def test_a_large_set_changes_only_the_settings_not_given(monkeypatch, recipe, expected):
    monkeypatch.setattr(models, "MANY_CLUES", 10)
    monkeypatch.setattr(ensemble, "MANY_CLUES", 10)
    used = (
        quizmind.train(TRAINING[::6], "ensemble", recipe=recipe).scorer.members["tree"].tree.recipe
    )
    assert (used.dimension, used.epochs, used.min_count) == expected


def test_a_recipe_keeps_the_ensemble_on_a_large_set(monkeypatch):
    monkeypatch.setattr(models, "_LARGE_SET", 10)
    assert quizmind.train(TRAINING[::6], recipe={"dimension": 8, "epochs": 1}).name == "ensemble"


def test_a_large_set_gets_retrieval_a_pool_and_an_estimate(monkeypatch, run, tmp_path):
    monkeypatch.setattr(models, "_LARGE_SET", 100)
    said = run("train", "starter", "--out", tmp_path).err
    assert "Choosing retrieval" in said
    assert "Training retrieval on 108 tossups. That should take under a minute." in said
    model = quizmind.load(tmp_path)
    assert len(model.play_pool) == 12
    assert [model.trained_on(t.text) for t in TRAINING] == [
        t not in model.play_pool for t in TRAINING
    ]


def test_retrieval_needs_neither_pytorch_nor_a_parser(tmp_path):
    probe = "import sys, quizmind; quizmind.train('starter', 'retrieval', out=sys.argv[1]); quizmind.load(sys.argv[1]).guess(['Polk']); print({'torch', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe, tmp_path], text=True) == "set()\n"


def test_the_ranker_learns_calibrated_probabilities():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(6000, 5, 2)).astype(np.float32)
    logits = np.pad(2 * features[..., 0] - 1, [(0, 0), (0, 1)])
    right = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    ranker = Ranker.prior([0, 1], -6, 0).fitted(features, right[:, None] == np.arange(5), 0)
    truth = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    assert abs(ranker.probabilities(features) - truth[:, :5]).mean() < 0.015


def test_the_rankers_gradients_equal_autograds():
    rng = np.random.default_rng(0)
    shapes = [(3,), (1,), (3, 4), (4,), (4,)]
    ranker = Ranker(*(rng.normal(size=shape).astype(np.float32) for shape in shapes))
    features = rng.normal(size=(4, 5, 3)).astype(np.float32)
    right, hide = np.zeros((2, 4, 5), bool)
    right[[0, 2, 3, 3], [2, 0, 1, 4]] = hide[[2, 3], [0, 3]] = True

    weights = [torch.tensor(array, requires_grad=True) for array in vars(ranker).values()]
    linear, bias, hidden, hidden_bias, output = weights
    x = torch.from_numpy(features)
    logits = x @ linear + bias + (x @ hidden + hidden_bias).relu() @ output
    logits = torch.nn.functional.pad(logits, (0, 1))
    logits[[2, 3], [0, 3]] = -torch.inf
    chances = logits.softmax(1)
    of_right = [chances[0, 2], chances[1, 5], chances[2, 5], chances[3, 1] + chances[3, 4]]
    (-torch.stack(of_right).log().mean()).backward()
    for found, expected in zip(ranker.gradients(features, right, hide), weights, strict=True):
        np.testing.assert_allclose(found, expected.grad, atol=1e-5)
