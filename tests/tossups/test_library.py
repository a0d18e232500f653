import json
import math
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizmind
from quizmind import starter
from quizmind.tossups.library import building, matching
from quizmind.tossups.library.matching import WordWeights

WORDS = "oskar drum danzig glass the of novel dwarf onion cellar bebra".split()
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=6)


@given(SENTENCES, SENTENCES)
def test_matching_agrees_with_sets_of_words(clues, sentences):
    weights = WordWeights.of(["novel glass", "novel drum", "novel", "oskar drum", *[""] * 20])
    matches = weights.match(clues, sentences)
    uses = Counter(term for sentence in sentences for term in weights.terms(sentence))

    def key_word(text):
        recurring = [t for t in weights.terms(text) if isinstance(t, int) and uses[t] >= 3]
        return max(
            recurring,
            key=lambda t: (weights.terms(text)[t] ** 2 * math.log(uses[t]), t),
            default=None,
        )

    for at, clue in enumerate(clues):
        terms = weights.terms(clue)
        own = sum(terms.values())
        key = matching._KEY_WORD if key_word(clue) else 0
        needed = min(
            max(matching._MOST * (own + key), matching._LEAST),
            max(matching._ENOUGH, matching._SOME * own),
        )
        for other, sentence in enumerate(sentences):
            shared = sum(terms[term] for term in terms.keys() & weights.terms(sentence).keys())
            shared += key if key_word(sentence) == key_word(clue) else 0
            if abs(shared - needed) > 1e-4:
                assert (other in matches.same(at)) == (shared > needed)


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


@pytest.mark.parametrize("name", ["retrieval", "bow"])
def test_a_library_holds_just_what_was_trained_on(trained, name):
    model, folder = trained(name)
    kept = quizmind.search(folder, "points")
    assert manifest(folder)["version"] == 2
    assert len(kept) >= model.about["questions"]
    assert all(model.trained_on(question["text"]) for question in kept)
    assert (
        kept == quizmind.search(model, "points") == quizmind.search(quizmind.load(folder), "points")
    )


def test_questions_kept_for_matches_cannot_be_looked_up(monkeypatch):
    monkeypatch.setattr("quizmind.tossups.models._LARGE_SET", 50)
    model = quizmind.train(starter.TOSSUPS, "retrieval")
    kept = {question["text"] for question in quizmind.search(model, "points")}
    assert model.play_pool
    assert kept.isdisjoint(tossup.text for tossup in model.play_pool)


def test_dev_questions_and_notes_keep_their_answers_straight():
    tossups = quizmind.read(starter.TOSSUPS)
    train, dev = [t for t in tossups if t.fold == "train"], [t for t in tossups if t.fold == "test"]
    notes = [quizmind.Passage("It is the capital of Peru.", "notes", "Lima")]
    model = quizmind.train(train, "retrieval", dev=dev, notes=notes)
    rows = quizmind.frequency_list(model)
    assert sum(row.tossups for row in rows) == len(train) + len(dev)
    assert "Lima" not in [row.answer for row in rows]
    found = quizmind.search(model, "entropy", answers=True)
    assert {q["text"] for q in found} == {
        t.text for t in train + dev if "entropy" in t.answer.lower()
    }


def test_a_second_process_makes_the_same_library_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    quizmind.train(starter.TOSSUPS, "retrieval", out=tmp_path / "one")
    monkeypatch.setattr(building, "_WORTH_A_PROCESS", 1)
    quizmind.train(starter.TOSSUPS, "retrieval", out=tmp_path / "two")
    assert len({manifest(tmp_path / name)["files"]["library"] for name in ("one", "two")}) == 1
    with pytest.raises(quizmind.QuizmindError, match="every answer"):
        quizmind.train([quizmind.Tossup("This river flows.", "Nile")] * 2, "retrieval")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one", "two"]


def test_without_a_library_a_model_plays_and_says_what_is_missing(run, tmp_path):
    out = tmp_path / "model"
    assert run("train", "starter", "--model", "retrieval", "--out", out).ok
    assert run("train", "starter", "--model", "retrieval", "--out", out, "--no-library").ok
    assert (manifest(out)["version"], list(out.glob("library*"))) == (1, [])
    released = Path(__file__).parents[1] / "released/version-1/tossups-retrieval"
    for folder in (out, released):
        assert run("ask", folder, "This river").ok
        for command in (["cards"], ["answers"], ["search", "river"]):
            assert "Retrain it" in run(command[0], folder, *command[1:]).error


def test_a_damaged_library_is_reported(trained, tmp_path):
    trained("retrieval")[0].save(tmp_path / "copy")
    [path] = (tmp_path / "copy").glob("library*")
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(quizmind.QuizmindError, match="damaged"):
        quizmind.search(tmp_path / "copy", "river")


def test_records_from_a_program_are_kept_as_they_come():
    odd = quizmind.Tossup("This \ud800 river floods.", "Nile", set="\ud800", difficulty=np.int64(3))
    model = quizmind.train([odd, quizmind.Tossup("This sea.", "Red")], "retrieval")
    [found] = quizmind.search(model, "floods", filters=quizmind.Filters(difficulty=3))
    assert (found["text"], found["difficulty"]) == (odd.text, 3)
