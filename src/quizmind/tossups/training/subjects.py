"""How often some questions bring up a subject, by which an encyclopaedia's articles are chosen."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from quizmind.answers.names import line_name, without_asides
from quizmind.questions import Bonus, Tossup
from quizmind.text.words import fold
from quizmind.tossups.training.examples import whole_text

_NAME = re.compile(r"[A-ZÀ-Þ][\w-]+(?: (?:(?:of|the|and|in|de|von|van) ){0,2}[A-ZÀ-Þ][\w-]*)*")
_AS_AN_ANSWER = 5  # mentions
_NAMESAKE = 0.2  # "Mercury (film)" may be what "Mercury" meant, but most likely isn't


class Subjects:
    def __init__(self, questions: Sequence[Tossup | Bonus]) -> None:
        self._questions = questions

    def worth(self, title: str) -> float:
        name = without_asides(title)
        return self._uses[_key(title)] + (
            _NAMESAKE * self._uses[_key(name)] if name != title else 0
        )

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for question in self._questions:
            uses.update(set(map(_key, _NAME.findall(whole_text(question)))))
            if isinstance(question, Tossup):
                names = [question.page.replace("_", " ") or line_name(question.answer)]
            else:
                names = [line_name(part.answer) for part in question.parts]
            uses.update({_key(name): _AS_AN_ANSWER for name in names})
        return uses


def _key(name: str) -> str:
    return fold(name).removeprefix("the ").removesuffix("s")
