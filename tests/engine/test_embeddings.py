"""Pairs of embeddings against SciPy's distances, on blocks shrunk to a few rows."""

import itertools
import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import roc_auc_score

from evalwidgets import InputError, Scores
from evalwidgets.metrics import embeddings
from evalwidgets.metrics.embeddings import EmbeddingPairs
from evalwidgets.metrics.large import fold, reduction

RNG = np.random.default_rng(0)
NAMES = RNG.choice(list("abcdefghijkl"), 60)
VECTORS = RNG.normal(size=(60, 16)) + 0.7 * np.eye(16)[np.unique(NAMES, return_inverse=True)[1]]
GROUPS = RNG.choice(["north", "south"], 60)
LISTED = np.array([pair for pair in RNG.integers(60, size=(900, 2)) if pair[0] != pair[1]])
PROBES = np.array(list(itertools.product(range(25), range(35))))


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(embeddings, "_BLOCK", 23)
    monkeypatch.setattr(embeddings, "_TILE", 7)
    monkeypatch.setattr(embeddings, "_EXTREMES", 4)


class Case:
    """A protocol, with every pair's rows, truth and score by brute force."""

    def __init__(self, protocol, metric, dtype):
        vectors, self.has_gallery = VECTORS.astype(dtype), "gallery" in protocol
        self.index = {
            "all": np.column_stack(np.triu_indices(60, 1)),
            "listed": LISTED,
            "gallery": PROBES,
            "listed gallery": PROBES[::-2],
        }[protocol]
        options = {"metric": metric, "pairs": self.index if "listed" in protocol else None}
        n_probes = 25 if self.has_gallery else 60
        if self.has_gallery:
            options |= {"gallery": vectors[25:], "gallery_identities": NAMES[25:]}
        self.pairs = EmbeddingPairs(vectors[:n_probes], NAMES[:n_probes], **options)
        self.first, self.second = self.index[:, 0], self.index[:, 1] + 25 * self.has_gallery
        distance = cdist(vectors, vectors, metric)[self.first, self.second]
        self.score, self.sign = (1 - distance, 1) if metric == "cosine" else (distance, -1)
        self.genuine = NAMES[self.first] == NAMES[self.second]


@pytest.fixture(
    params=itertools.product(
        ["all", "listed", "gallery", "listed gallery"], ["cosine", "euclidean"], ["f4", "f8"]
    ),
    ids=" ".join,
)
def case(request):
    return Case(*request.param)


def test_rows_hold_every_pair_once(case):
    rows = case.pairs.rows
    np.testing.assert_array_equal(rows.pair_index, case.index)
    np.testing.assert_array_equal(rows.is_positive, case.genuine)
    error = 1e-7 if rows.score.dtype == np.float32 else 1e-14
    np.testing.assert_allclose(rows.score, case.score, rtol=error, atol=error)
    assert case.pairs.scores.auc == pytest.approx(
        roc_auc_score(case.genuine, case.sign * case.score), abs=1e-5
    )


def test_reduced_scores_equal_the_kept_ones(case, monkeypatch):
    whole = Scores.from_rows(case.pairs.rows, direction=case.pairs.direction)
    monkeypatch.setattr(reduction, "MAX_KEPT", 200)
    monkeypatch.setattr(reduction, "_MARKS", 3)
    monkeypatch.setattr(reduction, "_END_ROWS", 1)
    scores = case.pairs.scores
    assert scores.is_reduced
    assert (scores.auc, scores.eer, scores.extent) == (whole.auc, whole.eer, whole.extent)
    assert (scores.at_eer(), scores.at_fpr(0.01)) == (whole.at_eer(), whole.at_fpr(0.01))


def test_identity_blocks_hold_every_pair_once(case):
    code = np.unique(NAMES, return_inverse=True)[1]
    found = []
    for block in case.pairs.identity_blocks():
        score, *identities = np.broadcast_arrays(*block)
        ends = np.sort(identities, axis=0)
        found += zip(*(a[~np.isnan(score)] for a in (score, *ends)), strict=True)
    ends = np.sort([code[case.first], code[case.second]], axis=0)
    assert sorted(found) == sorted(zip(case.pairs.rows.score, *ends, strict=True))
    assert case.pairs.n_identities == 12


@pytest.mark.parametrize("cell", ["fp", "fn", "tp", "tn"])
def test_worst_pairs_come_most_extreme_first(case, cell):
    score, threshold = case.pairs.rows.score, float(np.median(case.score))
    accepted = score >= threshold if case.sign > 0 else score <= threshold
    inside = (case.genuine == (cell in ("tp", "fn"))) & (accepted == (cell in ("tp", "fp")))
    expected = sorted(score[inside], key=lambda value: -abs(value - threshold))
    score_of = dict(zip(map(tuple, case.index), score, strict=True))
    for n in (0, 3, 10, 5000):
        first, second, found = case.pairs.worst(cell, threshold, n)
        assert found.tolist() == expected[:n]
        assert [score_of[pair] for pair in zip(first, second, strict=True)] == expected[:n]


def test_groups_have_the_very_scores_of_the_whole(case):
    groups = (GROUPS[:25], GROUPS[25:]) if case.has_gallery else (GROUPS,)
    found = {name: part.scores for name, part in case.pairs.by_group(*groups).items()}
    assert list(found) == ["north", "south"]
    for label, scores in found.items():
        inside = (GROUPS[case.first] == label) & (GROUPS[case.second] == label)
        expected = Scores.from_rows(case.pairs.rows.take(inside), direction=scores.direction)
        np.testing.assert_array_equal(scores.positive.keys, expected.positive.keys)
        np.testing.assert_array_equal(scores.negative.keys, expected.negative.keys)


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_pair_scores_the_same_in_a_list_and_in_a_block(metric, dtype):
    vectors = np.random.default_rng(1).normal(size=(60, 512)).astype(dtype)
    rows = EmbeddingPairs(vectors, NAMES, metric=metric).rows
    swapped = EmbeddingPairs(vectors, NAMES, metric=metric, pairs=rows.pair_index[:, ::-1]).rows
    np.testing.assert_array_equal(swapped.score, rows.score)


@pytest.mark.parametrize(("dtype", "gap", "error"), [("f4", 1e-3, 1e-6), ("f8", 1e-9, 1e-12)])
def test_near_duplicates_keep_their_distance(dtype, gap, error):
    vectors = (1000 + np.r_[VECTORS, VECTORS + gap * VECTORS[::-1], VECTORS[:1]]).astype(dtype)
    rows = EmbeddingPairs(vectors, np.arange(121) % 60, metric="euclidean").rows
    np.testing.assert_allclose(rows.score, pdist(vectors), rtol=error, atol=0)


def test_whole_numbers_keep_their_ties():
    codes = np.sign(VECTORS).astype(np.int8)
    rows = EmbeddingPairs(codes, NAMES, metric="euclidean").rows
    np.testing.assert_array_equal(rows.score, pdist(codes))


def test_other_containers_and_no_genuine_pair():
    auc = Scores.from_embeddings(VECTORS, NAMES).auc
    for vectors in (VECTORS.tolist(), pd.Series(list(VECTORS)), da.from_array(VECTORS, chunks=9)):
        assert Scores.from_embeddings(vectors, pd.Categorical(NAMES)).auc == auc
    strangers = EmbeddingPairs(VECTORS, range(60))
    assert strangers.scores.n_positive == len(strangers.worst("fn", 1, 5)[0]) == 0
    assert list(strangers.by_group(["alone"] + ["rest"] * 59)) == ["rest"]


def test_memory_stays_far_below_the_matrix(monkeypatch):
    monkeypatch.setattr(embeddings, "_BLOCK", 256)
    monkeypatch.setattr(embeddings, "_TILE", 128)
    monkeypatch.setattr(reduction, "MAX_KEPT", 100_000)
    vectors = np.random.default_rng(2).normal(size=(5000, 4)).astype("f4")
    pairs = EmbeddingPairs(vectors, np.arange(5000) // 2)
    tracemalloc.start()
    try:
        n_impostor, worst = pairs.scores.n_negative, pairs.worst("fp", 0.5, 3)[2]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert pairs.rows is None
    assert (n_impostor, worst[0]) == (5000 * 4999 // 2 - 2500, pairs.scores.negative.keys[-1])
    assert peak < 5000**2 * 4 / 5


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    Scores.from_embeddings(VECTORS[:30], NAMES[:30])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(fold, "_QUIET_SECONDS", -1)
    Scores.from_embeddings(VECTORS, NAMES)
    assert "Scoring" in capsys.readouterr().err


def spoiled(value):
    vectors = VECTORS.copy()
    vectors[[7, 30]] = value
    return vectors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"embeddings": spoiled(0)}, "embeddings has 2 zero vectors, the first at row 7"),
        ({"embeddings": spoiled(np.nan)}, r"2 missing \(NaN\) vectors, the first at row 7"),
        ({"embeddings": spoiled(np.inf)}, "2 infinite or huge vectors, the first at row 7"),
        ({"embeddings": VECTORS[:, 0]}, "one vector a row"),
        ({"embeddings": VECTORS[:1], "identities": ["a"]}, "no pair"),
        ({"identities": NAMES[:5]}, "60 rows but identities has 5"),
        ({"identities": [None] * 60}, "missing label"),
        ({"identities": None}, "identities is None"),
        ({"metric": "dot"}, "metric must be one of"),
        ({"pairs": [[0, 1], [2, 60]]}, "1 bad row number, the first at row 1"),
        ({"pairs": [[0, -1], [0.5, 2]]}, "2 bad row numbers"),
        ({"pairs": [[3, 3]]}, "self-pair"),
        ({"pairs": [1, 2]}, "two row numbers"),
        ({"gallery": VECTORS}, "go together"),
        ({"gallery": spoiled(0), "gallery_identities": NAMES}, "gallery has 2 zero vectors"),
        ({"gallery": VECTORS[:, :3], "gallery_identities": NAMES}, "16 columns but gallery has 3"),
        ({"gallery": VECTORS, "gallery_identities": range(60)}, "one type"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        Scores.from_embeddings(**{"embeddings": VECTORS, "identities": NAMES} | options)


def test_too_many_genuine_pairs_are_refused_before_scoring():
    with pytest.raises(InputError, match="limit on the rarer class is 10,000,000"):
        Scores.from_embeddings(np.ones((10_000, 2)), np.arange(10_000) % 2)
