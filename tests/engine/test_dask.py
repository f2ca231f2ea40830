"""Dask input of every shape gives the results, and the errors, of input in memory."""

import subprocess
import sys

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from evalwidgets import ConfusionMatrix, InputError, Scores
from evalwidgets.inputs.chunks import is_chunked


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=300)
    score = rng.normal(y)
    return pd.DataFrame(
        {
            "y": y,
            "name": np.array(["cat", "dog"])[y],
            "guess": rng.choice(["ant", "cat", "dog"], 300),
            "dog": score,
            "cat": -score,
            "weight": rng.random(300),
        }
    )


def chunked(values, chunks=3):
    return da.from_array(np.asarray(values), chunks=chunks)


def test_is_chunked(frame):
    ddf = dd.from_pandas(frame, npartitions=2)
    assert all(map(is_chunked, [ddf, ddf.y, chunked([1]), {"y": ddf.y}]))
    assert not is_chunked(frame, frame.y, [1], None, "y", dask.delayed(1))


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, evalwidgets; print({'dask', 'pandas', 'scipy', 'tqdm'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


WAYS = {
    "unlike chunks": lambda f, d: (chunked(f.y, 70), chunked(f.dog, 45), {}),
    "columns": lambda f, d: (d.y, d.dog, {}),
    "names": lambda f, d: ("name", "dog", {"data": d, "pos_label": "dog"}),
    "dict": lambda f, d: ("y", "dog", {"data": {"y": f.y, "dog": d.dog}}),
    "unknown sizes": lambda f, d: (d.y.to_dask_array(), chunked(f.dog, 100), {}),
    "list": lambda f, d: (f.y.tolist(), d.dog, {}),
    "polars": lambda f, d: (pl.Series(f.name.tolist()), d.dog, {"pos_label": "dog"}),
    "categorical": lambda f, d: (d.name.astype("category"), f.dog, {"pos_label": "dog"}),
    "score matrix": lambda f, d: (f.y, chunked(f[["cat", "dog"]], (80, 1)), {}),
    "named scores": lambda f, d: ("name", ["dog", "cat"], {"data": d, "pos_label": "dog"}),
    "one column": lambda f, d: (d[["y"]], d[["dog"]], {}),
    "distances": lambda f, d: (d.y, d.cat, {"direction": "<="}),
    "one class a chunk": lambda f, d: ("y", "dog", {"data": d.sort_values("y")}),
    "shuffled": lambda f, d: ((s := d.shuffle("guess")).y, s.dog, {}),
}


@pytest.mark.parametrize("way", WAYS)
def test_small_input_is_exact_everywhere(frame, way):
    y_true, y_score, options = WAYS[way](frame, dd.from_pandas(frame, npartitions=4))
    scores = Scores.from_predictions(y_true, y_score, **options)
    assert type(scores) is Scores
    assert scores.auc == pytest.approx(roc_auc_score(frame.y, frame.dog))
    assert scores.at(0.123 * scores.sign).flagged == (frame.dog >= 0.123).sum()


def test_weights_and_empty_partitions(frame):
    ddf, kept = dd.from_pandas(frame, npartitions=6), frame[frame.index > 120]
    ddf = ddf[ddf.index.to_series() > 120]
    scores = Scores.from_predictions("y", "dog", sample_weight="weight", data=ddf)
    assert scores.auc == pytest.approx(roc_auc_score(kept.y, kept.dog, sample_weight=kept.weight))


def test_two_samples_leave_the_users_arrays_alone(frame):
    values = frame.dog.to_numpy().copy()
    array = chunked(values, 100).persist()
    scores = Scores(array[array > 0], array, direction="<=")
    assert scores.auc == Scores(values[values > 0], values, direction="<=").auc
    np.testing.assert_array_equal(array.compute(), frame.dog)
    assert Scores(array[array > 99], array).n_positive == 0
    assert Scores("dog", "cat", data=dd.from_pandas(frame, 3)).auc == Scores(values, -values).auc


Y, X = [0, 1, 0, 1, 1, 0, 0, 1], [0.1, 0.9, 0.3, 0.4, 0.7, 0.5, 0.2, 0.8]
NAN = [0, 1, 0, 1, np.nan, 1, np.nan, np.nan]
BAD = [
    (Scores.from_predictions, Y, NAN, {}),
    (Scores.from_predictions, NAN, X, {}),
    (Scores.from_predictions, X, Y, {}),
    (Scores.from_predictions, Y, X[:7], {}),
    (Scores.from_predictions, [], [], {}),
    (Scores.from_predictions, [0, 0, 0, 1, 1, 1, 2, 2], X, {}),
    (Scores.from_predictions, Y, X, {"pos_label": 5}),
    (Scores.from_predictions, Y, X, {"direction": ">"}),
    (Scores.from_predictions, Y, X, {"sample_weight": [1, 1, 1, 1, -1, 1, 1, -2]}),
    (Scores.from_predictions, Y, X, {"sample_weight": [0] * 8}),
    (Scores.from_predictions, Y, np.ones((8, 3)), {}),
    (Scores, X, NAN, {}),
    (Scores, [], [], {}),
    (ConfusionMatrix.from_predictions, Y, NAN, {}),
    (ConfusionMatrix.from_predictions, Y, list("abababab"), {}),
    (ConfusionMatrix.from_predictions, Y, Y, {"labels": [7]}),
]


@pytest.mark.parametrize(("build", "first", "second", "options"), BAD)
def test_errors_are_those_of_input_in_memory(build, first, second, options):
    with pytest.raises(InputError) as expected:
        build(first, second, **options)
    with pytest.raises(InputError) as found:
        build(chunked(first), chunked(second), **options)
    assert str(found.value) == str(expected.value)


def test_a_wrong_column_name_lists_the_columns(frame):
    with pytest.raises(InputError, match=r"not a column of data.*'guess'"):
        Scores.from_predictions("y", "score", data=dd.from_pandas(frame, npartitions=2))


@pytest.mark.parametrize("weight", [None, "weight"])
def test_confusion_matrix_matches_scikit_learn(frame, weight):
    ddf = dd.from_pandas(frame.sort_values("guess", ignore_index=True), npartitions=7)
    matrix = ConfusionMatrix.from_predictions("name", "guess", sample_weight=weight, data=ddf)
    expected = confusion_matrix(frame.name, frame.guess, sample_weight=frame.get(weight))
    assert matrix.labels == ["ant", "cat", "dog"]
    assert matrix.counts.dtype == expected.dtype
    np.testing.assert_allclose(matrix.counts, expected)


@pytest.mark.parametrize("labels", [None, ["dog", "ant"]])
def test_confusion_matrix_orders_classes_as_in_memory(frame, labels):
    frame["name"] = pd.Categorical(frame.name, ["dog", "eel", "cat"])
    ddf = dd.from_pandas(frame, npartitions=3)
    found = ConfusionMatrix.from_predictions(ddf.name, frame.guess, labels=labels)
    expected = ConfusionMatrix.from_predictions(frame.name, frame.guess, labels=labels)
    assert (found.labels, found.mcc) == (expected.labels, expected.mcc)
    np.testing.assert_array_equal(found.counts, expected.counts)
