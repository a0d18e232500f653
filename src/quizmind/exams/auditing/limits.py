"""The audit's thresholds and weights, which benchmarks/audit.py fits on dev questions."""

import json
from functools import cache
from pathlib import Path
from typing import Any

SHIPPED_LIMITS = Path(__file__).with_name("limits.json")


@cache
def limits() -> dict[str, Any]:
    return dict(json.loads(SHIPPED_LIMITS.read_bytes()))
