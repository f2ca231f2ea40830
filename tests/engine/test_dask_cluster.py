"""The reduction on a real cluster of two processes, one of which is lost in mid-run."""

import os

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from evalwidgets import ConfusionMatrix, Scores
from evalwidgets.metrics import embeddings
from evalwidgets.metrics.large import reduction


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr(reduction, "MAX_KEPT", 5000)


def summary(scores):
    points = scores.at_eer(), scores.at_fpr(0.01), scores.at_tpr(0.9), scores.best("mcc")
    return scores.auc, scores.eer, scores.min_dcf(), points, scores.exactly_at(0.0123)


@pytest.mark.parametrize("fatal_read", [2, 3], ids=["while counting", "in the second pass"])
def test_losing_a_worker_changes_nothing(client, tmp_path, fatal_read):
    rng = np.random.default_rng(0)
    genuine, impostor = rng.normal(2, 1, 300), rng.normal(0, 1, 400_000)
    log, test_process = tmp_path / "readers", os.getpid()

    def read(chunk, block_id=None):
        if block_id == (5,) and os.getpid() != test_process:
            with log.open("a") as file:
                print(os.getpid(), file=file)
            if len(log.read_text().split()) == fatal_read:
                os._exit(1)  # This worker ends itself, with whatever results it holds.
        return chunk

    client.wait_for_workers(2)
    chunks = da.from_array(impostor, chunks=40_000).map_blocks(read, meta=impostor[:0])
    scores = Scores(genuine, chunks)
    assert scores.is_reduced
    assert summary(scores) == summary(Scores(genuine, impostor))
    readers = log.read_text().split()
    assert readers[fatal_read] != readers[fatal_read - 1]


def test_dataframe_columns(client):
    rng = np.random.default_rng(1)
    y = rng.random(50_000) < 0.98
    frame = pd.DataFrame({"y": y, "score": rng.normal(y), "guess": rng.random(len(y)) < 0.5})
    ddf = dd.from_pandas(frame, npartitions=5)
    scores = Scores.from_predictions(ddf.y, ddf.score)
    assert summary(scores) == summary(Scores.from_predictions(frame.y, frame.score))
    matrix = ConfusionMatrix.from_predictions("y", "guess", data=ddf)
    np.testing.assert_array_equal(matrix.counts, pd.crosstab(frame.y, frame.guess))


def test_embedding_blocks_score_alike_on_the_workers(client, monkeypatch):
    monkeypatch.setattr(embeddings, "_BLOCK", 200)
    rng = np.random.default_rng(2)
    vectors, identities = rng.normal(size=(600, 32)).astype("f4"), rng.integers(100, size=600)
    local = embeddings.EmbeddingPairs(vectors, identities)
    spread = embeddings.EmbeddingPairs(vectors, identities, use_dask=True)
    before = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)
    assert summary(spread.scores) == summary(local.scores)
    np.testing.assert_array_equal(spread.worst("fp", 0.2, 5), local.worst("fp", 0.2, 5))
    assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > before
