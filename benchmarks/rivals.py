"""What the browser benchmarks compare with. These run in the notebook's kernel."""

import bqplot
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from sklearn import metrics


def interact_view(y: np.ndarray, score: np.ndarray) -> None:
    """Show the usual recipe: a slider that redraws with matplotlib. The curve is found once."""
    fpr, tpr, _ = metrics.roc_curve(y, score)

    def draw(threshold: float) -> None:
        matrix = metrics.confusion_matrix(y, score >= threshold)
        _, (left, middle, right) = plt.subplots(1, 3, figsize=(10, 3))
        for side in (0, 1):
            left.hist(score[y == side], bins=40, alpha=0.6)
        left.axvline(threshold)
        middle.plot(fpr, tpr)
        middle.plot(*(matrix[:, 1] / matrix.sum(axis=1)), "o")
        metrics.ConfusionMatrixDisplay(matrix).plot(ax=right, colorbar=False)
        plt.show()

    ipywidgets.interact(draw, threshold=ipywidgets.FloatSlider(0.2, min=0, max=1, step=0.001))


def bare_marker() -> ipywidgets.VBox:
    """Return the least that a drag can do: one bqplot marker that updates one label."""
    scales = {side: bqplot.LinearScale(min=0, max=1) for side in "xy"}
    marker = bqplot.Scatter(x=[0.2], y=[0.5], scales=scales, enable_move=True)
    label = ipywidgets.HTML("0.2")
    marker.on_drag(lambda _, event: setattr(label, "value", f"{event['point']['x']:.4f}"))
    figure = bqplot.Figure(marks=[marker], layout={"height": "280px", "width": "400px"})
    return ipywidgets.VBox([figure, label])
