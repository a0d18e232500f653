"""The one rule for outputs, through every command that writes."""

import json
import os
import shutil
from pathlib import Path

import pytest

import quizmind
from quizmind import exams, starter

PACKET = "1. This Whig led the War Hawks.\nANSWER: Henry Clay\n2. Name this gas.\nANSWER: neon\n"
GAME = {"text": "This Whig led.", "answer": "Clay", "rooms": [[{"word": 2, "points": 10}]]}
REPORTS = {
    "audit": "exam audit solver banks --csv {}.csv",
    "check": "check player packets --html {}.html",
    "flags": "check player packets --csv {}.csv",
    "png": "replay player game.jsonl --plot {}.png",
    "svg": "replay player game.jsonl --plot {}.svg",
    "pdf": "ask tree Whig --explain {}.pdf",
}
OTHERS = {
    "convert": "convert packets --to {}.jsonl",
    "vectors": "vectors packets --min-count 1 --dimension 4 --out {}.txt",
}


@pytest.fixture
def command(run, trained, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("banks", "packets"):
        Path(folder).mkdir()
    for name in ("a", "b"):
        shutil.copy(starter.EXAM, f"banks/{name}.csv")
        Path(f"packets/{name}.txt").write_text(PACKET.replace("gas", f"gas {name}"))
    Path("game.jsonl").write_text(json.dumps(GAME))
    Path("player").symlink_to(trained("retrieval")[1])
    Path("tree").symlink_to(trained("tree-lstm")[1])
    exams.train(starter.EXAM, "retrieval", knowledge=starter.NOTES, out="solver")
    return lambda line: run(*line.split())


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", REPORTS | OTHERS)
def test_another_file_needs_the_option_and_an_earlier_output_does_not(command, name):
    line = (REPORTS | OTHERS)[name].format("mine")
    target = Path(line.split()[-1])
    target.write_text("my own work")
    assert "add --overwrite" in command(line).error
    assert target.read_text() == "my own work"
    assert command(f"{line} --overwrite").ok
    assert command(line).ok
    Path("packets/b.txt").unlink()
    assert command(line).ok == (name in REPORTS)


@pytest.mark.parametrize("option", ["", "--overwrite"])
@pytest.mark.parametrize(
    "line",
    [
        "exam audit solver banks --csv banks/a.csv",
        "exam audit solver banks/a.csv --csv link.csv",
        "exam audit solver banks --csv link.csv",
        "exam audit solver banks --csv solver/manifest.json",
        "check player packets --html packets/a.txt",
        "convert banks/a.csv --to banks/../banks/a.csv",
        "convert banks --to banks/a.csv",
        "vectors packets --out packets/a.txt",
        "split split --out split",
        "tune starter --model bow --recipe tuned/bow.json --out tuned",
    ],
)
def test_an_input_is_never_replaced(command, line, option):
    os.link("banks/a.csv", "link.csv")
    Path("banks/a.csv").write_text("question,A,B,answer\nIs this mine?,yes,no,A\n")
    for name, content in {"split/train.jsonl": GAME, "split/more.jsonl": GAME | {"text": "Who?"}, "tuned/bow.json": {}}.items():  # fmt: skip
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(json.dumps(content))
    before = snapshot()
    assert "one of the inputs" in command(f"{line} {option}").error
    assert snapshot() == before


@pytest.mark.parametrize(
    "line",
    ["exam audit solver --csv banks/a.csv banks/b.csv", "check player --html packets/a.txt packets/b.txt"],
)  # fmt: skip
def test_a_pattern_after_the_option_loses_nothing(command, line):
    before = snapshot()
    assert "add --overwrite" in command(line).error
    assert snapshot() == before


def test_a_folder_is_read_without_what_was_written_into_it(command):
    for _ in range(2):
        assert command("exam audit solver banks --csv banks/audit.csv").ok
        assert command("train packets --model bow --out packets/model").ok
        assert command(
            "compare packets --test packets --model bow --seeds 1 --out packets/study"
        ).ok
    assert [len(quizmind.read(folder)) for folder in ("banks", "packets")] == [
        2 * len(quizmind.read(starter.EXAM)),
        4,
    ]
    convert = "convert packets --to packets/all.jsonl"
    assert [command(convert).ok, command(convert).ok] == [True, True]
    Path("packets/c.txt").write_text(PACKET)
    assert "add --overwrite" in command(convert).error
    assert command(f"{convert} --overwrite").ok
    assert len(quizmind.read("packets/all.jsonl")) == 6


def test_a_model_goes_among_other_files_only_if_allowed(command):
    assert "add --overwrite" in command("train packets --model bow --out banks").error
    assert command("train packets --model bow --out banks --overwrite").ok
    assert len(quizmind.load("banks").answers) == 2
    assert Path("banks/a.csv").read_bytes() == starter.EXAM.read_bytes()


CODES = "\x1b]0;x\x07\x1b[2J\x9b31m\x08"


@pytest.mark.parametrize(
    "line",
    ["convert codes", "convert codes --to csv", "convert codes --to modaq", "check player codes",
     "exam answer solver codes", "exam audit solver codes --json", "convert codes --category x",
     "convert broken.csv", f"convert codes --{CODES}", f"ask player a {CODES}"],
)  # fmt: skip
def test_no_control_code_reaches_the_terminal(command, line):
    Path("codes").mkdir()
    records = [
        {"text": f"Who {CODES}?", "answer": CODES, "category": CODES},
        {"question": f"Which {CODES}?", "choices": [CODES, "b"], "answerKey": "A"},
    ]
    Path(f"codes/{CODES}.json").write_text(json.dumps(records[: 1 if "modaq" in line else 2]))
    Path(f"codes/{CODES}.doc").write_text("x")
    Path("broken.csv").write_text(f"question,answer\nWho {CODES}?,\n", "utf-8")
    result = command(line)
    shown = f"{result.out}{result.err}{result.error}"
    assert "2J" in shown
    assert not set(shown) & set("\x1b\x07\x9b\x08")
