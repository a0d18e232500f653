"""What earlier releases saved still opens, and gives the same answers."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import quizmind
from quizmind import exams
from quizmind.coach.history import History

HERE = Path(__file__).parent
MADE = runpy.run_path(str(HERE / "make.py"))
VERSIONS = sorted(HERE.glob("version-*"))
MODELS = [path.parent for path in sorted(HERE.glob("version-*/*/manifest.json"))]


@pytest.mark.parametrize("folder", MODELS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_models(folder):
    expected = json.loads((folder.parent / "expected.json").read_text())[folder.name]
    if folder.name.startswith("tossups"):
        [guesses] = quizmind.load(folder).guess([MADE["CLUE"]], evidence=True)
        found = {guess.answer: guess.probability for guess in guesses}
    else:
        [solution] = exams.load(folder).answer(MADE["QUESTIONS"][:1])
        found = {str(at): value for at, value in enumerate(solution.probabilities)}
    # The ensemble's encoder runs in int8 on some processors and in float32 on others.
    assert found == pytest.approx(expected, abs=0.02 if "ensemble" in folder.name else 1e-4)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_play_history(version, tmp_path):
    history = History(Path(shutil.copy(version / "history.sqlite", tmp_path)))
    [results] = history.by_category()
    assert (results["tossups"], results["won"], results["points"]) == (2, 1, 5)
    assert history.missed() == [MADE["TOSSUPS"][2]]
    assert results["bonus_points"] == (0 if version.name == "version-1" else 10)


def test_a_library():
    folder = HERE / "version-2/tossups-retrieval"
    assert [question["answer"] for question in quizmind.search(folder, "cairo")] == ["Nile"]
    assert sorted(row.tossups for row in quizmind.frequency_list(folder)) == [1, 2, 2]
    assert {card.answer for card in quizmind.cards(folder)} == {"Nile", "Henry Clay", "Jupiter"}
