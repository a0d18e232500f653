"""The writers' checks in words, and as a page that stands alone."""

from collections.abc import Sequence
from html import escape

from quizmind.outputs import REPORT_MARK
from quizmind.tossups.checks import ClueCheck, TossupCheck

_STYLE = """
:root { color-scheme: light dark }
body { font: 17px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #8886; padding-top: 1rem }
small { display: block; opacity: .75 }
.flag { border-left: 4px solid #d97706; padding-left: .6rem }
li { margin-bottom: .7rem }
"""


def overview(result: TossupCheck) -> list[str]:
    words = len(result.trace)
    lines = [
        f"{words} words; {result.characters} characters, or {result.characters_with_guides} with guides."
    ]
    if result.buzz_word:
        step = result.trace[result.buzz_word - 1]
        lead = " ".join(earlier.word for earlier in result.trace[: result.buzz_word][-4:])
        how = "rightly" if step.right else "wrongly"
        lines.append(
            f'The model buzzes at word {result.buzz_word} ("...{lead}"), {how}, with {step.guess}.'
        )
    else:
        lines.append("The model never buzzes.")
    if not result.knows_answer:
        lines.append("It doesn't know this answer, so its guesses say little about the clues.")
    elif result.first_right_word is None:
        lines.append("Its guess is never right.")
    elif result.right_from_word == result.first_right_word:
        lines.append(f"Its guess is right from word {result.first_right_word} on.")
    else:
        later = (
            f"stays right only from word {result.right_from_word}"
            if result.right_from_word
            else "is wrong at the end"
        )
        lines.append(f"Its guess is first right at word {result.first_right_word}, but {later}.")
    if result.giveaway_words:
        lines.append(f"Given away by: {', '.join(result.giveaway_words)}.")
    return lines


def clue_notes(clue: ClueCheck) -> list[str]:
    shown = [guess for at, guess in enumerate(clue.guesses) if not at or guess.probability >= 0.01]
    lines = ["Guesses: " + ", ".join(f"{guess.answer} {guess.probability:.0%}" for guess in shown)]
    if clue.uses:
        late = (
            ""
            if clue.usual_position is None
            else f", on average {clue.usual_position:.0%} of the way in"
        )
        lines.append(f"Used {'once' if clue.uses == 1 else f'{clue.uses} times'} before{late}.")
    return lines + [
        f"Nearest: {past.text}" + f" ({past.source})" * bool(past.source) for past in clue.nearest
    ]


def as_text(results: Sequence[TossupCheck]) -> str:
    lines = []
    for number, result in enumerate(results, 1):
        lines += [f"Tossup {number}: {result.answer}", *(f"  ! {flag}" for flag in result.flags)]
        lines += [f"  {line}" for line in overview(result)]
        for at, clue in enumerate(result.clues, 1):
            lines += [f"  {at}. {clue.text}", *(f"       {line}" for line in clue_notes(clue))]
        lines.append("")
    return "\n".join(lines)


def as_html(results: Sequence[TossupCheck], title: str) -> str:
    def each(tag: str, texts: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag.split()[0]}>" for text in texts)

    sections = [
        each("h2", [f"{number}. {result.answer}"])
        + each('p class="flag"', result.flags)
        + each("p", [" ".join(overview(result))])
        + f"<ol>{''.join(f'<li>{escape(c.text)}' + each('small', clue_notes(c)) + '</li>' for c in result.clues)}</ol>"
        for number, result in enumerate(results, 1)
    ]
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f'<meta name="generator" content="{REPORT_MARK}">'
    return f"{head}{each('title', [title])}<style>{_STYLE}</style>{each('h1', [title])}{''.join(sections)}</html>\n"
