"""DuckDB, where the query that the parameter `slowed` names burns a tenth more time."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from duckdb_adapter import Engine as DuckDb

from lakemark_bundle import Plan


class Engine(DuckDb):
    def __init__(self, plan: Plan, cursor: Any = None) -> None:
        super().__init__(plan, cursor)
        self.slowed = {
            plan.sql(step["file"])
            for query in plan["queries"]
            for step in query["steps"]
            if query["name"] == plan.parameters["slowed"]
        }

    def connect(self) -> Engine:
        return Engine(self.plan, self.session.cursor())

    def execute(self, statement: str) -> Any:
        began = perf_counter()
        stream = super().execute(statement)
        rows = stream and stream.read_all().to_reader()
        until = began + (perf_counter() - began) * (1.1 if statement in self.slowed else 1)
        while perf_counter() < until:
            pass
        return rows
