"""One tossup or one bonus being played. Neither gives out a word or an answer before its time."""

from dataclasses import dataclass, field
from typing import Literal

from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.judging import KnowsAnswers, judge
from quizmind.answers.lines import LONGEST_LINE
from quizmind.answers.names import Mention
from quizmind.answers.ruling import Judgement
from quizmind.coach.results import Finished
from quizmind.errors import QuizmindError
from quizmind.questions import Bonus, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.rules.scoring import Rules
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.levels import Level
from quizmind.tossups.training.examples import part_texts

Side = Literal["you", "opponent"]

_MOST_PROMPTS = 3


@dataclass
class Attempt:
    side: Side
    word: int
    given: str
    right: bool


@dataclass(frozen=True)
class Opponent:
    model: Guesser
    level: Level

    def has_learned(self, question: Tossup | Bonus) -> bool:
        texts = [question.text] if isinstance(question, Tossup) else part_texts(question)
        return self.model.trained_on(" ".join(texts))


@dataclass
class _Answering:
    """The player's turn to answer, through any prompts."""

    mention: Mention
    knowledge: KnowsAnswers | None
    prompts: list[Judgement] = field(default_factory=list)
    said: str = ""

    def rule(self, given: str, heard: str) -> bool | None:
        """None asks for more. After a prompt, the reply may stand alone or complete what was said."""
        tries = [given]
        if self.said and given.strip():
            tries += [f"{self.said} {given}", f"{given} {self.said}"]
        line, _, question = self.mention
        rulings = [
            judge(line[:LONGEST_LINE], answer, heard, question=question, model=self.knowledge)
            for answer in tries
        ]
        self.said = f"{self.said} {given}".strip()
        if any(ruling.verdict == "accept" for ruling in rulings):
            return True
        if rulings[0].verdict == "prompt" and len(self.prompts) < _MOST_PROMPTS:
            self.prompts.append(rulings[0])
            return None
        return False


class TossupRound:
    def __init__(
        self,
        tossup: Tossup,
        opponent: Opponent | None,
        rules: Rules,
        knowledge: KnowsAnswers | None,
    ) -> None:
        self.question, self._rules, self._knowledge = tossup, rules, knowledge
        self.sits_out = bool(opponent and opponent.has_learned(tossup))
        self.opponent = None if self.sits_out else opponent
        self.reading = ReadAloud(tossup.text)
        self.read = 0
        self.attempts: list[Attempt] = []
        self.answering: _Answering | None = None
        self.done = False
        self._decisions: list[Decision] = []

    def read_word(self) -> None:
        if self.done or self.answering or self.read == len(self.reading):
            return
        self.read += 1
        # Once the player is out, the opponent has no reason not to hear the rest.
        if self.opponent and not self.attempts and self.read < len(self.reading):
            decision = self._decision(self.opponent, self.read)
            if decision.buzz:
                self._opponent_answers(decision)

    def buzz(self) -> None:
        if self.done or self.answering or self.attempt_by("you"):
            raise QuizmindError("You can't buzz now.")
        self.answering = _Answering(Mention.of(self.question), self._knowledge)

    def answer(self, given: str) -> None:
        if not self.answering:
            raise QuizmindError("Buzz before you answer.")
        right = self.answering.rule(given, self.reading.heard_with_mark(self.read))
        if right is not None:
            self.attempts.append(Attempt("you", self.read, self.answering.said, right))
            self.answering = None
            if right:
                self.done = True
            elif not self.opponent or self.attempt_by("opponent") or self.read == len(self.reading):
                self.finish()

    def finish(self) -> None:
        """Time has run out. An opponent that is still in answers on the whole question."""
        self.read, self.answering = len(self.reading), None
        if self.opponent and not self.winner and not self.attempt_by("opponent"):
            self._opponent_answers(self._decision(self.opponent, self.read))
        self.done = True

    def overrule(self) -> None:
        own = self.attempt_by("you")
        if not (self.done and own):
            raise QuizmindError("There is no ruling to overrule yet.")
        own.right = not own.right
        self.finish()

    def attempt_by(self, side: Side) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.side == side), None)

    @property
    def winner(self) -> Side | None:
        return next((attempt.side for attempt in self.attempts if attempt.right), None)

    def points(self, side: Side) -> float:
        """Only the first wrong buzz is a neg, and nothing after the first right one counts."""
        attempt = self.attempt_by(side)
        if not attempt or (attempt.right and side != self.winner):
            return 0
        marks, is_first = self.reading.marks, attempt is self.attempts[0]
        return self._rules.points(marks, attempt.word, right=attempt.right, is_first=is_first)

    def result(self) -> Finished:
        """For the player's history."""
        own = self.attempt_by("you")
        return Finished(
            words=len(self.reading),
            buzz_word=own.word if own else None,
            given=own.given if own else None,
            won=self.winner == "you",
            points=self.points("you"),
            heard=next((attempt.word for attempt in self.attempts if attempt.right), None),
        )

    def _decision(self, opponent: Opponent, words: int) -> Decision:
        if words == len(self.reading):
            return opponent.level.recalls(opponent.model.decide([self.reading.heard(words)])[0])
        self._decisions += opponent.model.decide(
            [self.reading.heard(n + 1) for n in range(len(self._decisions), words)]
        )
        return opponent.level.after(self._decisions, words, is_end=False)

    def _opponent_answers(self, decision: Decision) -> None:
        mention, heard = Mention.of(self.question), self.reading.heard_with_mark(self.read)
        right = rule_on_guess(mention, decision.answer, heard, self._knowledge) == "accept"
        self.attempts.append(Attempt("opponent", self.read, decision.answer, right))
        self.done = right


class BonusRound:
    """Played by the side that won the tossup. It doesn't bounce back."""

    def __init__(
        self, bonus: Bonus, opponent: Opponent | None, rules: Rules, knowledge: KnowsAnswers | None
    ) -> None:
        self.question, self._knowledge = bonus, knowledge
        self.values = [rules.part_value(part) for part in bonus.parts]
        self.side: Side = "opponent" if opponent else "you"
        self.attempts: list[Attempt] = []
        texts = [ReadAloud(text).text for text in part_texts(bonus)]
        self._mentions = [
            Mention(part.answer, "", text) for part, text in zip(bonus.parts, texts, strict=True)
        ]
        if opponent:
            for mention, decision in zip(self._mentions, opponent.model.decide(texts), strict=True):
                given = opponent.level.recalls(decision).answer
                right = rule_on_guess(mention, given, mention.text, knowledge) == "accept"
                self.attempts.append(Attempt("opponent", 0, given, right))
        self.answering = self._next_turn()

    @property
    def done(self) -> bool:
        return self.answering is None

    def answer(self, given: str) -> None:
        if not self.answering:
            raise QuizmindError("This bonus is over.")
        right = self.answering.rule(given, self.answering.mention.text)
        if right is not None:
            self.attempts.append(Attempt("you", 0, self.answering.said, right))
            self.answering = self._next_turn()

    def overrule(self, part: int | None = None) -> None:
        if self.side != "you" or not self.attempts or (part or 0) >= len(self.attempts):
            raise QuizmindError("There is no ruling to overrule yet.")
        attempt = self.attempts[-1 if part is None else part]
        attempt.right = not attempt.right

    def points(self, side: Side) -> float:
        answered = zip(self.values, self.attempts, strict=False)
        return sum(value for value, attempt in answered if attempt.right and attempt.side == side)

    def _next_turn(self) -> _Answering | None:
        left = self._mentions[len(self.attempts) :]
        return _Answering(left[0], self._knowledge) if left else None
