"""The engine from raw arrays to an answer, beside every peer that has the feature."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import polars_ds
import score_analysis
import scors
from pyeer.eer_info import get_eer_stats
from rapidstats import metrics as rapid
from sklearn import metrics as sk

import evalwidgets as ew
from evalwidgets.metrics.intervals.bootstrap import RESAMPLES
from evalwidgets.metrics.intervals.resampling import RowResampling

from .data import Case, cases, class_scores, labels, scored
from .results import Result, faster, peak_bytes, race, rows, seconds, within

SIZES = (10**3, 10**5, 10**6, 10**7)

Rivals = dict[str, Callable[[], object]]


def _scores(case: Case) -> ew.Scores:
    return ew.Scores.from_predictions(
        case.y, case.score, pos_label=case.positive, sample_weight=case.weight
    )


def _in_polars(query: Callable[[str, str], pl.Expr], case: Case) -> Rivals:
    if case.weight is not None:
        return {}
    return {
        "polars-ds": lambda: (
            pl.DataFrame({"y": case.truth(), "s": case.values()})
            .cast({"s": pl.Float64})
            .select(query("y", "s"))
        )
    }


def _analysis(case: Case, ask: Callable[[score_analysis.Scores], object]) -> Rivals:
    if case.weight is not None:
        return {}
    return {
        "score-analysis": lambda: ask(
            score_analysis.Scores.from_labels(case.truth(), case.values())
        )
    }


def _curve(function: Callable[..., tuple], case: Case) -> tuple:
    return function(case.truth(), case.values(), sample_weight=case.weight)


def _best_f1(case: Case) -> float:
    precision, recall, _ = _curve(sk.precision_recall_curve, case)
    return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300))


def _calls(case: Case) -> dict[str, tuple[Callable[[], object], Callable[[], object], Rivals]]:
    """Return each call as ours, scikit-learn's and the other peers'."""
    y, s, w = case.truth, case.values, case.weight
    roc = partial(_curve, sk.roc_curve, case)
    return {
        "AUC": (
            lambda: _scores(case).auc,
            partial(_curve, sk.roc_auc_score, case),
            {
                "scors": lambda: scors.roc_auc(y(), s(), weights=w),
                "rapidstats": lambda: rapid.roc_auc(y(), s(), w),
                **_in_polars(polars_ds.query_roc_auc, case),
            },
        ),
        "Average precision": (
            lambda: _scores(case).average_precision,
            partial(_curve, sk.average_precision_score, case),
            {
                "scors": lambda: scors.average_precision(y(), s(), weights=w),
                "rapidstats": lambda: rapid.average_precision(y(), s(), w),
                **_in_polars(polars_ds.query_binary_metrics, case),
            },
        ),
        "Best F1": (
            lambda: _scores(case).best("f1"),
            partial(_best_f1, case),
            {
                "rapidstats": lambda: rapid.confusion_matrix_at_thresholds(
                    y(), s(), metrics=["fbeta"], sample_weight=w
                )["value"].max()
            },
        ),
        "ROC curve": (lambda: _scores(case).roc(), roc, _in_polars(polars_ds.query_tpr_fpr, case)),
        "EER": (lambda: _scores(case).eer, roc, _analysis(case, lambda scores: scores.eer())),
        "TAR@FAR": (
            lambda: _scores(case).at_fpr(0.01),
            roc,
            _analysis(case, lambda scores: scores.tpr(scores.threshold_at_fpr(0.01))),
        ),
        "Binary matrix": (
            lambda: (
                ew.ConfusionMatrix.from_predictions(case.y, case.predicted, sample_weight=w).counts
            ),
            lambda: sk.confusion_matrix(case.y, case.predicted, sample_weight=w),
            {
                "rapidstats": lambda: rapid.confusion_matrix(
                    y(), case.truth(case.predicted), sample_weight=w
                )
            },
        ),
    }


def against_peers() -> Iterator[Result]:
    """Give each call's plain case, and its worst among the other kinds of input."""
    for n in SIZES:
        found: dict[str, list[Result]] = {}
        for kind, case in cases(n):
            for call, (ours, usual, peers) in _calls(case).items():
                # scikit-learn takes seconds at the larger sizes, and is never the fastest there.
                rivals = peers if n > 10**3 and peers else {"scikit-learn": usual}
                times = race({"ours": ours, **rivals}, 0.06)
                best = min(rivals, key=times.__getitem__)
                is_headline = (call, kind) == ("AUC", "plain") and n >= 10**6
                target = 10 if n == 10**3 else 2.5 if is_headline else 2
                work = f"{call}, {rows(n)}" + ("" if kind == "plain" else f", worst: {kind}")
                found.setdefault(call, []).append(
                    faster(work, times["ours"], times[best], best, target)
                )
        for plain, *others in found.values():
            yield plain
            worst = min(others, key=lambda result: result.figure)
            met = sum(not result.missed for result in others)
            yield replace(worst, work=f"{worst.work}; {met} of {len(others)} meet the target")


def two_classes() -> Iterator[Result]:
    """Time the large two-class jobs against scikit-learn, and measure their memory."""
    for n, targets in (
        (10**6, {"AUC": 15, "Average precision": 10, "Best F1": 10}),
        (10**7, {"AUC": 15}),
    ):
        calls = _calls(next(cases(n))[1])
        for call, target in targets.items():
            ours, usual, _ = calls[call]
            yield faster(
                f"{call}, {rows(n)}", seconds(ours), seconds(usual), "scikit-learn", target
            )
    for kind in ("float64", "float32"):
        times = []
        for n in (10**4, 10**6, 10**7):
            y, score = scored(n)
            score = score.astype(kind)
            times.append(seconds(partial(ew.Scores.from_predictions(y, score).at, 0.4321), 0.05))
            if n > 10**4:
                peak = peak_bytes(lambda y=y, score=score: ew.Scores.from_predictions(y, score).auc)
                work = f"Peak memory of AUC, {rows(n)} {kind}"
                yield Result(work, peak / score.nbytes, "× the scores", at_most=3)
        yield within(f"`at(t)`, 10M {kind}", times[-1], times[0], "at 10k", 3)


def many_classes() -> Iterator[Result]:
    """Time confusion matrices and the macro AUC."""
    names = np.array([f"class number {index}" for index in range(100)])
    few = labels(10**6, 100)
    inputs = {
        "5M integers": (labels(5 * 10**6, 100), 8),
        "1M strings, NumPy": ([names[side] for side in few], 10),
        "1M strings, objects": ([names.astype(object)[side] for side in few], 10),
        "1M strings, pandas": ([pd.Series(names[side]) for side in few], 10),
    }
    for kind, (pair, target) in inputs.items():
        ours = seconds(lambda pair=pair: ew.ConfusionMatrix.from_predictions(*pair).counts)
        work = f"Matrix of {kind}"
        yield faster(
            work, ours, seconds(partial(sk.confusion_matrix, *pair)), "scikit-learn", target
        )
        yield faster(work, ours, seconds(partial(pd.crosstab, *pair)), "`pandas.crosstab`", 2)
    y, score = class_scores(50_000, 100)
    ours = seconds(lambda: ew.ClassScores.from_predictions(y, score).auc("macro"))
    usual = seconds(lambda: sk.roc_auc_score(y, score, multi_class="ovr"))
    yield faster("Macro AUC, 50k × 100", ours, usual, "scikit-learn", 15)


def verification() -> Iterator[Result]:
    """Time the EER and the bootstrap."""
    rng = np.random.default_rng(0)
    genuine, impostor = rng.normal(0.6, 0.13, 20_000), rng.normal(0.1, 0.12, 2_000_000)
    y, score = np.repeat([1, 0], [len(genuine), len(impostor)]), np.r_[genuine, impostor]
    ours = seconds(lambda: ew.Scores(genuine, impostor).eer)
    for name, work, target in (
        ("score-analysis", lambda: score_analysis.Scores(genuine, impostor).eer(), 4),
        ("scikit-learn", lambda: sk.roc_curve(y, score), 15),
        ("pyeer", lambda: get_eer_stats(genuine, impostor), 50),
    ):
        yield faster("EER, 20k genuine and 2M impostors", ours, seconds(work), name, target)

    few = genuine[:10_000], impostor[:90_000]
    config = score_analysis.BootstrapConfig(nb_samples=1000)
    ours = seconds(lambda: RowResampling(ew.Scores(*few)).tar_at(0.001))
    theirs = seconds(
        lambda: score_analysis.Scores(*few).bootstrap_metric(
            lambda s: s.tpr(s.threshold_at_fpr(0.001)), config
        )
    )
    work = f"Bootstrap of TAR@FAR, 100k scores ({RESAMPLES:,} resamples against 1,000)"
    yield faster(work, ours, theirs, "score-analysis", 100)


def files() -> Iterator[Result]:
    """Time score files of five million lines, read and sorted, against parsing alone."""
    y, score = scored(5 * 10**6)
    people = pl.Series(np.arange(len(y)) % 5000).cast(pl.String)
    other = pl.Series((np.arange(len(y)) + 1 - y) % 5000).cast(pl.String)
    layouts = {
        "label and score": (pl.DataFrame({"label": y, "score": score}), ",", True),
        "bob's 4 columns": (
            pl.DataFrame({"a": "s" + people, "b": "s" + other, "c": "p/" + other, "s": score}),
            " ",
            False,
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores.txt")
        for name, (frame, separator, header) in layouts.items():
            frame.write_csv(path, separator=separator, include_header=header)
            parse = partial(pd.read_csv, path, sep=separator, header=0 if header else None)
            ours, alone = race({"ours": partial(ew.read_scores, path), "alone": parse}, 3).values()
            yield within(f"`read_scores`, 5M lines, {name}", ours, alone, "`read_csv`", 1.5)


def start_up() -> Iterator[Result]:
    """Time a whole script that imports a package and prints one AUC."""
    scripts = (
        "import evalwidgets as ew; ew.Scores.from_predictions([0, 1, 1], [1, 2, 3]).auc",
        "from sklearn.metrics import roc_auc_score; roc_auc_score([0, 1, 1], [1, 2, 3])",
    )
    ours, usual = (
        seconds(partial(subprocess.run, [sys.executable, "-c", s], check=True), 2) for s in scripts
    )
    yield faster("Import and one AUC in a script", ours, usual, "scikit-learn", 3)
