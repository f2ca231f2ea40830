"""A goal as a question, and what is wrong with a threshold offered as its answer."""

import math

from ..charts.threshold.readout import goal_text
from ..inputs.goals import CONSTRAINTS, Goal
from ..metrics.goals import Assumptions, reach
from ..metrics.point import OperatingPoint
from ..metrics.scores import Scores
from ..metrics.search import OBJECTIVES
from ..text import numbers
from ..text.words import Words


def question_for(goal: Goal, words: Words) -> str:
    """Return the task that a goal sets."""
    if goal.target is not None:
        return words(f"exercise.ask.{goal.kind}", target=numbers.exact(goal.target))
    if goal.kind == "eer":
        return words("exercise.ask.eer")
    return words("exercise.ask.best", goal=goal_text(goal, words))


def fault_of(
    point: OperatingPoint, goal: Goal, scores: Scores, assume: Assumptions, words: Words
) -> str | None:
    """Return a hint, or None if no threshold does better. Any that ties with the best is right."""
    outcome = reach(scores, goal, assume)
    if not outcome.met or outcome.point is None:
        return words("exercise.unreachable")
    if (point.tp, point.fp) == (outcome.point.tp, outcome.point.fp):
        return None
    mine, best = (p.reweighted(assume.prevalence) for p in (point, outcome.point))
    if goal.target is not None and not _meets(mine, goal.kind, goal.target):
        show = words.count if goal.kind == "flagged" else words.rate
        fields = {"value": show(getattr(mine, goal.kind)), "target": numbers.exact(goal.target)}
        reason = words("exercise.why.unmet", metric=words(f"metric.{goal.kind}"), **fields)
    elif math.isclose(*(_merit(p, goal.kind, assume) for p in (mine, best)), rel_tol=1e-12):
        return None
    elif goal.kind == "recall":
        reason = words("exercise.why.false_alarms", count=words.count(mine.fp))
    elif goal.target is not None:
        reason = words("exercise.why.caught", count=words.count(mine.tp))
    else:
        reason = words("exercise.why.best")
    way = "raise" if best.threshold > mine.threshold else "lower"
    return words(f"exercise.{way}", reason=reason)


def _meets(point: OperatingPoint, kind: str, target: float) -> bool:
    value = getattr(point, kind)
    return value >= target if CONSTRAINTS[kind] == ">=" else value <= target


def _merit(point: OperatingPoint, kind: str, assume: Assumptions) -> float:
    """Return what a goal makes as large, or as small, as it can."""
    match kind:
        case "recall":
            return point.fp
        case "fpr" | "precision" | "flagged":
            return point.tp
        case "eer":
            return abs(point.fpr - point.fnr)
        case "fbeta":
            return point.fbeta(assume.beta)
        case "cost":
            return assume.cost(point)
    return OBJECTIVES[kind](point)
