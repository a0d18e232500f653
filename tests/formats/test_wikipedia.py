import bz2
import gzip
import json

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import given
from hypothesis import strategies as st

import quizmind
from quizmind import QuizmindError, Tossup, starter
from quizmind.data import encyclopedia
from quizmind.data.notes import gather_knowledge
from quizmind.formats import wikipedia
from quizmind.tossups.training.subjects import Subjects

PAGES = [
    {"id": "1", "url": "", "title": "Tallinn", "text": "Tallinn\n\nIts Old Town has a tower called Fat Margaret.\n\nHistory\n\nIt was once called Reval."},
    {"id": "2", "url": "", "title": "Titan (moon)", "text": "Titan has lakes of methane, and was found by Huygens at 1.2 × 10⁹ km."},
]  # fmt: skip
EXPECTED = [
    ("Tallinn", "Its Old Town has a tower called Fat Margaret."),
    ("Tallinn", "It was once called Reval."),
    ("Titan (moon)", PAGES[1]["text"]),
]
LINES = "".join(f"{json.dumps(page, ensure_ascii=False)}\n" for page in PAGES)
DOCUMENTS = "".join(
    f'<doc id="1" url="" title="{p["title"]}">\n{p["text"]}\n</doc>\n' for p in PAGES
)
LOOKUP = {page["title"].replace(" ", "_"): page for page in PAGES}


def read(path, worth=None):
    return [(passage.title, passage.text) for passage in gather_knowledge(path, worth)]


def parquet(path, pages):
    columns = {key: Array([page[key] for page in pages], DataType.string()) for key in pages[0]}
    write_parquet(Table.from_pydict(columns), path)
    return path


def lines(path, pages):
    path.write_text("\n".join(map(json.dumps, pages)))
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("wiki_lookup.json", json.dumps(LOOKUP).encode()),
        ("pretty.json", json.dumps(LOOKUP, indent=2).encode("utf-16")),
        ("list.json", json.dumps(PAGES, indent=1).encode("utf-8-sig")),
        ("wiki.jsonl", LINES.replace("\n", "\r\n\r\n").encode()),
        ("WIKI.JSONL.GZ", gzip.compress(LINES.replace('"title"', '"Title"').encode())),
        ("wiki_00", LINES.encode()),
        ("wiki_01", DOCUMENTS.encode()),
        ("wiki_00.bz2", bz2.compress(LINES.encode())),
    ],
)
def test_every_layout_gives_the_same_passages(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == read(tmp_path) == EXPECTED


def test_parquet(tmp_path):
    assert read(parquet(tmp_path / "train-00000-of-00041.parquet", PAGES)) == EXPECTED


@given(st.dictionaries(st.text("ab{\"", min_size=1), st.text('x"\\}{,:é', min_size=1), min_size=1), st.integers(80, 200))  # fmt: skip
def test_reading_in_pieces_equals_reading_whole(tmp_path_factory, texts, chunk):
    path = tmp_path_factory.mktemp("pieces") / "wiki_lookup.json"
    path.write_text(json.dumps({key: {"title": key, "text": text} for key, text in texts.items()}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wikipedia, "_CHUNK", chunk)
        assert dict(wikipedia.articles(path)) == texts


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", f"{LINES}{{oops}}\n{LINES}".encode(), "line 3: the record that starts '{oops}"),
        ("a.json", json.dumps(LOOKUP)[:-20].encode(), "or is cut short"),
        ("a.json", LINES.encode("cp1252", "replace"), "Save it as UTF-8"),
        ("wiki_00", DOCUMENTS[:-10].encode(), "or cut short"),
        ("a.xml", b'<mediawiki xml:lang="en"><page>', "Run WikiExtractor"),
        ("a.parquet", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.parquet", b"", "Download it again"),
        ("a.parquet", b"PAR1 and no more", "Download it again"),
        ("a.jsonl", b'{"title": "Tallinn", "text": ""}', "no record in it has both"),
    ],
)
def test_damage_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(QuizmindError, match=message):
        read(tmp_path / name)


def test_other_parquet_files_are_refused(tmp_path):
    with pytest.raises(QuizmindError, match="its columns are question"):
        read(parquet(tmp_path / "a.parquet", [{"question": "Why?"}]))


def test_a_data_sets_readme_and_pages_of_no_subject_are_left_out(tmp_path):
    more = [
        {"title": "Mercury", "text": "Mercury may refer to:\nA planet."},
        {"title": "Setonix", "text": "Setonix\n\n"},
        {"title": "AT&amp;T", "text": "AT&amp;T\n\nIt owned Bell Labs."},
    ]
    parquet(tmp_path / "a.parquet", more)
    (tmp_path / "README.md").write_text("# Dataset card\n\nThese are cleaned articles.")
    assert read(tmp_path) == [("AT&T", "It owned Bell Labs.")]


def test_redirects_are_counted(tmp_path, caplog):
    assert read(lines(tmp_path / "a.jsonl", [*PAGES, {"title": "Reval", "text": ""}])) == EXPECTED
    assert "left out 1 record with no title or no text" in caplog.text


def test_without_room_articles_are_shortened_and_then_the_least_asked_go(tmp_path, monkeypatch):
    def page(title, sentences):
        return {"title": title, "text": "It is a place of some note. " * sentences}

    pages = [page("Hamlet", 100), page("Slough", 900), page("Leeds", 200), page("Bath", 90)]
    path = lines(tmp_path / "a.jsonl", [*pages, page("List of towns", 999)])
    worth = Subjects([Tossup("This play has nothing to do with Bath.", "Hamlet")]).worth

    def kept(room):
        monkeypatch.setattr(encyclopedia, "ROOM", room)
        found = read(path, worth)
        assert sum(len(text) for _, text in found) <= room
        assert all(text.endswith("note.") for _, text in found)
        return [title for title, _ in found]

    assert kept(50_000) == kept(9000) == ["Hamlet", "Slough", "Leeds", "Bath"]
    assert kept(6500) == ["Hamlet", "Slough", "Bath"]
    assert kept(2500) == ["Hamlet"]


def test_a_player_learns_and_cites_articles(tmp_path):
    model = quizmind.train(starter.TOSSUPS, "retrieval", notes=lines(tmp_path / "w.jsonl", PAGES))
    [[guess]] = model.guess(["Huygens found this moon with methane lakes."], top=1, evidence=True)
    assert (guess.title, guess.clues[0].source) == ("Titan_(moon)", "w.jsonl, Titan (moon)")
