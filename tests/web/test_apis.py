import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import requests

import quizmind
from quizmind import QuizmindError, exams, starter
from quizmind.coach.history import History
from quizmind.web.app import create_app
from quizmind.web.guards import Allowed
from quizmind.web.listening import listen
from quizmind.web.served import Served

QANTA = "/api/1.0/quizbowl"
CLAY = "He lost to James K. Polk. This Kentucky Whig and War Hawk brokered the Missouri Compromise."


@pytest.fixture
def address(serving, trained, tmp_path):
    solver = exams.train(starter.EXAM, "retrieval", knowledge=starter.NOTES)
    return serving(
        create_app(Served(trained("retrieval")[0]), History(tmp_path / "h"), solver=solver)
    )


def test_qantas_api(address):
    assert requests.get(f"{address}{QANTA}/status").json().keys() == {
        "ready",
        "batch",
        "batch_size",
        "include_wiki_paragraphs",
    }
    questions = [{"text": text, "char_index": 7, "question_idx": 1} for text in ("H", CLAY)]
    early, late = requests.post(f"{address}{QANTA}/batch_act", json={"questions": questions}).json()
    assert (early["buzz"], late["buzz"], late["guess"]) == (False, True, "Henry_Clay")
    assert requests.post(f"{address}{QANTA}/act", json=questions[1]).json() == late


def test_aristos_api(address):
    choices = [{"label": "1", "text": "watt"}, {"label": "2", "text": "newton"}]
    reply = requests.post(
        f"{address}/answer", json={"stem": "Force is measured in what?", "choices": choices}
    ).json()
    watt, newton = reply["multipleChoiceAnswer"]["choiceConfidences"]
    assert [watt["choice"], newton["choice"]] == choices
    assert newton["confidence"] >= watt["confidence"]
    assert reply["solverInfo"] == requests.get(f"{address}/solver-info").text


def test_bad_and_oversized_requests(address):
    act, kind = f"{address}{QANTA}/act", {"Content-Type": "application/json"}
    bodies = [
        b"",
        b"{",
        b"[]",
        b'{"text": 3}',
        b'{"text": "\\ud800"}',
        b"\xff",
        b"[" * 100_000,
        b'{"text": "%s"}' % (b"a" * 30_000),
    ]
    assert {requests.post(act, data=body, headers=kind).status_code for body in bodies} <= {
        400,
        422,
    }
    assert requests.post(act, data=iter([b" " * (1 << 20)] * 3), headers=kind).status_code == 413
    assert requests.post(f"{address}/answer", json={"stem": "?", "choices": []}).status_code == 422


@pytest.mark.parametrize(
    ("headers", "status"),
    [({"Host": "other.example"}, 403), ({"Origin": "http://other.example"}, 403), ({"Origin": "null"}, 403),
     ({"Origin": "http://127.0.0.1:1"}, 403), ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200)],
)  # fmt: skip
def test_other_sites_are_kept_out(address, headers, status):
    assert (
        requests.post(f"{address}{QANTA}/act", json={"text": "x"}, headers=headers).status_code
        == status
    )
    assert requests.get(f"{address}{QANTA}/status", headers=headers).status_code == status


@pytest.mark.parametrize("name", ["retrieval", "ensemble"])
def test_twenty_clients_at_once(serving, trained, name, tmp_path):
    model, _ = trained(name)
    act = f"{serving(create_app(Served(model), History(tmp_path / 'h')))}{QANTA}/act"
    texts = [
        tossup.text[: 90 + at] for at, tossup in enumerate(quizmind.read(starter.TOSSUPS)[::3])
    ]
    with ThreadPoolExecutor(20) as clients:
        replies = list(
            clients.map(lambda text: requests.post(act, json={"text": text}).json(), texts)
        )
    expected = [
        (d.title, d.buzz, pytest.approx(d.confidence, abs=1e-3)) for d in model.decide(texts)
    ]
    assert [(reply["guess"], reply["buzz"], reply["confidence"]) for reply in replies] == expected


def test_a_port_in_use():
    with listen("127.0.0.1", 0) as taken, pytest.raises(QuizmindError, match="--port"):
        listen("127.0.0.1", taken.getsockname()[1])


def test_names_are_sent_as_titles(serving, tmp_path):
    untitled = [replace(tossup, page="") for tossup in quizmind.read(starter.TOSSUPS)]
    served = Served(quizmind.train(untitled, "retrieval"))
    address = serving(create_app(served, History(tmp_path / "h")))
    assert (
        requests.post(f"{address}{QANTA}/act", json={"text": CLAY}).json()["guess"] == "Henry_Clay"
    )


@pytest.mark.parametrize("header", [{"Host": "QB:4861"}, {"Origin": "http://localhost:9000"}])
def test_allowances_cover_the_two_apis_alone(serving, address, trained, tmp_path, header):
    solver = exams.train(starter.EXAM, "retrieval", knowledge=starter.NOTES)
    allowed = Allowed.of(["qb"], ["http://localhost:9000/exam/0"])
    served, history = Served(trained("retrieval")[0]), History(tmp_path / "h")
    opened = serving(create_app(served, history, solver=solver, allowed=allowed))

    def statuses(address, *paths):
        return {requests.get(f"{address}{path}", headers=header).status_code for path in paths}

    apis = [f"{QANTA}/status", "/solver-info"]
    assert (statuses(opened, *apis), statuses(address, *apis)) == ({200}, {403})
    assert statuses(opened, "/", "/api/history", "/api/play", f"{QANTA}/%2e%2e/x") == {403}


def test_a_browser_may_call_from_an_allowed_origin(serving, trained, tmp_path):
    allowed, served = Allowed.of([], ["http://localhost:9000"]), Served(trained("retrieval")[0])
    act = f"{serving(create_app(served, History(tmp_path / 'h'), allowed=allowed))}{QANTA}/act"
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    origin = {"Origin": "http://localhost:9000"}
    for reply in (
        requests.options(act, headers=origin | asking),
        requests.post(act, json={"text": CLAY}, headers=origin),
    ):
        assert (reply.ok, reply.headers["Access-Control-Allow-Origin"]) == (True, origin["Origin"])
    assert (
        requests.options(act, headers={"Origin": "http://localhost:9001"} | asking).status_code
        == 403
    )


@pytest.mark.parametrize("option", [["--allow-host", "*"], ["--allow-origin", "*"], ["--allow-origin", "localhost:9000"]])  # fmt: skip
def test_an_allowance_names_one_host_or_origin(run, option):
    assert "give one" in run("serve", *option).error


def test_connections_send_without_delay():
    with (
        listen("127.0.0.1", 0) as listening,
        socket.create_connection(listening.getsockname()),
        listening.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_scripts_have_their_type_whatever_the_system_says(serving, trained, tmp_path):
    mimetypes.add_type("text/plain", ".js")
    address = serving(create_app(Served(trained("retrieval")[0]), History(tmp_path / "h")))
    assert requests.get(f"{address}/app.js").headers["Content-Type"].startswith("text/javascript")
