"""A plain script pays for NumPy and nothing heavier."""

import subprocess
import sys

SCRIPT = """
import sys
import evalwidgets as ew

scores = ew.Scores.from_predictions([0, 1, 1, 0], [0.1, 0.8, 0.3, 0.4], sample_weight=[1, 2, 1, 1])
scores.auc, scores.eer, scores.roc(), scores.best(), scores.at_fpr(0.1), scores.min_dcf()
ew.ConfusionMatrix.from_predictions([0, 1, 2], [0, 1, 1]).average("f1", "macro")
ew.ConfusionMatrix([[1, 2], [3, 4]], ["a", "b"]).normalized("true")
ew.ClassScores.from_predictions([0, 1], [[0.9, 0.1], [0.2, 0.8]]).auc("macro")
print(*{name.partition(".")[0] for name in sys.modules})
"""
WIDGETS = {"IPython", "bqplot", "ipyevents", "ipywidgets", "matplotlib", "traitlets"}
HEAVY = {"dask", "narwhals", "pandas", "polars", "scipy", "sklearn"}


def test_the_engine_loads_no_widget_plot_or_frame_library():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "numpy" in loaded
    assert not loaded & (WIDGETS | HEAVY)
