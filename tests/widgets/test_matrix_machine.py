"""Any sequence of assignments and new data leaves every view equal to a brute-force count."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from evalwidgets import ConfusionMatrixWidget
from tests import oracle
from tests.widgets import matrix_screen as screen

CLASSES = [*"abcde"]
label = st.sampled_from(CLASSES)
position = st.integers(0, 5)
TRAITS = {
    "normalize": [None, "true", "pred", "all"],
    "order": ["given", "support", "f1", "cluster"],
    "mistakes_only": [False, True],
    "log_scale": [False, True],
    "explain": [False, True],
    "expanded": [False, True],
    "cmap": [None, "viridis"],
    "sort_by": [None, "-f1", "auc"],
    "views": [("matrix",), ("classes", "matrix"), ("matrix", "roc", "pairs", "classes")],
}


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.open_before = screen.open_widgets()
        self.rows, self.listed = [("a", "b", 1), ("b", "b", 1)], None
        self.widget = ConfusionMatrixWidget([*"ab"], [*"bb"])

    def teardown(self):
        self.widget.close()
        assert screen.open_widgets() == self.open_before

    @rule(
        rows=st.lists(st.tuples(label, label, st.integers(0, 3)), max_size=25),
        listed=st.none() | st.lists(label, unique=True, max_size=3),
        scored=st.booleans(),
    )
    def set_data(self, rows, listed, scored):
        self.rows = [("a", "b", 1), *rows]
        self.listed = None if listed is None else [*dict.fromkeys([*listed, "a"])]
        y, p, weight = zip(*self.rows, strict=True)
        scores = np.random.default_rng(len(y)).integers(0, 4, (len(y), 5)) if scored else None
        self.widget.set_data(
            y, p, sample_weight=weight, labels=self.listed, y_score=scores, score_labels=CLASSES
        )

    @rule(change=st.sampled_from([(name, v) for name, values in TRAITS.items() for v in values]))
    def assign(self, change):
        setattr(self.widget, *change)

    @rule(on=st.booleans())
    def merge(self, on):
        self.widget.merge = {"g": ["a", "b"]} if on else None

    @rule(row=position, column=position, press=st.booleans())
    def point(self, row, column, press):
        screen.point(self.widget, row, column, press=press)

    @rule(row=position, column=position, size=position)
    def zoom(self, row, column, size):
        classes = len(self.widget.matrix.labels)
        size = size % classes + 1
        self.widget.window = (row % (classes - size + 1), column % (classes - size + 1), size)

    def counted(self):
        """Truth, predictions, weights and listed classes, after any merge."""
        group = {"a": "g", "b": "g"} if self.widget.merge else {}
        y, p, weight = zip(*self.rows, strict=True)
        sides = y, p, self.listed or sorted({*y, *p})
        y, p, listed = ([group.get(c, c) for c in side] for side in sides)
        return y, p, weight, [*dict.fromkeys(listed)]

    @invariant()
    def the_cells_agree(self):
        y, p, weight, listed = self.counted()
        widget, names = self.widget, [*listed, "other"]
        counts = np.array(oracle.confusion(y, p, listed, weight), float)
        assert widget.matrix.counts.tolist() == counts.tolist()
        if widget.normalize:
            axis = {"true": 1, "pred": 0, "all": None}[widget.normalize]
            with np.errstate(invalid="ignore"):
                counts /= counts.sum(axis, keepdims=True)
        if widget.mistakes_only:
            counts[np.diag_indices(len(listed))] = 0
        drawn = ([names.index(n) for n in screen.ticks(widget, s)] for s in ("left", "bottom"))
        wanted = counts[np.ix_(*drawn)]
        assert np.allclose(screen.grid(widget), wanted, atol=0.0051, equal_nan=True)

    @invariant()
    def the_readout_agrees(self):
        y, p, weight, listed = self.counted()
        active = self.widget.hovered or self.widget.selected
        if active and active[0] in listed:
            counts = oracle.one_vs_rest(y, p, active[0], weight)
            wanted = {name: getattr(counts, name) for name in ("tp", "fp", "fn", "tn")}
            wanted |= {name: counts.rate(name) for name in ("tpr", "fpr", "precision", "f1")}
            screen.shows(self.widget, **wanted)
        else:
            screen.shows(self.widget, accuracy=np.average(np.equal(y, p), weights=weight))

    @invariant()
    def the_rows_agree(self):
        y, p, weight, listed = self.counted()
        cells = [
            tuple(c if c in listed else "other" for c in pair) for pair in zip(y, p, strict=True)
        ]
        rows = [at for at, cell in enumerate(cells) if cell == self.widget.selected and weight[at]]
        assert sorted(self.widget.selected_rows) == rows
        if rows:
            shown = [int(row[0]) for row in screen.table(self.widget, "data")]
            assert shown == self.widget.selected_rows[:10].tolist()


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=40, stateful_step_count=20)
