"""Starting the server."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import quizmind
from quizmind import starter
from quizmind.cli.options import GUESSER, SOLVER, with_options
from quizmind.data.filters import Filters
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress

if TYPE_CHECKING:
    from quizmind.tossups.guesser import Guesser
    from quizmind.tossups.outside.guessers import AnyGuesser
    from quizmind.tossups.trained import Model
    from quizmind.web.setup.folder import SetupFolder


@with_options("history dev threshold reader parser device rules filters")
def serve(
    guesser: Annotated[
        str | None,
        Argument(metavar="[GUESSER]", help=f"{GUESSER} Without one, the page sets one up."),
    ] = None,
    exam: Annotated[str | None, Option(metavar="SOLVER", help=SOLVER)] = None,
    questions: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Questions to play on.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535)] = 4861,
    host: Annotated[
        str, Option(help="Any other than loopback opens the whole server. A room needs none.")
    ] = "127.0.0.1",
    guest_host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Where guests reach a room that you open.",
            show_default="every network",
        ),
    ] = None,
    guest_port: Annotated[
        int | None, Option(min=0, max=65535, show_default="4862, if it is free")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A further name that the QANTA and Aristo APIs answer to."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="A page that may call those two APIs from a browser."),
    ] = None,
    *,
    history: Path | None,
    dev: list[Path],
    threshold: float | None,
    reader: str | None,
    parser: str | None,
    device: str,
    rules: Rules,
    filters: Filters,
) -> None:
    """Open the web app, with the QANTA competition's API and, given --exam, Aristo's."""
    from quizmind.coach.history import History, default_history
    from quizmind.data.folds import gather
    from quizmind.exams.outside import solvers as exam_outside
    from quizmind.runtime.hub import NO_READER
    from quizmind.tossups.outside.guessers import opened
    from quizmind.tossups.outside.threshold import with_threshold
    from quizmind.web.app import create_app, run
    from quizmind.web.guards import Allowed
    from quizmind.web.listening import listen
    from quizmind.web.rooms.door import Door
    from quizmind.web.served import Served
    from quizmind.web.setup.folder import SetupFolder
    from quizmind.web.setup.job import Setup

    allowed = Allowed.of(allow_host or (), allow_origin or ())
    played = History(history or default_history())
    own = SetupFolder()
    own_questions = quizmind.read(questions or ())
    held_out = gather(dev, quizmind.Tossup, "dev") if dev else []
    [sample, *_] = held_out or gather(starter.TOSSUPS, quizmind.Tossup, None)

    def buzzing(source: "AnyGuesser") -> "Guesser":
        with opened(source, parser=parser, reader=reader, device=device) as model:
            return with_threshold(model, threshold, sample=sample, dev=held_out, rules=rules)[0]

    served = Served(
        buzzing(guesser or _own_or_starter(own, parser, reader, device)), own_questions, filters
    )
    exam_reader = None if reader == NO_READER else reader
    with (
        exam_outside.opened(exam, reader=exam_reader, device=device)
        if exam
        else nullcontext() as solver
    ):
        app = create_app(
            served,
            played,
            solver=solver,
            setup=None if guesser else Setup(own, lambda path: served.use(buzzing(path))),
            reader=exam_reader,
            device=device,
            host=host,
            allowed=allowed,
            rules=rules,
            door=Door(guest_host, guest_port),
        )
        run(app, listen(host, port))


def _own_or_starter(
    own: "SetupFolder", parser: str | None, reader: str | None, device: str
) -> "Model":
    if own.has_model:
        progress.say(f"Playing with the opponent that you set up, in {own.model}")
        try:
            return quizmind.load(own.model, parser=parser, reader=reader, device=device)
        except quizmind.QuizmindError as error:  # the page can set up another
            progress.warn(str(error))
    progress.say("There is no opponent yet but a tiny one. The page offers to set one up.")
    with progress.quiet():
        return quizmind.train([starter.TOSSUPS, starter.BONUSES], "retrieval")
