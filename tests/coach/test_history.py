import sqlite3
from contextlib import closing

import pytest
from past_tossups import record

from quizmind import QuizmindError, Tossup
from quizmind.coach.anki import tossups_as_text
from quizmind.coach.history import History
from quizmind.coach.results import Finished


def test_the_anki_export_keeps_text_as_it_is(tmp_path):
    history, dead = History(tmp_path / "h"), Finished(3, None, None, False, 0)
    record(history, "1", Tossup("Name i squared.", "-1"), dead)
    record(
        history,
        "2",
        Tossup("=1+1 <img src=x> <i>is</i>\tthis", "'); DROP TABLE tossups", category="Fine Arts"),
        dead,
    )
    assert tossups_as_text(history.missed()).splitlines()[3:] == [
        '"=1+1 &lt;img src=x&gt; <i>is</i>\tthis"\t"&#x27;); DROP TABLE tossups"\t"Fine_Arts"',
        '"Name i squared."\t"-1"\t""',
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [("user_version = 9", "Upgrade"), ("application_id = 1", "isn't a play history")],
)
def test_other_databases_are_left_alone(tmp_path, change, message):
    History(tmp_path / "h")
    with closing(sqlite3.connect(tmp_path / "h")) as database:
        database.execute(f"PRAGMA {change}")
    with pytest.raises(QuizmindError, match=message):
        History(tmp_path / "h")
