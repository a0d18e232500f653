"""How often a question is read, and with what.

Evidence often misleads a small reader, and so does the options' order. A second reading has
neither, but isn't made where it could only outvote notes that are clear.
"""

from collections.abc import Sequence

import numpy as np

from quizmind.exams.combination import Features
from quizmind.exams.endpoint_reader import EndpointReader
from quizmind.exams.reader import Reader, Reading

# "reader" is the reading with evidence. If it leaves a doubt, "second reading" is one without,
# and otherwise "sure reader" repeats the first. If the two disagree, a third joins the first.
READER_FEATURES = ("reader", "sure reader", "second reading")

_SURE = 0.99


def read_once(reader: Reader | EndpointReader, readings: Sequence[Reading]) -> list[Features]:
    return [np.column_stack([first, first, 0 * first]) for first in reader.score(readings)]


def read_until_settled(
    reader: Reader, readings: Sequence[Reading], other_evidence: Sequence[str]
) -> tuple[list[Features], list[int]]:
    """Each question's features, and the questions whose other evidence was read too."""
    features = read_once(reader, readings)
    doubtful = [at for at, own in enumerate(features) if own[:, 0].max() < np.log(_SURE)]
    seconds = reader.score([_bare_and_turned(readings[at]) for at in doubtful])
    for at, second in zip(doubtful, seconds, strict=True):
        features[at][:, 1], features[at][:, 2] = 0, np.roll(second, len(second) // 2)
    disputed = [at for at in doubtful if features[at][:, 0].argmax() != features[at][:, 2].argmax()]
    thirds = reader.score([readings[at]._replace(evidence=other_evidence[at]) for at in disputed])
    for at, third in zip(disputed, thirds, strict=True):
        features[at][:, 0] = (features[at][:, 0] + third) / 2
    return features, disputed


def _bare_and_turned(reading: Reading) -> Reading:
    options, half = list(reading.options), len(reading.options) // 2
    return Reading("", reading.stem, options[half:] + options[:half])
