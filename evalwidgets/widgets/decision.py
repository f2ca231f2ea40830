"""The state of a choice of threshold: whose it is, what chose it, and what it does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

from traitlets import Instance, observe

from ..inputs.errors import InputError
from ..inputs.goals import as_goal
from ..inputs.options import as_amount, as_choice, as_number, as_open_rate, as_within
from ..metrics.goals import Assumptions, Outcome, reach, starting_threshold
from ..metrics.point import OperatingPoint
from ..metrics.scores import Scores
from ..metrics.study import Study
from ..metrics.summary import summarise, threshold_table
from . import traits
from .exhibit import Exhibit

if TYPE_CHECKING:
    import pandas as pd

_ASSUMPTIONS = ("prevalence", "fp_cost", "fn_cost", "beta")


class Choice(NamedTuple):
    """What the user chose for a model. A goal comes first, unless it is undefined."""

    threshold: float | None
    goal: str | None


def _check_threshold(widget: "Decision", threshold: Any, name: str) -> float:
    return widget.scores.exactly_at(as_number(threshold, name)).threshold


def _check_model(widget: "Decision", model: Any, name: str) -> Any:
    if model is not None and widget.study.names == (None,):
        raise InputError(f"model is {model!r}, but the scores are not a dict of {{name: scores}}.")
    return as_choice(model, name, widget.study)


class Decision(Exhibit):
    """Keeps `threshold`, `goal` and `point` in step, with a choice for each model of a `Study`."""

    model = traits.Checked(None, _check_model)
    threshold = traits.Checked(0.5, _check_threshold)
    goal = traits.value(None, lambda goal, _: str(as_goal(goal)), optional=True)
    point = Instance(OperatingPoint, read_only=True)
    prevalence = traits.value(None, as_open_rate, optional=True)
    fp_cost = traits.value(1.0, as_amount)
    fn_cost = traits.value(1.0, as_amount)
    beta = traits.value(1.0, lambda beta, name: as_within(beta, name, 0, 1000))
    match = traits.choice("fpr", ("fpr", "tpr"))

    def __init__(self, study: Study, **settings: Any) -> None:
        known = self._settings()
        settings = {name: v for name, v in settings.items() if v is not None or name not in known}
        if "threshold" in settings and "goal" in settings:
            raise InputError("Pass threshold= or goal=, not both: a goal chooses the threshold.")
        self._study, self._steering = study, True
        self._choices: dict[Any, Choice] = {}
        self._outcome: Outcome | None = None
        self._sought: str | None = None
        self._given_threshold = "threshold" in settings
        super().__init__(**{"model": study.names[0], **settings})

    def _start(self) -> None:
        self._first_choice = Choice(self.threshold if self._given_threshold else None, self.goal)
        self._steering = False
        self._resume()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(threshold={self.threshold!r}, {self.scores!r})"

    @property
    def study(self) -> Study:
        """Each model's scores, groups, held-out data and intervals."""
        return self._study

    @property
    def scores(self) -> Scores:
        """The picked model's `Scores`."""
        return self.study[self.model].scores

    def summary(self) -> dict[str, Any]:
        """Return the decision as a plain dict that JSON can hold."""
        options = {"model": self.model, "goal": self.goal, "match": self.match}
        return summarise(self.study, self.threshold, **options, **asdict(self._assume))

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each distinct threshold, with its counts and rates."""
        return threshold_table(self.scores, **asdict(self._assume))

    @property
    def _assume(self) -> Assumptions:
        return Assumptions(*(getattr(self, name) for name in _ASSUMPTIONS))

    def _choice(self, model: Any) -> Choice:
        return self._choices.get(model, self._first_choice)

    def _change_study(self, study: Study, model: Any = None) -> None:
        """Take new data. A threshold that the user chose stays, and a goal is sought again."""
        if model is None:
            model = self.model if self.model in study else study.names[0]
        choice = self._choice(self.model)
        self._choices = {name: kept for name, kept in self._choices.items() if name in study}
        if self.model not in study:
            self._choices.setdefault(model, choice)
        self._study = study
        with self._one_draw():
            if model == self.model:
                self._resume()
            self.model = model

    def _resume(self) -> None:
        """Go to the picked model's goal, else its chosen threshold, else where one starts."""
        threshold, goal = self._choice(self.model)
        self._outcome = reach(self.scores, as_goal(goal), self._assume) if goal else None
        if self._outcome:
            self._sought = self._outcome.goal.kind
            threshold = self._outcome.point.threshold if self._outcome.point else threshold
        self._forget()
        with self._steered():
            self.threshold = starting_threshold(self.scores) if threshold is None else threshold
            self.set_trait("point", self.scores.at(self.threshold))
            self.goal = goal

    @contextmanager
    def _steered(self) -> Iterator[None]:
        """Mark changes as the widget's own. They are drawn with the change that caused them."""
        before, self._steering = self._steering, True
        self._holds += 1
        try:
            yield
        finally:
            self._steering = before
            self._holds -= 1

    @observe("threshold")
    def _threshold_changed(self, _: Any) -> None:
        by_user = not self._steering
        with self._steered():
            self.set_trait("point", self.scores.at(self.threshold))
            if by_user:
                self._choices[self.model], self._outcome = Choice(self.threshold, None), None
                self.goal = None

    @observe("goal")
    def _goal_changed(self, _: Any) -> None:
        if not self._steering:
            self._choices[self.model] = Choice(self.threshold, self.goal)
            self._resume()

    @observe("model", *_ASSUMPTIONS)
    def _basis_changed(self, _: Any) -> None:
        if self._steering:
            return
        # Under `hold_trait_notifications`, a new threshold or goal may still await its observer.
        if self.threshold != self.point.threshold:
            self._choices[self.model] = Choice(self.threshold, None)
        elif self.goal != (self._outcome and str(self._outcome.goal)):
            self._choices[self.model] = Choice(self.threshold, self.goal)
        self._resume()
