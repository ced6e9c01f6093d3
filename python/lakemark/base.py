"""The class that every benchmark in code derives from. The work is done by the C++ library."""

from __future__ import annotations

import logging
import numbers
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from . import _core
from ._context import Context
from .core.connection import StagingConnection, wrapped
from .core.results.models import BenchmarkResults, ValidationResult, results_from
from .errors import CapabilityContractError

logger = logging.getLogger("lakemark")


def to_path(place: str | os.PathLike[str]) -> Any:
    if not isinstance(place, str) or "://" not in place:
        return place if hasattr(place, "cloud_prefix") else Path(place)
    try:
        from cloudpathlib import CloudPath
    except ImportError as error:
        raise ImportError(
            f"{place} needs the extra: pip install 'lakemark[cloudstorage]'"
        ) from error
    return CloudPath(place)


def _seconds_of(execution: Mapping[str, Any]) -> float | None:
    milliseconds = execution.get("execution_time_ms")
    seconds: float | None = execution.get("execution_time_seconds")
    return milliseconds / 1000 if seconds is None and milliseconds is not None else seconds


class BaseBenchmark(ABC):
    """Implement generate_data, get_queries and get_query. SQL is in PostgreSQL's dialect."""

    api_surface = "beta-public"
    run_with_platform_api_surface = "beta-public"
    #: The built-in suite whose tables the queries read, such as "tpch".
    DATA_SOURCE_BENCHMARK: str | None = None
    #: An adapter then creates the tables, and leaves them empty.
    SKIP_DATA_LOADING = False
    csv_null_marker: str | None = None
    verbose: bool | int = False
    quiet = False

    _name: str | None = None
    _csv_delimiter: str | None = None
    _suite_name = ""
    _generated_files: list[str] | None = None

    def __init__(
        self, scale_factor: float = 1.0, output_dir: str | Path | None = None, **kwargs: Any
    ) -> None:
        if not isinstance(scale_factor, (numbers.Real, Decimal)):
            raise TypeError(f"scale_factor must be a number, got {type(scale_factor).__name__}")
        self.scale_factor: float = scale_factor
        self.tables: dict[str, Any] = {}
        for name, value in kwargs.items():
            setattr(self, name, value)
        usual = _core.default_output_dir(self, float(scale_factor))
        self.output_dir = usual if output_dir is None else output_dir

    @property
    def output_dir(self) -> Any:
        """A Path, a cloud path, or None."""
        return self._output_dir

    @output_dir.setter
    def output_dir(self, place: str | os.PathLike[str] | None) -> None:
        self._output_dir = None if place is None else to_path(place)

    @property
    def benchmark_name(self) -> str:
        return self._name or type(self).__name__

    @property
    def csv_delimiter(self) -> str | None:
        return self._csv_delimiter

    @abstractmethod
    def generate_data(self) -> list[Any]:
        """Writes the data files. Each is a table of its name, unless `tables` is set."""

    @abstractmethod
    def get_queries(self) -> dict[str, str]:
        """Each query's SQL, by its id."""

    @abstractmethod
    def get_query(self, query_id: int | str, *, params: dict[str, Any] | None = None) -> str:
        """One query's SQL, with its parameters in place."""

    def get_create_tables_sql(self) -> str:
        """CREATE TABLE statements, for files without a header and for tables that stay empty."""
        return ""

    def get_csv_loading_config(self, table_name: str) -> list[str] | None:
        """Options of DuckDB's read_csv, such as "header=false"."""
        return None

    def get_data_source_benchmark(self) -> str | None:
        return self.DATA_SOURCE_BENCHMARK

    def cleanup(self) -> None:  # noqa: B027
        """For you to override and call."""

    def _load_data(self, connection: Any) -> None:
        raise NotImplementedError(
            f"{type(self).__name__} must implement _load_data() method to support database "
            "execution functionality"
        )

    def _get_default_benchmark_type(self) -> str:
        return "olap"

    def setup_database(self, connection: Any) -> None:
        """Generates the data once for each instance, and loads it with `_load_data`."""
        _core.setup_database(self, connection)
        # There a failed query undoes the open transaction, and the next would time empty tables.
        if getattr(wrapped(connection), "dialect", "") == "postgres":
            connection.commit()

    def run_query(
        self,
        query_id: int | str,
        connection: Any,
        params: dict[str, Any] | None = None,
        fetch_results: bool = False,
    ) -> dict[str, Any]:
        """Times one query on your connection. Nothing is verified or stored."""
        try:
            return _core.run_query(self, query_id, wrapped(connection), params, bool(fetch_results))
        except Exception as error:
            if not self.quiet:
                logger.error("Query %s failed: %s", query_id, error)
            raise

    def run_benchmark(
        self,
        connection: Any,
        query_ids: Iterable[int | str] | None = None,
        fetch_results: bool = False,
        setup_database: bool = True,
    ) -> dict[str, Any]:
        """Likewise for several. One that fails is counted, and does not stop the others."""
        ids = list(self.get_queries() if query_ids is None else query_ids)
        return _core.run_benchmark(self, connection, ids, bool(fetch_results), bool(setup_database))

    def run_with_platform(self, platform_adapter: Any, **run_config: Any) -> BenchmarkResults:
        """With one of lakemark.platforms, every answer is checked, and the results are stored."""
        if not callable(getattr(platform_adapter, "run_benchmark", None)):
            raise CapabilityContractError(
                f"{type(platform_adapter).__name__} does not provide SQL benchmark execution; "
                "missing: run_benchmark"
            )
        run_config.setdefault("benchmark_type", self._get_default_benchmark_type())
        results: BenchmarkResults = platform_adapter.run_benchmark(self, **run_config)
        return results

    def translate_query(self, query_id: int | str, dialect: str) -> str:
        """SQLGlot's own translation, with every name quoted."""
        return _core.translate_query(self, query_id, dialect)

    def format_results(self, benchmark_result: dict[str, Any]) -> str:
        """What run_benchmark returned, as a report."""
        return _core.format_results(benchmark_result)

    def create_enhanced_benchmark_result(
        self,
        platform: str,
        query_results: list[dict[str, Any]],
        execution_metadata: dict[str, Any] | None = None,
        phases: Any = None,
        resource_utilization: dict[str, Any] | None = None,
        performance_characteristics: dict[str, Any] | None = None,
        duration_seconds: float | None = None,
        **kwargs: Any,
    ) -> BenchmarkResults:
        """Other keywords become attributes. `table_statistics` gives each table's rows."""
        executions = [
            (
                one.get("status", "FAILED" if one.get("error") else "SUCCESS"),
                one.get("run_type") or "measurement",
                _seconds_of(one),
            )
            for one in query_results
        ]
        tables = kwargs.pop("table_statistics", None) or {}
        rows = {
            name: one["rows"] if isinstance(one, Mapping) else one for name, one in tables.items()
        }
        status = kwargs.pop("validation_status", "UNKNOWN")
        return results_from(
            _core.create_result(self, platform, executions, duration_seconds, status, rows),
            query_results=query_results,
            execution_metadata=execution_metadata,
            execution_phases=phases,
            resource_utilization=resource_utilization,
            performance_characteristics=performance_characteristics,
            **kwargs,
        )

    def create_minimal_benchmark_result(
        self,
        *,
        validation_status: str,
        validation_details: dict[str, Any] | None = None,
        duration_seconds: float = 0.0,
        platform: str = "unknown",
        execution_metadata: dict[str, Any] | None = None,
        system_profile: dict[str, Any] | None = None,
        phases: Any = None,
        **overrides: Any,
    ) -> BenchmarkResults:
        """For a run that ended before any query."""
        computed = _core.create_minimal_result(self, validation_status, platform, duration_seconds)
        computed["execution_metadata"].update(execution_metadata or {})
        return results_from(
            computed,
            validation_details=validation_details,
            system_profile=system_profile,
            execution_phases=phases,
            **overrides,
        )

    def validate_preflight(
        self, *, output_dir: str | Path | None = None, benchmark_name: str | None = None
    ) -> ValidationResult:
        """Checks the scale, and makes the folder. One that is given becomes the output_dir."""
        if output_dir is not None:
            self.output_dir = output_dir
        return ValidationResult(*_core.validate_preflight(self, benchmark_name or ""))

    def validate_manifest(
        self, *, manifest_path: str | Path | None = None, benchmark_name: str | None = None
    ) -> ValidationResult:
        """Holds the files against their manifest: sizes, checksums and counts of rows."""
        return ValidationResult(*_core.validate_manifest(self, manifest_path, benchmark_name or ""))

    def validate_loaded_data(
        self, connection: Any, *, benchmark_name: str | None = None
    ) -> ValidationResult:
        """Holds each table's count of rows, and checksums of its columns, against the data."""
        return ValidationResult(
            *_core.validate_loaded_data(self, wrapped(connection), benchmark_name or "")
        )

    # The library calls the rest, for the state in plain types.

    def _context(self) -> Context:
        return Context(getattr(self, "store", None), self.quiet, bool(self.verbose))

    def _suite(self) -> _core.Suite | None:
        return None

    def _output_location(self) -> str | None:
        return None if self.output_dir is None else str(self.output_dir)

    def _table_files(self) -> dict[str, list[str]]:
        return {
            name: [str(file) for file in (files if isinstance(files, (list, tuple)) else [files])]
            for name, files in self.tables.items()
        }

    def _generate_once(self) -> list[str]:
        self._generated_files = [str(file) for file in self.generate_data() or []]
        return self._generated_files

    def _query_texts(self) -> list[tuple[str, str]]:
        return [(str(query_id), text) for query_id, text in self.get_queries().items()]

    def _load_into_lent(self, lent: _core.LentConnection) -> bool:
        if type(self)._load_data is BaseBenchmark._load_data:
            return False
        self._load_data(StagingConnection(lent))
        return True
