import numpy as np

from quizmind.answers.canonical import Answer, AnswerSet
from quizmind.text.parsing import Parse, load_parser
from quizmind.tossups.paper.lexicon import Lexicon
from quizmind.tossups.paper.word_table import starting_vectors
from quizmind.tossups.training.family import Runtime, Training
from quizmind.tossups.training.recipe import Recipe

NAMES = ["Henry Clay", "Mercury (planet)", "Mercury (element)"]
ANSWERS = AnswerSet([Answer(name, "") for name in NAMES])
PARSE = Parse(
    ["Henry", "Clay", "met", "Zbigniew", "Xqz", "on", "Mercury"],
    [1, 2, -1, 4, 2, 2, 5],
    ["compound", "nsubj", "ROOT", "compound", "dobj", "prep", "pobj"],
)
RELATIONS = sorted(set(PARSE.relations))


def lexicon(join_names=True, spell_out=False):
    return Lexicon.of(
        [PARSE],
        ANSWERS,
        RELATIONS,
        Recipe(join_names=join_names, pooling="weighted" if spell_out else "mean", hints=False),
    )


def test_a_mention_takes_the_answers_row_and_names_become_one_node():
    reading = lexicon().read(PARSE)
    assert reading.node_texts == ["Henry Clay", "met", "Zbigniew Xqz", "on", "Mercury"]
    assert reading.tree.heads == [1, -1, 1, 1, 3]
    assert [RELATIONS[r] for r in reading.tree.relations] == [
        "nsubj",
        "ROOT",
        "dobj",
        "prep",
        "pobj",
    ]
    assert reading.tree.words[0] == 1
    assert reading.tree.words[-1] not in (2, 3)


def test_answers_are_joined_even_when_other_names_are_not():
    assert lexicon(join_names=False).read(PARSE).node_texts[:3] == ["Henry Clay", "met", "Zbigniew"]


def test_bags_leave_out_stop_words_and_spell_out_mentions():
    words = lexicon(spell_out=True)
    bag = [words.entries[row] for row in words.read(PARSE).bag]
    assert bag == ["henry", "clay", "met", "zbigniew xqz", "zbigniew", "xqz", "mercury"]


def test_hints_carry_a_words_start_and_the_kind_of_answer_to_new_sentences():
    def parse(text):
        words = text.split()
        return Parse(words, [-1] + [0] * (len(words) - 1), ["ROOT"] * len(words))

    words = Lexicon.of([parse("This poet said she loved Persia")], ANSWERS, RELATIONS, Recipe())
    reading = words.read(parse("She and this poet met Persians"))
    found = [
        (words.entries[row], node)
        for row, node in zip(reading.bag, reading.node_of_bag, strict=True)
    ]
    assert found == [("poet", 3), ("? she", 0), ("~ poet", 3), ("? poet", 3), ("~ persi", 5)]


def test_the_users_vectors_start_long_and_keep_their_directions(tmp_path):
    (tmp_path / "v.txt").write_text("met 1 0 0\nmercury 1 0.1 0\nxqz 0 0 1\nhenry_clay 0 1 0\n")
    recipe, words = Recipe(dimension=3), lexicon()
    training = Training(
        "tree-lstm", ANSWERS, None, None, recipe, 0, tmp_path / "v.txt", Runtime(), None, None
    )
    table = starting_vectors(words, load_parser(), training)
    met, mercury, unlisted = (table[words.rows[word]] for word in ("met", "mercury", "zbigniew"))
    np.testing.assert_allclose(np.linalg.norm([met, unlisted, table[1]], axis=1), [2, 0.3, 3], 1e-5)
    assert met @ mercury > 0.9 * 4


def test_all_entries_start_distinct():
    training = Training("tree-lstm", ANSWERS, None, None, Recipe(), 0, None, Runtime(), None, None)
    table = starting_vectors(lexicon(), load_parser(), training)
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    assert np.triu(table @ table.T, 1).max() < 0.8


def test_rare_names_can_stay_separate_words():
    def nodes(parses):
        recipe = Recipe(pooling="mean", min_name_count=2)
        return Lexicon.of(parses, ANSWERS, RELATIONS, recipe).read(PARSE).node_texts

    assert nodes([PARSE])[:4] == ["Henry Clay", "met", "Zbigniew", "Xqz"]
    assert "Zbigniew Xqz" in nodes([PARSE, PARSE])
