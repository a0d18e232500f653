"""The exam data that the other scripts share: a folder with one subfolder a set, and knowledge/."""

import quizmind
from quizmind.exams.supports import without_repeated_supports

SETS = ["sciq", "arc-easy", "arc-challenge", "openbookqa"]
TESTED = SETS[:3]


def split(folder, name, sets=SETS):
    return [
        q
        for each in sets
        for path in (folder / each).glob(f"{name}.*")
        for q in quizmind.read(path)
    ]


def training_arguments(folder):
    """For `quizmind.exams.train`. Supports that repeat a dev or test question's are left out."""
    questions, dev = split(folder, "train"), split(folder, "dev")
    return {
        "questions": without_repeated_supports(questions, dev + split(folder, "test")),
        "dev": dev,
        "knowledge": sorted((folder / "knowledge").iterdir()),
    }
