"""From a goal, under assumptions about deployment, to a threshold."""

from dataclasses import dataclass

from ..inputs.goals import Goal
from ..inputs.options import as_amount, as_open_rate
from .point import Counts, OperatingPoint, Value, ratio
from .scores import Scores
from .search import UnreachableError


@dataclass(frozen=True)
class Assumptions:
    """The share of positives in deployment (None for the data's own), the costs, and F-beta's β."""

    prevalence: float | None = None
    fp_cost: float = 1.0
    fn_cost: float = 1.0
    beta: float = 1.0

    def __post_init__(self) -> None:
        if self.prevalence is not None:
            as_open_rate(self.prevalence, "prevalence")
        for name in ("fp_cost", "fn_cost", "beta"):
            as_amount(getattr(self, name), name)

    def prevalence_for(self, scores: Scores) -> float | None:
        """Return the prevalence to re-weight these scores to, which takes both classes."""
        return self.prevalence if scores.has_both_classes else None

    def cost(self, counts: Counts[Value]) -> Value:
        """Return the cost per row of counts that are already re-weighted."""
        return counts.cost(self.fp_cost, self.fn_cost)

    def iso_cost_slope(self, point: OperatingPoint) -> float:
        """Return the rise in TPR that pays for a unit rise in FPR."""
        counts = point.reweighted(self.prevalence)
        return ratio(self.fp_cost * (counts.fp + counts.tn), self.fn_cost * (counts.tp + counts.fn))

    @property
    def dcf(self) -> dict[str, float]:
        """The same assumptions as `min_dcf`'s arguments."""
        return {"p_target": self.prevalence or 0.01, "c_miss": self.fn_cost, "c_fa": self.fp_cost}


@dataclass(frozen=True)
class Outcome:
    """Where a goal leads. If it is not `met`, `point` is the nearest, or None if undefined."""

    goal: Goal
    point: OperatingPoint | None
    met: bool = True


def reach(scores: Scores, goal: Goal, assume: Assumptions) -> Outcome:
    """Find the threshold that a goal asks for."""
    try:
        return Outcome(goal, _search(scores, goal.kind, goal.target or 0.0, assume))
    except UnreachableError as error:
        return Outcome(goal, error.nearest, met=False)


def _search(scores: Scores, kind: str, target: float, assume: Assumptions) -> OperatingPoint:
    match kind:
        case "eer":
            return scores.at_eer()
        case "cost":
            return scores.cheapest(assume.fp_cost, assume.fn_cost, assume.prevalence)
        case "recall":
            return scores.at_tpr(target)
        case "fpr":
            return scores.at_fpr(target)
        case "precision":
            return scores.at_precision(target, prevalence=assume.prevalence)
        case "flagged":
            return scores.at_flagged(target, prevalence=assume.prevalence)
    return scores.best(kind, beta=assume.beta, prevalence=assume.prevalence)


def starting_threshold(scores: Scores) -> float:
    """Return 0.5 for probabilities, else the threshold of equal errors, else a middle score."""
    if scores.are_probabilities:
        return scores.at(0.5).threshold
    if scores.has_both_classes:
        point = scores.at_eer()
        looser = scores.neighbour(point.threshold, higher=scores.sign < 0)
        return point.threshold if point.flagged else looser  # Accepting nothing shows little.
    keys = scores.sides[0].keys
    return scores.sign * float(keys[len(keys) // 2])
