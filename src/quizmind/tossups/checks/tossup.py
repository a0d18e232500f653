"""What a writer is told about one tossup."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.text.cleaning import clean, with_guides
from quizmind.tossups.checks import order
from quizmind.tossups.checks.clue_use import ClueUse, clue_use
from quizmind.tossups.checks.flags import Flag
from quizmind.tossups.checks.naming import own_answer_flags
from quizmind.tossups.checks.packets import Entry, Item
from quizmind.tossups.checks.trace import Decide, Step, known_as, knows, read_through
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Guess, Model, fair_for, no_deeper_than
from quizmind.tossups.training.family import Depth, PastClue

_NO_LINE = "there is no answer line"
_LEARNED = "the model trained on this question, so it knows every clue"


@dataclass(frozen=True)
class ClueCheck:
    text: str
    guesses: list[Guess]  # with everything up to here heard
    nearest: list[PastClue]
    uses: int
    usual_position: float | None


@dataclass(frozen=True)
class TossupCheck:
    packet: str
    question: str  # such as "tossup 14"
    answer: str
    trace: list[Step]
    buzz_word: int | None  # like the next three, counted from 1
    power_word: int | None  # the last before the power mark
    first_right_word: int | None
    right_from_word: int | None  # to the end
    giveaway_words: tuple[str, ...]
    clues: list[ClueCheck]
    characters: int
    characters_with_guides: int
    knows_answer: bool
    known_as: str  # the model's name for the answer
    blind_to: list[str]  # the sets with this question or a near copy, which the model left out
    checked: list[str]  # the kinds of flag that were looked for
    unchecked: dict[str, str]  # those that couldn't be, and why
    found: list[Flag]

    @property
    def flags(self) -> list[str]:
        return [flag.detail for flag in self.found]

    @property
    def powered(self) -> bool | None:
        """Whether the model buzzes rightly before the power mark. None if there is no mark."""
        if not self.power_word:
            return None
        buzz = self.buzz_word
        return bool(buzz and buzz <= self.power_word and self.trace[buzz - 1].right)

    def as_json(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        del own["found"]
        return own | {
            "trace": [step._asdict() for step in self.trace],
            "clues": [asdict(clue) for clue in self.clues],
            "powered": self.powered,
            "flags": self.flags,
            "flag_kinds": [flag.kind for flag in self.found],
        }


def check_tossup(given: Guesser, entry: Entry, decide: Decide | None = None) -> TossupCheck:
    """By itself, apart from any set. ``decide`` may stand in for the model's own."""
    tossup, [item] = entry.question, entry.items
    assert isinstance(tossup, Tossup)
    given = no_deeper_than(Depth.RANKING, given)  # or a packet would take six times as long
    fair = fair_for(given, tossup.text)
    model, reading = fair or given, ReadAloud(tossup.text)
    trace, clues, answer = read_through(model, tossup, reading, decide if model is given else None)
    uses = [clue_use(model, clue, answer) for clue in clues]
    guesses = _guesses(model, [" ".join(clues[: at + 1]) for at in range(len(clues))])
    rights = [count for count, step in enumerate(trace, 1) if step.right]
    last_wrong = max((count for count, step in enumerate(trace, 1) if not step.right), default=0)
    buzz = next((count for count, step in enumerate(trace, 1) if step.buzz), None)
    telling = buzz if buzz in rights else next((count for count in rights if count > last_wrong), 0)
    [[cited, *_]] = _guesses(model, [reading.heard(telling or 1)], evidence=bool(telling))
    unchecked = _unchecked(model, item, answer, was_learned=fair is None)
    return TossupCheck(
        packet=entry.packet,
        question=entry.label,
        answer=item.mention.name,
        trace=trace,
        buzz_word=buzz,
        power_word=reading.marks.power or None,
        first_right_word=rights[0] if rights else None,
        right_from_word=last_wrong + 1 if last_wrong < len(trace) else None,
        giveaway_words=cited.words,
        clues=[
            ClueCheck(clue, top, [past for past, _ in use.found[:2]], use.uses, use.position)
            for clue, top, use in zip(clues, guesses, uses, strict=True)
        ],
        characters=len(clean(tossup.text)),
        characters_with_guides=len(with_guides(tossup.text)),
        knows_answer=knows(model, answer),
        known_as=known_as(model, answer),
        blind_to=list(model.blind_to_sets) if isinstance(model, Model) else [],
        checked=[kind for kind in ("answer", "order", "stock") if kind not in unchecked],
        unchecked=unchecked,
        found=[*own_answer_flags(entry), *_early_clues(model, item, answer, uses, unchecked)],
    )


def _unchecked(model: Guesser, item: Item, answer: int, was_learned: bool) -> dict[str, str]:
    if not item.mention.line.strip():
        return dict.fromkeys(("answer", "order", "stock"), _NO_LINE)
    if was_learned:
        return dict.fromkeys(("order", "stock"), _LEARNED)
    reasons = {}
    if unfit := order.why_unfit(model):
        reasons["order"] = unfit
    elif len(order.before_giveaway(item.clues)) < 2:
        reasons["order"] = "there are fewer than two clues before the giveaway"
    if not order.can_find_stock(model, answer):
        reasons["stock"] = unfit
    return reasons


def _early_clues(
    model: Guesser, item: Item, answer: int, uses: list[ClueUse], unchecked: dict[str, str]
) -> list[Flag]:
    flags = order.early_giveaway(item)
    if "stock" not in unchecked:
        flags += order.stock_clues(item, uses)
    if "order" not in unchecked and isinstance(model, Model):
        flags += order.easy_clues(model, item, answer if knows(model, answer) else -1)
    return flags


def _guesses(model: Guesser, texts: list[str], evidence: bool = False) -> list[list[Guess]]:
    if isinstance(model, Model):
        return model.guess(texts, top=1 if evidence else 3, evidence=evidence)
    return [[Guess(decision.answer, decision.confidence)] for decision in model.decide(texts)]
