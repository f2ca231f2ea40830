"""What users bring: every container, every refusal and every size limit."""

import enum
import math
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from evalwidgets import ClassScores, ConfusionMatrix, InputError, Scores
from evalwidgets.inputs.rows import binary_rows
from tests.oracle import Oracle, confusion, counts_of, same

NAN, INF = math.nan, math.inf
Y, P, S, W = [0, 1, 1, 0, 1], [0, 1, 0, 0, 1], [0.1, 0.7, 0.3, 0.4, 0.9], [1, 2, 3, 1, 2]
WORDS = ["b", "c", "a", "b"]
binary, matrix = Scores.from_predictions, ConfusionMatrix.from_predictions
multiclass = ClassScores.from_predictions


class Tensor:
    """Like a PyTorch tensor that tracks gradients: it converts only once detached."""

    def __init__(self, values, dtype="float32", attached=True):
        self.values, self.dtype, self.attached = np.asarray(values), dtype, attached
        self.shape = self.values.shape

    def __len__(self):
        return len(self.values)

    def detach(self):
        return Tensor(self.values, self.dtype, attached=False)

    def float(self):
        return Tensor(self.values, "float32", self.attached)

    def numpy(self):
        assert not self.attached
        assert self.dtype != "bfloat16"
        return self.values


def arrow(values):
    pa = pytest.importorskip("pyarrow")
    return pa.array(values)


def read_only(values):
    array = np.array(values)
    array.flags.writeable = False
    return array


CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "read-only": read_only,
    "strided": lambda v: np.repeat(v, 2)[::2],
    "big-endian": lambda v: np.array(v).astype(np.array(v).dtype.newbyteorder(">")),
    "column": lambda v: np.array(v)[:, None],
    "object": lambda v: np.array(v, dtype=object),
    "masked": np.ma.array,
    "pandas": pd.Series,
    "pandas index": pd.Index,
    "pandas frame": lambda v: pd.DataFrame({"dtype": v}),
    "pandas with odd row names": lambda v: pd.Series(v, ["columns", "detach", *"xyz"][: len(v)]),
    "pandas nullable": lambda v: pd.Series(v).convert_dtypes(),
    "pandas arrow": lambda v: pd.Series(pd.arrays.ArrowExtensionArray(arrow(v))),
    "pandas categorical": lambda v: pd.Series(v, dtype="category"),
    "arrow": arrow,
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"x": v}),
    "tensor": Tensor,
    "bfloat16 tensor": lambda v: Tensor(v, "bfloat16"),
}


@pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
def test_containers(wrap):
    oracle = Oracle.from_rows(Y, S, weight=W)
    for truth in (Y, [bool(y) for y in Y], [float(y) for y in Y], [2 * y - 1 for y in Y]):
        assert same(binary(wrap(truth), wrap(S), sample_weight=wrap(W)).auc, oracle.auc())
    assert Scores(wrap(S), wrap(W), direction="<=").auc == 1
    counts = matrix(wrap(Y), wrap(P), sample_weight=wrap(W)).counts
    assert counts.tolist() == confusion(Y, P, [0, 1], W)
    words = matrix(wrap(WORDS), WORDS[::-1])
    assert (words.labels, words.counts.tolist()) == ([*"abc"], confusion(WORDS, WORDS[::-1], "abc"))
    assert {type(label) for label in words.labels} == {str}


@pytest.mark.parametrize(
    "score",
    [
        pd.Series([0.7], dtype="float32"),
        pd.Series([0.7], dtype="Float32"),
        pl.Series([0.7], dtype=pl.Float32),
        Tensor(np.float32([0.7])),
        [Decimal("0.7")],
    ],
)
def test_scores_keep_their_own_precision(score):
    assert binary([1], score).at(0.7).tp == Scores(score, [0.1]).at(0.7).tp == 1


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_column_names(frame):
    data = frame({"y": Y, "p": P, "s": S, "w": W})
    assert same(binary("y", "s", sample_weight="w", data=data).auc, 11 / 14)
    assert matrix("y", P, sample_weight="w", data=data).counts.tolist() == [[2, 0], [3, 4]]
    assert Scores("w", "s", data=data).auc == 1


@pytest.mark.parametrize(
    ("y", "order"),
    [
        (pd.Categorical(WORDS, [*"cdba"]), "cdba"),
        (pd.CategoricalIndex(WORDS, [*"cba"]), "cba"),
        (pd.DataFrame({"y": pd.Categorical(WORDS, [*"cba"])}), "cba"),
        (pl.Series(WORDS, dtype=pl.Enum([*"cdba"])), "cdba"),
        (pl.Series(WORDS, dtype=pl.Categorical), "abc"),
        (pd.get_dummies(WORDS)[[*"cab"]], "cab"),
    ],
)
def test_declared_order(y, order):
    for found in (matrix(y, WORDS), matrix(WORDS, y)):
        assert (found.labels, found.counts.tolist()) == ([*order], confusion(WORDS, WORDS, order))


def test_an_ordered_arrow_dictionary_keeps_its_order():
    y = pd.arrays.ArrowExtensionArray(arrow(pd.Categorical(WORDS, [*"cba"], ordered=True)))
    assert matrix(pd.Series(y), WORDS).labels == [*"cba"]


def test_labels_of_other_types():
    low, high = enum.Enum("Risk", "LOW HIGH")
    assert matrix([low, high, low], [low, low, low]).counts.tolist() == [[0, 1], [0, 2]]
    assert binary([low, high], [0, 1], pos_label=high).auc == 1
    days = np.array(["2020-01-02", "2020-01-01"], dtype="datetime64[ns]")
    assert matrix(days, days[[0, 0]]).counts.tolist() == [[0, 1], [0, 1]]
    assert repr(matrix([True, True], [0, 1]).labels) == "[0, 1]"


@pytest.mark.parametrize(
    ("y", "pos_label", "labels"),
    [
        ([1, 1], None, (0, 1)),
        ([-1, -1], None, (-1, 1)),
        ([0, 1], 0, (1, 0)),
        ([0, 0], 2, (0, 2)),
        (["ok", "ok"], "fraud", ("ok", "fraud")),
        (["a", "b", "c"], "b", (None, "b")),
    ],
)
def test_the_two_sides(y, pos_label, labels):
    rows = binary_rows(y, range(len(y)), pos_label=pos_label)
    assert (rows.labels, rows.is_positive.tolist()) == (labels, [v == labels[1] for v in y])


def test_unrelated_indexes_pair_by_position():
    nested = pd.MultiIndex.from_arrays([Y, W])
    assert matrix(pd.Series(Y), pd.Series(P, nested)).correct == 4
    assert matrix(pd.Series(Y, nested), pd.Series(P)).correct == 4


@pytest.mark.parametrize("direction", [">=", "<="])
@pytest.mark.parametrize("kind", ["float32", "float64"])
def test_users_arrays_are_neither_changed_nor_kept(kind, direction):
    y, s, w = np.array(Y), np.array(S, kind), np.array(W)
    columns, counts = np.asfortranarray(np.c_[1 - s, s]), np.array([[3, 1], [2, 4]])
    given = [y, s, w, columns, counts]
    before = [array.copy() for array in given]

    def build():
        options = {"sample_weight": w, "direction": direction}
        two = [Scores(s, s[:2], direction=direction), binary(y, s, **options)]
        return two, multiclass(y, columns, **options), [matrix(y, y), ConfusionMatrix(counts)]

    def read(two, many, matrices):
        return [counts_of(x.best()) for x in two], many.auc(), [m.counts.tolist() for m in matrices]

    expected, unread = read(*build()), build()
    for array, original in zip(given, before, strict=True):
        assert np.array_equal(array, original)
        array[...] = 0
    assert read(*unread) == expected


@pytest.mark.parametrize(
    "y",
    [
        [0, NAN, 1, NAN],
        [0, None, 1, None],
        ["a", NAN, "b", None],
        ["a", pd.NA, "b", pd.NaT],
        *(pd.Series([0, None, 1, None], dtype=kind) for kind in ("Int8", "boolean", "category")),
        *(pd.Series(["a", None, "b", None], dtype=kind) for kind in ("string", "object")),
        *(pl.Series([0, None, 1, None]).cast(kind) for kind in (pl.Int8, pl.Boolean, pl.String)),
        *(pl.Series(["a", None, "b", None], dtype=k) for k in (pl.Categorical, pl.Enum([*"ab"]))),
    ],
)
def test_missing_labels(y):
    with pytest.raises(InputError, match=r"y_true has 2 missing labels, the first at row 1\. Drop"):
        binary(y, S[:4])
    with pytest.raises(InputError, match="y_pred has 2 missing labels"):
        matrix(Y[:4], y)


@pytest.mark.parametrize("wrap", [list, pl.Series, lambda v: pd.Series(v, dtype="Float32")])
def test_missing_numbers(wrap):
    holed = wrap([0.1, 0.2, None, 0.3, None])
    for name, call in {
        "y_score": lambda: binary(Y, holed),
        "sample_weight": lambda: matrix(Y, P, sample_weight=holed),
        "negative": lambda: Scores(S, holed),
    }.items():
        with pytest.raises(InputError, match=f"{name} has 2 missing .* first at row 2. Drop"):
            call()


SHUFFLED = pd.Series(S, index=[0, 2, 1, 3, 4])
FRAME = pd.DataFrame({"y": Y, "s": S})
SCORES, MATRIX = binary(Y, S), matrix(Y, P)
REFUSALS = {
    "y_true has 5 rows but y_score has 4": lambda: binary(Y, S[:4]),
    "y_true has 5 rows but sample_weight has 2": lambda: matrix(Y, P, sample_weight=[1, 1]),
    "y_true is empty": lambda: matrix([], []),
    "positive and negative are both empty": lambda: Scores([], []),
    "y_score is None": lambda: binary(Y, None),
    "y_true must be a list.*generator": lambda: binary((y for y in Y), S),
    "y_true must be a list.*set": lambda: binary({0, 1}, [1, 2]),
    "y_true and y_score have the same index.*2 rows differ, the first at row 1": lambda: binary(
        FRAME.y, SHUFFLED
    ),
    "y_true and sample_weight have the same": lambda: binary(FRAME.y, S, sample_weight=SHUFFLED),
    "1 negative value, the first at row 4": lambda: binary(Y, S, sample_weight=[1, 1, 1, 1, -1]),
    "sample_weight has 1 infinite": lambda: binary(Y, S, sample_weight=[1, 1, INF, 1, 1]),
    "sample_weight is all zero": lambda: binary(Y, S, sample_weight=[0] * 5),
    "adds up to inf": lambda: binary(Y, S, sample_weight=[1e308] * 5),
    "adds up to 5e-200.*Divide": lambda: binary(Y, S, sample_weight=[1e-200] * 5),
    "y_score has 5 text values": lambda: binary(Y, [str(s) for s in S]),
    "must hold numbers, got complex": lambda: binary(Y, np.array(S) * 1j),
    "too large": lambda: Scores([10**400], [0]),
    "1 masked value": lambda: binary(Y, np.ma.masked_equal(S, 0.3)),
    "rows of different lengths": lambda: binary([0, 1], [[0.1, 0.9], [0.5]]),
    r"y_score has shape \(5, 2, 2\)": lambda: binary(Y, np.zeros((5, 2, 2))),
    r"y_score has shape \(5,\)": lambda: multiclass(Y, S),
    "labels 1, 2.*pos_label": lambda: binary([1, 2], [0, 1]),
    "pos_label='1' is not among y_true's labels: 0, 1": lambda: binary(Y, S, pos_label="1"),
    "pos_label must be one label, got array": lambda: binary(Y, S, pos_label=np.array([0, 1])),
    "pos_label must be one label, got nan": lambda: binary([0], [1], pos_label=NAN),
    "share no class": lambda: ConfusionMatrix(pd.crosstab(FRAME.y, FRAME.y + 2)),
    "look like scores": lambda: binary(S, Y),
    "matrix of scores as y_score": lambda: matrix([0, 1], [[0.2, 0.8], [0.6, 0.4]]),
    "y_true has 1 missing": lambda: matrix(pd.DataFrame([[1, 0], [None, 1]], dtype="Int8"), [0, 1]),
    "3 columns but y_true has 2 classes.*score_labels": lambda: binary(Y, np.ones((5, 3))),
    "2 columns but score_labels has 1": lambda: multiclass(Y, np.ones((5, 2)), score_labels=[0]),
    "y_true has 1, with no column": lambda: multiclass(Y, np.ones((5, 2)), score_labels=[0, 2]),
    "pass data=": lambda: binary("y", "s"),
    "'z' is not a column of data: 'y', 's'": lambda: binary("y", "z", data=FRAME),
    "no named columns": lambda: binary("y", "s", data=FRAME.to_numpy()),
    r"data\.collect\(\)": lambda: binary("y", "s", data=pl.LazyFrame({"y": Y, "s": S})),
    "labels repeats 1": lambda: matrix(Y, P, labels=[0, 1, 1]),
    "labels is empty": lambda: matrix(Y, P, labels=[]),
    "labels must be a list": lambda: matrix(Y, P, labels=np.array(1)),
    "labels must be a flat list": lambda: matrix(Y, P, labels=[[0], [1]]),
    "labels has 1 missing label": lambda: matrix(Y, P, labels=[0, 1, NAN]),
    "labels has str labels": lambda: matrix(Y, P, labels=["no", "yes"]),
    "None of labels.*display_labels": lambda: matrix(WORDS, WORDS, labels=["x", "y"]),
    r"counts has shape \(1, 2\)": lambda: ConfusionMatrix([[1, 2]]),
    "counts has 1 negative value": lambda: ConfusionMatrix([[1, 2], [-1, 0]]),
    "2 rows but labels has 3": lambda: ConfusionMatrix(np.eye(2), [*"abc"]),
    "without margins": lambda: ConfusionMatrix(pd.crosstab(FRAME.y, FRAME.y, margins=True)),
    "index repeats 'a'": lambda: ConfusionMatrix(pd.DataFrame(np.eye(2), [*"aa"], [*"ab"])),
    "direction must be one of": lambda: Scores(S, S, direction=">"),
    "threshold must be a number, got nan": lambda: SCORES.at(NAN),
    "threshold must be a number, got '0.5'": lambda: SCORES.at("0.5"),
    "fpr must be from 0 to 1, got 5": lambda: SCORES.at_fpr(5),
    "metric must be one of 'f1'": lambda: SCORES.best("F1"),
    "fn_cost must be finite and not negative": lambda: SCORES.cheapest(fn_cost=-1),
    "prevalence must be above 0": lambda: SCORES.cheapest(prevalence=1),
    "p_target must be above 0": lambda: SCORES.min_dcf(0),
    "label must be one of 0, 1": lambda: MATRIX.one_vs_rest("1"),
    "normalize must be one of": lambda: MATRIX.normalized("row"),
    "n must be a whole number": lambda: MATRIX.most_confused(1.5),
    "lists 7, which is not a class": lambda: MATRIX.merged({"g": [7]}),
    "lists 0 in two groups": lambda: MATRIX.merged({"g": [0], "h": [0]}),
    "group 1 is also a class": lambda: MATRIX.merged({1: [0]}),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(InputError, match=message):
        REFUSALS[message]()


LIMITS = """
import itertools, resource
import numpy as np, pandas as pd, polars as pl
from evalwidgets import ClassScores, ConfusionMatrix, InputError, Scores

matrix, ids = ConfusionMatrix.from_predictions, np.arange(500_000)
text, wide = pl.Series(ids).cast(pl.String), np.broadcast_to(np.int8(1), (100_000, 100_000))
text.unique()  # Starts Polars' threads, whose stacks count against the cap.
with open("/proc/self/statm") as file:
    cap = int(file.read().split()[0]) * resource.getpagesize() + 2**29
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

for call in (
    lambda: matrix(ids, ids),
    lambda: matrix(ids % 10_001, ids % 2),
    lambda: matrix(ids % 6_000, ids % 6_000 + 6_000),
    lambda: matrix(text, text),
    lambda: matrix(text.to_list(), text),
    lambda: matrix(pd.Categorical(ids), ids),
    lambda: matrix([0], [0], labels=range(10**12)),
    lambda: matrix([0], [0], labels=itertools.count()),
    lambda: matrix(wide, ids[: len(wide)] % 2),
    lambda: Scores.from_predictions(ids, ids, pos_label=1),
    lambda: ConfusionMatrix(wide),
    lambda: ClassScores.from_predictions(ids[: len(wide)] % 2, wide),
    lambda: Scores.from_predictions(ids[: len(wide)] % 2, wide),
):
    try:
        print("accepted", call())
    except InputError as error:
        print(error)
print(matrix(ids % 10_000, ids % 10_000).average("f1"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
def test_size_limits_are_refused_within_a_cap_on_memory_and_time():
    run = subprocess.run(
        [sys.executable, "-c", LIMITS], capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    *refusals, at_the_limit = run.stdout.splitlines()
    assert ["the limit is 10,000" in line for line in refusals] == [True] * 13, run.stdout
    assert at_the_limit == "1.0"
