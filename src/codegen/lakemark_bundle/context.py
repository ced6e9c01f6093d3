"""What a function step is given. docs/definition.md describes it."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import pyarrow

from .adapter import Adapter
from .folders import output_folder
from .plan import Json
from .rows import as_stream, plain
from .tables import physical_name

GAP = r"(?:\s|--[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*"
DELETE = re.compile(rf"""\bDELETE\b{GAP}FROM\b{GAP}("[^"]+"|`[^`]+`|\w+)""", re.IGNORECASE)


def drop(connection: Adapter, name: str, statements: list[str]) -> None:
    for statement in statements:
        connection.run(statement)
    connection.drop(name)


class Context:
    def __init__(self, connection: Adapter, writes: dict[str, list[str]]) -> None:
        self._connection = connection
        self._writes = writes
        self.spans: list[Json] = []
        self.engine: str = connection.plan["engine"]
        self.dialect: str = connection.plan["dialect"]
        self.cpus = connection.plan.cpus
        self.memory_bytes = connection.plan.memory_bytes
        self.session = connection.session

    def sql(self, text: str) -> pyarrow.Table:
        """Runs one statement as it is, and returns its rows."""
        # Spark passes a DELETE on through any view, and so to the user's own table.
        for name in DELETE.findall(text):
            if physical_name(name.strip('"`')) in self._connection.plan["read_only"]:
                raise ValueError(f"{name} is an existing table; list it in the query's `writes`")
        rows = self._connection.rows(text)
        return pyarrow.table({}) if rows is None else plain(as_stream(rows).read_all())

    def name(self, table: str) -> str:
        """The table's quoted name in the engine's SQL."""
        return self._connection.plan.name(physical_name(table))

    def table(self, table: str) -> pyarrow.Table:
        return self.sql(f"SELECT * FROM {self.name(table)}")

    def frame(self, table: str) -> Any:
        """The table as a DataFrame of the engine's own. Nothing is read yet."""
        return self._connection.frames().table(self.name(table))

    @property
    def functions(self) -> Any:
        return self._connection.frames().functions

    @property
    def window(self) -> Any:
        return self._connection.frames().window

    def write_table(self, table: str, rows: Any) -> None:
        """Makes or replaces one of the tables in the query's `writes`."""
        name = self._declared(physical_name(table))
        # Read first, since the rows may come from the table that they replace.
        held = plain(as_stream(self._connection.to_arrow(rows)).read_all())
        drop(self._connection, name, self._writes[name])
        names = [column.encode().lower().decode() for column in held.column_names]
        self._connection.load(name, held.rename_columns(names).to_reader(), create=True)

    def compact(self, table: str) -> None:
        """Compacts one of the tables in the query's `writes`, in the engine's own way."""
        self._connection.compact(self._declared(physical_name(table)))

    def versions(self, table: str) -> list[str]:
        """What FROM takes to read a written table as it was after each commit, oldest first."""
        return self._connection.versions(physical_name(table))

    def folder(self, name: str) -> Path:
        """One of the folders in the query's `writes`, or one that an earlier query wrote."""
        folder = output_folder(self._connection.plan, name)
        if not folder.exists():
            self._declared(physical_name(name).rstrip("/") + "/")
            folder.mkdir(parents=True)
        return folder

    def span(self, name: str) -> AbstractContextManager[None]:
        """Times a part of the step under this name."""
        return self._timed({"name": str(name)})

    def outside(self, library: str) -> AbstractContextManager[None]:
        """The same for work that this library does, and not the engine. Reports say so."""
        return self._timed({"name": str(library), "outside": True})

    @contextmanager
    def _timed(self, span: Json) -> Iterator[None]:
        began = time.perf_counter()
        try:
            yield
        finally:
            self.spans.append({**span, "seconds": time.perf_counter() - began})

    def _declared(self, name: str) -> str:
        if name not in self._writes:
            raise ValueError(
                f"add {name} to the query's 'writes', so that it is checked and undone"
            )
        return name
