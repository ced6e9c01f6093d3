"""What every generated script shares: set-up, the clock, and the record of what happened."""

# First, or PyArrow loads the system's C++ library, which may be too old for conda's sqlite3.
import sqlite3  # noqa: F401

from .adapter import Adapter, Frames, Unsupported
from .by_hand import ByHand, main
from .context import Context
from .database import SetupError
from .functions import Udf
from .plan import Plan
from .rows import stream_of
from .tables import Table

__all__ = [
    "Adapter",
    "ByHand",
    "Context",
    "Frames",
    "Plan",
    "SetupError",
    "Table",
    "Udf",
    "Unsupported",
    "main",
    "stream_of",
]
