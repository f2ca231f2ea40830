"""The lessons' numbers, against scikit-learn, SciPy and counting."""

import asyncio
import math

import ipywidgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from sklearn import metrics

import evalwidgets as ew
from evalwidgets.teaching import by_hand
from evalwidgets.teaching.grids import run_of_squares
from evalwidgets.teaching.typed_matrix import PRESETS
from evalwidgets.teaching.walk import Walk, WalkViews
from evalwidgets.text.words import Words
from evalwidgets.widgets.exhibit import Exhibit

TRUTH = [1, 1, 0, 1, 0, 1, 1, 0, 0, 0]
SCORES = [0.95, 0.9, 0.8, 0.7, 0.6, 0.6, 0.45, 0.3, 0.2, 0.1]
samples = st.lists(st.integers(0, 6), min_size=1, max_size=10)


@pytest.fixture(autouse=True)
def _close_widgets():
    before = set(open_widgets())
    yield
    for key, widget in list(open_widgets().items()):
        if key not in before and isinstance(widget, Exhibit):
            widget.close()


def open_widgets():
    return ipywidgets.widgets.widget._instances


def area(polygon):
    x, y = polygon
    return abs(np.sum(x * np.roll(y, 1) - y * np.roll(x, 1))) / 2


@given(samples, samples, st.sampled_from([">=", "<="]))
def test_the_walk_is_the_roc_curve_and_its_pairs_the_auc(positive, negative, direction):
    sign = 1 if direction == ">=" else -1
    walk = Walk(ew.Scores(positive, negative, direction=direction))
    truth, score = [1] * len(positive) + [0] * len(negative), sign * np.r_[positive, negative]
    fpr, tpr, _ = metrics.roc_curve(truth, score, drop_intermediate=False)
    ends = [walk.line(step)[:, -1] for step in range(walk.last + 1)]
    assert np.allclose(ends, np.c_[fpr, tpr])

    order = np.sign(sign * np.subtract.outer(positive, negative))
    assert walk.won[-1] == (order + 1).sum() / 2
    regions, _, signs, _ = WalkViews(walk, ("no", "yes"), Words("en")).pairs(0).marks
    assert area(regions.paths[0]) == pytest.approx(walk.won[-1])
    assert [signs.texts.count(s) for s in "✗½✓"] == [(order == n).sum() for n in (-1, 0, 1)]


def test_a_tie_moves_the_pen_diagonally():
    walk = Walk(ew.Scores.from_predictions(TRUTH, SCORES))
    assert [walk.move(step) for step in range(1, 6)] == ["up", "up", "right", "up", "tie"]


def test_a_long_walk_draws_few_points():
    rng = np.random.default_rng(0)
    walk = Walk(ew.Scores(rng.normal(1, 1, 50_000), rng.normal(0, 1, 50_000)))
    assert walk.line(walk.last).shape[1] < 2000


def test_playing_stops_at_the_end_and_on_closing(monkeypatch):
    monkeypatch.setattr(by_hand, "_BEAT", 0)

    async def play():
        lesson, steps = ew.ROCByHand(TRUTH, SCORES), []
        lesson.observe(lambda change: steps.append(change.new), "step")
        lesson.playing = True
        for _ in range(100):
            await asyncio.sleep(0)
        assert (steps, lesson.playing) == (list(range(1, 10)), False)
        lesson.playing = True
        lesson.close()
        for _ in range(10):
            await asyncio.sleep(0)
        assert lesson.step == 0

    asyncio.run(play())


@pytest.mark.parametrize("bells", [(2, 1, 0.5), (1, 0.3, 0.01), (3, 2.5, 0.001), (0, 1, 0.2)])
def test_two_bells_match_integration(bells):
    separation, spread, balance = bells
    lesson = ew.TwoBells(separation=separation, spread=spread, balance=balance)
    positive, negative = stats.norm(separation, spread), stats.norm()

    def precision(at):
        hits = balance * positive.sf(at)
        return hits / (hits + (1 - balance) * negative.sf(at))

    grid = np.linspace(*positive.interval(1 - 1e-9), 20_001)
    assert lesson.point.precision == pytest.approx(precision(1))
    assert lesson.auc == pytest.approx(
        integrate.simpson(negative.cdf(grid) * positive.pdf(grid), x=grid)
    )
    wanted = integrate.simpson(precision(grid) * positive.pdf(grid), x=grid)
    assert lesson.average_precision == pytest.approx(wanted, abs=2e-4)


@pytest.mark.parametrize("sign", [1, -1])
def test_two_bells_fit_a_teachers_scores(sign):
    direction = ">=" if sign > 0 else "<="
    score = sign * np.array([8, 12, 8, 12, 8, 12, 12, 20])
    lesson = ew.TwoBells.from_predictions([0] * 6 + [1] * 2, score, direction=direction)
    assert (lesson.separation, lesson.spread, lesson.balance) == (3, 2, 0.25)


@pytest.mark.parametrize("separation", [-100, 100])
@pytest.mark.parametrize("spread", [0.01, 100])
def test_two_bells_draw_their_extremes(separation, spread):
    lesson = ew.TwoBells(separation=separation, spread=spread, threshold=1000)
    assert 0 <= lesson.average_precision <= 1 + 1e-9
    assert math.isnan(lesson.point.precision) or spread == 100


def test_the_virus_test_follows_bayes():
    lesson = ew.VirusTest(sensitivity=0.9, specificity=0.95, prevalence=0.02)
    assert lesson.point.precision == pytest.approx(0.9 * 0.02 / (0.9 * 0.02 + 0.05 * 0.98))
    assert lesson.people == {"fn": 2, "tp": 18, "fp": 49, "tn": 931}
    lesson.sensitivity, lesson.specificity = 0, 1
    assert math.isnan(lesson.point.precision)


@given(st.integers(0, 1000), st.integers(0, 1000))
def test_a_run_of_squares_covers_one_square_a_person(one, other):
    assert area(run_of_squares(*sorted((one, other)), 20)) == abs(one - other)


def test_lessons_start_from_a_teachers_predictions():
    frame = {"truth": list("aabbbc"), "guess": list("abbbcc")}
    options = {"pos_label": "b", "data": frame}
    assert ew.TypeInMatrix.from_predictions("truth", "guess", **options).counts == ((2, 1), (1, 2))
    test = ew.VirusTest.from_predictions("truth", "guess", prevalence=0.01, **options)
    assert (test.sensitivity, test.specificity, test.prevalence) == (2 / 3, 2 / 3, 0.01)


@pytest.mark.parametrize("preset", PRESETS)
def test_typed_counts_show_scikit_learns_scores(preset):
    counts = np.ravel(PRESETS[preset])
    truth, guess = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    shown = {
        cell.metric: cell.text for cell in ew.TypeInMatrix(PRESETS[preset])._describe()[1].cells
    }
    for beta in (0.5, 1, 2):
        assert shown[f"f{beta}"] == f"{metrics.fbeta_score(truth, guess, beta=beta):.3f}"
    assert (shown["precision"] == "undefined") == (preset == "paradox")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ew.TypeInMatrix([[1, -1], [0, 0]]), "counts must be from 0"),
        (lambda: ew.TypeInMatrix([[1, 0.5], [0, 0]]), "whole number"),
        (lambda: ew.TypeInMatrix([[0, 0], [0, 0]]), "all zeros"),
        (lambda: ew.TypeInMatrix(np.eye(3)), r"shape \(3, 3\)"),
        (lambda: ew.TypeInMatrix.from_predictions(["a"], ["b"]), "pos_label"),
        (lambda: ew.VirusTest(prevalence=5), "prevalence must be above 0"),
        (lambda: ew.VirusTest.from_predictions([1, 1], [0, 1]), "one class"),
        (lambda: ew.TwoBells(spread=0), "spread must be from"),
        (lambda: ew.TwoBells.from_predictions([0, 0, 1], [1, 1, 2]), "vary"),
        (lambda: ew.ROCByHand([1, 1], [0.1, 0.2]), "one class"),
        (lambda: ew.ROCByHand(TRUTH, SCORES, step=10), "step must be from 0 to 9"),
        (lambda: ew.Exercise(ew.VirusTest(), "f1"), "no goals"),
        (lambda: ew.Exercise(ew.VirusTest(), bool), "question= and hint="),
        (lambda: ew.Exercise(ew.ROCWidget([1, 0], [0, 1]), "precision >= 0.9"), "easier"),
    ],
)
def test_impossible_input_is_refused(make, message):
    with pytest.raises(ew.InputError, match=message):
        make()


def test_closing_releases_every_widget_but_the_exercises_own():
    before = set(open_widgets())
    lessons = [ew.ROCByHand(TRUTH, SCORES), ew.TwoBells(), ew.VirusTest(), ew.TypeInMatrix()]
    ew.Exercise(lessons[0], bool, question="?", hint="!").close()
    assert lessons[0].comm is not None
    for lesson in lessons:
        lesson.close()
    assert set(open_widgets()) == before


def rates(threshold):
    (tn, fp), (fn, tp) = metrics.confusion_matrix(TRUTH, np.array(SCORES) >= threshold).tolist()
    return tp, fp, fn, tn


@pytest.mark.parametrize(
    ("goal", "merit"),
    [
        ("recall >= 0.5", lambda tp, fp, fn, tn: (tp >= 2.5, -fp)),
        ("fpr <= 0.6", lambda tp, fp, fn, tn: (fp <= 3, tp)),
        ("precision >= 0.75", lambda tp, fp, fn, tn: (tp >= 3 * fp, tp)),
        ("flagged <= 3", lambda tp, fp, fn, tn: (tp + fp <= 3, tp)),
        ("f1", lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn)),
        ("fbeta", lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn)),
        ("eer", lambda tp, fp, fn, tn: -abs(fp - fn)),
        ("cost", lambda tp, fp, fn, tn: -fp - fn),
    ],
)
def test_an_exercise_accepts_exactly_the_best_thresholds(goal, merit):
    exercise = ew.Exercise(ew.ROCWidget(TRUTH, SCORES, views="matrix"), goal)
    merits = {threshold: merit(*rates(threshold)) for threshold in [1.0, *SCORES]}
    right = [threshold for threshold in merits if merits[threshold] == max(merits.values())]
    for threshold in merits:
        exercise.widget.threshold = threshold
        assert exercise.feedback == ""
        assert exercise.check() == (threshold in right)
        assert ("lower" in exercise.feedback) == (threshold > max(right)) or len(right) > 1
        assert ("higher" in exercise.feedback) == (threshold < min(right)) or len(right) > 1


def test_the_menu_is_no_answer():
    exercise = ew.Exercise(ew.ROCWidget(TRUTH, SCORES, goal="f1", language="zh"), "f1")
    assert not exercise.check()
    assert "跳到" in exercise.feedback


def test_an_exercise_with_a_teachers_own_rule():
    lesson = ew.VirusTest()
    exercise = ew.Exercise(lesson, lambda w: w.point.precision > 0.5, question="Q", hint="Look.")
    assert (exercise.check(), exercise.feedback) == (False, "✗ Not yet. Look.")
    lesson.specificity = 1
    assert exercise.check()
    assert exercise.savefig().axes
