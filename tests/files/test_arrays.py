"""Scores and labels saved as .npy."""

import gzip
import io

import numpy as np
import pytest

from evalwidgets import InputError
from evalwidgets.inputs.score_files import read_trials

PROBABILITIES = np.array([[0.25, 0.75], [0.5, 0.5]])


def npy(values):
    stream = io.BytesIO()
    np.save(stream, values)
    return stream.getvalue()


def test_scores_keep_their_type_and_meet_labels_by_position(write):
    scores = np.array([0.9, np.nan, 0.2], dtype=np.float32)
    labels = np.array([1, 1, 0], dtype=np.uint8)
    trials = read_trials(write(gzip.compress(npy(scores))), write(npy(labels), "key"))
    np.testing.assert_array_equal(trials.score, scores[[0, 2]], strict=True)
    assert (trials.is_genuine.tolist(), trials.failed) == ([True, False], (1, 0))


def test_one_array_a_class(write):
    trials = read_trials(genuine=write(npy([[3], [4]])), impostor=write(npy([1]), "other"))
    assert trials.score[trials.is_genuine].tolist() == [3, 4]


@pytest.mark.parametrize(
    ("scores", "options", "wanted"),
    [
        (PROBABILITIES, {}, [0.75, 0.5]),
        (PROBABILITIES, {"pos_label": 0}, [0.25, 0.5]),
        (np.log(PROBABILITIES), {}, [np.log(3), 0]),
        ([[1, 2, 3], [4, 5, 6]], {"score": 2}, [3, 6]),
    ],
)
def test_the_score_among_several_columns(write, scores, options, wanted):
    trials = read_trials(write(npy(scores)), write(npy([1, 0]), "key"), **options)
    assert trials.score.tolist() == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("scores", "labels", "message"),
    [
        ([[1.5, 2], [4, 5]], [1, 0], "score="),
        ([0.5], [1, 0], "1 rows, but .* has 2"),
        ([0.5, 0.1], [1, np.nan], "row 1: the label is missing"),
        (["a", "b"], [1, 0], "real numbers"),
        ([], [], "shape"),
    ],
)
def test_arrays_that_cannot_be_used(write, scores, labels, message):
    with pytest.raises(InputError, match=message):
        read_trials(write(npy(scores)), write(npy(labels), "key"))


def test_objects_are_never_unpickled(write, tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    with pytest.raises(InputError, match="never unpickled"):
        read_trials(write(npy(np.array([Marker()]))), write(npy([1]), "key"))
    assert not (tmp_path / "unpickled").exists()
