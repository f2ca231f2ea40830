"""Published score files, through `read_scores`, against their known answers."""

import warnings

import pytest

from evalwidgets import InputError
from evalwidgets.inputs.score_files import read_trials
from evalwidgets.metrics.reading import read_scores

DISTANCE = {"direction": "<="}
CASES = {
    **{f"pyeer_exp{n}": {} for n in "123"},
    "pyeer_hist": {"layout": "pyeer-histogram"},
    "pyeer_pairs": {},
    **{f"bob_measure_{part}": {} for part in ("dev1", "dev2", "test1", "test2")},
    **{f"bob_bio_{part}": {} for part in ("dev_4col", "dev_5col", "test_4col")},
    "bob_bio_nonorm_dev": DISTANCE,
    "bob_bio_nonorm_dev_wrong_way": {},
    "bob_bio_csv": {"pos_label": "genuine", "neg_label": "impostor"},
    "asvspoof_asv": {"score": "asv_score", "pos_label": 1, "neg_label": 2},
    "asvspoof_asv_vs_spoof": {"score": "asv_score", "pos_label": "target", "neg_label": "spoof"},
    "asvspoof_asv_vs_all": {"score": "asv_score", "pos_label": 1.0, "neg_label": [0, 2]},
    "asvspoof_cm": {"score": "cm_score", "pos_label": [1, 2], "neg_label": 0},
    "deepface_vggface_cosine": {"score": "VGG-Face_cosine", **DISTANCE},
    "deepface_facenet_euclidean": {"score": "Facenet_euclidean", **DISTANCE},
    "deepface_openface_cosine": {"score": "OpenFace_cosine", **DISTANCE},
    "deepface_deepface_euclidean_l2": {"score": "DeepFace_euclidean_l2", **DISTANCE},
    "fvcaus_plda": {},
    "fawcett": {},
}


def paths(case, folder):
    names = ("genuine", "impostor") if "_true" in case["files"][0] else ("path", "key")
    return {name: folder / file for name, file in zip(names, case["files"], strict=False)}


def test_every_verification_case_is_listed(expected):
    assert set(CASES) == {name for name, case in expected.items() if "eer" in case["values"]}


@pytest.mark.parametrize("name", CASES)
def test_a_published_case(name, expected, shared_data):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        scores = read_scores(**paths(expected[name], shared_data), **CASES[name])
    wanted = expected[name]["values"]
    found = {
        "n_genuine": scores.n_positive,
        "n_impostor": scores.n_negative,
        "n_nan": sum(scores.failed),
        "auc": scores.auc,
        "eer": scores.eer,
        "tar_at_far_0.01": scores.at_fpr(0.01).tpr,
        "tar_at_far_0.001": scores.at_fpr(0.001).tpr,
        "min_dcf": scores.min_dcf(),
    }
    if "threshold" in wanted:
        point, fta = scores.at(wanted["threshold"]), scores.failure_rate
        found["n_nan_genuine"], found["n_nan_impostor"] = scores.failed
        found["false_accepts"], found["false_rejects"] = point.fp, point.fn
        found["far_with_fta"] = round(point.far * (1 - fta), 5)
        found["frr_with_fta"] = round(fta + point.frr * (1 - fta), 5)
    assert found == pytest.approx({key: wanted[key] for key in found}, rel=0, abs=1e-11)
    assert len(caught) == (wanted["auc"] < 0.5)


@pytest.mark.parametrize("name", ["bob_bio_csv", "asvspoof_asv"])
def test_spoofs_are_counted_when_left_out(name, expected, shared_data):
    trials = read_trials(**paths(expected[name], shared_data), **CASES[name])
    assert trials.left_out == {"spoof": expected[name]["values"]["n_spoof"]}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("pyeer_hist", "layout='pyeer-histogram'"),
        ("bob_bio_csv", "'spoof'.*neg_label="),
        ("asvspoof_asv", "'asv_score', 'cm_score'. Pass score="),
        ("deepface_openface_cosine", "'OpenFace_cosine'.*score="),
    ],
)
def test_an_ambiguous_file_is_not_guessed(name, message, expected, shared_data):
    with pytest.raises(InputError, match=message):
        read_scores(**paths(expected[name], shared_data))


def test_distances_get_a_hint_and_are_not_flipped(write):
    with pytest.warns(UserWarning, match="direction='<='"):
        assert read_scores(write("1 0.1\n-1 0.9\n")).auc == 0
