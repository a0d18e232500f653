"""A room played from a script, on a clock that jumps."""

from contextlib import nullcontext

from quizmind import Bonus, Rules, Tossup
from quizmind.game import actions
from quizmind.game.opponent import Opponent, Thought, next_action
from quizmind.game.room import Room
from quizmind.game.seats import HOST, OPPONENT
from quizmind.game.settings import Settings
from quizmind.game.views import shared_view
from quizmind.questions import BonusPart
from quizmind.tossups.guesser import Decision
from quizmind.tossups.levels import LEVELS

TOSSUP = Tossup(
    "<b>one two (“TOO”) three (*)</b> four five six",
    "<u>Henry VIII</u> [prompt on <u>Henry</u> by asking “which?”]",
    category="History",
)
BONUS = Bonus(
    "Rivers:",
    (BonusPart("In Egypt.", "Nile"), BonusPart("In Paris.", "Seine")),
    category="Geography",
)
TEAMS = {"Ada": "Red", "Ben": "red", "Cy": "Blue", "Dee": ""}


class Scripted:
    """Says one answer, and buzzes from some word on."""

    def __init__(self, answer, word, trained=False):
        self.answer, self.word, self.trained = answer, word, trained

    def trained_on(self, text):
        return self.trained

    def decide(self, texts):
        return [
            Decision(
                "Nile" if "Egypt" in text else self.answer, 0.5, len(text.split()) >= self.word
            )
            for text in texts
        ]


class Practice:
    """Without ``teams``, the host plays alone, as Ada."""

    def __init__(
        self,
        model=None,
        *,
        teams=None,
        tossups=(TOSSUP,) * 2,
        bonuses=(),
        histories=None,
        level="full",
        rules=None,
        **settings,
    ):
        self.room, self.now, self.people = (
            Room(Settings(rules or Rules(), **settings)),
            0.0,
            {"Host": HOST},
        )
        self.opponent, self.thoughts = model and Opponent(model, LEVELS[level], nullcontext()), {}
        for person, (name, team) in enumerate((teams or {}).items(), 2):
            self.people[name] = person
            self.room.apply(person, actions.Knock(name, team), 0)
            self.host(actions.Admit(person, name, team, history=(histories or {}).get(name)))
        if not teams:
            self.people["Ada"] = HOST
            self.host(actions.Admit(HOST, "Ada", history=(histories or {}).get("Ada")))
        self.host(actions.Start(tossups, bonuses, bool(model)))

    @property
    def view(self):
        return shared_view(self.room, self.now)

    @property
    def scores(self):
        return {side["name"]: side["score"] for side in self.view["sides"]}

    def host(self, action):
        self.room.apply(HOST, action, self.now)

    def tick(self):
        current, self.now = self.room.round, max(self.now, self.room.due)
        if current.question not in self.thoughts:
            self.thoughts[current.question] = Thought()
            if self.opponent:
                self.opponent.think(current.question, self.thoughts[current.question], lambda: 0)
        self.room.apply(
            OPPONENT,
            next_action(current, self.thoughts[current.question]) or actions.Tick(),
            self.now,
        )

    def play(self, script):
        """Steps such as "3" (words), "Ada buzz", "Ada: Nile", "wait", "overrule 0", "next" and "skip"."""
        for step in script.split(", "):
            current, (first, _, rest) = self.room.round, step.partition(" ")
            if step.isdigit():
                goal = current.reading.read + int(step)
                while current.reading.read < goal:
                    self.tick()
            elif step == "wait":
                while not current.is_done:
                    self.tick()
            elif rest == "buzz":
                self.room.apply(self.people[first], actions.Buzz(current.number), self.now)
            elif first.endswith(":"):
                while not current.answering and hasattr(current, "clues"):
                    self.tick()
                turn = current.answering.turn if current.answering else 0
                self.room.apply(self.people[first[:-1]], actions.Answer(turn, rest), self.now)
            elif first == "overrule":
                self.host(
                    actions.Overrule(
                        current.number, int(rest), not current.attempts[int(rest)].right
                    )
                )
            else:
                self.host({"next": actions.Next, "skip": actions.Skip}[step](current.number))
        return self
