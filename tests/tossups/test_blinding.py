"""A blind model, beside one that was trained again without the question."""

from dataclasses import replace
from pathlib import Path

import pytest

import quizmind
from quizmind import Tossup, starter
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.checks.report import overview
from quizmind.tossups.retrieval import corpus
from quizmind.tossups.trained import no_deeper_than
from quizmind.tossups.training.examples import part_texts, whole_text
from quizmind.tossups.training.family import Depth
from quizmind.tossups.training.prefixes import clues_of

TOSSUPS = [replace(tossup, fold="") for tossup in quizmind.read(starter.TOSSUPS)]
BONUSES = quizmind.read(starter.BONUSES)
ONLY_ONE = Tossup(
    "This dark horse beat Henry Clay in 1844. He promised to serve one term, and won Texas. Name him.",
    "James Polk",
)
MENTIONS_IT = Tossup(
    "James Polk sent Zachary Taylor to this river. It passes Laredo and Brownsville.", "Rio Grande"
)
EVERYTHING = [*TOSSUPS, *BONUSES, ONLY_ONE, MENTIONS_IT]


def train(questions):
    return quizmind.train(questions, "retrieval", library=False)


def prefixes(question):
    return (
        ReadAloud(question.text).prefixes[2::5]
        if isinstance(question, Tossup)
        else part_texts(question)
    )


def largest_difference(first, second, texts):
    """In any answer's probability. A ranker is fitted afresh by every training, so both use one."""
    second = replace(second, scorer=replace(second.scorer, ranker=first.scorer.ranker))
    first, second = (no_deeper_than(Depth.RANKING, model) for model in (first, second))
    gaps = []
    for ours, theirs in zip(first.guess(texts, top=40), second.guess(texts, top=40), strict=True):
        ours, theirs = (
            {guess.answer: guess.probability for guess in each} for each in (ours, theirs)
        )
        gaps += [abs(ours.get(name, 0) - theirs.get(name, 0)) for name in {*ours, *theirs}]
    return max(gaps)


@pytest.fixture(scope="module")
def whole():
    return train(EVERYTHING)


@pytest.mark.parametrize(
    "question", [*TOSSUPS[::45], BONUSES[0], BONUSES[-1], ONLY_ONE, MENTIONS_IT]
)
def test_blind_equals_retrained(whole, question):
    retrained = train([other for other in EVERYTHING if other is not question])
    assert (
        largest_difference(whole.blind_to(whole_text(question)), retrained, prefixes(question))
        < 0.02
    )
    assert largest_difference(whole, retrained, prefixes(question)) > 0.2


def test_so_it_is_where_a_large_set_drops_rare_pairs(monkeypatch):
    monkeypatch.setattr(corpus, "_SMALL", 0)
    blind, retrained = train(EVERYTHING).blind_to(TOSSUPS[0].text), train(EVERYTHING[1:])
    assert largest_difference(blind, retrained, prefixes(TOSSUPS[0])) < 0.02


def test_near_duplicates_go_too():
    question, clues = TOSSUPS[0], clues_of(TOSSUPS[0].text)
    reworded = " ".join(
        "indeed" if at % 7 == 0 else word for at, word in enumerate(question.text.split())
    )
    copies = [
        replace(question, text=text, set="Mirror")
        for text in (question.text.upper(), " ".join(clues[1:]), reworded, " ".join(clues[::-1]))
    ]
    blind = train([*EVERYTHING, *copies]).blind_to(question.text)
    assert "Mirror" in blind.blind_to_sets
    assert largest_difference(blind, train(EVERYTHING[1:]), prefixes(question)) < 0.03


def test_an_answer_that_only_it_had_is_never_guessed():
    blind = train(EVERYTHING[:-1]).blind_to(ONLY_ONE.text)
    guesses = blind.guess([*prefixes(ONLY_ONE), ONLY_ONE.text], top=60)
    assert "James Polk" not in {guess.answer for each in guesses for guess in each}


@pytest.mark.parametrize("question", [*TOSSUPS[::45], ONLY_ONE, MENTIONS_IT])
def test_the_second_look_is_blind_too(whole, question):
    retrained = train([other for other in EVERYTHING if other is not question]).scorer
    blind, clues = whole.blind_to(question.text).scorer, clues_of(question.text)

    def chances(scorer):
        [first] = replace(scorer, ranker=blind.ranker).rank([clues], 40)
        look = replace(scorer.second_look, ranker=blind.second_look.ranker).look(clues, first)
        return [option.probability for option in look.options[:3]]

    assert chances(blind) == pytest.approx(chances(retrained), abs=0.1)
    assert chances(whole.scorer)[0] > chances(retrained)[0]
    cited = whole.blind_to(question.text).guess([question.text], top=40, evidence=True)[0]
    assert not {clue.text for guess in cited for clue in guess.clues} & set(clues)


def test_nothing_is_hidden_from_a_new_question_or_a_stock_clue(whole):
    assert (
        whole.blind_to("This Kentucky Whig lost three races, and once fought John Randolph.")
        is whole
    )
    assert (
        whole.blind_to(clues_of(TOSSUPS[0].text)[-1].replace("For 10 points, name", "Name"))
        is whole
    )
    assert whole.blind_to("") is whole


def test_an_ensemble_leaves_out_its_members(trained):
    ensemble, retrieval = (quizmind.load(trained(name)[1]) for name in ("ensemble", "retrieval"))
    question = next(tossup for tossup in TOSSUPS if ensemble.trained_on(tossup.text))
    first, second = (
        no_deeper_than(Depth.RANKING, model.blind_to(question.text)).guess(prefixes(question))
        for model in (ensemble, retrieval)
    )
    assert first == second


def test_other_models_sit_out(trained):
    released = quizmind.load(Path(__file__).parents[1] / "released/version-1/tossups-retrieval")
    assert released.blind_to("This river flows past Luxor. It reaches the sea in Egypt.") is None
    model, _ = trained("bow")
    assert [model.blind_to(t.text) for t in TOSSUPS] == [
        None if model.trained_on(t.text) else model for t in TOSSUPS
    ]


def test_check_is_blind_to_a_packet_that_the_model_has_seen(whole):
    [seen], [fresh] = (
        quizmind.check(model, TOSSUPS[:1]) for model in (whole, train(EVERYTHING[1:]))
    )
    assert [clue.uses for clue in seen.clues] == [clue.uses for clue in fresh.clues]
    assert [clue.nearest for clue in seen.clues] == [clue.nearest for clue in fresh.clues]
    assert seen.flags == fresh.flags
    assert ["is blind to it" in " ".join(overview(each)) for each in (seen, fresh)] == [True, False]
    assert not quizmind.check(whole, [ONLY_ONE])[0].knows_answer
