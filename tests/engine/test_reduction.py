"""Reduced scores give what the same scores give in memory, on limits shrunk to a few rows."""

import math
from contextlib import contextmanager
from dataclasses import astuple
from unittest.mock import patch

import dask
import dask.array as da
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from evalwidgets import InputError, Scores, UnreachableError
from evalwidgets.metrics.large import reduction

QUESTIONS = [
    lambda s: s.at_eer(),
    lambda s: s.strictest(),
    lambda s: s.cheapest(3, 1, 0.2),
    lambda s: s.cheapest(1, 0),
    lambda s: s.at_flagged(57),
    lambda s: s.at_precision(0.6),
    *(lambda s, x=x: s.at_fpr(x) for x in (0, 0.013, 0.31, 1)),
    *(lambda s, x=x: s.at_tpr(x) for x in (0, 0.013, 0.77, 1)),
    *(lambda s, m=m: s.best(m) for m in ("f1", "youden", "closest", "mcc", "accuracy")),
]


@contextmanager
def small_limits(kept=40):
    with (
        patch.multiple(reduction, MAX_KEPT=kept, _MARKS=3, _END_ROWS=1),
        dask.config.set(scheduler="synchronous"),
    ):
        yield


@pytest.fixture(autouse=True, scope="module")
def _limits():
    with small_limits():
        yield


class Reads:
    """A Dask array that counts how often a chunk is read, and can be made to misbehave."""

    def __init__(self, values):
        self.count, self.spoil = 0, lambda chunk: chunk
        self.array = da.from_array(values, chunks=100).map_blocks(
            lambda chunk: self.read(chunk), meta=values[:0], name=f"reads-{id(self)}"
        )

    def read(self, chunk):
        self.count += 1
        return self.spoil(chunk)


@pytest.fixture
def samples():
    rng = np.random.default_rng(0)
    return rng.normal(1, 1, 9), rng.normal(0, 1, 500)


def answer(question, scores):
    try:
        return astuple(question(scores))
    except UnreachableError as error:
        return str(error)


@given(
    seed=st.integers(0, 10**6),
    rare=st.booleans(),
    direction=st.sampled_from([">=", "<="]),
    kind=st.sampled_from(["float64", "float32", "float16", "int16", "ties", "infinite"]),
    shift=st.sampled_from([-9, -1, 0, 1, 9]),
    weighted=st.booleans(),
    in_order=st.booleans(),
)
def test_every_answer_equals_the_one_in_memory(
    seed, rare, direction, kind, shift, weighted, in_order
):
    rng = np.random.default_rng(seed)
    y = (rng.permutation(200) < rng.integers(1, 20)) == rare
    x = rng.normal(shift * y)
    if kind == "infinite":
        x[:3], x[3:6] = np.inf, -np.inf
    else:
        x = x.round(1) if kind == "ties" else (x * 30).astype(kind)
    if in_order:
        y, x = y[x.argsort()], np.sort(x)
    weight = rng.integers(0, 4, len(x)) if weighted else None
    options = {"sample_weight": weight, "direction": direction}
    whole = Scores.from_predictions(y, x, **options)
    reduced = Scores.from_predictions(y, da.from_array(x, chunks=70), **options)

    assert reduced.is_reduced
    assert reduced.extent == whole.extent
    for name in ("auc", "eer", "average_precision", "d_prime", "n_positive", "n_negative"):
        expected = pytest.approx(getattr(whole, name), rel=1e-12, nan_ok=True)
        assert getattr(reduced, name) == expected, name
    np.testing.assert_equal(reduced.min_dcf(), whole.min_dcf())
    for threshold in (*rng.choice(x, 10), *rng.normal(0, 20, 10)):
        point = reduced.at(threshold)
        assert point == whole.at(point.threshold) == reduced.at(point.threshold)
    outline = reduced.outline()
    for at in range(1, len(outline)):
        point = whole.at(outline.threshold[at])
        assert (outline.tp[at], outline.fp[at]) == (point.tp, point.fp)
    for at in rng.permutation(len(QUESTIONS)):
        assert answer(QUESTIONS[at], reduced) == answer(QUESTIONS[at], whole), at


@pytest.mark.parametrize("share", [0.05, 0.95])
def test_fractional_weights_match_scikit_learn(share):
    rng = np.random.default_rng(1)
    y, weight = rng.random(400) < share, rng.random(400)
    x = rng.normal(y).round(2)
    weight[:100] = 0  # A whole chunk.
    scores = Scores.from_predictions(y, da.from_array(x, chunks=100), sample_weight=weight)
    whole = Scores.from_predictions(y, x, sample_weight=weight)
    assert scores.auc == pytest.approx(roc_auc_score(y, x, sample_weight=weight))
    precision = average_precision_score(y, x, sample_weight=weight)
    assert scores.average_precision == pytest.approx(precision)
    assert scores.average_precision_at(0.1) == pytest.approx(whole.average_precision_at(0.1))
    assert astuple(scores.at_eer()) == pytest.approx(astuple(whole.at_eer()))


@pytest.mark.parametrize("types", [("f2", "f8"), ("f8", "f2"), ("f4", "i8"), ("f8", "f4")])
def test_classes_of_different_types_are_counted_as_numpy_does(samples, types):
    rare, common = ((sample * 50).astype(kind) for sample, kind in zip(samples, types, strict=True))
    scores = Scores(rare, da.from_array(common, chunks=100))
    for threshold in (*rare, *common[:50]):
        point = scores.at(threshold)
        assert point.tp == (rare >= point.threshold).sum()
        assert point.fp == (common >= point.threshold).sum()
    assert scores.at_eer() == Scores(rare, common).at_eer()


def test_a_drag_reads_nothing_and_a_second_pass_is_remembered(samples):
    reads = Reads(samples[1])
    scores = Scores(reads.array, samples[0])
    reads.count = 0
    before = {scores.at(t).tp for t in np.linspace(-4, 4, 2000)}
    scores.outline(), scores.best(), scores.at_fpr(0.3), scores.auc, scores.eer, scores.roc()
    assert reads.count == 0

    point = scores.at_tpr(0.42)
    assert point.tp == 210
    assert point.tp not in before
    assert scores.at(point.threshold) == point == scores.at_tpr(0.42)
    assert reads.count == 5


def test_exactly_at_never_snaps(samples):
    scores = Scores(samples[0], da.from_array(samples[1], chunks=100))
    assert scores.at(-0.5).threshold != -0.5
    assert scores.exactly_at(-0.5) == Scores(*samples).at(-0.5) == scores.at(-0.5)


@pytest.mark.parametrize("higher", [True, False])
def test_neighbours_walk_through_every_known_threshold(samples, higher):
    scores = Scores(samples[0], da.from_array(samples[1], chunks=100))
    path = [-9.0 if higher else 9.0]
    while (step := scores.neighbour(path[-1], higher=higher)) != path[-1]:
        assert scores.at(step).threshold == step
        path.append(step)
    assert len(path) == len(scores.sweep())


def test_roc_is_the_whole_curve_and_refuses_to_list_every_threshold(samples):
    scores, whole = Scores(samples[0], da.from_array(samples[1], chunks=100)), Scores(*samples)
    fpr, tpr, _ = scores.roc()
    assert np.trapezoid(tpr, fpr) == pytest.approx(whole.auc)
    assert scores.auc_interval() == pytest.approx(whole.auc_interval())
    with pytest.raises(InputError, match="every threshold"):
        scores.roc(drop_intermediate=False)


def test_one_class_alone_has_counts_and_no_curve(samples):
    scores = Scores([], da.from_array(samples[1], chunks=100))
    point = scores.at(0.0)
    assert point.fp == (samples[1] >= point.threshold).sum()
    assert math.isnan(scores.auc)


def test_too_large_a_rarer_class_is_refused_after_the_count_alone(samples):
    reads = Reads(samples[1])
    with pytest.raises(InputError, match=r"41 positive.*limit on the rarer class is 40"):
        Scores(np.ones(41), reads.array)
    assert reads.count == 5


def test_an_interrupted_pass_changes_nothing(samples):
    def interrupt(chunk):
        raise KeyboardInterrupt

    reads = Reads(samples[1])
    scores = Scores(samples[0], reads.array)
    before, reads.spoil = scores.negative, interrupt
    with pytest.raises(KeyboardInterrupt):
        scores.at_eer()
    assert scores.negative is before
    reads.spoil = lambda chunk: chunk
    assert scores.at_eer() == Scores(*samples).at_eer()


def test_scores_that_change_between_passes_are_refused(samples):
    reads = Reads(samples[1])
    scores = Scores(samples[0], reads.array)
    reads.spoil = lambda chunk: chunk + 0.01
    with pytest.raises(InputError, match="changed between two passes"):
        scores.at_eer()


def test_known_thresholds_are_dense_on_a_log_axis():
    rng = np.random.default_rng(2)
    impostor = da.from_array(rng.normal(size=500_000).astype("f4"), chunks=100_000)
    with patch.multiple(reduction, _MARKS=4096, _END_ROWS=64):
        scores = Scores([50.0, 60.0], impostor)
    fp = scores.sweep().fp
    fp = fp[fp > 0]
    assert fp[0] == 1
    assert (np.diff(fp) <= np.maximum(0.1 * fp[1:], 3)).all()
    assert np.diff(fp).max() < 0.002 * scores.n_negative
