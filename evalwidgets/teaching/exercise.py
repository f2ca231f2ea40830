"""`Exercise`: a question above a widget, which checks the widget's state as the answer."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets

from ..charts.sheets import Panel
from ..inputs.errors import InputError
from ..inputs.goals import as_goal
from ..metrics.goals import reach
from ..render.html import tag
from ..render.page import page
from ..text.words import Words
from ..widgets.controls import Controls
from ..widgets.exhibit import Exhibit
from ..widgets.explorer import ThresholdExplorer
from .marking import fault_of, question_for

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Exercise(Exhibit):
    """A question, a button that checks the answer, and a hint when it is wrong.

    Parameters
    ----------
    widget : any widget or lesson
        Where the student answers. Closing the exercise leaves it open.
    goal : str or function
        A goal of a threshold widget, such as "recall >= 0.9" or "f1", which brings its own
        question and hints. Or a function that gets the widget and says whether it is right.
    question, hint : str, optional
        Your own words. A function needs both.
    **traits
        First values of `title` or `language`, which is the widget's unless given.

    Examples
    --------
    >>> from evalwidgets import ROCWidget
    >>> widget = ROCWidget([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
    >>> exercise = Exercise(widget, "recall >= 0.9")
    >>> exercise.check(), exercise.feedback
    (False, '✗ Not yet. Recall is 0.500, and the target is 0.9. Try a lower threshold.')
    >>> widget.threshold = 0.25
    >>> exercise.check()
    True
    >>> exercise.close(), widget.close()
    (None, None)
    """

    #: What the last check said. It is cleared when the answer changes.
    feedback = ""

    def __init__(
        self,
        widget: Any,
        goal: str | Callable[[Any], bool],
        *,
        question: str = "",
        hint: str = "",
        **traits: Any,
    ) -> None:
        if not isinstance(widget, Exhibit):
            raise InputError(f"widget must be one of evalwidgets', got {type(widget).__name__}.")
        if callable(goal):
            if not question or not hint:
                raise InputError("A function as goal needs question= and hint= in your own words.")
        elif not isinstance(widget, ThresholdExplorer):
            raise InputError(f"{type(widget).__name__} has no goals. Pass a function as goal.")
        elif not reach(widget.scores, as_goal(goal), widget._assume).met:
            raise InputError(f"No threshold reaches the goal {goal!r}. Set an easier target.")
        self.widget: Any = widget
        self._goal, self._question, self._hint = goal, question, hint
        super().__init__(**{"language": widget.language, **traits})

    @property
    def question(self) -> str:
        """The task, as it is shown."""
        return self._question or question_for(as_goal(self._goal), self._words)

    def savefig(self, path: Any = None, **options: Any) -> "Figure":
        """Draw the widget, as its own `savefig` does."""
        return self.widget.savefig(path, **options)

    def check(self) -> bool:
        """Say whether the widget holds a right answer, and show `feedback`."""
        fault = self._fault()
        words = self._words
        self._say(words("exercise.right") if fault is None else words("exercise.wrong", hint=fault))
        return fault is None

    def _fault(self) -> str | None:
        widget, words = self.widget, self._words
        if callable(self._goal):
            return None if self._goal(widget) else self._hint
        if widget.goal:
            return words("exercise.by_menu")
        fault = fault_of(widget.point, as_goal(self._goal), widget.scores, widget._assume, words)
        return fault and (self._hint or fault)

    def _say(self, feedback: str) -> None:
        if feedback != self.feedback:
            self.feedback = feedback
            self._draw()

    def _answer_changed(self, change: Any) -> None:
        is_answer = change.name in {*self.widget._settings(), "point"}
        if is_answer and not change.name.startswith("hovered"):
            self._say("")

    @property
    def _words(self) -> Words:
        return Words(self.language, self.widget._words.wording)

    def _forget(self) -> None:
        self.feedback = ""

    def _describe(self) -> Sequence[Panel]:
        return []  # The widget has the panels.

    def _picture(self) -> tuple["Figure", str]:
        caption = self._words("snapshot")
        return page(self.widget._describe(), self.question, caption), caption

    def _arranged(self, controls: ipywidgets.Widget, board: ipywidgets.Widget) -> list[Any]:
        return [self._header, controls, self.widget]

    def _new_controls(self) -> Controls:
        return _Controls(self, self._words)

    def _build(self) -> None:
        self.widget.observe(self._answer_changed)
        super()._build()

    def _sleep(self) -> None:
        if self._board is not None:
            self.widget.unobserve(self._answer_changed)
        super()._sleep()


class _Controls(Controls):
    def bar(self) -> list[ipywidgets.Widget]:
        exercise = self.widget
        return [
            self.parts.make(ipywidgets.HTML, "ew-question", value=tag("span", exercise.question)),
            self.button(self.words("control.check"), exercise.check, button_style="primary"),
            self.bind(ipywidgets.HTML, lambda: tag("span", exercise.feedback), None, "ew-verdict"),
        ]
