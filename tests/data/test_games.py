import pytest
from hypothesis import given
from hypothesis import strategies as st
from modaq import game, packet, saved

import quizmind
from quizmind import QuizmindError
from quizmind.data.games import read_games
from quizmind.formats.packets.modaq_words import likeliest_counting
from quizmind.runtime import progress
from quizmind.text.markup import plain

TEXT = (
    "<b>Alpha Goethe (“GUR tuh”) [emphasize] beta (plain words) gamma (*)</b> delta <em>end</em>."
)
TOSSUPS = [(f"Number {n} has just these seven words.", f"answer {n}") for n in range(1, 9)]


def buzzed_words(tmp_path, buzzes, text=TEXT):
    saved(tmp_path / "Round 1.json", packet([(text, "x")] * len(buzzes)))
    [read] = read_games([saved(tmp_path / "g.qbj", game([[("Ada", *buzz)] for buzz in buzzes]))])
    return [plain(text).split()[heard.buzzes[0][1].word - 1] for heard in read.tossups]


def test_guides_marks_and_directions_are_not_counted(tmp_path):
    buzzes = [(0, 15), (1, 15), (2, 15), (3, 15), (5, 15), (6, 10), (7, 10), (8, 10)]
    assert buzzed_words(tmp_path, buzzes) == [
        "Alpha",
        "Goethe",
        "beta",
        "(plain",
        "gamma",
        "delta",
        "end.",
        "end.",
    ]


def test_the_points_show_when_all_parentheses_were_guides(tmp_path):
    assert buzzed_words(tmp_path, [(3, 15), (4, 10)]) == ["gamma", "delta"]


def test_the_end_shows_when_the_mark_was_a_word(tmp_path):
    assert buzzed_words(tmp_path, [(3, 10), (5, 10)], "One two (*) three four.") == [
        "three",
        "four.",
    ]


@given(
    st.lists(
        st.sampled_from(["word", "<b>bold</b>", '("GUIDE ed")', "(*)", "[pause]", "<em>a</em>b"])
    )
)
def test_counting_agrees_with_a_plain_walk(pieces):
    places, place = [], 0
    for piece in pieces:
        place += len(piece.split())
        places += [] if piece[0] in "([" else [place]
    assert likeliest_counting([])[0].of(" ".join(pieces)).places == [*places, max(place, 1)]


def test_lineups_and_thrown_out_tossups(tmp_path):
    content = game([[("Ada", 1, 10)], [("Ben", 1, 10)], [("Cy", 1, 10)]])
    content["match_teams"][0]["lineups"].append({"first_question": 3, "players": [{"name": "Eve"}]})
    content["match_questions"][1]["replacement_tossup_question"] = {"question_number": 3}
    content["match_questions"][2]["tossup_question"]["question_number"] = 4
    saved(
        tmp_path / "Round 1.json",
        packet([("", "unreadable") if n == 1 else t for n, t in enumerate(TOSSUPS)]),
    )
    [read] = read_games([saved(tmp_path / "g.qbj", content)])
    assert [heard.tossup.answer for heard in read.tossups] == ["answer 1", "answer 3", "answer 4"]
    assert [seat.player for seat in read.tossups[2].seats] == ["Eve", "Cy", "Dee"]


@pytest.mark.parametrize(("dead", "heard"), [(3, 4), (4, 1)])
def test_a_game_that_stopped_early_ends_at_its_last_buzz(tmp_path, dead, heard):
    saved(tmp_path / "Round 1.json", packet(TOSSUPS))
    [read] = read_games([saved(tmp_path / "g.qbj", game([[("Ada", 1, 10)], *[[]] * dead]))])
    assert len(read.tossups) == heard


@pytest.mark.parametrize(
    ("named", "files", "expected"),
    [
        ("Round 2", ["Round 1.json", "round-2.JSON"], "round-2.JSON"),
        ("Packet 02 - Yale", ["2024 Round 1.json", "2024 Round 2.json"], "2024 Round 2.json"),
        ("Finals", ["renamed.json"], "renamed.json"),
        ("", ["anything.json"], "anything.json"),
        ("Round 2", ["Round 1.json"], None),
        ("Finals", ["a.json", "b.json"], None),
        ("", ["a.json", "b.json"], None),
        ("Round 2", ["a/Round 2.json", "b/Round 2.json"], None),
        ("Round 2", ["a/Round 2.json", "games/Round 2.json"], "games/Round 2.json"),
    ],
)
def test_finding_the_packet(tmp_path, named, files, expected):
    paths = [saved(tmp_path / name, packet([("Some words here.", name)])) for name in files]
    paths.append(saved(tmp_path / "games/g.qbj", game([[("Ada", 1, 10)]], named)))
    if expected:
        assert read_games(paths)[0].tossups[0].tossup.answer == expected
    else:
        with pytest.raises(QuizmindError, match=r"g\.qbj: .*packet"):
            read_games(paths)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (game([[("Ada", 50, 10)]]), "tossup 1: there is a buzz at word 51, but it has 7 words"),
        (game([[("Ada", 1, 10)]] * 9), "tossup 9: Round 1.json has no such tossup"),
        (game([[], [("Ada", -1, 10)]]), "match_questions 2 buzzes 1 buzz_position word_index"),
        (
            game([[("Ada", 1, 10)]]) | {"match_teams": [{"team": {"name": "Polk"}}]},
            "isn't one of the game's teams",
        ),
        (game([[]]), "nobody buzzed"),
        ({"version": "2.1.1", "objects": []}, "whole tournament"),
        ([], "Export the game"),
    ],
)
def test_bad_games(tmp_path, content, message):
    files = [saved(tmp_path / "g.qbj", content), saved(tmp_path / "Round 1.json", packet(TOSSUPS))]
    with pytest.raises(QuizmindError, match=message):
        read_games(files)


def test_a_game_is_not_taken_for_questions(tmp_path):
    with pytest.raises(QuizmindError, match="history --import"):
        quizmind.read(saved(tmp_path / "g.qbj", game([[]])))


def test_a_neg_on_a_longer_tossup_that_was_thrown_out(tmp_path):
    content = game([[("Ada", 90, -5), ("Cy", 2, 10)]])
    content["match_questions"][0]["replacement_tossup_question"] = {"question_number": 2}
    saved(tmp_path / "Round 1.json", packet(TOSSUPS))
    assert read_games([saved(tmp_path / "g.qbj", content)])[0].tossups[0].room == ((7, -5), (3, 10))


def test_two_rounds_are_not_given_one_packet(tmp_path):
    rounds = [
        saved(tmp_path / f"{n}.qbj", game([[("Ada", 1, 10)]], "") | {"_round": n}) for n in (1, 2)
    ]
    with pytest.raises(QuizmindError, match="doesn't name its packet"):
        read_games([*rounds, saved(tmp_path / "finals.json", packet(TOSSUPS))])


def test_powers_in_the_wrong_places_bring_a_warning(tmp_path):
    with progress.collected_warnings() as warnings:
        buzzed_words(tmp_path, [(7, 15)] * 3)
    assert "wrong packet" in warnings[0]
