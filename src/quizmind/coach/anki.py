"""Cards as an Anki package, and missed tossups as Anki's text format."""

import csv
import html
import io
import itertools
import sqlite3
import time
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing

from quizmind.coach.cards import Card
from quizmind.coach.history import ExportedCard, History
from quizmind.coach.knowledge import find_again
from quizmind.questions import Tossup
from quizmind.runtime.outputs import REPORT_MARK
from quizmind.runtime.progress import printable
from quizmind.text.markup import Styled
from quizmind.tossups.library.reading import Library

# Anki knows a deck and a note type by these, so they must never change.
_DECK_ID = 1_903_247_561
_NOTE_TYPE_ID = 1_903_247_562
_FIELDS = ("Clue", "Answer", "Record", "Source")
_BACK = (
    '{{FrontSide}}<hr id="answer"><b>{{Answer}}</b><p class="quiet">{{Record}}<br>{{Source}}</p>'
)
_STYLE = ".card { font: 20px/1.5 Georgia, serif; text-align: center } .quiet { font-size: 14px; opacity: .7 }"


def package(library: Library, cards: Sequence[Card], history: History) -> bytes:
    """The content of an .apkg file. New cards come up in the order given."""
    import genanki

    note_type = genanki.Model(
        _NOTE_TYPE_ID,
        "quizmind clue",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Clue", "qfmt": "{{Clue}}", "afmt": _BACK}],
        css=_STYLE,
    )
    earlier = _earlier_identities(library, cards, history.exported())
    deck, exported = genanki.Deck(_DECK_ID, "quizmind"), []
    for rank, card in enumerate(cards):
        identity = earlier.get(card) or genanki.guid_for(card.answer_name, card.clue)
        fields = [_as_text(field) for field in (card.clue, card.answer, card.record, card.source)]
        tags = ["quizmind", *filter(None, [_tag(card.category)])]
        deck.add_note(genanki.Note(note_type, fields, tags=tags, guid=identity, due=rank))
        exported.append(ExportedCard(identity, card.answer_name, card.clue))
    history.note_exported(exported)

    # genanki's own write_to_file leaves a copy of the deck among the temporary files.
    file, now = io.BytesIO(), time.time()
    with (
        closing(sqlite3.connect(":memory:")) as notes,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        genanki.Package(deck).write_to_db(notes.cursor(), now, itertools.count(int(now * 1000)))
        notes.commit()
        archive.writestr("collection.anki2", notes.serialize())
        archive.writestr("media", "{}")
        archive.comment = REPORT_MARK.encode()
    return file.getvalue()


def tossups_as_text(tossups: Sequence[Tossup]) -> str:
    notes = io.StringIO()
    notes.write("#separator:tab\n#html:true\n#tags column:3\n")
    writer = csv.writer(notes, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for tossup in tossups:
        sides = [Styled.parse(side).html() for side in (tossup.text, tossup.answer)]
        writer.writerow([*sides, html.escape(_tag(tossup.category))])
    return notes.getvalue()


def _earlier_identities(
    library: Library, cards: Sequence[Card], exported: Sequence[ExportedCard]
) -> dict[Card, str]:
    """A clue that went to Anki before keeps its note, even if retraining has reworded it."""
    by_answer: dict[int, dict[str, str]] = defaultdict(dict)
    for identity, answer, text in exported:
        by_answer[library.named(answer)][text] = identity
    now = {(library.named(card.answer_name), card.clue): card for card in cards}
    identities = {}
    for number in by_answer.keys() & {number for number, _ in now}:
        for text, clue in find_again(library, number, list(by_answer[number])).items():
            card = now.get((number, library.clue(clue).text))
            if card and card not in identities:  # unchanged wordings come first
                identities[card] = by_answer[number][text]
    return identities


def _as_text(field: str) -> str:
    """Anki reads HTML, and commands in brackets such as "[sound:...]"."""
    return html.escape(printable(field), quote=False).replace("[", "&#91;")


def _tag(category: str) -> str:
    return "_".join(printable(category).split())
