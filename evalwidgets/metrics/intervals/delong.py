from typing import Any


def auc_interval(scores: Any, level: float) -> Any:
    raise NotImplementedError
