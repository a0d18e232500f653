"""The answers worth a second look: retrieval's best, and what the nearest past clues mention."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.mentions.ballot import Ballot
from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.kinds import NAME_TRAITS, Kinds
from quizmind.tossups.retrieval.mentions.past import Memory, Named, Numbers
from quizmind.tossups.retrieval.mentions.phrases import Form
from quizmind.tossups.training.family import Ranking

PROPOSALS = 36
_FROM_RETRIEVAL = 12
_COMMON_WORDS = 7  # at most, since the clues hold so many
_TERMS_TRIED = 100


class Proposal(NamedTuple):
    name: str
    answer: int  # -1 if it has never been one
    named: Named
    on_it: Numbers  # past clues whose answer it is
    mentions: Numbers  # other past clues that name it
    name_fit: float  # to the nouns that point at the answer
    votes: float  # the nearness of the past questions that put it forward
    cue_fit: float


class _Choice(NamedTuple):
    named: Named
    answer: int
    clues: list[int]  # that it was found in


def propose(
    heard: Heard, first: Ranking, memory: Memory, kinds: Kinds, profiles: AnswerProfiles
) -> list[Proposal]:
    """Retrieval's own come first, in its order."""
    past, nouns = memory.past, [memory.past.noun_places[noun] for noun in heard.nouns]
    ballot = Ballot(heard, memory, kinds, nouns)
    chosen = [_Choice(past.answer(at), at, []) for at in first.answers[:_FROM_RETRIEVAL].tolist()]
    more = _from_mentions(ballot, chosen, heard, first, memory, profiles)
    chosen += list(islice(more, PROPOSALS - len(chosen)))

    traits = np.array([choice.named.traits[NAME_TRAITS] for choice in chosen])
    fits, proposals = kinds.fit(nouns, traits).mean(axis=1).tolist(), []
    for (named, answer, clues), fit in zip(chosen, fits, strict=True):
        is_indexed = named.term >= 0
        mentions = (
            memory.clues_with(named.term) if is_indexed else np.unique(clues).astype(np.int32)
        )
        mentions = mentions[past.index.clue_labels[mentions] != answer]
        name = past.answers[answer].spoken if answer >= 0 else named.phrase.text
        on_it, result = memory.clues_on(answer), ballot.result(named.term)
        proposals.append(Proposal(name, answer, named, on_it, mentions, fit, *result))
    return proposals


def _from_mentions(
    ballot: Ballot,
    taken: list[_Choice],
    heard: Heard,
    first: Ranking,
    memory: Memory,
    profiles: AnswerProfiles,
) -> Iterator[_Choice]:
    """The ballot's best that the question hasn't said, each under one name."""
    past, noun_codes = memory.past, word_codes(" ".join(heard.nouns))

    def essence(named: Named) -> frozenset[int]:
        """ "Saadi" and "Saadi dynasty" are one answer to "this dynasty"."""
        return frozenset(named.phrase.codes).difference(noun_codes)

    terms, answers = {each.named.term for each in taken}, {each.answer for each in taken}
    names, common_words = {essence(each.named) for each in taken}, 0
    for term in ballot.terms[:_TERMS_TRIED]:
        if term in terms:
            continue
        named, clues = ballot.wording(term)
        (text, codes, form, *_), name = named.phrase, essence(named)
        is_surname_said = form is Form.NAME and codes[-1] in name and codes[-1] in heard.codes
        is_common = form in (Form.WORD, Form.TWO_WORDS)
        if name <= heard.codes or is_surname_said or name in names:
            continue
        if is_common and common_words == _COMMON_WORDS:
            continue
        if form is Form.ANSWER:
            answer = int(past.index.clue_labels[clues[0]])
        else:
            known = [at for at in past.answers.called(text) if profiles.counts[at].any()]
            answer = next((at for at in known if at in first.answers), known[0] if known else -1)
        # A noun that points at answers, such as "novel", is in too many clues to be a new one.
        is_only_a_kind = answer < 0 and text in past.noun_places
        if not is_only_a_kind and (answer < 0 or answer not in answers):
            names.add(name)
            answers.add(answer)
            common_words += is_common
            yield _Choice(named, answer, clues)
