"""A `Study` from verification trials: arrays, score files or embeddings."""

from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from ..inputs.arrays import aligned, refuse_shuffled, resolve
from ..inputs.chunks import is_chunked
from ..inputs.errors import InputError
from ..inputs.extras import (
    MAX_FOLDS,
    argument_name,
    as_groups,
    as_pair,
    by_argument,
    by_model,
    even_folds,
    identity_codes,
    per_trial,
    refuse_labels_as_genuine,
)
from ..inputs.labels import Labels
from ..inputs.rows import Rows, two_samples
from ..inputs.score_files import Trials
from .embeddings import EmbeddingPairs
from .scores import Scores
from .study import Study
from .system import System, split

_PARTS = "genuine, impostor"


def verification_study(
    genuine: Any,
    impostor: Any = None,
    *,
    direction: str | None = None,
    holdout: Any = None,
    groups: Any = None,
    identities: Any = None,
    folds: Any = None,
    data: Any = None,
) -> Study:
    """Gather what `VerificationWidget` shows, with no widget. It takes the same data arguments.

    Examples
    --------
    >>> study = verification_study([0.9, 0.7, 0.4], [0.6, 0.2], holdout=([0.8], [0.7, 0.1]))
    >>> study[None].holdout.scores.at(0.6).far
    0.5
    """
    genuines = by_model(genuine, "genuine")
    impostors = (
        dict.fromkeys(genuines) if impostor is None else by_model(impostor, "impostor", genuines)
    )
    refuse_shuffled(by_argument(genuines, "genuine"))
    refuse_shuffled(by_argument(impostors, "impostor"))
    held = _held_out(holdout, list(genuines))
    extras = {"groups": groups, "identities": identities, "folds": folds}
    systems = {}
    for model, scores in genuines.items():
        names = argument_name("genuine", model), argument_name("impostor", model)
        samples = dict(zip(names, (scores, impostors[model]), strict=True))
        samples = {name: resolve(sample, name, data) for name, sample in samples.items()}
        systems[model] = _with_holdout(_system(samples, direction, extras), held[model])
    sizes = {(system.scores.n_positive, system.scores.n_negative) for system in systems.values()}
    kept = all(system.rows and not system.knows_people for system in systems.values())
    return Study.of(systems, paired=kept and len(sizes) == 1)


def file_study(
    trials: Trials, direction: str, *, holdout: Any = None, groups: Any = None, folds: Any = None
) -> Study:
    """Gather the trials of a score file. `groups` and `folds` may name its columns."""
    rows = Rows(trials.is_genuine, trials.score, trials.weight)

    def column(value: Any, name: str) -> Any:
        table = {} if trials.table is None else trials.table
        return aligned(table, trials=rows.score, **{name: value})[1]

    folds = folds if isinstance(folds, Number) else column(folds, "folds")
    scores = Scores.from_rows(rows, direction=direction, failed=trials.failed)
    system = _row_system(scores, rows, column(groups, "groups"), trials.identities, folds)
    system = replace(system, left_out=trials.left_out)
    return Study.of({None: _with_holdout(system, _held_out(holdout, [None])[None])})


def embedding_study(
    pairs: EmbeddingPairs,
    *,
    holdout: Any = None,
    groups: Any = None,
    gallery_groups: Any = None,
    folds: Any = None,
) -> Study:
    """Gather pairs of embeddings. `groups` has a label for each embedding."""
    within = {} if groups is None else pairs.by_group(groups, gallery_groups)
    parts = {name: System(part.scores, pairs=part) for name, part in within.items()}
    system = System(pairs.scores, groups=parts, pairs=pairs)
    if folds is not None:
        if pairs.rows is None:
            raise InputError("folds= needs every pair in memory. List fewer of them with pairs=.")
        if not isinstance(folds, Number):
            aligned(None, pairs=pairs.rows.score, folds=folds)
        system = replace(system, rows=pairs.rows, folds=_as_folds(folds, pairs.rows))
    return Study.of({None: _with_holdout(system, _held_out(holdout, [None])[None])})


def _system(samples: dict[str, Any], direction: str | None, extras: dict[str, Any]) -> System:
    genuine, impostor = samples.values()
    given = {name: value for name, value in extras.items() if value is not None}
    if given and (isinstance(genuine, Scores) or is_chunked(genuine, impostor)):
        raise InputError(f"{next(iter(given))}= needs the trials as arrays in memory.")
    if isinstance(genuine, Scores):
        if impostor is not None:
            raise InputError("genuine is a Scores, which has its impostors. Leave impostor out.")
        return _sorted_system(genuine, next(iter(samples)), direction)
    if impostor is None:
        raise InputError("impostor is missing. Pass both classes' scores, or one Scores.")
    direction = ">=" if direction is None else direction
    if is_chunked(genuine, impostor):
        return System(Scores(genuine, impostor, direction=direction))
    genuine, impostor = two_samples(None, **samples)
    refuse_labels_as_genuine(genuine, impostor)
    joined: dict[str, Any] = {
        name: value if isinstance(value, Number) else per_trial(value, name, *samples.values())
        for name, value in given.items()
    }
    is_genuine = np.repeat([True, False], [len(genuine), len(impostor)])
    rows = Rows(is_genuine, np.concatenate([s for s in (genuine, impostor) if len(s)]))
    people = identity_codes(joined["identities"], is_genuine) if "identities" in joined else None
    # Sorted from the two arrays, so that each keeps its own precision.
    scores = Scores(genuine, impostor, direction=direction)
    return _row_system(scores, rows, joined.get("groups"), people, joined.get("folds"))


def _sorted_system(scores: Scores, name: str, direction: str | None) -> System:
    if direction not in (None, scores.direction):
        raise InputError(
            f"{name} has direction {scores.direction!r}, not {direction!r}. "
            "Read all scores the same way."
        )
    return System(scores)


def _row_system(
    scores: Scores, rows: Rows, groups: Any, people: np.ndarray | None, folds: Any
) -> System:
    return System(
        scores,
        rows,
        groups=split(rows, None if groups is None else as_groups(groups), scores.direction, people),
        folds=None if folds is None else _as_folds(folds, rows),
        people=people,
    )


def _as_folds(folds: Any, rows: Rows) -> Labels:
    if isinstance(folds, Number):
        return even_folds(folds, rows.is_positive)
    labels = as_groups(folds, "folds", MAX_FOLDS)
    if len(labels.seen()) < 2:
        raise InputError("folds names only one fold. Pass at least two.")
    return labels


def _held_out(holdout: Any, models: list[Any]) -> dict[Any, Any]:
    """Return each model's part of a pair (genuine, impostor), `Scores`, or a dict of either."""
    if holdout is None:
        return dict.fromkeys(models)
    if isinstance(holdout, tuple | list) and any(isinstance(part, dict) for part in holdout):
        parts = [by_model(part, "holdout", models) for part in as_pair(holdout, "holdout", _PARTS)]
        return {model: (parts[0][model], parts[1][model]) for model in models}
    return by_model(holdout, "holdout", models)


def _with_holdout(system: System, held: Any) -> System:
    if held is None:
        return system
    direction = system.scores.direction
    if isinstance(held, Scores):
        return replace(system, holdout=_sorted_system(held, "holdout", direction))
    genuine, impostor = as_pair(held, "holdout", _PARTS)
    samples = {"holdout's genuine": genuine, "holdout's impostor": impostor}
    return replace(system, holdout=_system(samples, direction, {}))
