import pytest

from quizmind.tossups.library.matching import WordWeights
from quizmind.tossups.library.proofing import OwnAnswer, Spelling
from quizmind.tossups.library.statements import statements


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The Aswan Dam holds back this river.", ["The Aswan Dam holds back this river."]),
        (
            "For 10 points, name this river that flows past Cairo.",
            ["Name this river that flows past Cairo."],
        ),
        ("Rising in Tibet, for 10 points, name this river of Laos.", []),
        (
            "FTP, identify this composer of the Trout Quintet.",
            ["Identify this composer of the Trout Quintet."],
        ),
        ("This man led the War Hawks and lost to Polk in 1844.", ["This man led the War Hawks."]),
        (
            "This man led the War Hawks, and this man lost to Polk in 1844.",
            ["This man led the War Hawks.", "This man lost to Polk in 1844."],
        ),
        (
            'This poet wrote the sonnet "Design," which is about a spider.',
            ['This poet wrote the sonnet "Design."'],
        ),
        (
            "Hamlet was written by this man who retired to Stratford.",
            ["Hamlet was written by this man."],
        ),
        (
            "An equation named for this man predicts that the ice melts.",
            ["An equation named for this man predicts that the ice melts."],
        ),
        (
            "Besides Emma, this author wrote about Anne Elliot.",
            ["This author wrote about Anne Elliot."],
        ),
        (
            "In another novel by this author, Pip meets Magwitch.",
            ["In one novel by this author, Pip meets Magwitch."],
        ),
        (
            "This king also built the palace of Versailles.",
            ["This king built the palace of Versailles."],
        ),
        (
            'This poet wrote "that is no country, and then some."',
            ['This poet wrote "that is no country, and then some."'],
        ),
        (
            "This physicist showed that the universe is expanding.",
            ["This physicist showed that the universe is expanding."],
        ),
    ],
)
def test_a_sentence_is_cut_into_facts(sentence, expected):
    assert list(statements(sentence)) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "That work by this author ends in a duel.",
        "This author set that novel in Danzig.",
        "This general fled after that battle near Zama.",
        "He was defeated by this general at Zama.",
        "It flows past Cairo and Luxor.",
        "Those troops were led by this man at Zama.",
        "The latter was painted by this artist in Arles.",
        "This king then moved the court to Versailles.",
        "In a different play by this author, Simon Pilkings wears a costume.",
        "This country is still led by Robert Mugabe.",
        "Neural network data populated one of these structures on.",
        "This prompted him to leave for Tahiti in 1891.",
        "An functional protein is made in this organelle.",
        "But this king moved the court to Versailles.",
        "This author of Emma wrote about Anne Elliot.",
        "This author wrote The Tin Drum and The Flounder.",
        "This author wrote Dog Years and Local Anaesthetic.",
        "This author wrote Emma, Persuasion, and Sanditon.",
        "This man (the one from Bonn) wrote Fidelio.",
        'This poet wrote "Design and other poems.',
        "This city was sacked byAlaric in 410.",
        "This city was sacked by Alaric in",
        "For 10 points, name this Supreme Court case.",
        "For 10 points, name this poem by Sylvia Plath.",
        "This man " + "very " * 22 + "slowly wrote.",
    ],
)
def test_what_cannot_stand_alone_makes_no_statement(sentence):
    assert list(statements(sentence)) == []


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Italy", "This country's Italian Riviera includes Genoa.", True),
        ("Sikhism", "Sikhs follow this religion.", True),
        ("Henry Clay", "This man was born near Patrick Henry's home.", True),
        ("Gödel", "This man devised Godel numbering.", True),
        ("lasers", "A laser is one of these devices.", True),
        ("Mark Twain", "This author was born as Samuel Clemens.", True),
        ("Battle of Waterloo", "Hougoumont was held during this battle.", False),
        ("Mark Twain", "This author created Huck Finn.", False),
    ],
)
def test_a_card_may_not_hold_its_answer(name, text, expected):
    assert OwnAnswer(name, ["Samuel Clemens"]).is_in(text) == expected


def test_words_that_ran_together_are_noticed():
    spelling = Spelling(WordWeights.of(["the sinking ofthe Gustloff", "a novel", "a polyptych"]))
    assert not spelling.is_sound("the sinking ofthe ship")
    assert not spelling.is_sound("this authorwrote it")
    assert spelling.is_sound("the sinking of the Gustloff, a polyptych")
