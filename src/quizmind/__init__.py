"""Answer quiz bowl tossups and multiple-choice exams on an ordinary CPU."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from quizmind.errors import QuizmindError
from quizmind.filters import Filters
from quizmind.questions import Bonus, ExamQuestion, Passage, Tossup

if TYPE_CHECKING:
    from quizmind.answers.judging import Judgement, judge
    from quizmind.formats import read
    from quizmind.studies.comparing import compare
    from quizmind.studies.tree_figure import explain
    from quizmind.studies.tuning import tune
    from quizmind.tossups.buzzer import Rules
    from quizmind.tossups.checks import check
    from quizmind.tossups.guesser import Guess
    from quizmind.tossups.metrics import evaluate
    from quizmind.tossups.models import load, train
    from quizmind.tossups.replay import replay

__all__ = [
    "Bonus",
    "ExamQuestion",
    "Filters",
    "Guess",
    "Judgement",
    "Passage",
    "QuizmindError",
    "Rules",
    "Tossup",
    "check",
    "compare",
    "evaluate",
    "explain",
    "judge",
    "load",
    "read",
    "replay",
    "train",
    "tune",
]

# Imported on first use, so that `import quizmind` and `quizmind --help` stay quick.
_HOMES = {
    "compare": "studies.comparing",
    "explain": "studies.tree_figure",
    "tune": "studies.tuning",
    "Guess": "tossups.guesser",
    "evaluate": "tossups.metrics",
    "Judgement": "answers.judging",
    "judge": "answers.judging",
    "load": "tossups.models",
    "read": "formats",
    "check": "tossups.checks",
    "replay": "tossups.replay",
    "Rules": "tossups.buzzer",
    "train": "tossups.models",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'quizmind' has no attribute {name!r}")
    return getattr(import_module(f"quizmind.{_HOMES[name]}"), name)
