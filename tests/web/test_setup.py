"""Setting up an opponent, against a real `quizmind serve` that has none."""

import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
import requests
from playwright.sync_api import expect

from quizmind import starter
from quizmind.web.guards import is_from_this_machine
from quizmind.web.setup.folder import SetupFolder


@pytest.fixture
def serve(qbreader, tmp_path, monkeypatch):
    """serve() starts the command, and gives its process and its address."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    if not SetupFolder().path.is_relative_to(tmp_path):
        pytest.skip("this system's data folder can't be moved")
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "quizmind", "serve", "--port", "0", *arguments]
            server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
            stack.enter_context(server)
            stack.callback(server.kill)
            line = next(line for line in server.stderr if line.startswith("Serving"))
            return server, line.split()[2]

        yield start


@pytest.fixture
def address(serve):
    return serve()[1]


def until(found):
    deadline = time.monotonic() + 60
    while not found():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def state(address):
    return requests.get(f"{address}api/setup").json()["state"]


def test_the_strongest_opponent_can_be_chosen(page, look, qbreader, serve):
    qbreader.is_open.clear()
    expect(page.locator("#opponent-form")).to_contain_text("3 GB")
    page.get_by_label("Strongest").check()
    page.get_by_text("Set it up").click()
    expect(page.locator("#opponent-cancel")).to_be_visible()
    assert SetupFolder().plan().model == "ensemble"


def test_fetching_with_a_cancel_and_then_a_match(page, look, qbreader, serve):
    qbreader.is_open.clear()
    expect(page.locator("#opponent")).to_be_visible()
    look("setup")
    page.select_option("#opponent-level", "")
    page.get_by_text("Set it up").click()
    expect(page.locator("#opponent-status")).to_contain_text("of 3 sets")
    expect(page.locator("#opponent-notes")).to_contain_text("should take")
    look("setup-running")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#opponent-status")).to_contain_text("stopped")
    qbreader.is_open.set()
    page.reload()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#opponent-status")).to_contain_text("ready")
    expect(page.locator("#opponent-warnings")).to_contain_text("skipped 1 (no text)")
    expect(page.locator("#play-filters")).to_contain_text("2020 Open")
    look("setup-ready")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#heading")).to_contain_text("Tossup 1 of 20")
    expect(page.locator("#sits-out")).to_be_hidden()
    expect(page.locator("#opponent")).to_be_hidden()

    next_time = serve()[1]
    assert "2020 Open" in requests.get(f"{next_time}api/play").json()["choices"]["set"]


def test_dropping_in_files(page, look):
    page.get_by_label("My own files").check()
    expect(page.get_by_text("Set it up")).to_be_disabled()
    contents = {
        "<b>broken.txt": b"1. No answer here.",
        "bank.csv": starter.EXAM.read_bytes(),
        "tossups.json": starter.TOSSUPS.read_bytes(),
        "sets.json": b'{"_id": {"$oid": "63d"}, "name": "Open"}',
    }
    page.set_input_files(
        "#opponent-files",
        [
            {"name": name, "mimeType": "text/plain", "buffer": data}
            for name, data in contents.items()
        ],
    )
    expect(page.locator("#dropped")).to_have_text("2 files ready.")
    expect(page.locator("#refused .flag")).to_contain_text(["no questions in it", "the Exam page"])
    page.get_by_text("What was read from each file").click()
    expect(page.locator("#dropped-read .account").first).to_contain_text("tossup questions")
    look("setup-files")
    page.get_by_text("Set it up").click()
    expect(page.locator("#opponent-status")).to_contain_text("ready")
    expect(page.locator("#refused .flag").first).to_be_visible()
    assert not SetupFolder().files()
    page.reload()
    page.get_by_text("Set up another").click()
    page.get_by_text("Keep the one I have").click()
    expect(page.locator("#opponent")).to_be_hidden()


def test_the_worker_ends_with_the_server_and_the_next_one_resumes(serve, qbreader):
    server, address = serve()
    qbreader.is_open.clear()
    assert requests.post(f"{address}api/setup/start", json={"source": "qbreader"}).ok
    assert not requests.post(f"{address}api/setup/start", json={"source": "qbreader"}).ok
    [worker] = psutil.Process(server.pid).children()
    server.kill()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert state(serve()[1]) == "stopped"


def test_a_failure_is_shown_with_its_remedy(address):
    requests.post(f"{address}api/setup/start", json={"source": "qbreader", "difficulty": "1"})
    until(lambda: state(address) == "failed")
    assert "no set of qbreader's fits" in requests.get(f"{address}api/setup").json()["error"]


def test_files_stay_in_their_folder_and_never_replace_each_other(address):
    for answer in ("neon", "argon", "neon"):
        packet = f"1. Name this gas.\nANSWER: {answer}"
        assert requests.post(f"{address}api/setup/files?name=../../r.txt", packet).ok
    assert len(SetupFolder().files()) == 2


def test_only_this_machine_may_set_up(address, serve, trained):
    for headers in ({"X-Forwarded-For": "192.0.2.1"}, {"Host": "192.0.2.1"}, {"Origin": "null"}):
        assert requests.get(f"{address}api/setup", headers=headers).status_code == 403
    with_a_model = serve(trained("retrieval")[1])[1]
    assert requests.get(f"{with_a_model}api/setup").status_code == 404


@pytest.mark.parametrize(
    ("client", "is_local"),
    [("127.0.0.1", True), ("::1", True), ("::ffff:127.0.0.1", True), ("192.0.2.1", False)],
)
def test_the_clients_address_decides(client, is_local):
    scope = {"client": (client, 1), "headers": [(b"host", b"localhost:4861")]}
    assert is_from_this_machine(scope) == is_local


def test_the_write_page_offers_the_set_up(page):
    page.get_by_role("link", name="Write").click()
    page.get_by_role("button", name="Set up a real model").click()
    expect(page.get_by_role("button", name="Set it up")).to_be_visible()
