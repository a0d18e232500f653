import json
import re
import sqlite3
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from past_tossups import GRASS, MAHLKE, ONION, past_questions, record

import quizmind
from quizmind import Filters, Tossup
from quizmind.coach.anki import package
from quizmind.coach.cards import best_cards, cards_after
from quizmind.coach.deck import Deck
from quizmind.coach.knowledge import Knowledge
from quizmind.coach.results import Finished
from quizmind.text.words import words

HARD = Filters(difficulty=7)  # the tossups on Grass
PLAYED = Tossup(GRASS, "Günter Grass")
WORDS = len(GRASS.split())
MISS = Finished(WORDS, None, None, False, 0)


def won_at(word):
    return Finished(WORDS, word, "Grass", True, 10, word)


def topics(cards):
    return [
        next(w for w in ("Schmuh", "Mahlke", "Matzerath") if w in c.clue)
        for c in cards
        if "Grass" in c.answer
    ]


def test_the_first_card_is_the_earliest_clue_that_recurs(library):
    first, *rest = best_cards(library, 10, HARD, None)
    assert (first.answer, first.category, first.tossups) == ("Günter Grass", "Literature", 9)
    assert first.position < 0.3
    assert re.fullmatch(r"20\d\d Baltic Open, Round 2, tossup \d", first.source)
    # Its three wordings are one clue, and the later clues add next to nothing.
    assert topics([first, *rest]) == ["Schmuh", "Mahlke", "Matzerath"]
    assert sum(card.worth for card in rest) < first.worth / 5
    assert best_cards(library, 1, None, None)[0].clue == first.clue


def test_filters_choose_the_questions_to_prepare_for(library):
    assert {card.answer for card in best_cards(library, 9, Filters(difficulty=3), None)} == {
        "Thomas Mann"
    }
    assert best_cards(library, 1, Filters(year="2012-2013"), None)[0].tossups == 2
    with pytest.raises(quizmind.QuizmindError, match=r"no question fits --category.*Literature"):
        best_cards(library, 1, Filters(category="Cooking"), None)


def test_the_deck_is_what_plain_greedy_choice_gives(library):
    deck = Deck(library, library.select(None), Knowledge(library))
    table, won, expected = library.cards, np.zeros(len(library.years)), []
    gains = np.zeros((len(table.clues), len(won)))
    for row in range(len(gains)):
        span = slice(*table.offsets[row : row + 2])
        np.maximum.at(gains[row], table.uses["question"][span], deck._gains[span])
    for _ in range(40):
        added = np.maximum(gains - won, 0).sum(axis=1)
        won = np.maximum(won, gains[added.argmax()])
        expected.append(added.max())
    assert [choice.worth for choice in deck.choose(40)] == pytest.approx(expected, rel=1e-4)


def check_cards(cards):
    assert len({card.clue for card in cards}) == len(cards)
    for card in cards:
        assert len(card.clue.split()) <= 25
        assert not re.search(
            r"[()\[\]*]|10 points|FTP|\b[Tt]hat (work|novel|book|man)\b", card.clue
        )
        assert f" {' '.join(words(card.answer))} " not in f" {' '.join(words(card.clue))} "
        assert card.source
        assert card.tossups >= 1


def test_every_card_is_clean(library):
    cards = best_cards(library, 10_000, None, None)
    assert len(cards) > 200
    check_cards(cards)


def test_real_questions_give_clean_cards(real_data):
    cards = quizmind.cards(quizmind.train(real_data / "quizbowl/literature", "retrieval"), 500)
    check_cards(cards)
    assert len(cards) == 500
    assert np.mean([card.tossups for card in cards[:100]]) > 3


def test_a_miss_or_a_late_buzz_brings_the_earlier_clues(library, history):
    science = Filters(category=["Literature", "Science"])
    record(history, "1", PLAYED, MISS)
    cards = best_cards(library, 4, science, history)
    assert [(card.answer, card.because) for card in cards[:2]] == [("Günter Grass", "missed")] * 2
    record(history, "2", PLAYED, won_at(WORDS))
    cards = best_cards(library, 500, science, history)
    assert (topics(cards), cards[0].because) == (["Schmuh", "Mahlke"], "late")
    answer = library.named("Günter Grass")
    assert topics(cards_after(library, answer, PLAYED, won_at(WORDS), history)) == [
        "Schmuh",
        "Mahlke",
    ]
    assert cards_after(library, -1, PLAYED, MISS, history) == []


def test_what_was_never_read_is_not_followed_up(library, history):
    beaten = MISS._replace(heard=len(ONION.split()))
    assert topics(cards_after(library, library.named("Günter Grass"), PLAYED, beaten, history)) == [
        "Schmuh"
    ]


def test_an_early_buzz_skips_the_clues_until_they_are_missed_again(library, history):
    record(history, "1", PLAYED, won_at(len(ONION.split()) + 2))  # a moment after the clue
    assert best_cards(library, 9, HARD, history) == []
    with history.roster() as roster:
        roster.add("Ben")
    assert len(best_cards(library, 9, HARD, history.of("Ben"))) == 3
    record(history, "2", PLAYED, MISS)
    assert len(best_cards(library, 9, HARD, history)) == 3


def test_a_known_card_covers_its_tossups_and_an_unwanted_one_does_not(library, history):
    first, *_ = best_cards(library, 9, HARD, history)
    worth = {}
    for mark in ("known", "unwanted", None):
        history.mark(first.answer_name, first.clue, mark)
        [card] = best_cards(library, 1, HARD, history)
        assert card.clue == (MAHLKE if mark else first.clue)
        worth[mark] = card.worth
    assert worth["known"] < worth["unwanted"] / 5


def notes(content, tmp_path):
    (tmp_path / "deck.apkg").write_bytes(content)
    with zipfile.ZipFile(tmp_path / "deck.apkg") as archive:
        database = sqlite3.connect(":memory:")
        database.deserialize(archive.read("collection.anki2"))
    return {
        guid: fields.split("\x1f")
        for guid, fields in database.execute("SELECT guid, flds FROM notes")
    }


def test_notes_keep_their_identity_through_filters_and_retraining(library, history, tmp_path):
    first = notes(package(library, best_cards(library, 3, HARD, history), history), tmp_path)
    wider = notes(package(library, best_cards(library, 900, None, history), history), tmp_path)
    assert len(first) == 3
    assert first.keys() < wider.keys()
    reworded = "A character by this author sells tears at Schmuh's nightclub, the Onion Cellar."
    retrained = quizmind.train(past_questions([reworded]), "retrieval").library
    cards = best_cards(retrained, 3, HARD, history)
    assert cards[0].clue == reworded
    assert notes(package(retrained, cards, history), tmp_path).keys() == first.keys()
    history.mark("Günter Grass", ONION, "unwanted")
    assert topics(best_cards(retrained, 3, HARD, history)) == ["Mahlke", "Matzerath"]


def test_text_stays_text_in_anki(library, history, tmp_path):
    card = replace(best_cards(library, 1, None, None)[0], source="<img src=x> [sound:a.mp3]\x1f")
    [fields] = notes(package(library, [card], history), tmp_path).values()
    assert fields[3:] == ["&lt;img src=x&gt; &#91;sound:a.mp3]"]


def test_the_command(run, folder, tmp_path):
    deck, own = tmp_path / "clues.apkg", tmp_path / "own.apkg"
    for _ in range(2):
        result = run("cards", folder, "--count", 5, "--json", "--apkg", deck)
    lines = [json.loads(line) for line in result.out.splitlines()]
    assert [note[0] for note in notes(deck.read_bytes(), tmp_path).values()] == [
        line["clue"] for line in lines
    ]
    assert [line["worth"] for line in lines] == sorted(
        (line["worth"] for line in lines), reverse=True
    )
    assert (len(lines), lines[0]["answer"]) == (5, "Günter Grass")
    assert "In 9 tossups" in run("cards", folder).out
    assert "only 3 clues" in run("cards", folder, "--difficulty", 7).err
    own.write_text("somebody's own deck")
    assert "--overwrite" in run("cards", folder, "--apkg", own).error
    assert 'no player "Zed"' in run("cards", folder, "--player", "Zed").error
    assert "no history there" in run("cards", folder, "--history", tmp_path / "typo").error
