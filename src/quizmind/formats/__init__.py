"""From files to records, a module a format."""

from quizmind.formats.folds import Sources, gather, gather_training, read
from quizmind.formats.sources import Source

__all__ = ["Source", "Sources", "gather", "gather_training", "read"]
