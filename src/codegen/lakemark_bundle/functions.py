"""The definition's own Python: step functions, their arguments, and UDFs."""

from __future__ import annotations

import datetime
import decimal
import functools
import importlib.abc
import importlib.util
import inspect
import sys
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

import pyarrow

from .packed_rows import on_packed_arrays, row_list, row_list_sql
from .plan import Json, Plan
from .tables import arrow_type

READERS: dict[str, Callable[[str], Any]] = {
    "null": lambda text: None,
    "boolean": lambda text: text == "true",
    "integer": int,
    "decimal": decimal.Decimal,
    "double": float,
    "text": str,
    "name": str,
    "date": datetime.date.fromisoformat,
    "timestamp": datetime.datetime.fromisoformat,
}


class NamesakeGuard(importlib.abc.MetaPathFinder):
    """The steps' folders share one search path, where the first of two helpers would serve both."""

    def __init__(self, steps: Path) -> None:
        self._steps = steps
        texts: dict[str, set[bytes]] = {}
        for file in steps.glob("*/*.py"):
            texts.setdefault(file.stem, set()).add(file.read_bytes())
        self._namesakes = {name for name in texts if len(texts[name]) > 1}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        found = PathFinder.find_spec(name) if name in self._namesakes else None
        if found and self._steps in Path(found.origin or "").parents:
            raise ImportError(f"two folders of steps have a different {name}.py; rename one")


@functools.cache
def guard_imports(steps: Path) -> None:
    sys.meta_path.insert(0, NamesakeGuard(steps))


@functools.cache
def load_module(file: Path) -> ModuleType:
    """Its neighbours can be imported, but never in place of an installed package."""
    guard_imports(file.parent.parent)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    name = f"lakemark_{file.parent.name}_{file.stem}".replace(".", "_")
    specification = importlib.util.spec_from_file_location(name, file)
    assert specification and specification.loader
    module = importlib.util.module_from_spec(specification)
    # Dataclasses look their module up. Afterwards it must not be found, so that engines which
    # send a function to other machines send its code and not its name.
    sys.modules[name] = module
    try:
        specification.loader.exec_module(module)
    finally:
        del sys.modules[name]
    return module


def load_function(plan: Plan, call: Json) -> Callable[..., Any]:
    function: Callable[..., Any] = getattr(
        load_module(plan.folder / call["file"]), call["function"]
    )
    return function


def step_modules(plan: Plan) -> list[str]:
    """The files that a UDF may import on another machine."""

    def is_imported_by_name(file: Path) -> bool:
        found = importlib.util.find_spec(file.stem) if file.stem.isidentifier() else None
        return bool(found and found.origin == str(file))

    return [str(file) for file in plan.folder.glob("steps/*/*.py") if is_imported_by_name(file)]


def read_arguments(call: Json) -> Json:
    arguments = {}
    for name, argument in call["arguments"].items():
        values = [READERS[argument["type"]](text) for text in argument["values"]]
        arguments[name] = values if argument["is_list"] else values[0]
    return arguments


@dataclass
class Udf:
    """A declared function in both forms, so that an engine can take the one that it has."""

    name: str
    function: Callable[..., Any]
    vectorized: bool  # It takes and returns Arrow arrays.
    arguments: list[pyarrow.DataType]
    returns: pyarrow.DataType
    sql_arguments: list[str]  # The same types in the engine's SQL.
    sql_returns: str

    @staticmethod
    def of(declared: Json, plan: Plan) -> Udf:
        udf = Udf(
            declared["name"],
            load_function(plan, declared),
            declared["vectorized"],
            [arrow_type(one["type"]) for one in declared["arguments"]],
            arrow_type(declared["returns"]["type"]),
            [one["sql_type"] for one in declared["arguments"]],
            declared["returns"]["sql_type"],
        )
        grouped, columns = declared["grouped"], declared["columns"]
        types = [arrow_type(one["type"]) for one in columns]
        if grouped:
            udf.arguments = [row_list("argument", udf.arguments)]
            udf.sql_arguments = [row_list_sql("argument", udf.sql_arguments)]
        if columns:
            udf.returns = row_list("column", types)
            udf.sql_returns = row_list_sql("column", [one["sql_type"] for one in columns])
        if grouped or columns:
            udf.function = on_packed_arrays(udf.function, grouped, types, udf.returns)
            udf.vectorized = True
        return udf

    def on_values(self) -> Callable[..., Any]:
        """Called for each row. A function of rows is not called where an argument is NULL."""
        function, types, returns = self.function, self.arguments, self.returns

        def of_rows(*values: Any) -> Any:
            return None if None in values else function(*values)

        def of_arrays(*values: Any) -> Any:
            arrays = [pyarrow.array([value], kind) for value, kind in zip(values, types)]
            return pyarrow.array(function(*arrays)).cast(returns)[0].as_py()

        return self._signed(of_arrays if self.vectorized else of_rows)

    def on_arrays(self) -> Callable[..., Any]:
        """Called for each batch of rows, with an Arrow array for each argument."""
        function, types, returns = self.function, self.arguments, self.returns
        on_values = self.on_values()

        def of_rows(*arrays: Any) -> Any:
            rows = zip(*(array.to_pylist() for array in arrays))
            return pyarrow.array([on_values(*row) for row in rows], returns)

        def of_arrays(*arrays: Any) -> Any:
            # Engines differ in their kinds of text, and in whether they cut arrays into chunks.
            plain = [pyarrow.array(array).cast(kind) for array, kind in zip(arrays, types)]
            return pyarrow.array(function(*plain)).cast(returns)

        return self._signed(of_arrays if self.vectorized else of_rows)

    def on_series(self) -> Callable[..., Any]:
        """The same, with a pandas Series for each argument."""
        on_arrays, types = self.on_arrays(), self.arguments

        def of_series(*columns: Any) -> Any:
            arrays = (
                pyarrow.Array.from_pandas(one, type=kind) for one, kind in zip(columns, types)
            )
            return on_arrays(*arrays).to_pandas(integer_object_nulls=True)

        return self._signed(of_series)

    def _signed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Some engines count a function's parameters, and take its annotations for its types."""
        function.__annotations__ = {}
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        names = [f"argument_{number}" for number in range(len(self.arguments))]
        signature = inspect.Signature([inspect.Parameter(one, kind) for one in names])
        function.__dict__["__signature__"] = signature
        return function
