"""Answers that past questions only mention."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizmind
from quizmind import Passage, Tossup, starter
from quizmind.data.folds import gather
from quizmind.text.term_codes import text_terms, word_codes
from quizmind.tossups.retrieval.mentions.phrases import phrases_in
from quizmind.tossups.trained import no_deeper_than
from quizmind.tossups.training.family import Depth
from quizmind.tossups.training.prefixes import clues_of

TRAINING = gather(starter.TOSSUPS, Tossup, "train")
PAST = [
    Tossup("In this novel, Okonkwo kills Ikemefuna and is exiled from Umuofia. For 10 points, name this novel by Chinua Achebe.", "Things Fall Apart"),
    Tossup("Ezeulu is a priest of Ulu in this novel. For 10 points, name this novel by Chinua Achebe.", "Arrow of God"),
    Tossup("This general gave his name to rubber boots. He won at Talavera and Vitoria.", "Duke of Wellington"),
    Tossup("This emperor was nicknamed for little boots. He favoured the horse Incitatus.", "Caligula"),
    Tossup("This author's cat wears boots, and serves the Marquis of Carabas.", "Charles Perrault"),
    Tossup("This painter drew peasants' boots, which Heidegger and Schapiro argued over.", "Vincent van Gogh"),
]  # fmt: skip
AUTHOR = "This author wrote of Okonkwo's exile from Umuofia, and of Ezeulu, a priest of Ulu. For 10 points, name this author of Things Fall Apart."
LINK = "Schapiro argued with Heidegger over a picture of these objects. The owner of Incitatus was nicknamed for these objects. The victor of Talavera gave his name to rubber ones. For 10 points, name these objects worn by the servant of the Marquis of Carabas."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    quizmind.train([*TRAINING, *PAST], "retrieval", out=folder)
    return quizmind.load(folder)


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("Henry James wrote The Turn of the Screw.", {"Henry James", "The Turn of the Screw"}),
        ('Its author, J. D. Salinger, wrote "For Esmé," a story.', {"J. D. Salinger", "For Esmé"}),
        ("Melville's Moby-Dick cites Ludwig van Beethoven.", {"Melville", "Moby-Dick", "Ludwig van Beethoven"}),
        ("The density matrix ended the Saadi dynasty.", {"density matrix", "matrix", "Saadi dynasty"}),
    ],
)  # fmt: skip
def test_phrases(clue, expected):
    assert expected <= {phrase.text for phrase in phrases_in(clue)}


def test_the_wording_of_questions_is_no_phrase():
    assert phrases_in("For 10 points, name this work. FTP, identify these.") == []


@given(st.text(alphabet="aBé 'sS.\",-of", max_size=40))
def test_any_phrase_is_part_of_its_clue_and_has_its_own_words(clue):
    for phrase in phrases_in(clue):
        assert phrase.text in clue
        assert list(phrase.codes) == word_codes(phrase.text)


@pytest.mark.parametrize(("text", "answer"), [(AUTHOR, "Chinua Achebe"), (LINK, "boots")])
def test_it_names_what_was_never_an_answer(model, text, answer):
    assert answer not in {each.name for each in model.answers.answers}
    [decision], [[guess]] = model.decide([text]), model.guess([text], top=1, evidence=True)
    assert (decision.answer, decision.number, guess.answer) == (answer, -1, answer)
    assert all(answer in clue.text and clue.answer in clue.cited for clue in guess.clues)
    assert len(guess.clues) == 2
    assert guess.words
    assert all(word in text for word in guess.words)
    assert quizmind.evaluate(model, [Tossup(text, answer)]).accuracy["question"].value == 1
    assert no_deeper_than(Depth.RANKING, model).decide([text])[0].answer != answer


def test_a_name_that_the_question_says_is_not_proposed(model):
    text = "For 10 points, name this Achebe novel in which Okonkwo is exiled from Umuofia."
    names = [guess.answer for guess in model.guess([text], top=60)[0]]
    assert names[0] == "Things Fall Apart"
    assert not {"Chinua Achebe", "Okonkwo", "Umuofia"} & set(names)


def test_a_reply_depends_on_its_text_alone(model):
    texts = [AUTHOR, LINK, "...", "?", "Zzyzx.", TRAINING[0].text]
    guesses = model.guess(texts, top=60)
    assert guesses == [model.guess([text], top=60)[0] for text in reversed(texts)][::-1]
    assert all(0 < sum(guess.probability for guess in own) <= 1.0001 for own in guesses)


def test_company_equals_plain_counting(model):
    second_look, index = model.scorer.second_look, model.scorer.finder.index
    past, held = second_look.memory.past, defaultdict(set)
    for clue, text in enumerate(past.texts):
        name = model.answers[index.clue_labels[clue]].spoken
        for each in (text, name):
            held[past.question_of[clue]].update(text_terms(index.vocabulary, each).tolist())
    [(clues, first)] = model.rank([AUTHOR], 40)
    _, proposals, features = second_look.proposals(clues, first)
    heard = {t for clue in clues_of(AUTHOR) for t in text_terms(index.vocabulary, clue).tolist()}
    for proposal, found in zip(proposals, features["precision"], strict=True):
        own, total = set(past.question_of[[*proposal.on_it, *proposal.mentions]]), 0
        for term in heard:
            holders = {question for question, terms in held.items() if term in terms}
            by_chance = len(holders) * len(own) / past.count
            total += max(len(holders & own) - by_chance, 0) / (len(holders) + 2)
        assert found == pytest.approx(np.log1p(total / 0.5), rel=1e-4)


def test_untitled_notes_teach_what_they_mention(tmp_path):
    notes = [
        Passage("Bacteria swim with a whip made of flagellin, which is sensed by the receptor TLR5.", "biology"),
        Passage("The receptor TLR5 binds flagellin from Salmonella and other motile bacteria.", "biology"),
    ]  # fmt: skip
    quizmind.train(TRAINING, "retrieval", notes=notes, out=tmp_path)
    model = quizmind.load(tmp_path)
    text = "The receptor TLR5 senses this protein in Salmonella. Name this protein of the whip of motile bacteria."
    [guesses] = model.guess([text], top=60, evidence=True)
    assert (guesses[0].answer, guesses[0].clues[0].source) == ("flagellin", "biology")
    assert all(guess.answer for guess in guesses)
    assert all(answer.answer for answer in quizmind.frequency_list(model))
    assert quizmind.check(model, TRAINING[:1])[0].knows_answer
