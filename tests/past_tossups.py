"""Model-written tossups in which it is known which clues recur, among the starter's."""

from dataclasses import replace

import quizmind
from quizmind import Bonus, Tossup, starter
from quizmind.coach.recording import Record, save_records
from quizmind.questions import BonusPart

ONION = "In a novel by this author, Schmuh runs a nightclub called the Onion Cellar."
MAHLKE = "This author described Joachim Mahlke diving into a sunken Polish minesweeper."
OSKAR = "For 10 points, name this creator of Oskar Matzerath."
GRASS = f"{ONION} {MAHLKE} {OSKAR}"
_ONIONS = [
    ONION,
    "Guests weep at Schmuh's Onion Cellar nightclub in that book by this man.",
    'This writer put Schmuh ("shmoo") in charge of the Onion Cellar (*) nightclub, and he won a Nobel.',
]


def past_questions(onions=_ONIONS):
    grass = [
        Tossup(
            f"{onions[n % len(onions)]} {MAHLKE} {OSKAR}",
            "Günter <u>Grass</u>",
            category="Literature",
            subcategory="European Literature",
            difficulty=7,
            set=f"{2012 + n} Baltic Open",
            packet="Round 2",
            id=str(n + 1),
        )
        for n in range(9)
    ]
    mann = Tossup(
        "This author sent Hans Castorp to a sanatorium in Davos. This author described a Polish boy in Venice. For 10 points, name this creator of Tonio Kröger.",
        "Thomas <u>Mann</u>",
        category="Literature",
        difficulty=3,
        set="2020 Lübeck Novice",
    )
    parts = (
        BonusPart("Name this city of Oskar Matzerath.", "Danzig"),
        BonusPart("Name its sea.", "Baltic"),
    )
    bonus = Bonus("For 10 points each:", parts, category="Geography", set="2020 Lübeck Novice")
    others = [replace(t, fold="") for t in quizmind.read(starter.TOSSUPS)]
    return [*grass, mann, mann, bonus, *others]


def record(history, key, tossup, finished):
    save_records(history.path, {key: Record(history.player, tossup, finished)})
