import json
import os
import shutil
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from modaq import game, packet, saved
from past_tossups import record

import quizmind
from quizmind import QuizmindError, Tossup
from quizmind.coach.history import History
from quizmind.coach.importing import import_games
from quizmind.coach.reports import team_report
from quizmind.coach.results import Finished
from quizmind.data.games import read_games

TEN = "One two three four five six (*) seven eight nine ten."
TAGS = ["Jo, Science - Biology", "Jo, Science - Physics", "Jo, History", "Jo, RMP"]
RIVERS = ["Nile", "Seine", "Volga", "Indus"]
PACKET = packet([(TEN, RIVERS[n], tag) for n, tag in enumerate(TAGS)])
BUZZES = [[("Ada", 4, 15)], [("Cy", 1, -5), ("Ada", 10, 10)], [("Ben", 2, -5), ("Dee", 7, 10)], []]


@pytest.fixture
def files(tmp_path):
    return [saved(tmp_path / "a.qbj", game(BUZZES)), saved(tmp_path / "Round 1.json", PACKET)]


def names(history):
    with history.roster() as roster:
        return [player.name for player in roster.players()]


def test_a_released_history_goes_whole_to_the_first_player(tmp_path, run):
    path = shutil.copy(Path(__file__).parents[1] / "released/version-1/history.sqlite", tmp_path)
    before = sqlite3.connect(path).execute("SELECT * FROM tossups").fetchall()
    [player] = json.loads(run("history", "--history", path, "--json").out)["players"]
    assert (player["name"], player["tossups"], player["won"], player["points"]) == (
        "Player 1",
        2,
        1,
        5,
    )
    assert run("history", "--history", path, "--player", "player 1", "--rename", "Ada").ok
    after = sqlite3.connect(path).execute("SELECT * FROM tossups").fetchall()
    assert [row[: len(before[0])] for row in after] == before
    assert len(History(Path(path), "ADA").played()) == len(History(Path(path)).played()) == 2


def test_importing_gives_each_player_their_results_once(run, files, tmp_path):
    options = ["--history", tmp_path / "h", "--json"]
    first = run("history", "--import", *files, *options)
    assert "Added 1 game" in first.err
    report = json.loads(first.out)
    totals = {
        p["name"]: (p["tossups"], p["won"], p["negs"], p["points"]) for p in report["players"]
    }
    assert totals == {
        "Ada": (4, 2, 0, 25),
        "Ben": (4, 0, 1, -5),
        "Cy": (4, 0, 1, -5),
        "Dee": (4, 1, 0, 10),
    }
    ada = report["players"][0]
    [science] = [row for row in ada["categories"] if row["category"] == "Science"]
    assert [(part["subcategory"], part["heard"]) for part in science["subcategories"]] == [
        ("Biology", 0.5),
        ("Physics", 1),
    ]
    assert (ada["points_per_20"], ada["study"], report["uncovered"]) == (
        125,
        ["History", "RMP"],
        ["History", "RMP"],
    )

    copies = tmp_path / "copies"
    saved(copies / "other name.json", game(BUZZES))
    (copies / "Round 1.txt").write_text(
        "".join(f"{n + 1}. {TEN}\nANSWER: {RIVERS[n]} <{tag}>\n" for n, tag in enumerate(TAGS))
    )
    again = run("history", "--import", copies, *options)
    assert "Added 0 games" in again.err
    assert again.out == first.out


def test_a_changed_result_is_corrected(history, files):
    import_games(history, read_games(files))
    saved(files[0], game([[("Ada", 4, -5)], *BUZZES[1:]]))
    imported = import_games(history, read_games(files))
    assert (imported.added, imported.corrected) == (0, 1)
    assert [each.finished.points for each in history.of("Ada").played()] == [-5, 10, 0, 0]


def test_one_team_and_the_tables(run, files, tmp_path):
    options = ["--history", tmp_path / "h"]
    assert (
        "Choose among Grant, Lincoln"
        in run("history", "--import", *files, "--team", "x", *options).error
    )
    shown = run(
        "history", "--import", *files, "--team", "lincoln", "--date", "2025-03-15", *options
    ).out
    assert "Nobody covers: History, RMP" in shown
    assert names(History(tmp_path / "h")) == ["Player 1", "Ada", "Ben"]
    assert {each.day for each in History(tmp_path / "h", "Ada").played()} == {"2025-03-15"}
    assert "  Biology" in run("history", "--player", "ada", *options).out


def test_who_a_name_means(history, tmp_path):
    def play(number, teams):
        first = next(iter(teams.items()))
        own = packet([(f"Packet {number} {TEN}", "x")])
        content = game([[((first[0], first[1][0]), 1, 10)]], f"P{number}", teams)
        files = [
            saved(tmp_path / f"{number}.qbj", content),
            saved(tmp_path / f"P{number}.json", own),
        ]
        return import_games(history, read_games(files)).new_players

    with history.roster() as roster:
        roster.add("ada")
    assert play(1, {"Lincoln": ["Ada", "Ben", "Eve Li"], "Grant": ["Ben", "Cy"]}) == [
        "Ben",
        "Eve Li",
        "Ben (Grant)",
        "Cy",
    ]
    assert play(2, {"Team 1": ["Ben", "Cy"], "Team 2": ["Ada", "Eve Li"]}) == []
    assert play(3, {"Polk": ["Ada", "Fay", "Gus"], "Stars": ["Eve Li", "Hal", "Ivy"]}) == [
        "Ada (Polk)",
        "Fay",
        "Gus",
        "Hal",
        "Ivy",
    ]
    with history.roster() as roster:
        roster.rename("Ada (Polk)", "Ada")
    assert play(4, {"Polk": ["Ada"], "Stars": ["Hal"]}) == []
    assert len(history.of("Ada").played()) == 4


def test_names(history):
    with history.roster() as roster:
        assert roster.add(" Chloé  Roy ") == roster.called("chloe roy")
        with pytest.raises(QuizmindError, match="already"):
            roster.add("CHLOE ROY")
        for bad in ("", " \n", "x" * 101):
            with pytest.raises(QuizmindError, match="1 to 100"):
                roster.add(bad)
    record(
        history.of("Chloé Roy"),
        "1",
        Tossup("This river.", "Nile"),
        Finished(2, 1, "Nile", True, 10),
    )
    with history.roster() as roster:
        roster.rename("Chloé Roy", "player 1")
    assert (names(history), len(history.played())) == (["Player 1"], 1)


@pytest.mark.parametrize(("games", "gap", "periods"), [(3, 1, 3), (35, 1, 5), (35, 7, 8)])
def test_results_over_time(history, tmp_path, games, gap, periods):
    for number in range(games):
        own = saved(
            tmp_path / f"in/P{number}.json", packet([(f"Packet {number} {TEN}", "x", TAGS[0])])
        )
        path = saved(own.with_suffix(".qbj"), game([[("Ada", 1, 10)]], f"P{number}"))
        moment = (datetime(2024, 1, 1, 12) + timedelta(number * gap)).timestamp()
        os.utime(path, (moment, moment))
    import_games(history, read_games([tmp_path / "in"]))
    [ada] = team_report(history, player="Ada")["players"]
    series = ada["categories"][0]["subcategories"][0]["over_time"]
    assert (len(series), series[0]["day"], sum(row["won"] for row in series)) == (
        periods,
        "2024-01-01",
        games,
    )


def test_replay_takes_the_same_files(files, tmp_path):
    def guesser(text):
        return ("Nile", 1.0) if len(text.split()) >= 3 else ("nothing", 0.0)

    other = saved(tmp_path / "b.qbj", game([[("Cy", 2, 15)], [("Cy", 0, 15)]]))
    report = quizmind.replay(guesser, [*files, other], threshold=0.5).as_json()
    assert report["tossups"] == 4
    first, second = report["games"]
    assert first["teams"] == {
        "Lincoln": {"won": 2, "points": 20, "kept": 1},
        "Grant": {"won": 1, "points": 5, "kept": 1},
    }
    assert first["model"] == {"won": 1, "points": 15 - 3 * 5, "tossups": [1]}
    assert second["model"] == {"won": 0, "points": 0, "tossups": []}  # a tie, and one that was over


def test_the_replay_command_shows_each_room(run, files, folder):
    assert "Won before the model" in run("replay", folder, *files).out


def heard(history):
    return {player["name"]: player["tossups"] for player in team_report(history)["players"]}


def test_correcting_a_name_or_the_packet_replaces_the_game(history, files, tmp_path):
    typos = game(
        [[("Dea" if who == "Dee" else who, *rest) for who, *rest in own] for own in BUZZES],
        teams={"Lincoln": ["Ada", "Ben"], "Grnat": ["Cy", "Dea"]},
    )
    wrong = saved(tmp_path / "other/Round 1.json", packet([(f"Other {TEN}", "x")] * 4))
    import_games(history, read_games([saved(tmp_path / "typos.qbj", typos), wrong]))
    assert import_games(history, read_games(files)).corrected == 1
    assert heard(history) == dict.fromkeys(["Ada", "Ben", "Cy", "Dee"], 4)
    assert "Dea" not in names(history)
    assert history.of("Ada").played()[0].tossup.answer == "Nile"


def test_a_rematch_on_the_same_packet_is_another_game(history, files, tmp_path):
    rematch = saved(
        tmp_path / "b.qbj", game([[("Ben", 3, 15)], [("Ada", 10, 10)], [("Cy", 8, 10)], []])
    )
    assert import_games(history, read_games([*files, rematch])).added == 2
    assert set(heard(history).values()) == {8}


def test_importing_another_team_later_keeps_the_first(history, files):
    for team in ("Lincoln", "Grant", "Lincoln"):
        import_games(history, read_games(files), [team])
    assert heard(history) == dict.fromkeys(["Ada", "Ben", "Cy", "Dee"], 4)


def test_a_game_can_be_taken_back(run, history, files):
    options = ["--history", history.path]
    run("history", "--import", *files, *options)
    record(
        history.of("Ada"), "own", Tossup("This river.", "Nile"), Finished(2, 1, "Nile", True, 10)
    )
    [listed] = json.loads(run("history", "--games", "--json", *options).out)
    assert (listed["name"], listed["teams"]) == ("a.qbj", ["Lincoln", "Grant"])
    assert run("history", "--remove-game", listed["number"], *options).ok
    assert (names(history), heard(history)) == (["Player 1", "Ada"], {"Ada": 1})
    assert "no game 1" in run("history", "--remove-game", 1, *options).error


def test_a_shared_first_name_goes_to_the_teammate(history, files, tmp_path):
    sides = {"Grant": ["Ben", "Cy"], "Lincoln": ["Ada", "Ben", "Eve"]}
    import_games(history, read_games([saved(files[0], game([[("Cy", 1, 15)]], teams=sides))]))
    practice = game(
        [[("Ada", 2, 15)]], teams={"Team 1": ["Ada", "Ben"], "Team 2": ["Eve", "Fay Wu"]}
    )
    imported = import_games(history, read_games([saved(files[0], practice)]))
    assert (heard(history)["Ben"], heard(history)["Ben (Lincoln)"]) == (1, 2)
    assert "Ben (Lincoln) for Team 1" in str(imported)


def test_a_tossup_is_kept_if_its_player_was_merged_during_the_match(history):
    with history.roster() as roster:
        roster.add("Ada")
    playing = history.of("Ada")
    with history.roster() as roster:
        roster.rename("Player 1", "Ada")
    record(playing, "1", Tossup("This river.", "Nile"), Finished(2, 1, "Nile", True, 10))
    assert heard(history) == {"Ada": 1}


def imported_teams(history, files, teams, number, **options):
    buzzes = [[((team, names[0]), number, 0) for team, names in teams.items()]]
    games = read_games([saved(files[0], game(buzzes, teams=teams))])
    return import_games(history, games, **options).new_players


def test_names_from_two_schools_do_not_make_a_side_familiar(history, files):
    imported_teams(history, files, {"Lincoln": ["Ada", "Ben", "Cleo"], "Grant": ["Gus", "Jo"]}, 1)
    new = imported_teams(history, files, {"Hoover": ["Ben", "Jo", "Sam"], "Taft": ["Una"]}, 2)
    assert new == ["Ben (Hoover)", "Jo (Hoover)", "Sam", "Una"]
    assert imported_teams(history, files, {"Red": ["Ada", "Newt"], "Blue": ["Ben", "Cleo"]}, 3) == [
        "Newt"
    ]


def test_two_people_with_one_full_name_can_be_kept_apart(history, files):
    imported_teams(history, files, {"Lincoln": ["Dev Patel"], "Grant": ["Gus"]}, 1)
    new = imported_teams(
        history, files, {"Hoover": ["Dev Patel"], "Grant": ["Gus"]}, 2, as_strangers=True
    )
    assert new == ["Dev Patel (Hoover)"]


def test_swapped_team_names_leave_no_trace_once_removed(history, files):
    imported_teams(history, files, {"Lincoln": ["Ada", "Ben"], "Grant": ["Cy", "Dee"]}, 1)
    imported_teams(history, files, {"Grant": ["Ada", "Ben"], "Lincoln": ["Cy", "Dee"]}, 2)
    with history.games() as games:
        games.remove(2)
    assert [player["name"] for player in team_report(history, teams=["Grant"])["players"]] == [
        "Cy",
        "Dee",
    ]


def test_a_save_from_partway_through_does_not_replace_the_game(history, files, tmp_path):
    import_games(history, read_games(files))
    assert (
        import_games(history, read_games([saved(tmp_path / "b.qbj", game(BUZZES[:1]))])).unchanged
        == 1
    )
    assert set(heard(history).values()) == {4}
