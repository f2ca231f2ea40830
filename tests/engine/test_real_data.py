"""Published predictions and scores, against values found with scikit-learn."""

import numpy as np
import pytest
from scipy.special import softmax

from evalwidgets import ClassScores, ConfusionMatrix, Scores


def test_speaker_trials(shared_data, expected):
    case = expected["fvcaus_plda"]
    posteriors, targets = (np.load(shared_data / name) for name in case["files"])
    scores = Scores.from_predictions(targets, np.diff(posteriors.astype(float)))
    found = {
        "n_genuine": scores.n_positive,
        "n_impostor": scores.n_negative,
        "n_nan": sum(scores.failed),
        "auc": scores.auc,
        "eer": scores.eer,
        "min_dcf": scores.min_dcf(),
        **{f"tar_at_far_{far}": scores.at_fpr(far).tar for far in (0.01, 0.001)},
    }
    assert found == pytest.approx(case["values"], abs=1e-11)


def summary(matrix):
    found = {
        "n": matrix.total,
        "n_classes": len(matrix.labels),
        "n_correct": matrix.correct,
        "accuracy": matrix.accuracy,
        "macro_f1": matrix.average("f1", "macro"),
        "mcc": matrix.mcc,
        "kappa": matrix.kappa,
    }
    for rank, cell in enumerate(matrix.most_confused(3), start=1):
        names = [f"confused_{rank}_{part}" for part in ("true", "pred", "count")]
        found.update(zip(names, cell, strict=True))
    return found


def areas(y_true, y_score, suffix=""):
    scores = ClassScores.from_predictions(y_true, y_score)
    return {f"auc_ovr_{how}{suffix}": scores.auc(how) for how in ("macro", "micro")}


@pytest.mark.parametrize("name", ["cifar10", "cifar100", "20news", "imagenet"])
def test_predicted_labels(shared_data, expected, name):
    case = expected[f"label_errors_{name}"]
    y, p, *score = (np.load(shared_data / f) for f in case["files"] if f.endswith(".npy"))
    found = summary(ConfusionMatrix.from_predictions(y, p)) | (areas(y, *score) if score else {})
    assert found == pytest.approx(case["values"], abs=1e-11)


def test_logits(shared_data, expected):
    case = expected["cifar10_resnet20"]
    y, logits = (np.load(shared_data / name) for name in case["files"][:2])
    found = summary(ConfusionMatrix.from_predictions(y, logits.argmax(axis=1)))
    found |= areas(y, logits, "_logits") | areas(y, softmax(logits.astype(float), 1), "_softmax")
    assert found == pytest.approx(case["values"], abs=1e-11)
