"""Time and memory for all pairs of embeddings, and for a billion scores on a local cluster.

Each measurement has processes of its own, so that a peak of memory is that work's alone.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from evalwidgets import Scores

from .results import Result, seconds, shown


def results():
    """Run both."""
    found = all_pairs()
    detail = f"{shown(found['seconds'])}; {found['ratio_to_full_product']:.2g}× the full product"
    work = "All pairs of 20,000 × 128 float32 embeddings, against the upper triangle's product"
    yield Result(work, found["ratio"], "× as long", detail, at_most=4)
    yield Result("Its peak memory", found["peak_gb"], " GB", at_most=1)
    found = many_impostors()
    work = "1 billion impostors on two workers, against 100 million"
    yield Result(work, found["ratio"], "× as long", shown(found["seconds"]), at_most=12)
    yield Result("Its peak memory in any process", found["peak_gb"], " GB", at_most=2)


def all_pairs(rows=20_000, dimensions=128, per_identity=10, dtype="float32"):
    """Return the time of `from_embeddings` with its EER over that of the bare product."""
    return _in_new_process(_all_pairs, rows, dimensions, per_identity, dtype)


def many_impostors(impostors=1_000_000_000, genuine=20_000, chunk=10_000_000):
    """Return the time for `impostors` scores over that for a tenth of them, on two workers."""
    return _in_new_process(_many_impostors, impostors, genuine, chunk)


def _all_pairs(rows, dimensions, per_identity, dtype):
    rng = np.random.default_rng(0)
    identities = rng.permutation(rows) // per_identity
    centres = rng.normal(size=(identities.max() + 1, dimensions))
    vectors = (centres[identities] + 2 * rng.normal(size=(rows, dimensions))).astype(dtype)

    def product(*, each_pair_once):
        for start in range(0, rows, 1024):
            vectors[start : start + 1024] @ vectors[start if each_pair_once else 0 :].T

    taken = seconds(lambda: Scores.from_embeddings(vectors, identities).eer)
    peak = _peak_gb()
    half = seconds(lambda: product(each_pair_once=True))
    full = seconds(lambda: product(each_pair_once=False))
    return {
        "seconds": taken,
        "ratio": taken / half,  # Against the upper triangle alone, the stricter baseline.
        "ratio_to_full_product": taken / full,
        "peak_gb": peak,
    }


def _many_impostors(impostors, genuine, chunk):
    import dask.array as da
    from distributed import Client, LocalCluster

    positive = np.random.default_rng(0).normal(4, 1, genuine).astype(np.float32)

    def evaluate(size):
        negative = da.random.default_rng(1).standard_normal(size, chunks=chunk, dtype=np.float32)
        scores = Scores(positive, negative)
        return scores.auc, scores.at_eer(), scores.at_fpr(1e-6)

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        evaluate(1000)  # The workers import the package.
        tenth = seconds(lambda: evaluate(impostors // 10))
        taken = seconds(lambda: evaluate(impostors))
        peak = max(_peak_gb(), *client.run(_peak_gb).values())
    return {"seconds": taken, "ratio": taken / tenth, "peak_gb": peak}


def _in_new_process(work, *arguments):
    # A spawned process would inherit this one's peak of memory.
    with ProcessPoolExecutor(1, mp_context=get_context("forkserver")) as pool:
        return pool.submit(work, *arguments).result()


def _peak_gb():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
