"""The checks in words: for a terminal, a page, a spreadsheet and the web app."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from quizmind.formats.documents.delimited import csv_bytes
from quizmind.runtime.outputs import CHECK_COLUMNS
from quizmind.runtime.pages import render
from quizmind.runtime.progress import counted
from quizmind.text.markup import plain
from quizmind.tossups.checks.flags import KINDS, LEVELS, Flag
from quizmind.tossups.checks.packets import Entry, Item
from quizmind.tossups.checks.sets import ACROSS_THE_SET, PacketSummary, SetCheck
from quizmind.tossups.checks.tossup import ClueCheck, TossupCheck

PACKET_COLUMNS = ["Packet", "Tossups", "Bonuses", "Median length", "Longest", "Model powers"]

_MOST_NAMED = 5  # questions
_CHECKS = {
    "answer": "the answer in its question",
    "order": "clue order",
    "stock": "stock clues",
    "repeat": "repeated answers",
    "clue": "repeated clues",
    "reveal": "answers given away",
}


def headline(result: SetCheck) -> str:
    tossups, bonuses = len(result.tossups), len(result.entries) - len(result.tossups)
    size = (
        f"{counted(tossups, 'tossup')} and {counted(bonuses, 'bonus', 'bonuses')} in "
        f"{counted(len(result.packets), 'packet')}"
    )
    if not result.flags:
        is_whole = not any(check.unchecked for check in result.tossups.values())
        return f"{size}: no flags{'' if is_whole else ' from the checks that ran'}."
    levels = Counter(flag.level for flag in result.flags)
    phrases = zip(LEVELS.values(), ("to fix", "to look at", "minor"), strict=True)
    split = ", ".join(f"{levels[level]:,} {phrase}" for level, phrase in phrases if levels[level])
    return f"{size}: {counted(len(result.flags), 'flag')} ({split})."


def gaps(checks: Collection[TossupCheck]) -> list[str]:
    """The checks that didn't run."""
    places: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for check in checks:
        for reason, kinds in _by_reason(check.unchecked).items():
            places[reason, tuple(kinds)].append(
                ", ".join(filter(None, [check.packet, check.question]))
            )
    lines = []
    for (reason, kinds_left), own in places.items():
        which = f"{len(own):,} of {counted(len(checks), 'tossup')}"
        if len(own) <= _MOST_NAMED and len(own) < len(checks):
            which += f" ({'; '.join(own)})"
        lines.append(f"Not checked for {_named(kinds_left)}: {which}, since {reason}.")
    return lines


def coverage(checked: Sequence[str], unchecked: dict[str, str]) -> list[str]:
    lines = [f"Checked for {_named(checked)}."] if checked else []
    for reason, kinds in _by_reason(unchecked).items():
        lines.append(f"Not checked for {_named(kinds)}, since {reason}.")
    return lines


def overview(result: TossupCheck) -> list[str]:
    length = f"{len(result.trace)} words; {result.characters} characters"
    if result.characters_with_guides != result.characters:
        length += f", or {result.characters_with_guides} with guides"
    lines = [f"{length}."]
    if result.blind_to:
        where = ", ".join(filter(None, result.blind_to)) or "its training"
        lines.append(
            f"The model met this question or a near copy in {where}, and is blind to it here."
        )
    lines.append(_buzz(result))
    first_right = f"Its guess is first right at word {result.first_right_word}"
    if not result.answer:
        lines.append("Add the answer line to see where it is right.")
    elif not result.knows_answer:
        lines.append("It doesn't know this answer, so its guesses say little about the clues.")
    elif result.first_right_word is None:
        lines.append("Its guess is never right.")
    elif result.right_from_word == result.first_right_word:
        lines.append(f"Its guess is right from word {result.first_right_word} on.")
    elif result.right_from_word:
        lines.append(f"{first_right}, but stays right only from word {result.right_from_word}.")
    else:
        lines.append(f"{first_right}, but is wrong at the end.")
    if result.giveaway_words:
        lines.append(f"Given away by: {', '.join(result.giveaway_words)}.")
    return lines


def clue_notes(clue: ClueCheck) -> list[str]:
    shown = [guess for at, guess in enumerate(clue.guesses) if not at or guess.probability >= 0.01]
    lines = ["Guesses: " + ", ".join(f"{guess.answer} {guess.probability:.0%}" for guess in shown)]
    if clue.uses:
        times = "once" if clue.uses == 1 else f"{clue.uses} times"
        if clue.usual_position is None:
            lines.append(f"Used {times} before.")
        else:
            lines.append(
                f"Used {times} before, on average {clue.usual_position:.0%} of the way in."
            )
    return lines + [f"Nearest: {past.cited}" for past in clue.nearest]


def packet_row(summary: PacketSummary) -> list[str]:
    """Under ``PACKET_COLUMNS``."""
    longest = summary.longest
    return [
        summary.name or "(unnamed)",
        str(summary.tossups),
        str(summary.bonuses),
        str(summary.median_length or "–"),
        f"{longest.characters} ({longest.question})" if longest else "–",
        f"{summary.powered} of {summary.with_power_marks}"
        if summary.with_power_marks
        else "no marks",
    ]


def categories(summary: PacketSummary) -> str:
    if set(summary.categories) == {""}:
        return "No categories are tagged."
    counts = (
        f"{name or 'Untagged'} {tossups}/{bonuses}"
        for name, (tossups, bonuses) in summary.categories.items()
    )
    return f"Tossups/bonuses: {', '.join(counts)}."


def answers(entry: Entry) -> str:
    return " / ".join(item.mention.name for item in entry.items)


def buzz_note(result: TossupCheck) -> str:
    """For a list of questions."""
    if not result.buzz_word:
        return "no buzz"
    if not result.trace[result.buzz_word - 1].right:
        return f"wrong at word {result.buzz_word} of {len(result.trace)}"
    power = {True: ", in power", False: ", after power", None: ""}[result.powered]
    return f"word {result.buzz_word} of {len(result.trace)}{power}"


def flag_view(flag: Flag) -> dict[str, Any]:
    """With the passages that it is about, in full."""
    entry = flag.item.entry
    return {
        "level": flag.level,
        "kind": KINDS[flag.kind],
        "packet": entry.packet,
        "question": entry.label,
        "answer": flag.item.mention.name,
        "detail": flag.detail,
        "passages": [passage_view(*spot) for spot in flag.spots],
    }


def passage_view(item: Item, marked: str = "") -> dict[str, Any]:
    clues = [(text, text == marked) for text in item.clues]
    return {"place": item.place, "clues": clues, "line": plain(item.mention.line)}


def question_view(result: SetCheck, entry: Entry) -> dict[str, Any]:
    check = result.tossups.get(entry)
    checked = check.checked if check else ["answer", *ACROSS_THE_SET]
    return {
        "title": f"{entry.label.capitalize()}: {answers(entry)}",
        "note": buzz_note(check) if check else "",
        "flags": [flag.detail for flag in result.flags_on[entry]],
        "coverage": coverage(checked, check.unchecked if check else {}),
    }


def as_text(result: SetCheck, details: bool = False) -> str:
    lines = [headline(result), *gaps(result.tossups.values()), ""]
    for flag in result.flags:
        place = f"{flag.item.entry.place} ({flag.item.mention.name})"
        lines += [f"{flag.level:5}  {place}: {KINDS[flag.kind].lower()}", f"       {flag.detail}"]
    for packet, entries in result.packets.items():
        summary = result.summary(packet)
        lines += ["", _packet_line(summary), f"  {categories(summary)}"]
        if details:
            lines += [line for entry in entries for line in _details(result, entry)]
    return "\n".join(lines)


def as_html(result: SetCheck, title: str, left_out: Sequence[str] = ()) -> bytes:
    """``left_out`` tells of files that couldn't be read."""
    return render(
        "tossups/checks/report.html",
        title=title,
        result=result,
        headline=headline(result),
        gaps=[*left_out, *gaps(result.tossups.values())],
        flags=map(flag_view, result.flags),
        columns=PACKET_COLUMNS,
        packet_row=packet_row,
        categories=categories,
        question_view=question_view,
        overview=overview,
        clue_notes=clue_notes,
    )


def as_csv(result: SetCheck, left_out: Sequence[str] = ()) -> bytes:
    """It ends with what wasn't checked, so that it can't look clean for that reason."""
    rows = [CHECK_COLUMNS]
    for flag in result.flags:
        entry, name = flag.item.entry, flag.item.mention.name
        detail = flag.detail if flag.kind == "repeat" else f"{name}: {flag.detail}"
        rows.append([entry.packet, entry.label, flag.kind, f"{flag.level}. {detail}"])
    rows += [["", "", "unchecked", gap] for gap in [*left_out, *gaps(result.tossups.values())]]
    return csv_bytes(rows)


def _packet_line(summary: PacketSummary) -> str:
    name, _, _, median, longest, powers = packet_row(summary)
    line = f"{name}: {counted(summary.tossups, 'tossup')}, {counted(summary.bonuses, 'bonus', 'bonuses')}."
    if summary.tossups:
        line += f" The median tossup has {median} characters, and the longest {longest}."
    return line + (f" The model powers {powers}." if summary.with_power_marks else "")


def _details(result: SetCheck, entry: Entry) -> list[str]:
    view, check = question_view(result, entry), result.tossups.get(entry)
    lines = ["", view["title"], *(f"  ! {flag}" for flag in view["flags"])]
    lines += [f"  {line}" for line in [*view["coverage"], *(overview(check) if check else [])]]
    for at, clue in enumerate(check.clues if check else [], 1):
        lines += [f"  {at}. {clue.text}", *(f"       {line}" for line in clue_notes(clue))]
    return lines


def _buzz(result: TossupCheck) -> str:
    if not (buzz := result.buzz_word):
        return "The model never buzzes."
    step = result.trace[buzz - 1]
    lead = " ".join(earlier.word for earlier in result.trace[:buzz][-4:])
    power = ""
    if result.power_word:
        side = "before" if buzz <= result.power_word else "after"
        power = f" That is {side} the power mark, which follows word {result.power_word}."
    how = (" rightly," if step.right else " wrongly,") if result.answer else ""
    return f'The model buzzes at word {buzz} ("...{lead}"),{how} with {step.guess}.{power}'


def _by_reason(unchecked: dict[str, str]) -> dict[str, list[str]]:
    kinds = defaultdict(list)
    for kind, reason in unchecked.items():
        kinds[reason].append(kind)
    return kinds


def _named(kinds: Sequence[str]) -> str:
    *others, last = (_CHECKS[kind] for kind in kinds)
    return f"{', '.join(others)} and {last}" if others else last
