"""Questions' text on its way to a page."""

from quizmind.text.markup import Styled


def runs(markup: str) -> list[tuple[str, int]]:
    """The page builds elements from these, and never parses a question as HTML."""
    return list(Styled.parse(markup).runs())
