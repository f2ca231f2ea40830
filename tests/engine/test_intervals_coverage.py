"""A small run of the coverage simulation. Its limits allow for the few data sets."""

from benchmarks.coverage import AUCS, SIZES, coverage, pair_checks, row_checks


def test_intervals_for_rows_cover_about_95_percent():
    results = coverage(row_checks, (SIZES[:3], AUCS), repeats=70)
    means = {kind: cases.mean() for kind, cases in results.items()}
    assert len(means) == 10
    assert all(0.92 <= mean <= 0.98 for mean in means.values()), means


def test_shared_identities_need_intervals_by_identity():
    results = coverage(pair_checks, ([(40, 5)], [(0.1, 0.2)], [0.9]), repeats=200)
    means = {kind: cases.mean() for kind, cases in results.items()}
    assert len(means) == 14
    for kind, mean in means.items():
        assert 0.91 <= mean <= 0.99 if kind.endswith("by identity") else mean < 0.88, means
