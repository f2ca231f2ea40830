"""Scores that are hard to draw, as `ROCWidget`'s arguments by name."""

import numpy as np

_rng = np.random.default_rng(0)
_y = np.arange(3000) % 3 == 0
_z = _rng.normal(2.0 * _y)
_rare = np.arange(50_005) < 5


def _case(y_true, y_score, **options):
    return {"y_true": y_true, "y_score": y_score, **options}


def _sigmoid(logit):
    return 1 / (1 + np.exp(-logit))


AWKWARD = {
    "positives only": _case([1, 1, 1], [0.2, 0.6, 0.9]),
    "negatives only": _case(np.zeros(3000, int), _z),
    "one row": _case([1], [3.5]),
    "constant": _case(_y, np.full(3000, 7.0)),
    "five values": _case(_y, np.clip(np.round(_z) + 1, 0, 4) / 4),
    "infinite": _case(_y, np.where(abs(_z - 1) > 2.7, (_z - 1) * np.inf, _z)),
    "only infinite": _case([0, 1, 0, 1], [-np.inf, np.inf, np.inf, np.inf]),
    "heavy tails": _case(_y, _rng.standard_cauchy(3000) + 3 * _y),
    "lognormal": _case(_y, np.exp(5 * _z)),
    "narrow negatives": _case(_y, np.where(_y, 40 * _z**4, 10 * _z)),
    "imbalanced": _case(_rare, _sigmoid(_rng.normal(3.0 * _rare) - 9)),
    "near 0": _case(_y, _sigmoid(2 * _z - 14)),
    "near 1": _case(_y, _sigmoid(2 * _z + 10)),
    "near 0 and 1": _case(_y, _sigmoid(14 * (_z - 1))),
    "offset": _case(_y, 1.7e12 + _z),
    "tiny": _case(_y, 1e-30 * _z),
    "subnormal": _case(_y, 5e-324 * (_z > 1)),
    "vast": _case([0, 0, 1, 1], [-1.7e308, 0, 1, 1.7e308]),
    "integers": _case(_y, np.round(40 * _z).astype(int)),
    "long integers": _case(_y, 2**60 + np.round(4000 * _z).astype(np.int64)),
    "float16": _case(_y, _sigmoid(_z).astype(np.float16)),
    "weights": _case(_y, _z, sample_weight=_rng.exponential(size=3000)),
    "distances": _case(_y, np.exp(-_z / 3), direction="<="),
    "few distances": _case([1, 1, 1, 0, 0, 0], [5, 12, 30, 20, 41, 60], direction="<="),
    "separated": _case(_y, _z + 20 * _y),
    "backwards": _case(_y, -_z),
}
