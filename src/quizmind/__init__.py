"""Answer quiz bowl tossups and multiple-choice exams on an ordinary CPU."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.questions import Bonus, ExamQuestion, Passage, Tossup
from quizmind.rules.scoring import Rules
from quizmind.tossups.guesser import Decision, Guesser

if TYPE_CHECKING:
    from quizmind.answers.judging import judge as judge
    from quizmind.answers.ruling import Judgement as Judgement
    from quizmind.coach.answers import frequency_list as frequency_list
    from quizmind.coach.cards import Card as Card
    from quizmind.coach.cards import cards as cards
    from quizmind.coach.search import search as search
    from quizmind.data.folds import read as read
    from quizmind.studies.compare import compare as compare
    from quizmind.studies.report.tree_figure import explain as explain
    from quizmind.studies.tune import tune as tune
    from quizmind.tossups.checks.sets import check as check
    from quizmind.tossups.checks.sets import check_set as check_set
    from quizmind.tossups.evaluation import evaluate as evaluate
    from quizmind.tossups.models import load as load
    from quizmind.tossups.models import train as train
    from quizmind.tossups.replay import replay as replay
    from quizmind.tossups.trained import Guess as Guess

# Imported on first use, so that `import quizmind` and `quizmind --help` stay quick.
_HOMES = {
    "Card": "coach.cards",
    "Guess": "tossups.trained",
    "Judgement": "answers.ruling",
    "cards": "coach.cards",
    "check": "tossups.checks.sets",
    "check_set": "tossups.checks.sets",
    "compare": "studies.compare",
    "evaluate": "tossups.evaluation",
    "explain": "studies.report.tree_figure",
    "frequency_list": "coach.answers",
    "judge": "answers.judging",
    "load": "tossups.models",
    "read": "data.folds",
    "replay": "tossups.replay",
    "search": "coach.search",
    "train": "tossups.models",
    "tune": "studies.tune",
}

__all__ = ["Bonus", "ExamQuestion", "Filters", "Passage", "QuizmindError", "Rules", "Tossup"]
__all__ += ["Decision", "Guesser", *_HOMES]


def __getattr__(name: str) -> Any:
    if name in ("exams", "nn"):
        return resolve_name(f"quizmind.{name}:")
    if name not in _HOMES:
        raise AttributeError(f"module 'quizmind' has no attribute {name!r}")
    return resolve_name(f"quizmind.{_HOMES[name]}:{name}")
