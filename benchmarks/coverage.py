"""How often each kind of 95% interval holds the truth, on seeded data whose truth is known.

Run `python -m benchmarks.coverage`. It prints the figures of docs/intervals.md, and fails if a
kind's mean coverage lies outside 93% to 97%.
"""

import argparse
import itertools
import math
import sys
from collections import defaultdict
from functools import cache

import numpy as np
from scipy.special import ndtr, ndtri

from evalwidgets.metrics.intervals.delong import compare_auc
from evalwidgets.metrics.intervals.identities import IdentityResampling
from evalwidgets.metrics.intervals.resampling import RowResampling
from evalwidgets.metrics.point import OperatingPoint
from evalwidgets.metrics.scores import Scores

FEWEST_ERRORS = 10
TARGET = (0.93, 0.97)

SIZES = [(100, 100), (100, 2_000), (1_000, 1_000), (500, 20_000)]  # Positives, negatives.
AUCS = [0.75, 0.9, 0.99]
FPRS = [0.1, 0.01, 0.001]
PREVALENCE = 0.01

PEOPLE = [(30, 6), (100, 4), (300, 3)]  # Identities, samples of each.
# The shares of an impostor score's variance that come from each identity and from their pair.
DEPENDENCE = [(0, 0), (0.02, 0.05), (0.1, 0.2), (0.2, 0.1)]
PAIR_AUCS = [0.9, 0.99]


class Binormal:
    """The truth for negatives from N(0, 1) and positives from N(gap, 1)."""

    def __init__(self, auc, n_positive, n_negative):
        self.auc, self.n_positive, self.n_negative = auc, n_positive, n_negative
        self.gap = math.sqrt(2) * ndtri(auc)
        self.eer = ndtr(-self.gap / 2)

    def points(self):
        """The expected counts at each FPR of the grid that has enough errors of both kinds."""
        for fpr in FPRS:
            threshold = -ndtri(fpr)
            tp, fp = self.n_positive * ndtr(self.gap - threshold), self.n_negative * fpr
            point = OperatingPoint(threshold, tp, fp, self.n_positive - tp, self.n_negative - fp)
            if min(point.tp, point.fp, point.fn) >= FEWEST_ERRORS:
                yield fpr, point

    @property
    def has_enough_errors(self):
        """Whether the EER's threshold gives enough errors of both kinds."""
        return self.eer * min(self.n_positive, self.n_negative) >= FEWEST_ERRORS


def curve_checks(resampling, truth):
    """Yield (kind, case, low, high, true value) for the measures of a whole curve."""
    if truth.has_enough_errors:
        for kind, found, value in (
            ("AUC", resampling.auc(), truth.auc),
            ("EER", resampling.eer(), truth.eer),
        ):
            yield kind, None, found.low, found.high, value
    for fpr, point in truth.points():
        found = resampling.tar_at(fpr)
        yield "TAR@FAR", fpr, found.low, found.high, point.tpr
        (low,), (high,) = resampling.band(np.array([fpr]))
        yield "ROC band", fpr, low, high, point.tpr


def rate_checks(resampling, truth, kinds):
    """Yield the same for `kinds`, a dict of {kind: (metrics, prevalence)}."""
    for fpr, expected in truth.points():
        point = resampling.scores.at(expected.threshold)
        for kind, (metrics, prevalence) in kinds.items():
            for name, found in resampling.rates(point, metrics, prevalence).items():
                value = getattr(expected.reweighted(prevalence), name)
                yield kind, (fpr, name), found.low, found.high, value


def row_checks(generator, size, auc):
    """Draw independent rows, with a second model that is correlated and a little worse."""
    truth = Binormal(auc, *size)
    is_positive = generator.random(sum(size)) < size[0] / sum(size)
    noise, other = generator.standard_normal((2, sum(size)))
    score = noise + truth.gap * is_positive
    resampling = RowResampling(
        Scores.from_predictions(is_positive, score), seed=generator.integers(2**32)
    )
    kinds = {
        "Proportions": (["tpr", "fpr", "precision", "npv", "accuracy"], None),
        "F1": (["f1"], None),
        "MCC": (["mcc"], None),
        "Balanced accuracy": (["balanced_accuracy"], None),
        "Re-weighted": (["precision", "npv", "accuracy", "f1", "mcc"], PREVALENCE),
    }
    yield from rate_checks(resampling, truth, kinds)
    yield from curve_checks(resampling, truth)
    if truth.has_enough_errors:
        worse = Binormal(auc - 0.02, *size)
        rival = 0.6 * noise + 0.8 * other + worse.gap * is_positive
        found = compare_auc(is_positive, score, rival).interval
        yield "AUC difference", None, *found, auc - worse.auc


@cache
def all_pairs(n_identities, samples):
    """The two identities of every pair of samples."""
    return [sample // samples for sample in np.triu_indices(n_identities * samples, 1)]


def pair_checks(generator, people, dependence, auc):
    """Draw scores for all pairs of samples, and check both ways of resampling on them."""
    (n_identities, _), (own, mutual) = people, dependence
    first, second = all_pairs(*people)
    genuine = first == second
    truth = Binormal(auc, genuine.sum(), (~genuine).sum())
    # Identities that attract impostors also match themselves less well.
    attracts, unrelated = generator.standard_normal((2, n_identities))
    matches_self = -0.6 * attracts + 0.8 * unrelated
    alike = generator.standard_normal((n_identities, n_identities))
    score = math.sqrt(own) * (attracts[first] + attracts[second])
    score += math.sqrt(mutual) * alike[first, second]
    score[genuine] = truth.gap + math.sqrt(2 * own + mutual) * matches_self[first[genuine]]
    score += math.sqrt(1 - 2 * own - mutual) * generator.standard_normal(len(score))

    scores, seed = Scores(score[genuine], score[~genuine]), generator.integers(2**32)
    kinds = {"FAR": (["far"], None), "FRR": (["frr"], None), "HTER, F1": (["hter", "f1"], None)}
    by_identity = IdentityResampling(
        scores, lambda: [(score, first, second)], n_identities, seed=seed
    )
    for unit, resampling in (("identity", by_identity), ("row", RowResampling(scores, seed=seed))):
        checks = [*rate_checks(resampling, truth, kinds), *curve_checks(resampling, truth)]
        yield from ((f"{kind}, by {unit}", *rest) for kind, *rest in checks)


def coverage(checks, grid, repeats):
    """Return {kind: the coverage of each of its cases}. A missing interval counts as a miss."""
    hits = defaultdict(lambda: defaultdict(list))
    for number, setting in enumerate(itertools.product(*grid)):
        generator = np.random.default_rng(number)
        for _ in range(repeats):
            for kind, case, low, high, value in checks(generator, *setting):
                hits[kind][setting, case].append(low <= value <= high)
    return {kind: np.mean(list(cases.values()), axis=1) for kind, cases in hits.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1000, help="data sets a case, of rows")
    parser.add_argument("--pairs", type=int, default=200, help="data sets a case, of pairs")
    repeats = parser.parse_args()
    results = {
        **coverage(row_checks, (SIZES, AUCS), repeats.rows),
        **coverage(pair_checks, (PEOPLE, DEPENDENCE, PAIR_AUCS), repeats.pairs),
    }
    print("| Interval | Cases | Mean | Lowest | Highest |\n|---|---|---|---|---|")
    for kind, cases in results.items():
        figures = " | ".join(f"{value:.1%}" for value in (cases.mean(), cases.min(), cases.max()))
        print(f"| {kind} | {len(cases)} | {figures} |")
    judged = [cases.mean() for kind, cases in results.items() if not kind.endswith("by row")]
    return not all(TARGET[0] <= mean <= TARGET[1] for mean in judged)


if __name__ == "__main__":
    sys.exit(main())
