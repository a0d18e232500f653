"""How long a buzz takes to reach everybody, with many rooms in play.

    python benchmarks/rooms.py MODEL [--rooms 10 --players 8 --seconds 300] [--check PACKET]

It starts `quizmind serve` on loopback, and plays in every room from this process, so both share the
machine's cores. Each player has a history, each room has the opponent, and each host asks for the
review after a tossup, as the page does. With --check, the Write page checks that packet throughout.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import numpy as np
import psutil
import requests
from websockets.asyncio.client import connect

BUZZ_CHANCE = 0.004  # for each player and word, which makes two or three buzzes a tossup
LATER = []  # actions that wait for their moment


class Table:
    """One room's players, and the buzz that they are waiting to see."""

    def __init__(self, address, size, rng, results):
        self.address, self.size, self.rng, self.results = address, size, rng, results
        self.buzzer, self.buzzed_at, self.seen_by = None, 0, set()

    async def post(self, path, **body):
        reply = await asyncio.to_thread(requests.post, f"{self.address}api/{path}", json=body)
        reply.raise_for_status()
        return reply.json()

    async def fill(self, stack, number):
        async def attend(base, **hello):
            socket = await stack.enter_async_context(
                connect(f"{base.replace('http', 'ws')}api/room", proxy=None)
            )
            await socket.send(json.dumps(hello))
            return socket, json.loads(await socket.recv())["welcome"]

        self.key = (await self.post("rooms", is_open=True))["key"]
        self.host, welcome = await attend(self.address, key=self.key)
        door, code = welcome["links"][0]["link"].split("#")
        self.players = {}
        for at in range(self.size):
            name = f"Room {number} player {at}"
            self.players[name], _ = await attend(door, code=code, name=name)
            waiting = []
            while [knock["name"] for knock in waiting] != [name]:
                waiting = json.loads(await self.host.recv()).get("host", {}).get("waiting", [])
            seat = {"name": name, "team": f"Team {at % 4}", "history": name}
            await self.post(f"rooms/{self.key}/seats", person=waiting[0]["person"], **seat)

    async def run(self):
        await self.post(f"rooms/{self.key}/matches", level="full", count=200)
        await asyncio.gather(self.moderate(), *(self.play(*pair) for pair in self.players.items()))

    async def views(self, socket, name):
        async for text in socket:
            view = json.loads(text)
            if current := view.get("room", {}).get("round"):
                self.note(name, current)
                yield view, current

    def note(self, name, current):
        if self.buzzer and (current["answering"] or {}).get("name") == self.buzzer:
            self.seen_by.add(name)
            if len(self.seen_by) > self.size:
                self.results["buzz"].append(time.perf_counter() - self.buzzed_at)
                self.buzzer = None

    async def moderate(self):
        passed, words, shown_at = None, None, 0
        async for _, current in self.views(self.host, "host"):
            place = current["number"], len(current["rulings"]), len(current.get("words", []))
            is_next_word = words and place == (*words[:2], words[2] + 1)
            if is_next_word and shown_at:
                self.results["word"].append(time.perf_counter() - shown_at)
            words, shown_at = place, time.perf_counter() if is_next_word else 0
            if current["is_done"] and passed != current["number"]:
                passed = current["number"]
                LATER.append(asyncio.create_task(self.go_on(current)))

    async def go_on(self, current):
        if current["type"] == "tossup":
            self.results["opponent"].append(
                any(r["name"] == "Opponent" for r in current["rulings"])
            )
            await asyncio.to_thread(
                requests.get, f"{self.address}api/rooms/{self.key}/review?round={current['number']}"
            )
        await asyncio.sleep(2)
        await self.host.send(json.dumps({"do": "next", "round": current["number"]}))

    async def play(self, name, socket):
        turns = set()

        async def send(wait, **action):
            await asyncio.sleep(wait)
            is_busy = self.buzzer and time.perf_counter() - self.buzzed_at < 5
            if action["do"] == "buzz" and not is_busy:
                self.buzzer, self.buzzed_at, self.seen_by = name, time.perf_counter(), set()
                self.results["sent"].append(1)
            await socket.send(json.dumps(action))

        async for view, current in self.views(socket, name):
            turn = view["you"]["turn"]
            if turn and turn not in turns:
                turns.add(turn)
                LATER.append(asyncio.create_task(send(2, do="answer", turn=turn, text="Napoleon")))
            elif view["you"]["can_buzz"] and self.rng.random() < BUZZ_CHANCE:
                LATER.append(
                    asyncio.create_task(
                        send(self.rng.uniform(0, 0.2), do="buzz", round=current["number"])
                    )
                )


async def keep_checking(address, packet, results):
    def check():
        sent = requests.post(f"{address}api/uploads/check?name={packet.name}", packet.read_bytes())
        key = requests.post(f"{address}api/checks", json={"packets": [sent.json()["key"]]}).json()[
            "key"
        ]
        while not requests.get(f"{address}api/checks/{key}").json()["report"]:
            time.sleep(0.5)

    while True:
        started = time.perf_counter()
        await asyncio.to_thread(check)
        results["check"].append(time.perf_counter() - started)


async def measure(address, given):
    results = {name: [] for name in ("buzz", "sent", "word", "opponent", "check")}
    tables = [Table(address, given.players, random.Random(n), results) for n in range(given.rooms)]
    async with AsyncExitStack() as stack:
        for number, table in enumerate(tables):
            await table.fill(stack, number)
        jobs = [table.run() for table in tables]
        jobs += [keep_checking(address, given.check, results)] if given.check else []
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*jobs), given.seconds)
        for task in LATER:
            task.cancel()
    return results


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("model")
    options.add_argument("--rooms", type=int, default=10)
    options.add_argument("--players", type=int, default=8)
    options.add_argument("--seconds", type=float, default=300)
    options.add_argument("--check", type=Path)
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "quizmind",
            "serve",
            given.model,
            "--history",
            f"{folder}/history",
        ]
        command += ["--port", "0", "--guest-host", "127.0.0.1", "--guest-port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = next(
                    line for line in server.stderr if line.startswith("Serving")
                ).split()[2]
                process = psutil.Process(server.pid)
                process.cpu_percent()
                results = asyncio.run(measure(address, given))
                print(
                    f"Server: {process.cpu_percent():.0f}% of a core, {process.memory_info().rss / 1e9:.1f} GB"
                )
            finally:
                server.terminate()
    for name, label in [
        ("buzz", "From a buzz to all seeing it"),
        ("word", "Between two words (231 is due)"),
    ]:
        middle, high, worst = 1000 * np.percentile(results[name], [50, 95, 100])
        print(
            f"{label}: median {middle:.1f} ms, 95th percentile {high:.1f}, worst {worst:.0f}, of {len(results[name])}"
        )
    print(
        f"{len(results['sent']) - len(results['buzz'])} other buzzes came second to somebody else's"
    )
    print(
        f"The opponent buzzed on {sum(results['opponent'])} of {len(results['opponent'])} tossups"
    )
    if given.check:
        print(f"{len(results['check'])} packet checks, of {np.median(results['check']):.1f} s each")


if __name__ == "__main__":
    main()
