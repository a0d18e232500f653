"""What a deck of 1,000 cards wins, and how fast the coach is.

    python benchmarks/cards.py MODEL games/2023-acf-fall.jsonl.gz ... [--sample 100 --seed 1]

A simulated player knows only the deck, and plays against both teams of each recorded room. They
buzz once they have heard enough of one card's rare words, wherever in the tossup those come. The
baseline is one giveaway, drawn at random, for each of the 1,000 commonest answers. Since the draw
matters, its figure is the mean of ten.
"""

import argparse
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

import quizmind
from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.coach.answers import answer_page, commonest
from quizmind.coach.search import find
from quizmind.rules.read_aloud import ReadAloud
from quizmind.statistics import pooled
from quizmind.text.cleaning import clean
from quizmind.text.words import STOP_WORDS, words
from quizmind.tossups.library.opening import library_of
from quizmind.tossups.training.prefixes import clues_of

CARDS = 1000


class Player(NamedTuple):
    rare: float  # the largest share of past tossups that a rare word is in
    negs: bool  # whether another answer's card can set them off, which loses the tossup


# Each buzzes on two rare words. The second needs rarer ones, or they would neg on most tossups.
PLAYERS = {"Knows which card fits": Player(0.01, False), "Can neg": Player(0.004, True)}


def rooms_won(deck, tossups, shares, player):
    holders = defaultdict(list)
    for number, (clue, _) in enumerate(deck):
        for word in set(words(clue)) - STOP_WORDS:
            if shares.get(word, 0) < player.rare:
                holders[word].append(number)
    for tossup in tossups:
        reading, mention = ReadAloud(tossup.text), Mention.of(tossup)
        is_right = cache(lambda answer, m=mention: rule_on_guess(m, answer) == "accept")
        heard, counts, won = set(), Counter(), 0
        for place, written in zip(reading.places, reading.words, strict=True):
            cards = [card for word in set(words(written)) - heard for card in holders[word]]
            heard.update(words(written))
            counts.update(cards)
            answers = [deck[card][1] for card in sorted(cards) if counts[card] >= 2]
            if answers and player.negs and not is_right(answers[0]):
                break
            if any(map(is_right, answers)):
                won = sum(place < room for room in tossup.first_right_buzzes(reading.places[-1]))
                break
        yield won


def giveaways(library, rng):
    asked = library.asked
    for row in commonest(library, CARDS, None):
        answer = library.named(row.answer)
        own = asked.questions[asked.is_tossup & (asked.answers == answer)].tolist()
        [tossup] = library.questions([rng.choice(own)])
        yield clues_of(tossup["text"])[-1], library.answers[answer].spoken


def word_shares(library):
    tossups = library.questions(library.asked.questions[library.asked.is_tossup])
    counts = Counter(word for tossup in tossups for word in set(words(clean(tossup["text"]))))
    return {word: count / len(tossups) for word, count in counts.items()}


def show_times(name, call, arguments):
    times = []
    for argument in arguments:
        started = time.perf_counter()
        call(argument)
        times.append(1000 * (time.perf_counter() - started))
    print(
        "{}: median {:.0f} ms, 95th percentile {:.0f} ms".format(
            name, *np.percentile(times, [50, 95])
        )
    )


def show_speed(folder, library, tossups, rng):
    started = time.perf_counter()
    command = [sys.executable, "-m", "quizmind", "cards", folder, "--count", str(CARDS), "--json"]
    subprocess.run(command, check=True, capture_output=True)
    print(f"The command for {CARDS:,} cards: {time.perf_counter() - started:.1f} s")
    library.load()
    queries = []
    for tossup in rng.choices(tossups, k=300):  # one to three words in a row, some as a phrase
        said, size = words(clean(tossup.text)), rng.randint(1, 3)
        start = rng.randrange(len(said) - size)
        queries.append(rng.choice(["{}", '"{}"']).format(" ".join(said[start : start + size])))
    show_times("A search", lambda q: library.questions(find(library, q, False, None)[:20]), queries)
    names = [row.answer for row in rng.sample(commonest(library, CARDS, None), 200)]
    show_times(
        "An answer's page",
        lambda name: library.questions(answer_page(library, name).questions[:20]),
        names,
    )


parser = argparse.ArgumentParser()
parser.add_argument("model")
parser.add_argument("games", nargs="+")
parser.add_argument("--sample", type=int, default=0, help="print some cards, to be labelled")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
library, rng = library_of(options.model), random.Random(options.seed)
deck = [(card.clue, card.answer) for card in quizmind.cards(options.model, CARDS)]
for clue, answer in rng.sample(deck, options.sample):
    print(f"{clue}\t{answer}")
baselines = [list(giveaways(library, random.Random(draw))) for draw in range(10)]
shares = word_shares(library)
for games in options.games:
    tossups = quizmind.read(games)
    rooms = [len(tossup.rooms) for tossup in tossups]
    for name, player in PLAYERS.items():
        ours = pooled(list(rooms_won(deck, tossups, shares, player)), rooms)
        draws = [list(rooms_won(own, tossups, shares, player)) for own in baselines]
        theirs = pooled(np.mean(draws, axis=0).tolist(), rooms)
        print(
            f"{tossups[0].set} | {name} | baseline {theirs.percent()} | cards {ours.percent()} | "
            f"{ours.value / (theirs.value or np.nan):.1f} times"
        )
show_speed(options.model, library, tossups, rng)
