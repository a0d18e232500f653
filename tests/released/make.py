"""Save tiny models and a play history with the installed release, for later ones to open.

    python tests/released/make.py tests/released/version-1

Run it once for each format version, with the release that introduced it.
"""

import json
import sys
from pathlib import Path

import quizmind
from quizmind import exams
from quizmind.coach.history import History
from quizmind.coach.recording import save_records
from quizmind.exams.models import MODELS as EXAM_MODELS
from quizmind.game import actions
from quizmind.game.records import records
from quizmind.game.room import Room
from quizmind.game.seats import HOST
from quizmind.questions import BonusPart
from quizmind.tossups.models import MODELS

TOSSUPS = [
    quizmind.Tossup("This river flows past Luxor. It reaches the sea in Egypt.", "Nile"),
    quizmind.Tossup("The Aswan Dam holds back this river. It flows past Cairo.", "Nile"),
    quizmind.Tossup("This man led the War Hawks. He came from Kentucky.", "Henry Clay"),
    quizmind.Tossup("This senator built the American System. He lost to Polk.", "Henry Clay"),
    quizmind.Tossup("This planet has the Great Red Spot. Europa orbits it.", "Jupiter"),
]
BONUS = quizmind.Bonus("Name a river.", (BonusPart("It passes Khartoum.", "Nile"),))
QUESTIONS = [
    quizmind.ExamQuestion("What carries water in a plant?", ("xylem", "cork"), 0),
    quizmind.ExamQuestion("What pumps blood?", ("the liver", "the heart"), 1),
]
NOTES = [quizmind.Passage("Xylem carries water in a plant. The heart pumps blood.", "notes")]
CLUE = "This river in Egypt flows past Cairo"


def main(folder):
    expected = {}
    for name in MODELS:
        recipe = {"dimension": 4, "epochs": 2, "ranks": (1, 1, 1, 1)}
        model = quizmind.train(TOSSUPS, name, recipe=recipe, out=folder / f"tossups-{name}")
        [guesses] = model.guess([CLUE])
        expected[f"tossups-{name}"] = {guess.answer: guess.probability for guess in guesses}
    for name in EXAM_MODELS:
        solver = exams.train(
            QUESTIONS,
            name,
            knowledge=NOTES,
            recipe={"dimension": 4, "filters": 4, "lstm_size": 4, "precision": "float32"},
            reader="google/flan-t5-base",
            out=folder / f"exams-{name}",
        )
        [solution] = solver.answer(QUESTIONS[:1])
        expected[f"exams-{name}"] = dict(enumerate(solution.probabilities))
    (folder / "expected.json").write_text(json.dumps(expected, indent=1))

    history, room = History(folder / "history.sqlite"), Room()
    room.apply(HOST, actions.Admit(HOST, "Player 1", history=history.player), 0)
    room.apply(HOST, actions.Start(TOSSUPS[1:3], [BONUS]), 0)
    while current := room.round:
        room.apply(HOST, actions.Tick(), room.due)
        room.apply(HOST, actions.Buzz(current.number), room.due)
        room.apply(HOST, actions.Answer(current.answering.turn, "Nile"), room.due)
        room.apply(HOST, actions.Next(current.number), 0)
    save_records(history.path, records(room.match))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
