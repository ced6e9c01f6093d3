"""Answers requests: a line of JSON in for each, and a line out."""

from __future__ import annotations

import json
import logging
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from .operators import count_operators
from .problems import BadRequest
from .translate import translate
from .transpile import transpile

# Enough for hundreds of nested brackets, and for chains of thousands of ORs or UNIONs.
MOST_CALLS = 40_000
STACK_BYTES = 256 << 20
# By a key that only its requests have.
JOBS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "target": translate,
    "count": count_operators,
    "transpile": transpile,
}


def answer_all() -> None:
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line)
            answer = next(job for key, job in JOBS.items() if key in request)(request)
        except BadRequest as error:
            answer = {"error": str(error)}
        print(json.dumps(answer, default=vars, separators=(",", ":")))


def main() -> None:
    logging.disable(logging.WARNING)
    sys.setrecursionlimit(MOST_CALLS)
    threading.stack_size(STACK_BYTES)
    answering = threading.Thread(target=answer_all)
    answering.start()
    answering.join()
    sys.stdout.flush()
    os._exit(0)  # Taking SQLGlot's classes apart would take longer than most requests do.
