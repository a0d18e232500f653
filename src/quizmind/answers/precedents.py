"""Where an answer line is silent: what a model's past lines say, and which other answers it knows."""

from collections import Counter
from dataclasses import replace

from quizmind.answers.asked import asked_by
from quizmind.answers.canonical import Answer, AnswerSet
from quizmind.answers.directions.conditions import ALWAYS, UNTIL_READ, Heard
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention, line_name, name_key, same_answer
from quizmind.answers.ruling import Judgement, Ruling, Verdict, rule
from quizmind.answers.words.tokens import Word, content, tokenize

_WELL_KNOWN = 3  # questions. With fewer, an answer may be only a stray spelling of another
_ENOUGH_VOTES = 2  # one editor's "or", or two editors' "accept" or "prompt"


class Precedents:
    """For one question, whose answer has this number."""

    def __init__(self, answers: AnswerSet, number: int, mention: Mention) -> None:
        self._answers, self._number, self._mention = answers, number, mention
        self._asked = asked_by(mention.text).for_a(answers[number].kind)
        self._line = weighed_line(mention.line, self._asked)

    def rule(self, given: str, heard: Heard) -> Judgement:
        said = tokenize(given)
        ruling = rule(self._line, said, heard, self._asked)
        if ruling.is_directed:
            return ruling.judgement
        found, is_another = ruling.fit, self._is_another_answer(given)
        if is_another and found and found.is_whole and (found.is_misspelled or found.adds_a_name):
            if found.is_misspelled or len(found.form.words) > 1:
                return Judgement("reject")
            # With only "Clay" in the line, the model may have the wrong Clay.
            return Judgement("prompt", reason="That is also the name of another answer.")
        if not self._is_left_open(ruling, said, heard):
            return ruling.judgement
        votes = self._votes(said, is_part=found is not None)
        if votes["prompt"] >= _ENOUGH_VOTES and votes["prompt"] > votes["accept"]:
            return Judgement("prompt", reason="Other editors have prompted on that.")
        # It takes more to let in a name that is an answer of its own: Hercules, but not swans.
        needed = 2 * _ENOUGH_VOTES if is_another else _ENOUGH_VOTES
        if votes["accept"] >= needed and votes["accept"] > votes["reject"]:
            return Judgement("accept")
        if votes["accept"] >= _ENOUGH_VOTES and ruling.judgement.verdict == "reject":
            return Judgement("prompt", reason="Only some editors have taken that.")
        return ruling.judgement

    def _is_another_answer(self, given: str) -> bool:
        named = self._answers.called(given)
        if self._number in named or not _is_well_known(self._answers[self._number]):
            return False
        return any(_is_well_known(self._answers[other]) for other in named)

    def _is_left_open(self, ruling: Ruling, said: list[Word], heard: Heard) -> bool:
        """Not if the line's underlining or timing settles it, or the question has said it."""
        if found := ruling.fit:
            return bool(found.doubt) or (bool(found.unsaid) and not found.form.is_known)
        timeless = [replace(form, condition=ALWAYS) for form in self._line.accepts]
        at_another_time = rule(replace(self._line, accepts=timeless), said, heard, self._asked)
        is_mistimed = at_another_time.judgement.verdict == "accept"
        return not is_mistimed and heard.allows(UNTIL_READ, content(said))

    def _votes(self, said: list[Word], is_part: bool) -> Counter[Verdict]:
        """``is_part`` says that the doubt is whether part of this line's own name is enough."""
        votes: Counter[Verdict] = Counter()
        for past in self._answers[self._number].lines:
            ruling = rule(weighed_line(past, self._asked), said, Heard(""), self._asked)
            found, verdict = ruling.fit, ruling.judgement.verdict
            if (
                not found
                or found.form.condition != ALWAYS
                or found.adds_a_name
                or not self._applies(past)
            ):
                continue
            is_same_estimate = is_part and found.unsaid and not found.form.is_known
            if ruling.is_directed:
                votes[verdict] += 1
            elif verdict == "accept" and not (
                is_same_estimate or found.form.more or found.is_misspelled
            ):
                votes[verdict] += _ENOUGH_VOTES if found.form.is_synonym else 1
        return votes

    def _applies(self, past: str) -> bool:
        """A past line may be about something narrower, or about everyone called Churchill."""
        later_words = name_key(self._mention.name).split()[1:]
        is_surname = self._asked.kind == "person" and name_key(line_name(past)) in later_words
        return not is_surname and same_answer(self._mention._replace(line=past), self._mention)


def _is_well_known(answer: Answer) -> bool:
    return bool(answer.title) or answer.uses >= _WELL_KNOWN
