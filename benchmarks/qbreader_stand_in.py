"""A stand-in for qbreader with its size and its flaws: a backup folder, and a server for it.

    python benchmarks/qbreader_stand_in.py build archive backup
    python benchmarks/qbreader_stand_in.py serve backup [--port 4870] [--delay 0.15] [--names-only]

The backup has 184,000 tossups and 155,000 bonuses. The newest sets are the archive's own. The rest
are varied copies, each with a sixth of its names and long words respelled and some words swapped,
so that the vocabulary and the answers grow as they would with new questions. Difficulties are
made up. Some tossups lack their text or answer, packet numbers have gaps, and some sets are empty.
"""

import argparse
import gzip
import json
import random
import re
import time
import zlib
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

TOTALS = {"tossups": 184_000, "bonuses": 155_000}
IN_A_PACKET = {"tossups": 21, "bonuses": 18}
PACKETS_IN_A_SET = 13
BROKEN = 31 / 40_290
NAME_OR_LONG_WORD = re.compile(r"\b(?:[A-Z][a-z]{4,}|[a-z]{9,})\b")
TAG = re.compile(r"</?\w+>")


def number(value):
    return {"$numberInt": str(value)}


def identity(*parts):
    return {"$oid": f"{zlib.crc32(repr(parts).encode()):024x}"}


def varied(text, copy, rng=None):
    def respelled(word):
        is_changed = zlib.crc32(f"{copy} {word[0].lower()}".encode()) % 6 == 0
        return f"{word[0][:3]}{'qxzjv'[copy % 5]}{word[0][3:]}" if is_changed else word[0]

    words = NAME_OR_LONG_WORD.sub(respelled, text).split(" ")
    for at in rng.sample(range(len(words) - 1), len(words) // 12) if rng else ():
        if words[at].isalpha() and words[at + 1].isalpha() and words[at].islower():
            words[at], words[at + 1] = words[at + 1], words[at]
    return " ".join(words)


def copy_of(record, copy, rng):
    if "parts" in record:
        return record | {
            "leadin": varied(record["leadin"], copy, rng),
            "parts": [varied(part, copy, rng) for part in record["parts"]],
            "answers": [varied(answer, copy) for answer in record["answers"]],
        }
    question, answer = varied(record["question"], copy, rng), varied(record["answer"], copy)
    return record | {"question": question, "answer": answer}


def sets_of(originals, fillers, kind, rng):
    """The archive's own sets, and then older ones that bring the number up to the total."""
    sets = defaultdict(list)
    for record in originals:
        sets[record["set"]].append(record)
    pool = [*fillers, *originals]
    copies = (
        copy_of(record, copy, rng) if copy else record
        for copy in count()
        for record in (pool if copy else fillers)
    )
    size = PACKETS_IN_A_SET * IN_A_PACKET[kind]
    for at in range(TOTALS[kind] - len(originals)):
        sets[f"{2011 - at // size % 12} Copy {at // size}"].append(next(copies))
    return sets


def build(archive, backup):
    def lines(name):
        with gzip.open(archive / f"{name}.jsonl.gz") as file:
            return [json.loads(line) for line in file]

    rng, sets, packets = random.Random(0), {}, {}
    older = [
        {"question": q["text"], "answer": q["page"].replace("_", " "), "category": q["category"]}
        for q in lines("qanta")
    ]
    backup.mkdir()
    for kind, source, fillers in (("tossups", "qbreader", older), ("bonuses", "bonuses", [])):
        with (backup / f"{kind}.json").open("w", encoding="utf-8") as file:
            for name, records in sets_of(lines(source), fillers, kind, rng).items():
                own = sets.setdefault(name, set_record(name))
                for at, record in enumerate(records):
                    place, position = divmod(at, IN_A_PACKET[kind])
                    packet = packet_record(name, 1 + place + place // 5)
                    packets[name, place] = packet | {"set": own}
                    full = question_record(record, rng) | {
                        "_id": identity(kind, name, at),
                        "number": number(position + 1),
                        "difficulty": own["difficulty"],
                        "packet": packet,
                        "set": {key: own[key] for key in ("_id", "name", "year", "standard")},
                        "updatedAt": {"$date": {"$numberLong": "1700000000000"}},
                    }
                    print(json.dumps(full, ensure_ascii=False), file=file)
    for name in ("2022 Empty Open", "2015 Empty Open"):
        sets[name] = set_record(name) | {"difficulty": number(7)}
    for name, records in (("sets", sets), ("packets", packets)):
        (backup / f"{name}.json").write_text(
            "".join(f"{json.dumps(r)}\n" for r in records.values())
        )
    print(f"{len(sets):,} sets and {len(packets):,} packets")


def set_record(name):
    return {
        "_id": identity(name),
        "name": name,
        "year": number(name[:4]),
        "difficulty": number(2 + zlib.crc32(name[5:].encode()) % 8),
        "standard": True,
    }


def packet_record(set_name, position):
    return {
        "_id": identity(set_name, position),
        "name": f"Round {position}",
        "number": number(position),
    }


def question_record(record, rng):
    full = dict(record)
    if "question" in record and rng.random() < BROKEN:
        full[rng.choice(["question", "answer"])] = ""
    for field in record.keys() & {"question", "answer", "leadin", "parts", "answers"}:
        value = full[field]
        plain = TAG.sub("", value) if isinstance(value, str) else [TAG.sub("", v) for v in value]
        full[f"{field}_sanitized"] = plain
    if "parts" in record:
        full["values"] = [number(10)] * len(record["parts"])
    return full


def serve(backup, port, delay, names_only):
    def unwrapped(fields):
        if "$numberInt" in fields:
            return int(fields["$numberInt"])
        return fields.get("$oid", fields)

    def records(name):
        with (backup / f"{name}.json").open(encoding="utf-8") as file:
            yield from (json.loads(line, object_hook=unwrapped) for line in file)

    sets = sorted(records("sets"), key=lambda each: (-each["year"], each["name"]))
    packets = defaultdict(lambda: defaultdict(lambda: {"tossups": [], "bonuses": []}))
    for kind in TOTALS:
        for record in records(kind):
            own = packets[record["set"]["name"]][record["packet"]["number"]]
            own[kind].append(json.dumps(record))

    def reply(path, query):
        own = packets.get(query.get("setName"), {})
        if path == "/api/set-list" and (names_only or "expand" not in query):
            return {"setList": [each["name"] for each in sets]}
        if path == "/api/set-list":
            counted = (s | {"packetsCount": len(packets.get(s["name"], ()))} for s in sets)
            return {"setList": [each | {"setName": each["name"]} for each in counted]}
        if path == "/api/packet-list" and own:
            return {"packetList": [{"number": at, "name": f"Round {at}"} for at in sorted(own)]}
        if path == "/api/packet" and (packet := own.get(int(query["packetNumber"]))):
            return {kind: list(map(json.loads, packet[kind])) for kind in TOTALS}
        return None

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(delay)
            url = urlsplit(self.path)
            found = reply(url.path, dict(parse_qsl(url.query)))
            self.send_response(404 if found is None else 200)
            self.end_headers()
            self.wfile.write(json.dumps(found).encode())

        def log_message(self, *_):
            pass

    print(f"Set QUIZMIND_MIRROR=http://127.0.0.1:{port}", flush=True)
    ThreadingHTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("action", choices=["build", "serve"])
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--port", type=int, default=4870)
    options.add_argument("--delay", type=float, default=0.15, help="seconds before each reply")
    options.add_argument("--names-only", action="store_true", help="as an older server lists sets")
    given = options.parse_args()
    if given.action == "build":
        build(*given.folders)
    else:
        serve(*given.folders, given.port, given.delay, given.names_only)
