"""Every public constructor, method and gesture's trait, at each size, and how it grows."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import evalwidgets as ew

from .data import class_scores, labels, scored
from .results import Result, peak_bytes, rows, seconds, shown

SIZES = (10**3, 10**5, 10**6, 10**7)

Calls = Iterator[tuple[str, Callable[[], object]]]


def _engine(n: int) -> Calls:
    y, score = scored(n)
    rival, weight = score + scored(n, seed=1)[1], np.random.default_rng(2).random(n)
    scores, pair, matrix = (
        ew.Scores.from_predictions(y, score),
        labels(n, 100),
        class_scores(n // 10, 10),
    )

    def fresh() -> ew.Scores:
        return ew.Scores.from_predictions(y, score)

    yield "`Scores.from_predictions`", fresh
    yield (
        "The same with weights",
        lambda: ew.Scores.from_predictions(y, score, sample_weight=weight),
    )
    for name in ("auc", "average_precision", "eer", "d_prime"):  # These are cached.
        yield f"The same, then `{name}`", lambda name=name: getattr(fresh(), name)
    for name, *arguments in (
        ("roc",), ("at", 0.4), ("at_eer",), ("at_fpr", 0.01), ("at_tpr", 0.9),
        ("at_precision", 0.8), ("best", "mcc"), ("cheapest", 1, 5), ("min_dcf",), ("auc_interval",),
    ):  # fmt: skip
        yield f"`{name}`", lambda name=name, a=arguments: getattr(scores, name)(*a)
    yield "`compare_auc`", lambda: ew.compare_auc(y, score, rival)
    yield (
        "`ConfusionMatrix`, 100 classes, MCC",
        lambda: ew.ConfusionMatrix.from_predictions(*pair).mcc,
    )
    for how in ("macro", "micro"):
        work = f"`ClassScores`, rows / 10 × 10, {how} AUC"
        yield work, lambda how=how: ew.ClassScores.from_predictions(*matrix).auc(how)


def _assigning(widget: object, trait: str, *values: object) -> Callable[[], object]:
    """Assign both values in each run, as one may cost more than the other."""
    return lambda: [setattr(widget, trait, value) for value in values]


def _widgets(n: int) -> Calls:
    y, score = scored(n)
    sides, pair, groups = (score[y == 1], score[y == 0]), labels(n, 100), np.arange(n) % 5
    yield "`ROCWidget`", lambda: ew.ROCWidget(y, score).close()
    yield (
        "`ROCWidget` with groups and intervals",
        lambda: ew.ROCWidget(y, score, groups=groups, intervals=True).close(),
    )
    yield "`VerificationWidget`", lambda: ew.VerificationWidget(*sides).close()
    yield "`ConfusionMatrixWidget`, 100 classes", lambda: ew.ConfusionMatrixWidget(*pair).close()
    widget, matrix = ew.ROCWidget(y, score), ew.ConfusionMatrixWidget(*pair)
    yield "`threshold =`, twice", _assigning(widget, "threshold", 0.3, 0.6)
    yield "`goal =`, twice", _assigning(widget, "goal", "f1", "youden")
    yield "`prevalence =`, twice", _assigning(widget, "prevalence", 0.01, 0.02)
    widget.goal = widget.prevalence = None
    yield (
        "`views =`, twice",
        _assigning(widget, "views", ["pr", "det", "calibration"], ["roc", "cost", "metrics"]),
    )
    yield "`set_data`", lambda: widget.set_data(y, score)
    yield "`summary`", widget.summary
    yield "`to_frame`", widget.to_frame
    with tempfile.TemporaryDirectory() as folder:
        yield "`savefig`", lambda: widget.savefig(Path(folder, "figure.png"))
        yield "`report`", lambda: widget.report(Path(folder, "report.html"))
    yield "Matrix `hovered =`, twice", _assigning(matrix, "hovered", (1, 2), (3, 4))
    yield "Matrix `selected =`, twice", _assigning(matrix, "selected", (1, 2), (3, 4))
    yield "Matrix `order =`, twice", _assigning(matrix, "order", "cluster", "f1")
    widget.close()
    matrix.close()


def growth() -> Iterator[Result]:
    """Give each call's growth from 1 to 10 million rows, and the worst growth in memory."""
    times: dict[str, list[float]] = {}
    peaks: dict[str, list[int]] = {}
    for n in SIZES:
        for calls in (_engine, _widgets):
            for name, work in calls(n):
                times.setdefault(name, []).append(seconds(work, 1.5 if n == 10**7 else 0.2))
                if n >= 10**6:
                    peaks.setdefault(name, []).append(peak_bytes(work))
    for name, found in times.items():
        detail = ", ".join(f"{rows(n)} {shown(time)}" for n, time in zip(SIZES, found, strict=True))
        yield Result(name, found[-1] / found[-2], "× as long", detail, at_most=13)
    grown = {name: large / small for name, (small, large) in peaks.items() if large > 10**6}
    worst = max(grown, key=grown.__getitem__)
    yield Result("Memory, the worst of these", grown[worst], "× as much", worst, at_most=11)
