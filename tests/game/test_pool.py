import pytest
from past_tossups import record

import quizmind
from quizmind import Bonus, Filters, Tossup, starter
from quizmind.coach.history import History
from quizmind.coach.recording import Record, save_records
from quizmind.coach.results import Finished
from quizmind.game.pool import Pool, Stock
from quizmind.web.rooms.dealing import Dealer
from quizmind.web.served import Served

TOSSUPS = [
    Tossup(f"Name number {n}.", f"{n}", category="Math" if n % 2 else "Art", year=2000 + n)
    for n in range(10)
]


def deal(history, players, count, asked=(), questions=TOSSUPS, is_packet=False, **filters):
    dealer = Dealer(Pool([Stock.of(questions)]), Filters(**filters), count, is_packet, True, None)
    return [int(tossup.answer) for tossup in dealer.deal(history.path, players, asked)[0]]


def test_nobody_meets_a_tossup_twice_until_the_choice_runs_out(tmp_path):
    history = History(tmp_path / "h")
    with history.roster() as roster:
        players = [roster.add("Ada"), roster.add("Ben")]
    save_records(
        history.path,
        {
            f"{p.id} {n}": Record(p, TOSSUPS[n])
            for p, own in zip(players, [(0, 1), (1, 2)], strict=True)
            for n in own
        },
    )
    record(
        history.of("Ben"),
        "real game",
        Tossup("<b>NAME number 3</b>", "3"),
        Finished(3, None, None, False, 0),
    )
    drawn = deal(history, players, 10, asked=[TOSSUPS[4]])
    assert [set(drawn[:5]), set(drawn[5:8]), set(drawn[8:])] == [{5, 6, 7, 8, 9}, {0, 2, 3}, {1, 4}]


def test_filters_and_copies(tmp_path):
    history = History(tmp_path / "h")
    assert sorted(deal(history, [], 20, questions=TOSSUPS * 2, category="math", year="2004-")) == [
        5,
        7,
        9,
    ]
    assert deal(history, [], 4, TOSSUPS, is_packet=True, category="Art") == [0, 2, 4, 6]


def test_a_room_goes_on_with_its_packet(tmp_path):
    history = History(tmp_path / "h")
    assert deal(history, [], 3, TOSSUPS[:4], is_packet=True) == [4, 5, 6]
    assert deal(history, [], 3, TOSSUPS, is_packet=True) == [0, 1, 2]


def test_the_whole_library_is_playable():
    model = quizmind.train([starter.TOSSUPS, starter.BONUSES], "retrieval")
    pool = Served(model).pool
    tossups, bonuses = (
        list(pool.questions(kind, Filters(), is_shuffled=True)) for kind in (Tossup, Bonus)
    )
    assert len(tossups) == pool.choices()["tossups"] == len(model.library.is_tossup) - len(bonuses)
    assert set(bonuses) == set(quizmind.read(starter.BONUSES))
    assert {(t.text, t.answer) for t in tossups} <= {
        (t.text, t.answer) for t in quizmind.read(starter.TOSSUPS)
    }
    assert Served(model, filters=Filters(category="history")).pool.choices()["category"] == [
        "History"
    ]
    with pytest.raises(quizmind.QuizmindError, match="Choose among"):
        Served(model, filters=Filters(category="Cooking"))
