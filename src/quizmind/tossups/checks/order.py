"""Easy clues that come too early."""

from collections.abc import Sequence
from statistics import fmean

from quizmind.rules.phrases import GIVEAWAY
from quizmind.tossups.checks.clue_use import ClueUse
from quizmind.tossups.checks.ease import Ease, shipped
from quizmind.tossups.checks.flags import FIX, LOOK, Flag, Spot, quoted
from quizmind.tossups.checks.packets import Item
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.retrieval.scorer import RetrievalScorer
from quizmind.tossups.trained import Model

FEWEST_QUESTIONS = 20_000  # with fewer behind a model, every clue looks new and hard

_WELL_KNOWN = 10  # questions on an answer
_STOCK_USES = 4
_EARLY = 0.2  # of the question
_USUALLY_LATER = 0.45


def why_unfit(model: Guesser) -> str:
    """What keeps a model from judging how easy clues are, or nothing."""
    if not (isinstance(model, Model) and isinstance(model.scorer, RetrievalScorer)):
        return "only a retrieval or ensemble model keeps past clues"
    if (count := model.about["questions"]) < FEWEST_QUESTIONS:
        return f"the model knows {count:,} questions, and needs {FEWEST_QUESTIONS:,}"
    return ""


def giveaway_of(clues: Sequence[str]) -> int:
    """The last sentence with "for 10 points", or else the last of all."""
    marked = [at for at, clue in enumerate(clues) if GIVEAWAY.search(clue)]
    return marked[-1] if marked else len(clues) - 1


def before_giveaway(clues: Sequence[str]) -> list[int]:
    """The clues whose order is judged. A sentence after a closing giveaway is part of it."""
    giveaway = giveaway_of(clues)
    end = len(clues) if _is_early(giveaway, clues) else giveaway
    return [at for at in range(end) if at != giveaway]


def leads(values: Sequence[float]) -> list[float]:
    """How much easier the first clue is than those after it and, in a long tossup, the second."""
    count = 2 if len(values) > 3 else 1 if len(values) > 1 else 0
    return [values[at] - fmean(values[at + 1 :]) for at in range(count)]


def early_giveaway(item: Item) -> list[Flag]:
    at = giveaway_of(item.clues)
    if not _is_early(at, item.clues):
        return []
    detail = f"Clue {at + 1} of {len(item.clues)} is the giveaway: {quoted(item.clues[at])}"
    return [Flag("order", detail, FIX + 0.7, (Spot(item, item.clues[at]),))]


def easy_clues(model: Model, item: Item, answer: int) -> list[Flag]:
    clues, judged = item.clues, before_giveaway(item.clues)
    ease = Ease(model, item.mention, answer, clues[giveaway_of(clues)])
    found = leads([ease.of(clues[at]) for at in judged])
    for at, lead, limit in zip(judged, found, shipped()["limits"], strict=False):
        if lead > limit:
            detail = f"Clue {at + 1} looks easier than the clues after it: {quoted(clues[at])}"
            weight = LOOK + min((lead - limit) / 2, 1.5)
            return [Flag("order", detail, weight, (Spot(item, clues[at]),))]
    return []


def can_find_stock(model: Guesser, answer: int) -> bool:
    """A small model can, for an answer that it has met often enough."""
    if not (isinstance(model, Model) and isinstance(model.scorer, RetrievalScorer)):
        return False
    questions = model.scorer.finder.profiles.counts[answer].sum() if answer >= 0 else 0
    return not why_unfit(model) or bool(questions >= _WELL_KNOWN)


def stock_clues(item: Item, uses: Sequence[ClueUse]) -> list[Flag]:
    flags, total = [], sum(map(len, item.clues))
    for at in before_giveaway(item.clues):
        clue, use, heard = item.clues[at], uses[at], sum(map(len, item.clues[:at])) / total
        is_usually_later = (use.position or 0) > heard + _USUALLY_LATER
        if len(item.clues) > 2 and heard < _EARLY and use.uses >= _STOCK_USES and is_usually_later:
            detail = (
                f"Clue {at + 1} is stock, used {use.uses} times and usually {use.position:.0%} of "
                f"the way in: {quoted(clue)}"
            )
            flags.append(Flag("stock", detail, LOOK + 0.7, (Spot(item, clue),)))
    return flags


def _is_early(giveaway: int, clues: Sequence[str]) -> bool:
    after = sum(map(len, clues[giveaway + 1 :]))
    return len(clues) - giveaway > 2 and after > sum(map(len, clues)) / 2
