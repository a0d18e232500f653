"""Rooms through their sockets, on loopback."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from quizmind.coach.history import History
from quizmind.tossups.guesser import Decision
from quizmind.web.app import create_app
from quizmind.web.rooms import registry
from quizmind.web.rooms.door import Door
from quizmind.web.served import Served

PACKET = """1. This king had six wives, and broke with Rome over the first of them. Name him.
ANSWER: Henry VIII
1. Rivers, for 10 points each:
[10] It passes Cairo.
ANSWER: Nile
[10] It passes Paris.
ANSWER: Seine
2. This city is the capital of Norway.
ANSWER: Oslo
"""


class Browser:
    def __init__(self, stack, address, **hello):
        self.socket = stack.enter_context(
            connect(f"{address.replace('http', 'ws')}/api/room", proxy=None)
        )
        self.heard = []
        self.socket.send(json.dumps(hello))

    def until(self, wanted):
        """The first message that has this key, or fits this test of a room."""
        while True:
            message = json.loads(self.socket.recv(30))
            self.heard.append(message)
            if (
                (wanted in message)
                if isinstance(wanted, str)
                else ("room" in message and wanted(message))
            ):
                return message

    def send(self, do, **details):
        self.socket.send(json.dumps({"do": do, **details}))

    def answer(self, text):
        self.send(
            "answer", turn=self.until(lambda view: view["you"]["turn"])["you"]["turn"], text=text
        )

    def buzz(self):
        self.send(
            "buzz",
            round=self.until(lambda view: view["you"]["can_buzz"])["room"]["round"]["number"],
        )

    def until_done(self):
        return self.until(lambda view: view["room"]["round"]["is_done"])["room"]


@pytest.fixture
def browse():
    with ExitStack() as stack:
        yield lambda address, **hello: Browser(stack, address, **hello)


@pytest.fixture
def address(serving, trained, tmp_path):
    return serving(
        create_app(
            Served(trained("retrieval")[0]), History(tmp_path / "h"), door=Door("127.0.0.1", 0)
        )
    )


def post(address, path, **body):
    reply = requests.post(f"{address}/api/{path}", json=body)
    assert reply.ok, reply.text
    return reply.json()


def start(address, key, level="solo"):
    packet = requests.post(f"{address}/api/uploads/packet?name=p.txt", PACKET.encode()).json()[
        "packet"
    ]
    post(address, f"rooms/{key}/matches", level=level, packet=packet)


@pytest.fixture
def room(address, browse):
    key = post(address, "rooms", is_open=True, speed=900)["key"]
    host = browse(address, key=key)
    door, code = host.until("welcome")["welcome"]["links"][0]["link"].split("/#")

    def seat(name):
        guest = browse(door, code=code, name=name)
        guest.token = guest.until("welcome")["welcome"]["token"]
        guest.person = host.until(lambda view: name in str(view["host"]["waiting"]))["host"][
            "waiting"
        ][-1]["person"]
        post(address, f"rooms/{key}/seats", person=guest.person, name=name, history=name)
        return guest

    return SimpleNamespace(key=key, host=host, door=door, code=code, seat=seat)


def test_a_guest_reaches_the_room_and_nothing_else(address, room, browse):
    paths = ["api/history", "api/players", "api/play", "api/setup", "api/search?words=a", "api/rooms", "api/cards",
                   "api/1.0/quizbowl/status", "index.html", "host.js", "%2e%2e/app.py", f"api/scoresheet.csv?key={room.key}"]  # fmt: skip
    assert {requests.get(f"{room.door}/{path}").status_code for path in paths} == {404}
    posts = [
        "api/uploads/packet?name=a.txt",
        "api/check",
        "api/1.0/quizbowl/act",
        f"api/rooms/{room.key}/close",
    ]
    assert {requests.post(f"{room.door}/{path}", json={}).status_code for path in posts} == {405}
    assert "Join a quizmind room" in requests.get(room.door).text
    for hello in (
        {"key": room.key},
        {"code": room.code[:-1], "name": "Ada"},
        {"code": room.code},
        {"name": 3},
    ):
        assert browse(room.door, **hello).until("gone")
    # As a request from another machine would look, if the server had been started with --host.
    assert (
        requests.get(f"{address}/api/history", headers={"X-Forwarded-For": "a guest"}).status_code
        == 403
    )
    post(address, f"rooms/{room.key}/close")
    with pytest.raises(requests.ConnectionError):
        requests.get(room.door)


@pytest.mark.parametrize("side", ["host", "guest"])
def test_other_sites_cannot_open_the_socket(address, room, side):
    base = (address if side == "host" else room.door).replace("http", "ws")
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"{base}/api/room", origin="http://other.example", proxy=None),
    ):
        pass


def test_nothing_is_sent_before_its_time(address, room, browse):
    ada, stranger = room.seat("Ada"), browse(room.door, code=room.code.upper(), name="Eve")
    stranger.until("waiting")
    start(address, room.key)
    ada.buzz()
    read = ada.until(lambda view: view["you"]["turn"])["room"]["round"]
    room.host.until(lambda view: view["room"]["round"] and view["room"]["round"]["answering"])
    sheet = requests.get(
        f"{room.door}/api/scoresheet.csv", {"code": room.code, "token": ada.token}
    ).text
    review = requests.get(f"{address}/api/rooms/{room.key}/review?round={read['number']}").text
    sent = json.dumps([ada.heard, room.host.heard]) + sheet + review
    assert ["This" in sent, "Name him" in sent, "Henry" in sent, "Cairo" in sent] == [
        True,
        False,
        False,
        False,
    ]
    stranger.send("buzz", round=read["number"])
    assert "hasn't let you in" in stranger.until("problem")["problem"]
    assert not any("room" in message for message in stranger.heard)


def test_bad_messages_get_a_reason(room):
    ada = room.seat("Ada")
    for text in [
        "",
        "[]",
        '{"do": "start"}',
        '{"do": "buzz"}',
        '{"do": "end"}',
        '{"do": "answer", "turn": 1, "text": "\\ud800"}',
        b"\xff",
    ]:
        ada.socket.send(text)
        assert ada.until("problem")
    room.host.send("configure", settings={"speed": 0})
    assert "speed" in room.host.until("problem")["problem"]


def test_dropping_out_and_being_removed(address, room, browse):
    ada = room.seat("Ada")
    start(address, room.key)
    ada.buzz()
    ada.answer("Henry VIII")
    ada.until_done()
    ada.socket.close()
    room.host.until(lambda view: view["room"]["round"] and not view["host"]["seats"][1]["is_here"])
    back = browse(room.door, code=room.code, token=ada.token)
    assert back.until("room")["room"]["sides"][0]["score"] == 10
    room.host.send("remove", person=ada.person)
    assert "taken you out" in back.until("gone")["gone"]
    assert browse(room.door, code=room.code, token=ada.token, name="Ada").until("waiting")


def test_a_new_match_drops_none_that_is_in_play(address, browse, monkeypatch):
    monkeypatch.setattr(registry, "MOST_ROOMS", 22)
    keys = [post(address, "rooms")["key"] for _ in range(22)]
    for key in keys[:-1]:
        post(address, f"rooms/{key}/matches", level="solo", count=1)
    keys[-1] = post(address, "rooms")["key"]  # in place of the one that never started
    post(address, f"rooms/{keys[-1]}/matches", level="solo", count=1)
    assert "in play" in requests.post(f"{address}/api/rooms", json={}).json()["detail"]
    assert {browse(address, key=key).until("room")["room"]["state"] for key in keys} == {"playing"}


def test_results_that_could_not_be_saved_are_saved_later(address, browse, tmp_path):
    key = post(address, "rooms", speed=900)["key"]
    start(address, key)
    host = browse(address, key=key)
    host.buzz()
    (tmp_path / "h").rename(tmp_path / "away")
    host.answer("Henry VIII")
    assert (
        "history can't be used"
        in host.until(lambda view: view["room"]["round"]["is_done"])["host"]["problem"]
    )
    (tmp_path / "away").replace(tmp_path / "h")
    host.send("end")
    assert not host.until(lambda view: view["room"]["state"] == "over")["host"]["problem"]
    assert len(History(tmp_path / "h").played()) == 1


def test_a_stuck_guesser_stalls_nothing(serving, browse, tmp_path):
    freed = threading.Event()

    def decide(texts):
        freed.wait(60)
        return [Decision("", 0, False)] * len(texts)

    stuck = SimpleNamespace(name="stuck", decide=decide, trained_on=lambda _: False)
    address = serving(create_app(Served(stuck), History(tmp_path / "h")))
    key = post(address, "rooms", speed=900)["key"]
    start(address, key, "full")
    host = browse(address, key=key)
    host.buzz()
    host.answer("Henry VIII")
    assert host.until_done()["sides"][0]["score"] == 10
    freed.set()


@pytest.mark.parametrize("parts", [0, 1, 2])
def test_a_kill_loses_no_finished_question(tmp_path, browse, trained, parts):
    command = [
        sys.executable,
        "-m",
        "quizmind",
        "serve",
        trained("retrieval")[1],
        "--port",
        "0",
        "--history",
        tmp_path / "h",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = (
                next(line for line in server.stderr if line.startswith("Serving"))
                .split()[2]
                .rstrip("/")
            )
            key = post(address, "rooms", speed=900)["key"]
            start(address, key)
            host = browse(address, key=key)
            host.buzz()
            host.answer("Henry VIII")
            number = host.until_done()["round"]["number"]
            if parts:
                host.send("next", round=number)
            for count in range(1, parts + 1):
                host.answer("Nile")
                host.until(lambda view, count=count: len(view["room"]["round"]["rulings"]) == count)
        finally:
            server.kill()
    history = History(tmp_path / "h")
    assert [played.finished.points for played in history.played()] == [10]
    assert [part.points for part in history.bonus_parts()] == [10, 0][:parts]
