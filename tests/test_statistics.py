import numpy as np
import pytest
from scipy.stats import binomtest

from quizmind.statistics import Bootstrap, pooled, share


@pytest.mark.parametrize(("right", "count"), [(0, 5), (5, 5), (37, 120)])
def test_share_has_wilsons_interval(right, count):
    low, high = binomtest(right, count).proportion_ci(method="wilson")
    assert share(np.arange(count) < right) == pytest.approx((right / count, low, high), abs=1e-6)


def test_pooling_resamples_questions_not_sentences():
    right = np.arange(400) % 2
    assert pooled(5 * right, np.full(400, 5)) == pytest.approx(share(right), abs=0.006)


def test_the_bootstrap_equals_a_plain_resampling():
    rng = np.random.default_rng(3)
    counts = rng.integers(1, 6, 150)
    totals = rng.binomial(counts, rng.uniform(0.3, 0.7, (2, 3, 1)))
    gaps = []
    for _ in range(4000):
        questions, seeds = rng.integers(150, size=150), rng.integers(3, size=3)
        first, second = (own[seeds][:, questions].sum() / 3 for own in totals)
        gaps.append((first - second) / counts[questions].sum())
    value = (totals[0] - totals[1]).sum() / 3 / counts.sum()
    expected = (value, *np.quantile(gaps, [0.025, 0.975]))
    assert Bootstrap(totals, counts).difference(0, 1) == pytest.approx(expected, abs=0.012)


def test_pairing_shows_a_small_steady_gain():
    worse = np.arange(300) % 2
    better = np.where(np.arange(300) < 20, 1, worse)
    bootstrap = Bootstrap([[better], [worse]], np.ones(300))
    assert bootstrap.accuracy(0).low < bootstrap.accuracy(1).high
    assert bootstrap.difference(0, 1).low > 0


@pytest.mark.parametrize("right", [0, 1])
def test_all_or_nothing_still_has_an_interval(right):
    assert pooled([4 * right] * 5, [4] * 5) == share([right] * 5)
