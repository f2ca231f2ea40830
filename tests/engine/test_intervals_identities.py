"""Intervals by identity, against leaving identities out one at a time."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from evalwidgets.metrics.intervals.identities import IdentityResampling
from evalwidgets.metrics.intervals.tallies import tally
from evalwidgets.metrics.scores import Scores


def all_pairs(n_identities, samples=4):
    """A matrix of scores with NaN on and below its diagonal, and each sample's identity."""
    generator = np.random.default_rng(0)
    who = np.arange(n_identities).repeat(samples)
    effect = generator.uniform(-1, 1, n_identities)[who]
    score = generator.standard_normal((len(who),) * 2) + effect + effect[:, None]
    score += 3 * (who == who[:, None])
    score[np.tril_indices(len(who))] = math.nan
    return score, who


def listed(score, who):
    first, second = np.nonzero(~np.isnan(score))
    return score[first, second], who[first], who[second]


def by_identity(score, first, second, direction=">="):
    scores = Scores.from_predictions(first == second, score, direction=direction)
    size = max(first.max(), second.max()) + 1
    return IdentityResampling(scores, lambda: [(score, first, second)], size)


def answers(resampling, threshold=1.5):
    rates = resampling.rates(resampling.scores.at(threshold), ["far", "frr", "hter"])
    return [*rates.values(), resampling.auc(), resampling.eer(), resampling.tar_at(0.1)]


def test_widths_agree_with_the_jackknife():
    score, first, second = listed(*all_pairs(150))

    def without(identity):
        kept = (first != identity) & (second != identity)
        scores = Scores.from_predictions((first == second)[kept], score[kept])
        point = scores.at(1.5)
        return point.far, point.frr, point.hter, scores.auc

    errors = np.sqrt(149 * np.var([without(identity) for identity in range(150)], axis=0))
    widths = [found.high - found.low for found in answers(by_identity(score, first, second))[:4]]
    assert widths == pytest.approx(2 * 1.96 * errors, rel=0.1)


def test_blocks_are_read_once_when_needed_and_match_listed_pairs():
    score, who = all_pairs(110)
    calls = []

    def blocks():
        calls.append(None)
        for rows in (slice(0, 400), slice(400, 400), slice(400, None)):
            yield score[rows], who[rows, None], who[None, :]

    from_list = by_identity(*listed(score, who))
    resampling = IdentityResampling(from_list.scores, blocks, 110)
    assert not calls
    assert answers(resampling) == answers(from_list)
    assert len(calls) == 1


def test_distances_give_the_same_intervals():
    score, first, second = listed(*all_pairs(20))
    distances = by_identity(-score, first, second, "<=")
    assert answers(distances, -1.5) == answers(by_identity(score, first, second))


@pytest.mark.parametrize("copies", [1, 8])
def test_copies_of_unrelated_pairs_add_no_certainty(copies):
    first = np.arange(0, 8000, 2)
    second = first + (first % 4 > 0)
    score = np.random.default_rng(0).standard_normal(len(first)) + 2 * (first == second)
    point = Scores.from_predictions(first == second, score).at(1.5)
    far, frr, *_ = answers(by_identity(*(a.repeat(copies) for a in (score, first, second))))
    for found, errors in ((far, point.fp), (frr, point.fn)):
        low, high = binomtest(errors, 2000).proportion_ci()
        assert found.high - found.low == pytest.approx(high - low, rel=0.1)


def test_a_few_identities_give_no_intervals():
    resampling = by_identity(*listed(*all_pairs(9)))
    assert {found.why_none for found in answers(resampling)} == {"few_identities"}
    assert resampling.band(np.array([0.1])) is None


def test_impostors_alone_give_an_interval_for_far():
    far, *others = answers(by_identity(*listed(*all_pairs(40, samples=1))))
    assert 0 < far.low < far.high < 1
    assert {found.why_none for found in others} == {"undefined"}


@pytest.mark.parametrize("jitter", [0, 0.01])
def test_no_errors_are_not_taken_for_certainty(jitter):
    score, first, second = listed(*all_pairs(20))
    far, frr, hter, auc, eer, tar = answers(
        by_identity(jitter * score + 3 * (first == second), first, second)
    )
    assert all(found.low < found.high for found in (far, frr, hter, eer, tar))
    assert auc.why_none == "no_variance"


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=12))
def test_tallies_keep_any_scores_in_order(values):
    score = np.array(values)
    who = np.arange(len(score))
    tallies = tally(Scores(score, []), [(score, who, who)], len(score), seed=0)
    per_bin = tallies.genuine.sum(axis=0)
    assert per_bin[per_bin > 0].tolist() == np.unique(score, return_counts=True)[1][::-1].tolist()
    assert not tallies.impostor.any()
