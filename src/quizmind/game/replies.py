"""What the opponent has ready to say: its best answer, others behind it, and fuller names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from quizmind.answers.asked import asked_by
from quizmind.answers.canonical import AnswerSet
from quizmind.answers.names import Name, line_names, name_key, name_words
from quizmind.game.rounds import Attempt
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.levels import Level
from quizmind.tossups.trained import Model
from quizmind.tossups.training.family import Option

_READY = 6  # answers


class Reply(NamedTuple):
    answer: str
    fuller: Sequence[str] = ()  # for each prompt in turn


def replies_to(text: str, guesser: Guesser, level: Level) -> list[Reply]:
    """Best first. There are none if its level has forgotten the best."""
    if isinstance(guesser, Model):
        options = guesser.options(text, _READY)
        replies = [Reply(each.name, _fuller(each, options, guesser.answers)) for each in options]
    else:
        replies = [Reply(decision.answer) for decision in guesser.decide([text])]
    recalled = [each for each in replies if level.recalls(Decision(each.answer, 0)).answer]
    return recalled if recalled[:1] == replies[:1] else []


def still_open(replies: Sequence[Reply], attempts: Iterable[Attempt], heard: str) -> list[Reply]:
    """Those that the judge hasn't just ruled wrong. A host may overrule for other reasons."""
    wrong = (each for each in attempts if each.given and not (each.right or each.is_overruled))
    tried = [(attempt.given, attempt.was_prompted) for attempt in wrong]
    return [
        reply
        for reply in replies
        if not any(_is_ruled_out(reply.answer, *attempt, heard) for attempt in tried)
    ]


@lru_cache(maxsize=256)  # it is asked again after every word
def _is_ruled_out(answer: str, given: str, was_prompted: bool, heard: str) -> bool:
    """Half a name that drew a prompt rules out nothing fuller."""
    if was_prompted and set(name_words(given)) < set(name_words(answer)):
        return False
    asked = asked_by(heard)
    return Name(answer, asked).is_same(Name(given, asked))


def _fuller(option: Option, options: list[Option], answers: AnswerSet) -> list[str]:
    """Names that add to it, from its past answer lines and its other guesses, and then its aliases."""
    own: list[str] = []
    if option.number >= 0:
        name, title, _, _, lines = answers[option.number]
        written = [name, title.replace("_", " "), *(n for line in lines for n in line_names(line))]
        own = [each.replace("(", "").replace(")", "") for each in written if each]
    words = set(name_words(option.name))
    longer = [n for n in [*own, *(each.name for each in options)] if words < set(name_words(n))]
    aliases = [name for name in own if not set(name_words(name)) <= words]
    by_key = {name_key(name): name for name in reversed([*longer, *aliases])}
    return list(dict.fromkeys(by_key[name_key(name)] for name in [*longer, *aliases]))
