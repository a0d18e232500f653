"""The writers' checks in words, and as a page that stands alone."""

from collections.abc import Sequence

from quizmind.runtime.pages import render
from quizmind.tossups.checks.tossup import ClueCheck, TossupCheck


def overview(result: TossupCheck) -> list[str]:
    words = len(result.trace)
    lines = [
        f"{words} words; {result.characters} characters, or {result.characters_with_guides} with guides."
    ]
    if result.blind_to:
        where = ", ".join(filter(None, result.blind_to)) or "its training"
        lines.append(
            f"The model met this question or a near copy in {where}, and is blind to it here."
        )
    if result.buzz_word:
        step = result.trace[result.buzz_word - 1]
        lead = " ".join(earlier.word for earlier in result.trace[: result.buzz_word][-4:])
        how = "rightly" if step.right else "wrongly"
        lines.append(
            f'The model buzzes at word {result.buzz_word} ("...{lead}"), {how}, with {step.guess}.'
        )
    else:
        lines.append("The model never buzzes.")
    first_right = f"Its guess is first right at word {result.first_right_word}"
    if not result.knows_answer:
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


def as_text(results: Sequence[TossupCheck]) -> str:
    lines = []
    for number, result in enumerate(results, 1):
        lines += [f"Tossup {number}: {result.answer}", *(f"  ! {flag}" for flag in result.flags)]
        lines += [f"  {line}" for line in overview(result)]
        for at, clue in enumerate(result.clues, 1):
            lines += [f"  {at}. {clue.text}", *(f"       {line}" for line in clue_notes(clue))]
        lines.append("")
    return "\n".join(lines)


def as_html(results: Sequence[TossupCheck], title: str) -> bytes:
    page = "tossups/checks/report.html"
    return render(page, title=title, results=results, overview=overview, clue_notes=clue_notes)
