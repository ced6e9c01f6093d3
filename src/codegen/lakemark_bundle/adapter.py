"""What an engine supplies. docs/extending.md has a worked example."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, final

import pyarrow

from .folders import next_file, write_rows
from .functions import Udf
from .plan import Json, Plan
from .rows import discard
from .tables import Table


class Unsupported(Exception):
    """The engine cannot do this, which is no fault of the query."""


@dataclass
class Frames:
    table: Callable[[str], Any]  # From a table's quoted name to its DataFrame.
    functions: Any  # The module of column functions.
    window: Any  # The class that window specifications start from.


class Adapter:
    """A connection to an engine. Making one from the plan starts the engine."""

    # The engine's own object, for function steps.
    session: Any = None
    # Where the engine plans apart from running: turns SQL into what `execute` is then given.
    compile: Callable[[str], Any] | None = None

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def execute(self, statement: Any) -> Any:
        """Returns the rows as an Arrow table or stream, or None. A stream is read to its end."""
        raise NotImplementedError

    def connect(self) -> Adapter:
        """Another connection, with the same tables. One that threads can share returns itself."""
        return self

    def disconnect(self) -> None:
        """Ends what `connect` began."""

    def stop(self) -> None:
        """Ends the engine, and frees what it holds on other machines."""

    def begin(self, query: str) -> None:
        """Called off the clock, in the thread that is about to run the query."""

    def end(self) -> None:
        """Called off the clock after it, in that thread. Raises if the engine is not as it was.

        The query then fails with this error. After a cancelled one, the process is ended. In
        streams it is called once, after the last query of all.
        """

    def cancel(self) -> bool:
        """Called from another thread. If the engine cannot stop a query, its process is ended."""
        return False

    def attach(self, table: Table) -> None:
        """Makes files readable in place. Not called where `sql.scan_<format>` does that."""
        raise Unsupported(f"it cannot read {table.format} in place")

    def load(self, name: str, rows: pyarrow.RecordBatchReader, create: bool) -> None:
        """Puts rows in an empty table of the engine's own; with `create`, makes it first."""
        raise Unsupported("it cannot make a table of Arrow rows")

    def copy(self, table: Table, create: bool) -> None:
        """As `load`, for the dataset's files. For an engine that can read them itself."""
        self.load(table.name, table.rows(), create)

    def write_files(self, rows: Any, folder: Path) -> None:
        """Adds Parquet files, whose names sort as the rows do. Not called where `sql.write_file`
        does that. `rows` is SQL, or what a function step returned."""
        rows = self.rows(rows) if isinstance(rows, str) else self.to_arrow(rows)
        write_rows(rows, next_file(folder))

    def gather_files(self, folder: Path) -> None:
        """Off the clock, brings here those that `write_files` left on other machines."""

    def prepare(self) -> None:
        """Comes before `sql.prepare`."""

    def settle(self) -> None:
        """At each start, once the schema is there and before the settings are read back."""

    def tear_down(self, schema: str) -> None:
        """Comes before `sql.teardown`, also for a schema that is not there or is a dead run's."""

    def drop(self, name: str) -> None:
        """Forgets a table or view, if there is one. For what `sql.drop_table` cannot do."""

    def compact(self, name: str) -> None:
        """Rewrites one of the engine's own tables, so that earlier writes no longer slow reads."""
        raise Unsupported("it has no way to compact a table")

    def versions(self, name: str) -> list[str]:
        """For each commit to that table, oldest first, what FROM takes to read it as it was."""
        raise Unsupported("it keeps no earlier versions of a table")

    def register(self, function: Udf) -> None:
        """Called for each connection."""
        raise Unsupported("it has no Python functions")

    def frames(self) -> Frames:
        """The DataFrame API that PySpark and Snowpark share."""
        raise Unsupported("it has no DataFrames like PySpark's; try -e sail or -e spark")

    def to_arrow(self, frame: Any) -> Any:
        """The rows of one of the engine's own data frames. Anything else is returned as it is."""
        return frame

    def version(self) -> str:
        """Where `sql.version` is blank."""
        return ""

    def read_setting(self, name: str) -> str:
        """What a setting is now, where it has no `get`."""
        raise Unsupported("it cannot be read back")

    def remarks(self) -> Json:
        """More for the reply to `setup`: `warnings`, `stand_in` and `billed_seconds`."""
        return {}

    def describe(self, error: BaseException) -> tuple[str, str]:
        """An error's code and message."""
        return type(error).__name__, str(error)

    @final
    def rows(self, sql: str) -> Any:
        return self.execute(self.compile(sql) if self.compile else sql)

    @final
    def run(self, sql: str) -> None:
        discard(self.rows(sql))
