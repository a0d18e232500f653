"""One notion of a name, as a model's look-up and its part in judging use it. The cases are model-written."""

import pytest

import quizmind
from quizmind import Tossup, judge
from quizmind.answers.names import Mention, line_name, same_answer
from quizmind.text.referents import kind_of


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("John Rawls < Pat Example | Philosophy >", "John Rawls"),
        ("Merlin <PE", "Merlin"),
        ("Wilkinson's catalyst Ed. PE, Chemistry>", "Wilkinson's catalyst"),
        ("Victor Hugo Bonuses", "Victor Hugo"),
        ("panther, prompt on cat", "panther"),
        ("Gulliver {accept either]", "Gulliver"),
        ("Walden; or, Life in the Woods", "Walden"),
        ("fiefs or fiefdoms or equivalents", "fiefs"),
        ("“The Lady, or the Tiger?”", "The Lady, or the Tiger?"),
        ("fight or flight response", "fight or flight response"),
        ("(Mary) Flannery O'Connor", "Flannery O'Connor"),
        ("Bread, Not Stones", "Bread, Not Stones"),
        ("P < NP", "P < NP"),
    ],
)
def test_a_name_has_no_tags_or_directions(line, name):
    assert line_name(line) == name


@pytest.mark.parametrize(
    ("first", "second", "noun", "is_same"),
    [
        ("J. S. Bach", "Johann Sebastian Bach", "composer", True),
        ("Clay", "Henry Clay Sr.", "senator", True),
        ("Ghana", "Republic of Ghana", "country", True),
        ("Mark Twain", "Samuel Clemens [or Mark Twain]", "author", True),
        ("World War II", "Second World War", "war", True),
        ("Burma", "Myanmar", "country", True),
        (
            "Beethoven's Ninth Symphony",
            "Symphony No. 9 in D minor by Ludwig van Beethoven",
            "work",
            True,
        ),
        ("Beethoven's Ninth Symphony", "Mahler's Ninth Symphony", "work", False),
        ("George Eliot", "T. S. Eliot", "author", False),
        ("momentum", "angular momentum", "quantity", False),
        ("Roman Empire", "Roman Republic", "polity", False),
        ("Chicago", "University of Chicago", "city", False),
        ("birds [accept swans]", "swans", "animal", False),
    ],
)
def test_two_lines_with_one_answer(first, second, noun, is_same):
    ours, theirs = (Mention(line, "", f"Name this {noun}.") for line in (first, second))
    assert same_answer(ours, theirs) == same_answer(theirs, ours) == is_same


@pytest.mark.parametrize(("noun", "other"), [("planet", "element"), ("senator", "material")])
def test_one_name_for_two_kinds_of_thing(noun, other):
    first, second = (Mention("Mercury", "", f"Name this {each}.") for each in (noun, other))
    assert not same_answer(first, second)


PAST = {
    "Mark Twain [or Samuel Langhorne Clemens]": "This author wrote Roughing It.",
    "Henry Clay Sr.": "This senator from Kentucky was the Great Compromiser.",
    "Cassius Clay": "This man boxed against Liston in Miami.",
    "clay": "This material is fired in kilns.",
    "Theodore Roosevelt [prompt on Roosevelt]": "This president led the Rough Riders.",
    "Henry Lodge": "This senator opposed the League.",
    "Henry Cabot Lodge": "This man was ambassador in Saigon.",
    "Winston Churchill": "This man spoke of an Iron Curtain.",
    "Churchill [or Randolph Churchill]": "This man spoke of an Iron Curtain, and had a father.",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names") / "model"
    past = [
        Tossup(f"{text} It was told {n} times.", line)
        for line, text in PAST.items()
        for n in range(4)
    ]
    quizmind.train(past, "retrieval", out=folder)
    return quizmind.load(folder)


@pytest.mark.parametrize(
    ("line", "given", "heard", "alone", "with_model"),
    [
        ("Mark Twain", "Clemens", "", "reject", "accept"),
        ("Mark <u>Twain</u>", "Samuel Clemens", "", "reject", "accept"),
        ("Samuel Clemens", "Twain", "", "reject", "accept"),
        ("Mark Twain", "Clemens", "This author was born Clemens.", "reject", "reject"),
        ("Mark Twain [do not accept Clemens]", "Clemens", "", "reject", "reject"),
        (
            "Mark Twain [accept Clemens in the first sentence]",
            "Clemens",
            "He wrote. He died.",
            "reject",
            "reject",
        ),
        ("Theodore Roosevelt", "Roosevelt", "", "accept", "prompt"),
        ("Theodore <u>Roosevelt</u>", "Roosevelt", "", "accept", "accept"),
        ("Henry Lodge", "Henry Cabot Lodge", "", "accept", "reject"),
        ("Clay", "Cassius Clay", "This senator from Kentucky", "accept", "prompt"),
        ("Clay", "Henry Clay", "This senator from Kentucky", "accept", "accept"),
        ("Winston Churchill", "Randolph Churchill", "This man", "reject", "reject"),
    ],
)
def test_what_a_model_adds_to_the_judge(model, line, given, heard, alone, with_model):
    assert judge(line, given, heard).verdict == alone
    assert judge(line, given, heard, model=model).verdict == with_model


def test_the_judge_wants_a_model_and_not_its_folder():
    with pytest.raises(TypeError, match=r"quizmind\.load"):
        judge("Rome", "Rome", model="player")


@pytest.mark.parametrize(
    ("line", "text", "name"),
    [
        ("Clay", "This senator was the Great Compromiser.", "Henry Clay Sr."),
        ("Henry Clay", "This senator was the Great Compromiser.", "Henry Clay Sr."),
        ("clay", "This man boxed against Liston.", "Cassius Clay"),
        ("Clay", "This material is fired in kilns.", "clay"),
        ("Samuel Langhorne Clemens", "This author wrote Roughing It.", "Mark Twain"),
    ],
)
def test_a_drafts_answer_is_found_and_its_guess_is_right(model, line, text, name):
    new_clue = "Several obscure diaries mention swallows counted beside northern harbours."
    [result] = quizmind.check(model, [Tossup(f"{new_clue} {text}", line)])
    assert not result.blind_to
    assert model.answers[model.identify(Mention(line, "", text))].name == name
    assert result.trace[-1].right
    assert (
        result.clues[1]
        .nearest[0]
        .text.startswith(PAST[next(key for key in PAST if key.startswith(name))])
    )


def test_namesakes_are_no_repeats_and_other_names_are(model):
    packet = [
        Tossup("This senator was the Great Compromiser.", "Clay"),
        Tossup("This man boxed against Liston.", "Clay"),
        Tossup("This material is fired in kilns.", "clay"),
        Tossup("This senator came from Kentucky.", "Henry Clay"),
        Tossup("This country has Yangon.", "Burma"),
        Tossup("This country has Mandalay.", "Myanmar"),
    ]
    repeats = [flag for flag in quizmind.check_set(model, packet).flags if flag.kind == "repeat"]
    places = [[spot.item.place for spot in flag.spots] for flag in repeats]
    assert places == [["tossup 4", "tossup 1"], ["tossup 6", "tossup 5"]]


@pytest.mark.parametrize(
    ("phrase", "kind"),
    [
        ("this river god", "person"),
        ("this war film", "work"),
        ("this state", "place"),
        ("this state of matter", ""),
    ],
)
def test_the_kind_of_thing_that_is_asked_for(phrase, kind):
    assert kind_of(f"Name {phrase}.") == kind
