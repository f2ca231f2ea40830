"""A decision as plain data, and the table of all thresholds."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from ..inputs.goals import Goal, as_goal
from ..inputs.options import as_choice
from .goals import Assumptions, reach
from .intervals.interval import Interval
from .listing import CELLS
from .point import OperatingPoint
from .scores import Scores
from .study import Study
from .system import System, largest_gap, rows_in

if TYPE_CHECKING:
    import pandas as pd

RATES = ("tpr", "fpr", "fnr", "tnr", "precision", "npv", "accuracy", "f1", "mcc", "hter")
FAR_TARGETS = (1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6)


def summarise(
    study: Study,
    threshold: float,
    *,
    model: Any = None,
    goal: str | None = None,
    match: str = "fpr",
    **assumptions: Any,
) -> dict[str, Any]:
    """Return what one threshold does, as a dict that `json.dumps(..., allow_nan=False)` takes.

    `assumptions` are `prevalence`, `fp_cost`, `fn_cost` and `beta`. Counts are always as
    observed; rates are re-weighted to the prevalence. Undefined values are None, and infinite
    ones "inf" or "-inf".
    """
    assume = Assumptions(**assumptions)
    system = study[as_choice(model, "model", study)]
    scores, point = system.scores, system.scores.exactly_at(threshold)
    prevalence = assume.prevalence_for(scores)
    summary: dict[str, Any] = {
        "model": model,
        "positive": system.labels[1],
        "rule": f"score {scores.direction} {point.threshold!r}",
        "direction": scores.direction,
        "threshold": point.threshold,
        "goal": goal,
        "goal_met": None if goal is None else reach(scores, as_goal(goal), assume).met,
        "goal_beyond_the_data": None if goal is None else is_beyond(scores, as_goal(goal)),
        "assumptions": {**asdict(assume), "interval_level": 0.95},
        **_measured(system, point.threshold, assume),
        "fbeta": point.reweighted(prevalence).fbeta(assume.beta),
        "auc": scores.auc,
        "eer": scores.eer,
        "average_precision": scores.average_precision_at(prevalence),
    }
    summary["intervals"] |= {"auc": system.intervals.auc(), "eer": system.intervals.eer()}
    if system.holdout is not None:
        summary["holdout"] = _measured(system.holdout, point.threshold, assume)
    if system.groups:
        summary |= _groups(system, point.threshold, assume)
    if study.has_rivals:
        summary["models"] = _models(study, model, point.threshold, match)
    if folds := system.fold_accuracy:
        accuracies = [fold.accuracy for fold in folds.points]
        summary["folds"] = {"mean": folds.mean, "deviation": folds.deviation, "each": accuracies}
    return json_safe(summary)


def verification_figures(system: System, assume: Assumptions) -> dict[str, Any]:
    """Return the figures that verification papers add to `summarise`'s."""
    scores = system.scores
    targets = [
        {
            "target": far,
            "beyond_the_data": not resolves(scores, far),
            **{name: getattr(point, name) for name in ("threshold", "tar", "far")},
            "interval": system.intervals.tar_at(far),
        }
        for far in FAR_TARGETS
        if (point := point_at_far(scores, far))
    ]
    return json_safe(
        {
            "tar_at_far": targets,
            "min_dcf": {"value": detection_cost(scores, assume), **assume.dcf},
            "d_prime": scores.d_prime,
            "failures_to_acquire": dict(zip(("genuine", "impostor"), scores.failed, strict=True)),
            "left_out": dict(system.left_out),
        }
    )


def point_at_far(scores: Scores, far: float) -> OperatingPoint | None:
    """Return the point of TAR@FAR, or None where no threshold gives it."""
    outcome = reach(scores, as_goal(f"fpr <= {far!r}"), Assumptions())
    return outcome.point if outcome.met else None


def resolves(scores: Scores, far: float) -> bool:
    """Tell whether there are impostors enough for one false accept to stay within `far`."""
    impostors = rows_in(scores.negative)
    return impostors > 0 and 1 / impostors <= far


def is_beyond(scores: Scores, goal: Goal) -> bool:
    """Tell whether a goal asks for an FPR too small for these negatives to measure."""
    if goal.kind != "fpr" or not goal.target or not scores.n_negative:
        return False
    return not resolves(scores, goal.target)


def detection_cost(scores: Scores, assume: Assumptions) -> float:
    """Return minDCF under the assumptions, which is undefined if a mistake is free."""
    return scores.min_dcf(**assume.dcf) if assume.fp_cost and assume.fn_cost else math.nan


def _measured(system: System, threshold: float, assume: Assumptions) -> dict[str, Any]:
    point = system.scores.exactly_at(threshold)
    prevalence = assume.prevalence_for(system.scores)
    weighed = point.reweighted(prevalence)
    return {
        "counts": {cell: getattr(point, cell) for cell in CELLS},
        "rates": {rate: getattr(weighed, rate) for rate in RATES},
        "expected_cost": assume.cost(weighed),
        "intervals": dict(system.intervals.rates(point, RATES, prevalence)),
    }


def _groups(system: System, threshold: float, assume: Assumptions) -> dict[str, Any]:
    groups = [{"group": g, **_measured(s, threshold, assume)} for g, s in system.groups.items()]
    gaps = {rate: largest_gap(system.group_points(threshold), rate) for rate in ("tpr", "fpr")}
    return {"groups": groups, "largest_gaps": {r: gap and asdict(gap) for r, gap in gaps.items()}}


def _models(study: Study, model: Any, threshold: float, match: str) -> list[dict[str, Any]]:
    entries = []
    for name, point in study.matched(model, threshold, match).items():
        test = None if name == model else study.comparison(name, model)
        entries.append(
            {
                "model": name,
                "auc": study[name].scores.auc,
                "matched_on": match,
                **{field: getattr(point, field) for field in ("threshold", "tpr", "fpr")},
                "auc_test": test and asdict(test),
            }
        )
    return entries


def json_safe(value: Any) -> Any:
    """Return nested data with only dicts, lists, strings, finite numbers, booleans and None."""
    if isinstance(value, Interval):
        value = asdict(value)
    elif isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, dict):
        return {key: json_safe(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [json_safe(entry) for entry in value]
    if isinstance(value, float):
        return None if math.isnan(value) else str(value) if math.isinf(value) else float(value)
    return value if value is None or isinstance(value, int | str) else str(value)


def threshold_table(scores: Scores, **assumptions: Any) -> "pd.DataFrame":
    """Return a row for each distinct threshold, the strictest first, with counts and rates.

    `assumptions` are as for `summarise`.
    """
    import pandas as pd

    assume, sweep = Assumptions(**assumptions), scores.sweep()
    first = scores.strictest()
    sweep.threshold[0] = first.threshold
    if first.flagged:  # An infinite score leaves no threshold that accepts nothing.
        sweep = sweep.take(slice(1, None))
    weighed = sweep.reweighted(assume.prevalence_for(scores))
    return pd.DataFrame(
        {name: getattr(sweep, name) for name in ("threshold", *CELLS)}
        | {rate: getattr(weighed, rate) for rate in RATES}
        | {"cost": assume.cost(weighed)},
        copy=False,
    )
