"""`VerificationWidget` from arrays, score files and embeddings."""

import json

import numpy as np
import pandas as pd
import pytest

from evalwidgets import InputError, Scores, VerificationWidget, read_scores
from tests.oracle import Oracle, counts_of
from tests.widgets import screen

RNG = np.random.default_rng(3)
GENUINE, IMPOSTOR = RNG.normal(2, 1, 60), RNG.normal(0, 1, 300)
PEOPLE = np.arange(60) // 4
VECTORS = RNG.normal(size=(15, 8))[PEOPLE] + 0.7 * RNG.normal(size=(60, 8))
UNIT = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)


@pytest.mark.parametrize("repeats", [1, 200_000])
def test_the_eer_comes_with_the_real_rates(repeats):
    widget = VerificationWidget(np.tile([0.9, 0.7, 0.4], repeats), np.tile([0.6, 0.2], repeats))
    assert screen.numbers(widget)["eer"] == "0.333"
    assert "0.6, with FAR 0.500 and FRR 0.333" in screen.text(widget)


@pytest.mark.parametrize(("far", "threshold"), [(0, 0.8), (0.2, 0.8), (0.25, 0.5)])
def test_a_target_far_is_never_overshot(far, threshold):
    widget = VerificationWidget([0.9, 0.8, 0.6, 0.5], [0.7, 0.4, 0.3, 0.1], goal=f"far <= {far}")
    assert widget.threshold == threshold


@pytest.mark.parametrize(("highest", "tar"), [(0.85, "0.333"), (0.95, "0.000")])
def test_a_far_finer_than_the_data_has_a_caveat(highest, tar):
    widget = VerificationWidget([0.9, 0.8, 0.5], [highest, 0.3, 0.2, 0.1])
    assert screen.numbers(widget)["tar_at_far_0.001"] == tar
    assert "beyond the data" in screen.text(widget)
    assert "steps of 0.25" in screen.html(widget)


def test_the_direction_is_hinted_at_and_never_flipped():
    distances = [5, 12, 30], [20, 41, 60]
    widget = VerificationWidget(*distances, direction="<=", threshold=20)
    assert (screen.matrix(widget), screen.numbers(widget)["eer"]) == ([[2, 1], [1, 2]], "0.333")
    widget.set_data(*distances)
    assert "direction" not in screen.text(widget)
    widget.set_data(Scores(*distances))
    assert widget.scores.auc == pytest.approx(1 / 9)
    assert 'direction="<="' in screen.text(widget)


def test_sorted_scores_bring_their_own_direction():
    distances = Scores(-GENUINE, -IMPOSTOR, direction="<=")
    widget = VerificationWidget(distances, holdout=([-2.0], [0.0]), threshold=-1)
    assert screen.table(widget, "holdout")[1][3:] == ["0.000"] * 3
    with pytest.raises(InputError, match="direction"):
        VerificationWidget(distances, direction=">=")
    with pytest.raises(InputError, match="holdout has direction"):
        VerificationWidget(GENUINE, IMPOSTOR, holdout=distances)


def test_the_tables_of_papers_and_a_click_on_a_target():
    widget = VerificationWidget(GENUINE, IMPOSTOR, views=["targets", "measures"])
    oracle = Oracle(GENUINE, IMPOSTOR)
    for far, tar, threshold in screen.table(widget, "targets"):
        point = oracle.at_fpr(float(far))
        assert screen.reads(tar, point.rate("tpr"))
        assert counts_of(oracle.at(float(threshold))) == counts_of(point)
    widget._on_key("fpr<=0.01", True)
    point, shown = oracle.at_fpr(0.01), screen.numbers(widget)
    assert counts_of(widget.point) == counts_of(point)
    assert screen.reads(shown["hter"], 1 - point.rate("balanced_accuracy"))
    assert screen.reads(shown["min_dcf"], oracle.min_dcf())
    spread = np.sqrt((GENUINE.var() + IMPOSTOR.var()) / 2)
    assert screen.reads(shown["d_prime"], (GENUINE.mean() - IMPOSTOR.mean()) / spread)
    assert "p_target 0.01" in screen.text(widget)


def test_iso_wording_leaves_no_far_on_screen():
    views = ["targets", "matrix", "tar", "errors", "models"]
    systems = {"a": GENUINE, "b": GENUINE + 1}, {"a": IMPOSTOR, "b": IMPOSTOR}
    widget = VerificationWidget(*systems, views=views, wording="iso")
    assert not [word for word in ("FAR", "FRR", "TAR") if word in screen.text(widget)]


def test_folds_are_each_judged_at_the_others_best_threshold():
    widget = VerificationWidget(GENUINE, IMPOSTOR, folds=3)
    sides, accuracies = (GENUINE.reshape(3, -1), IMPOSTOR.reshape(3, -1)), []
    for fold in range(3):
        best = Oracle(*(np.delete(side, fold, 0).ravel() for side in sides)).best("accuracy")
        point = Oracle(*(side[fold] for side in sides)).at(best.threshold)
        accuracies.append(float(point.rate("accuracy")))
    wanted = f"{np.mean(accuracies):.4f} ± {np.std(accuracies, ddof=1):.4f}"
    assert screen.numbers(widget)["fold_accuracy"] == wanted


def test_rows_of_two_float_types_are_listed_as_they_are_counted():
    widget = VerificationWidget(np.float32([0.7, 0.1]), [0.3], threshold=0.7, selected="tp")
    assert (widget.point.tp, widget.selected_rows.tolist()) == (1, [0])


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("pyeer_exp3", {}),
        ("pyeer_hist", {"layout": "pyeer-histogram"}),
        ("bob_measure_dev1", {}),
        ("bob_bio_dev_4col", {"intervals": True}),
        ("bob_bio_nonorm_dev", {"direction": "<="}),
        (
            "asvspoof_asv",
            {"label": "sasv_label", "score": "asv_score", "pos_label": 1, "neg_label": 2},
        ),
    ],
)
def test_published_files(shared_data, expected, case, options):
    paths, values = (
        [shared_data / name for name in expected[case]["files"]],
        expected[case]["values"],
    )
    files = {"path": paths[0]} if len(paths) == 1 else {"genuine": paths[0], "impostor": paths[1]}
    widget = VerificationWidget.from_file(**files, **options, selected="fp")
    shown, summary = screen.numbers(widget), widget.summary()
    for name in ("eer", "tar_at_far_0.01", "tar_at_far_0.001"):
        assert screen.reads(shown[name], values[name])
    assert summary["min_dcf"]["value"] == pytest.approx(values["min_dcf"])
    assert sum(summary["failures_to_acquire"].values()) == values["n_nan"]
    assert ("Failures to acquire" in screen.text(widget)) == bool(values["n_nan"])
    assert ("Left out" in screen.text(widget)) == bool(summary["left_out"]) == ("asv" in case)
    json.dumps(summary, allow_nan=False)


def test_a_development_threshold_is_reported_on_the_evaluation_file(shared_data, expected):
    folder, values = shared_data / "bob_measure", expected["bob_measure_test1"]["values"]
    held = read_scores(folder / "test-1.txt")
    options = {"holdout": held, "threshold": values["threshold"]}
    counts = VerificationWidget.from_file(folder / "dev-1.txt", **options).summary()["holdout"]
    assert counts["counts"]["fp"] == values["false_accepts"]
    assert counts["counts"]["fn"] == values["false_rejects"]


def test_a_files_columns_give_groups_and_folds(tmp_path):
    frame = pd.DataFrame({"label": [1] * 60 + [0] * 300, "score": np.r_[GENUINE, IMPOSTOR]})
    frame = frame.assign(site=["north", "south"] * 180, fold=np.arange(360) % 3)
    frame.loc[0, "score"] = np.nan
    frame.to_csv(path := tmp_path / "scores.csv", index=False, na_rep="nan")
    widget = VerificationWidget.from_file(path, groups="site", folds="fold", threshold=1)
    for site, _, _, far, frr, _ in screen.table(widget, "groups"):
        part = frame[frame.site == site].dropna()
        point = Oracle.from_rows(part.label, part.score).at(1)
        assert screen.reads(far, point.rate("fpr"))
        assert screen.reads(frr, point.rate("fnr"))
    assert len(widget.summary()["folds"]["each"]) == 3
    assert "(1 genuine, 0 impostor)" in screen.text(widget)
    with pytest.raises(InputError, match="site"):
        VerificationWidget.from_file(path, groups="place")
    with pytest.raises(TypeError, match="layuot"):
        VerificationWidget.from_file(path, layuot="csv")


def test_embeddings_show_their_worst_pairs_and_resample_identities():
    images = RNG.integers(0, 255, (60, 4, 4), dtype=np.uint8)
    options = {"images": images, "groups": PEOPLE % 2, "folds": 2, "intervals": True}
    widget = VerificationWidget.from_embeddings(VECTORS, PEOPLE, **options, selected="fp")
    first, second = np.triu_indices(60, 1)
    scores, same = (UNIT @ UNIT.T)[first, second], PEOPLE[first] == PEOPLE[second]
    for widget.threshold in (0.6, -0.2):
        wrong = np.flatnonzero(~same & (scores >= widget.threshold))
        wrong = wrong[np.argsort(-scores[wrong])]
        assert widget.selected_rows.tolist() == np.c_[first, second][wrong].tolist()
    assert screen.html(widget).count("<img") == 20
    assert "resampling identities" in screen.text(widget)
    summary = widget.summary()
    assert summary["intervals"]["fpr"]["method"] == "identities"
    even = (PEOPLE[first] % 2 == 0) & (PEOPLE[second] % 2 == 0)
    assert summary["groups"][0]["counts"]["fp"] == (even & ~same & (scores >= -0.2)).sum()


def test_probes_against_a_gallery_by_distance():
    images = np.zeros((60, 4, 4), np.uint8)
    gallery = {"gallery": VECTORS[::4], "gallery_identities": PEOPLE[::4], "metric": "euclidean"}
    probes = VECTORS[1::2], PEOPLE[1::2]
    widget = VerificationWidget.from_embeddings(
        *probes, **gallery, images=images[1::2], gallery_images=images[::4], selected="fn"
    )
    widget.threshold = 2.5
    distances = np.linalg.norm(VECTORS[1::2, None] - VECTORS[::4], axis=2)
    missed = (PEOPLE[1::2, None] == PEOPLE[::4]) & (distances > 2.5)
    assert sorted(widget.selected_rows.tolist()) == np.argwhere(missed).tolist() != []
    with pytest.raises(InputError, match="gallery_images"):
        VerificationWidget.from_embeddings(*probes, **gallery, images=images[1::2])
