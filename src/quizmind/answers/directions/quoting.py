"""Finding an editor's words in a line, and not the same words inside a name."""

import re

from quizmind.text.markup import BOLD, ITALIC, UNDERLINE, Styled

MARKED = BOLD | UNDERLINE

_QUOTATION = re.compile(r'(?<![^\s(])"[^"]*[^",;]("|(?=[,;]"))')


def unquoted(pattern: re.Pattern[str], text: Styled) -> list[re.Match[str]]:
    matches = list(pattern.finditer(text.text))
    if not matches or '"' not in text.text:
        return matches
    quoted = {at for found in _QUOTATION.finditer(text.text) for at in range(*found.span())}
    return [found for found in matches if found.start() not in quoted]


def between_names(
    pattern: re.Pattern[str], text: Styled, styles: tuple[int, ...] = (UNDERLINE, ITALIC)
) -> list[re.Match[str]]:
    """Matches outside quotation marks, and outside any one underlined or italic stretch."""

    def is_enclosed(found: re.Match[str]) -> bool:
        around = text.styles[max(found.start() - 1, 0) : found.end() + 1]
        return any(all(style & bit for style in around) for bit in styles)

    return [found for found in unquoted(pattern, text) if not is_enclosed(found)]
