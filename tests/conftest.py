"""Hypothesis settings and the fixtures that reach the optional real data."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Every run tries the same examples, and a busy machine cannot fail a test.
settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of published predictions and scores, kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"the published scores are not in {folder}")
    return folder


@pytest.fixture(scope="session")
def expected(shared_data):
    """The right answers by case name, as in ``expected["pyeer_exp1"]["values"]["auc"]``."""
    cases = json.loads((shared_data / "expected.json").read_text(encoding="utf-8"))
    return {case["name"]: case for case in cases}
