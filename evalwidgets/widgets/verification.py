"""`VerificationWidget`: the threshold explorer in the words of face and speaker verification."""

from dataclasses import replace
from typing import Any, Self

from ..charts.threshold.views import VIEWS
from ..inputs.arrays import refuse_shuffled
from ..inputs.errors import InputError
from ..inputs.extras import joined_trials
from ..inputs.options import as_direction
from ..inputs.row_source import RowSource, as_images, row_source
from ..inputs.score_files import FilePath, read_trials
from ..metrics.embeddings import EmbeddingPairs
from ..metrics.study import Study
from ..metrics.summary import verification_figures
from ..metrics.verification_study import embedding_study, file_study, verification_study
from ..text.words import Words
from . import traits
from .explorer import ThresholdExplorer

_FILE_OPTIONS = ("genuine", "impostor", "layout", "label", "score", "pos_label", "neg_label")
_PAIR_OPTIONS = ("metric", "pairs", "gallery", "gallery_identities", "use_dask")


class VerificationWidget(ThresholdExplorer):
    """Genuine and impostor scores, FAR and FRR, and TAR against log FAR, at one threshold.

    Parameters
    ----------
    genuine, impostor : array-like or dict
        Scores, or {name: scores} for several systems. `genuine` may instead be a `Scores`, or a
        dict of them, with no `impostor`.
    direction : {">=", "<="}
        Use "<=" for distances. The default is ">=", or a `Scores`' own.
    holdout : (genuine, impostor) or Scores, optional
        An evaluation set, on which the threshold chosen here is reported.
    groups, identities : (for genuine, for impostor), optional
        Each trial's group, and its two people, for intervals that resample identities.
    folds : int or (for genuine, for impostor), optional
        For LFW-style accuracy: a number of equal runs of each class, or each trial's fold.
    data, images, render : optional
        What a click on a cell shows. Rows count through the genuine trials, then the impostors.
    **traits
        First values of `ROCWidget`'s traits, or of `wording`: "far", or "iso" for FMR and FNMR.

    Examples
    --------
    >>> widget = VerificationWidget([0.9, 0.7, 0.4], [0.6, 0.2], goal="far <= 0.01")
    >>> widget.threshold, widget.point.far
    (0.7, 0.0)
    >>> widget.close()
    """

    views = traits.several(("distribution", "errors", "tar", "matrix"), VIEWS)
    wording = traits.choice("far", ("far", "iso"))

    def __init__(
        self,
        genuine: Any,
        impostor: Any = None,
        *,
        direction: str | None = None,
        holdout: Any = None,
        groups: Any = None,
        identities: Any = None,
        folds: Any = None,
        data: Any = None,
        images: Any = None,
        render: Any = None,
        **traits: Any,
    ) -> None:
        self._refuse_unknown(traits)
        extras = {"holdout": holdout, "groups": groups, "identities": identities, "folds": folds}
        shown = {"data": data, "images": images, "render": render}
        study, source = _read(genuine, impostor, direction=direction, **extras, **shown)
        super().__init__(study, source, {}, **traits)

    @classmethod
    def _of(cls, study: Study, source: RowSource, traits: dict[str, Any]) -> Self:
        widget = cls.__new__(cls)
        ThresholdExplorer.__init__(widget, study, source, {}, **traits)
        return widget

    @classmethod
    def from_file(
        cls,
        path: FilePath | None = None,
        key: FilePath | None = None,
        *,
        direction: str = ">=",
        holdout: Any = None,
        groups: Any = None,
        folds: Any = None,
        images: Any = None,
        render: Any = None,
        **options: Any,
    ) -> Self:
        """Read score files as `read_scores` does, with its options and the widget's traits.

        `holdout` is another file's `Scores`. `groups`, `folds` and `images` may name columns.
        """
        reading = {name: options.pop(name) for name in _FILE_OPTIONS if name in options}
        cls._refuse_unknown(options)
        direction = as_direction(direction)
        trials = read_trials(path, key, **reading)
        study = file_study(trials, direction, holdout=holdout, groups=groups, folds=folds)
        source = row_source(len(trials.score), trials.table, images, render, {})
        return cls._of(study, source, options)

    @classmethod
    def from_embeddings(
        cls,
        embeddings: Any,
        identities: Any,
        *,
        holdout: Any = None,
        groups: Any = None,
        gallery_groups: Any = None,
        folds: Any = None,
        images: Any = None,
        gallery_images: Any = None,
        render: Any = None,
        **options: Any,
    ) -> Self:
        """Score pairs as `Scores.from_embeddings` does, with its options and the widget's traits.

        `groups` and `images` have an entry for each embedding, and `render` gets a pair's two
        rows. `selected_rows` has shape (pairs, 2).
        """
        pairing = {name: options.pop(name) for name in _PAIR_OPTIONS if name in options}
        cls._refuse_unknown(options)
        pairs = EmbeddingPairs(embeddings, identities, **pairing)
        beside = {"embeddings": embeddings, "identities": identities, "groups": groups}
        source = row_source(len(embeddings), None, images, render, beside)
        gallery = pairing.get("gallery")
        if (gallery is not None and images is not None) != (gallery_images is not None):
            raise InputError("gallery_images goes with gallery and images: pass all three.")
        if gallery is not None:
            others = {name: pairing.get(name) for name in ("gallery", "gallery_identities")}
            refuse_shuffled(others | {"gallery_images": gallery_images})
            source = replace(
                source, second_images=as_images(gallery_images, "gallery_images", len(gallery))
            )
        study = embedding_study(
            pairs, holdout=holdout, groups=groups, gallery_groups=gallery_groups, folds=folds
        )
        return cls._of(study, source, options)

    def set_data(self, genuine: Any, impostor: Any = None, **options: Any) -> None:
        """Swap the data in place. `options` are the constructor's, apart from the traits.

        Only the direction stays as it was. A refused update changes nothing.
        """
        if impostor is not None:  # Else the scores are `Scores`, which have their own.
            options.setdefault("direction", self.scores.direction)
        self._swap(*_read(genuine, impostor, **options), {})

    def summary(self) -> dict[str, Any]:
        """Return the decision as a plain dict that JSON can hold, with TAR@FAR, minDCF and d′."""
        figures = verification_figures(self.study[self.model], self._assume)
        return super().summary() | {"positive": "genuine"} | figures

    @property
    def _words(self) -> Words:
        return Words(self.language, "iso" if self.wording == "iso" else "verification")


def _read(
    genuine: Any, impostor: Any, *, images: Any = None, render: Any = None, **options: Any
) -> tuple[Study, RowSource]:
    study = verification_study(genuine, impostor, **options)
    sizes = {len(system.rows.score) if system.rows else None for system in study.values()}
    # A frame whose two columns are the two classes has no row for each trial.
    data = None if isinstance(genuine, str) else options.get("data")
    size = sizes.pop() if len(sizes) == 1 else None
    beside = {} if data is None and images is None else joined_trials(genuine, impostor)
    return study, row_source(size, data, images, render, beside)
